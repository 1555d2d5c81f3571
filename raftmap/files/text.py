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
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except LookupError:
        raise RaftmapError(f"--encoding {encoding} is not a text encoding; try gbk or cp1252.") from None
    except UnicodeError:
        raise RaftmapError(
            f"{path} is not {encoding} text; name its encoding, or save all the text files as UTF-8."
            if encoding
            else f"{path} is not UTF-8 text; name the encoding that it was saved in, such as --encoding gbk "
            "(Chinese Windows) or --encoding cp1252 (Western), or save it again as UTF-8."
        ) from None


def read_versioned(path: Path, newest: int, remedy: str) -> dict[str, Any]:
    """A JSON object that raftmap wrote, whose `format` this release understands."""
    try:
        document = json.loads(path.read_bytes())
        check_format(path, document["format"], newest)
    except ValueError, TypeError, KeyError, RecursionError:
        raise RaftmapError(f"{path} is damaged or not raftmap's; {remedy}.") from None
    return document


def check_format(path: object, stored: int, newest: int) -> None:
    """Refuse a file of a later release."""
    if stored > newest:
        raise RaftmapError(f"{path} has format {stored}, which needs a newer raftmap; upgrade raftmap.")


def write_json(path: Path, document: dict[str, Any]) -> None:
    """Write one of our own files."""
    path.write_text(json.dumps(document, indent=1, allow_nan=False) + "\n", encoding="utf-8")
