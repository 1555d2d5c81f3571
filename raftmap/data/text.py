"""Users' text files, and our own versioned ones."""

import json
from pathlib import Path
from typing import Any

from raftmap.errors import RaftmapError


def read_text(path: Path, encoding: str | None, max_bytes: int) -> str:
    """A file's text. Without `encoding` it is Unicode, told apart by its first bytes as JSON's is."""
    if (size := path.stat().st_size) > max_bytes:
        raise RaftmapError(f"{path} is {size >> 20} MB, more than the limit of {max_bytes >> 20} MB; split it up.")
    data = path.read_bytes()
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        raise RaftmapError(f"--encoding {encoding} is not a text encoding; try gbk or cp1252.") from None
    except UnicodeError:
        raise RaftmapError(
            f"{path} is not {encoding or 'UTF-8'} text; name the encoding that it was saved in, such as "
            "--encoding gbk (Chinese Windows) or --encoding cp1252 (Western), or save it again as UTF-8."
        ) from None


def read_versioned(path: Path, newest: int, remedy: str) -> dict[str, Any]:
    """A JSON object that raftmap wrote, whose `format` this release understands."""
    try:
        document = json.loads(path.read_bytes())
        newer = document["format"] > newest
    except (ValueError, TypeError, KeyError, RecursionError):
        raise RaftmapError(f"{path} is damaged; {remedy}.") from None
    if newer:
        raise RaftmapError(
            f"{path} has format {document['format']}, but this raftmap reads up to format {newest}; upgrade raftmap."
        )
    return document


def write_json(path: Path, document: dict[str, Any]) -> None:
    """Write one of our own files."""
    path.write_text(json.dumps(document, indent=1, allow_nan=False) + "\n", encoding="utf-8")
