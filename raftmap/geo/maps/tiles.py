"""A map's compressed tiles at every overview level, gathered from blocks that come in any order."""

import os
from collections import Counter, defaultdict
from itertools import product
from typing import BinaryIO, NamedTuple

import numpy as np
from isal import isal_zlib
from rasterio.windows import Window

from raftmap.classes import IGNORE
from raftmap.geo.windows import Grid

TILE_PX = 512
"""Of the file's own tiles."""

Key = tuple[int, int, int]
"""A tile's level, row and column. Level 0 is the map, and each later one has every second pixel of the one before."""


class Piece(NamedTuple):
    """What one block gives to one tile, compressed. A piece that fills its tile goes into the file as it is."""

    level: int
    top: int
    left: int
    height: int
    width: int
    packed: bytes

    def unpack(self) -> np.ndarray:
        """Its pixels."""
        content = isal_zlib.decompress(self.packed, bufsize=self.height * self.width)
        return np.frombuffer(content, np.uint8).reshape(self.height, self.width)


def level_shapes(grid: Grid) -> list[tuple[int, int]]:
    """The height and width of each level, down to the first that fits in one tile."""
    shapes = [(grid.height, grid.width)]
    while max(shapes[-1]) > TILE_PX:
        shapes.append((-(-shapes[-1][0] // 2), -(-shapes[-1][1] // 2)))
    return shapes


def cut_pieces(grid: Grid, window: Window, block: np.ndarray) -> list[Piece]:
    """A uint8 block's pieces at every level. Those that are all nodata are left out."""
    block = block.astype(np.uint8, casting="no", copy=False)
    pieces, top, left = [], window.row_off, window.col_off
    for level in range(len(level_shapes(grid))):
        if level:
            block, top, left = _halve(block[top % 2 :, left % 2 :]), -(-top // 2), -(-left // 2)
        for rows, columns in product(_by_tile(top, block.shape[0]), _by_tile(left, block.shape[1])):
            part = block[rows, columns]
            if part[0, 0] != IGNORE or part.min() != IGNORE:
                height, width = part.shape
                pieces.append(Piece(level, top + rows.start, left + columns.start, height, width, pack(part)))
    return pieces


def pack(values: np.ndarray) -> bytes:
    """Pixels as a TIFF holds them under deflate."""
    return isal_zlib.compress(np.ascontiguousarray(values).data, 1)


def _halve(block: np.ndarray) -> np.ndarray:
    """Every second row and column. The low bytes of pairs are several times quicker to take than a stride."""
    rows = block[::2]
    return rows.view("<u2").astype(np.uint8) if rows.shape[1] % 2 == 0 and rows.strides[1] == 1 else rows[:, ::2].copy()


def _by_tile(start: int, length: int) -> list[slice]:
    edges = range(-(start % TILE_PX), length, TILE_PX) if length else ()
    return [slice(max(edge, 0), min(edge + TILE_PX, length)) for edge in edges]


class TileStore:
    """Finished tiles wait in `spool`, and the pieces of unfinished ones in memory. Pieces must not overlap."""

    def __init__(self, grid: Grid, spool: BinaryIO) -> None:
        self.grid, self._spool = grid, spool
        self._stored: dict[Key, tuple[int, int]] = {}
        self._waiting: defaultdict[Key, list[Piece]] = defaultdict(list)
        self._filled_px: Counter[Key] = Counter()

    def add(self, pieces: list[Piece]) -> None:
        """Take in a block."""
        for piece in pieces:
            self._waiting[key := (piece.level, piece.top // TILE_PX, piece.left // TILE_PX)].append(piece)
            self._filled_px[key] += piece.height * piece.width
            if self._filled_px[key] == TILE_PX**2:
                self._finish(key)

    def finish(self) -> dict[Key, int]:
        """Fill what no block gave with nodata, and return the bytes of each tile that has a valid pixel."""
        for key in list(self._waiting):
            self._finish(key)
        return {key: size for key, (_, size) in self._stored.items()}

    def read(self, key: Key) -> bytes:
        """A finished tile."""
        offset, size = self._stored[key]
        self._spool.seek(offset)
        return self._spool.read(size)

    def _finish(self, key: Key) -> None:
        pieces = self._waiting.pop(key)
        packed = pieces[0].packed if pieces[0].height == pieces[0].width == TILE_PX else pack(_join(pieces))
        self._stored[key] = self._spool.seek(0, os.SEEK_END), len(packed)
        self._spool.write(packed)


def _join(pieces: list[Piece]) -> np.ndarray:
    tile = empty_tile()
    for piece in pieces:
        tile[piece.top % TILE_PX :, piece.left % TILE_PX :][: piece.height, : piece.width] = piece.unpack()
    return tile


def empty_tile() -> np.ndarray:
    """A tile of nodata."""
    return np.full((TILE_PX, TILE_PX), IGNORE, np.uint8)
