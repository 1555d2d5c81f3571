"""Between a file's square blocks and strips that are thinner than they are.

A row of blocks of a very wide map fits in no cache, so GDAL would decode or encode each block again for every strip.
Here that row waits in memory, compressed in cells that belong to one strip and one run of blocks each.
"""

from collections.abc import Callable, Iterable, Iterator
from compression import zstd

import numpy as np
from rasterio.windows import Window

from raftmap.geo.windows import Grid, cover

BLOCK_COLUMNS = 4096
"""How many columns of a tiled file are read or written at a time."""


class _Cells:
    """Pixels that are put in and taken out by windows which begin on a cell's corner."""

    def __init__(self, rows: int) -> None:
        self._rows = rows
        self._packed: dict[tuple[int, int], bytes] = {}

    def _views(self, window: Window, pixels: np.ndarray) -> Iterator[tuple[tuple[int, int], np.ndarray]]:
        for cell in cover(window.width, window.height, BLOCK_COLUMNS, self._rows):
            yield (window.row_off + cell.row_off, window.col_off + cell.col_off), pixels[cell.toslices()]

    def put(self, window: Window, pixels: np.ndarray) -> None:
        for corner, view in self._views(window, pixels):
            self._packed[corner] = zstd.compress(view.tobytes(), level=1)

    def take(self, window: Window, out: np.ndarray) -> np.ndarray:
        for corner, view in self._views(window, out):
            view[:] = np.frombuffer(zstd.decompress(self._packed.pop(corner)), out.dtype).reshape(view.shape)
        return out


class StripReader:
    """Gives strips of `strip_rows` from the top down, each at most once, and asks `read` to fill whole blocks."""

    def __init__(
        self, read: Callable[[Window, np.ndarray], object], grid: Grid, strip_rows: int, block_rows: int
    ) -> None:
        self._read, self._grid, self._strip_rows, self._block_rows = read, grid, strip_rows, block_rows
        self._cells, self._held_top = _Cells(strip_rows), -1

    def read(self, window: Window, out: np.ndarray) -> np.ndarray:
        """Fill `out` with a strip, and return it."""
        if self._strip_rows == self._block_rows:
            self._read(window, out)
            return out
        if (top := window.row_off // self._block_rows * self._block_rows) != self._held_top:
            self._cells, self._held_top = _Cells(self._strip_rows), top
            for block in _blocks(self._grid, top, self._block_rows):
                self._read(block, pixels := np.empty((block.height, block.width), out.dtype))
                self._cells.put(block, pixels)
        return self._cells.take(window, out)


def whole_blocks(
    strips: Iterable[tuple[int, np.ndarray]], grid: Grid, strip_rows: int, block_rows: int
) -> Iterator[tuple[Window, np.ndarray]]:
    """All of a grid's strips, each with its first row's number, as windows of `block_rows` to write."""
    cells = _Cells(strip_rows)
    for top, strip in strips:
        window, bottom = Window(0, top, grid.width, len(strip)), top + len(strip)
        if strip_rows == block_rows:
            yield window, strip
            continue
        cells.put(window, strip)
        if bottom % block_rows == 0 or bottom == grid.height:
            for block in _blocks(grid, top // block_rows * block_rows, block_rows):
                yield block, cells.take(block, np.empty((block.height, block.width), strip.dtype))


def _blocks(grid: Grid, top: int, rows: int) -> Iterator[Window]:
    for block in cover(grid.width, min(rows, grid.height - top), BLOCK_COLUMNS, rows):
        yield Window(block.col_off, top, block.width, block.height)
