"""Telling the files that raftmap wrote, and that nobody has changed, from all others."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

LIST_NAME = ".raftmap"
_SELF_SIGNED = (".tif", ".tiff", ".png", ".html", ".htm", ".qml")
"""Formats whose readers pass over a comment at the end."""
_LAST_LINE = "\n<!-- Written by raftmap. SHA-256: {} -->\n"
_LAST_LINE_BYTES = len(_LAST_LINE.format("0" * 64))


def list_beside(file: Path) -> Path:
    """The hidden file that holds the checksums of an output whose format has no room for them."""
    return file.with_name(f".{file.name}{LIST_NAME}")


def sign(files: Iterable[Path], listing: Path) -> None:
    """Record each file's checksum: at its own end if its format allows, and otherwise in `listing`."""
    listed = []
    for file in files:
        if file.suffix.lower() in _SELF_SIGNED:
            line = _LAST_LINE.format(_sha256(file)).encode()
            with file.open("ab") as stream:
                stream.write(line)
        else:
            listed.append(file)
    if listed:
        write_list(listed, listing)


def write_list(files: Iterable[Path], listing: Path) -> None:
    """Record the checksums of files in or below the folder of `listing`."""
    checksums = {file.relative_to(listing.parent).as_posix(): _sha256(file) for file in files}
    listing.write_text(json.dumps(checksums, indent=0), encoding="ascii")


def read_list(listing: Path) -> dict[Path, str]:
    """The checksums that `write_list` recorded. A missing or damaged list vouches for nothing."""
    try:
        return {listing.parent / name: checksum for name, checksum in json.loads(listing.read_bytes()).items()}
    except FileNotFoundError, ValueError, AttributeError:
        return {}


def is_as_written(file: Path, listed: dict[Path, str]) -> bool:
    """Whether a file has the checksum that raftmap recorded for it."""
    if not file.is_file():
        return False
    if file in listed:
        return _sha256(file) == listed[file]
    if (length := file.stat().st_size - _LAST_LINE_BYTES) < 0:
        return False
    with file.open("rb") as stream:
        stream.seek(length)
        last = stream.read()
    return last.startswith(_LAST_LINE[:20].encode()) and last == _LAST_LINE.format(_sha256(file, length)).encode()


def _sha256(file: Path, length: int | None = None) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        left = os.fstat(stream.fileno()).st_size if length is None else length
        while chunk := stream.read(min(left, 1 << 20)):
            digest.update(chunk)
            left -= len(chunk)
    return digest.hexdigest()
