"""Locked scratch folders. The lock is the operating system's, so it ends with the process however that dies."""

import hashlib
import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_NAME = re.compile(r"\.raftmap-[0-9a-f]{12}")
_LOCK = ".lock"
_WAIT_S = 0.5
"""Another run holds a lock for a moment when it looks for dead runs."""


@contextmanager
def scratch_folder(parent: Path, key: str | None = None, mode: int = 0o777) -> Iterator[Path]:
    """An empty hidden folder in `parent`, which is removed afterwards. Those that dead runs left there go first.

    Raises:
        BlockingIOError: A live run holds the folder of this `key`.
    """
    for other in parent.glob(".raftmap-*"):
        with suppress(OSError):
            if _NAME.fullmatch(other.name) and _is_own_folder(other):
                with _locked(other, 0, mode):
                    pass
    token = secrets.token_hex() if key is None else hashlib.sha256(os.fsencode(key.casefold())).hexdigest()
    with _locked(folder := parent / f".raftmap-{token[:12]}", _WAIT_S, mode):
        _empty(folder)
        yield folder


def final_place(path: Path) -> Path:
    """Where a file will lie once the outputs that hold it have left their scratch folders."""
    return Path(*(part for part in path.parts if not _NAME.fullmatch(part)))


def _is_own_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir() and (os.name == "nt" or path.stat().st_uid == os.getuid())


@contextmanager
def _locked(folder: Path, wait_s: float, mode: int) -> Iterator[None]:
    database, lock = _acquire(folder, wait_s, mode), folder / _LOCK
    try:
        yield
    finally:
        with closing(database), suppress(OSError):
            _empty(folder)
            if os.name != "nt":
                lock.unlink()
        with suppress(OSError):
            if os.name == "nt":  # It deletes no open file, so it cannot delete the lock of the next run.
                lock.unlink()
            folder.rmdir()


def _acquire(folder: Path, wait_s: float, mode: int) -> sqlite3.Connection:
    """A run that ends deletes its lock, so one that was waited for may have to be made again."""
    while True:
        folder.mkdir(mode, exist_ok=True)
        try:
            database = sqlite3.connect(folder / _LOCK, timeout=wait_s, isolation_level=None, check_same_thread=False)
            with suppress(FileNotFoundError):
                opened = (folder / _LOCK).stat()
                database.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                if os.path.samestat(opened, (folder / _LOCK).stat()):
                    return database
            database.close()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BlockingIOError(f"{folder} is locked") from error
            if folder.exists():
                raise OSError(f"{folder} cannot be locked ({error})") from error


def _empty(folder: Path) -> None:
    for child in folder.iterdir():
        if child.is_dir() and not child.is_symlink():
            shutil.rmtree(child)
        elif child.name != _LOCK:
            child.unlink()
