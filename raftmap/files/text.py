"""Users' text files, and our own versioned ones."""

import codecs
import csv
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from raftmap.errors import RaftmapError

Row = tuple[int, list[str]]
"""A line number, and that line's cells."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
_ONE_ENCODING = "save all the text files as UTF-8 and leave out --encoding, which applies to every one"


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
            f"{path} is not {encoding} text; name its encoding, or {_ONE_ENCODING}."
            if encoding
            else f"{path} is not UTF-8 text; name the encoding that it was saved in, such as --encoding gbk "
            "(Chinese Windows) or --encoding cp1252 (Western), or save it again as UTF-8."
        ) from None


def split_rows(text: str) -> Iterator[tuple[Row, Iterator[Row]]]:
    """Each way to read a table: a row that could be its header, and the records after it."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
        for _, header in zip(range(_HEADER_WITHIN_ROWS), rows, strict=False):
            yield header, (row for row in rows if any(row[1]) and row[1] != header[1])


def refuse_garbled(names: Iterable[str], encoding: str | None, origin: Path) -> None:
    """Refuse a name that is UTF-8 read as `encoding`. Most UTF-8 passes for a code page, and would be a new class."""
    if not encoding or codecs.lookup(encoding).name.startswith("utf"):
        return
    for name in names:
        with suppress(UnicodeError):
            meant = name.encode(encoding).decode("utf-8")
            # A short name can be valid UTF-8 by chance, but is then hardly ever in letters that the code page has.
            if meant != name and meant.encode(encoding):
                raise RaftmapError(
                    f"{origin} is UTF-8, and --encoding {encoding} turns its '{meant}' into '{name}'; {_ONE_ENCODING}."
                )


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
