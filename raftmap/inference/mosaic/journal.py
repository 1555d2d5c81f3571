"""The finished blocks of a mosaic run, kept so that an interrupted run continues."""

import json
import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from rasterio.windows import Window

from raftmap.errors import RaftmapError, first_line
from raftmap.geo.maps.tiles import Piece
from raftmap.inference.screening.unobserved import Hidden
from raftmap.progress import log

_BLOCKS = """
CREATE TABLE blocks (
    x INTEGER, y INTEGER, width INTEGER, height INTEGER, checksum INTEGER, pieces BLOB, PRIMARY KEY (x, y)
)
"""
_PIECE = struct.Struct("<7I")

Layers = list[list[Piece]]
"""A block's part of the map, and perhaps of the probabilities."""


@dataclass(frozen=True)
class Outcome:
    """What came of one block. It has no layers if it has no valid pixel, or if the journal's are still right."""

    block: Window
    read_s: float
    valid_px: int = 0
    black_px: int = 0
    hidden: Hidden = field(default_factory=Hidden)
    checksum: int | None = None
    layers: Layers = field(default_factory=list)


class Journal:
    """Blocks by position, each with a checksum of the pixels that it was predicted from."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def begin(self, fingerprint: str) -> None:
        """End the opening transaction, with only the blocks that were made under this fingerprint."""
        self._database.execute("CREATE TABLE IF NOT EXISTS run (fingerprint TEXT)")
        if (earlier := self._database.execute("SELECT fingerprint FROM run").fetchall()) != [(fingerprint,)]:
            if earlier and len(self):
                log.info("The model or a setting has changed since the interrupted run, so this one starts afresh")
            self._database.execute("DROP TABLE IF EXISTS blocks")
            self._database.execute(_BLOCKS)
            self._database.execute("DELETE FROM run")
            self._database.execute("INSERT INTO run VALUES (?)", (fingerprint,))
        self._database.execute("COMMIT")

    def __len__(self) -> int:
        return self._database.execute("SELECT count(*) FROM blocks").fetchone()[0]

    def checksums(self) -> dict[Window, int]:
        """For each stored block, the checksum of the pixels that it was predicted from."""
        rows = self._database.execute("SELECT x, y, width, height, checksum FROM blocks")
        return {Window(*place): checksum for *place, checksum in rows}

    def add(self, outcome: Outcome) -> None:
        """Store a block for good."""
        parts = (
            _PIECE.pack(layer, *piece[:-1], len(piece.packed)) + piece.packed
            for layer, pieces in enumerate(outcome.layers)
            for piece in pieces
        )
        # Whole tiles go into the map unread, so it is zlib's checksum that shows damage to them.
        row = (*outcome.block.flatten(), outcome.checksum, zlib.compress(b"".join(parts), 0))
        self._database.execute("REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?)", row)

    def layers(self, block: Window) -> Layers:
        """A stored block's pieces."""
        query = "SELECT pieces FROM blocks WHERE x = ? AND y = ?"
        (stored,) = self._database.execute(query, (block.col_off, block.row_off)).fetchone()
        stream = BytesIO(zlib.decompress(stored))
        layers: Layers = [[], []]
        while head := stream.read(_PIECE.size):
            layer, *place, size = _PIECE.unpack(head)
            layers[layer].append(Piece._make([*place, stream.read(size)]))
        return layers


@contextmanager
def open_journal(folder: Path, fingerprint: dict[str, Any]) -> Iterator[Journal]:
    """Open the journal in `folder`, whose output the caller has locked. Blocks of another `fingerprint` are dropped.

    It is removed on leaving, unless an error leaves finished blocks in it.
    """
    path = folder / "blocks.sqlite"
    if folder.exists() and not path.exists() and (folder.is_file() or any(folder.iterdir())):
        raise RaftmapError(f"{folder} is in the way of this run's working folder; move it, or choose another output.")
    folder.mkdir(parents=True, exist_ok=True)
    spent = False
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;")
            journal = Journal(database)
            journal.begin(json.dumps(fingerprint, sort_keys=True))
            try:
                yield journal
                spent = True
            finally:
                spent = spent or not len(journal)
    except (sqlite3.OperationalError, OSError) as error:
        raise RaftmapError(
            f"{folder} could not be written ({first_line(error)}); check its permissions and the free space, "
            "and run the same command again to continue."
        ) from error
    except (sqlite3.DatabaseError, zlib.error) as error:
        raise RaftmapError(f"{path} is damaged ({first_line(error)}); delete {folder} and run again.") from error
    finally:
        if spent:
            for own in (path, path.with_name(f"{path.name}-journal")):
                own.unlink(missing_ok=True)
            with suppress(OSError):  # Whatever else someone has put there stays.
                folder.rmdir()
