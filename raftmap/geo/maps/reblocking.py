"""Reading strips that are thinner than a file's square blocks.

A row of blocks of a very wide map fits in no cache, so GDAL would decode each block again for every strip. Here that
row waits in memory, compressed in cells that belong to one strip and one run of blocks each.
"""

from collections.abc import Callable
from compression import zstd

import numpy as np
from rasterio.windows import Window

from raftmap.geo.windows import Grid, cover

BLOCK_COLUMNS = 4096
"""How many columns of a tiled file are read at a time."""


class StripReader:
    """Gives strips of `strip_rows` from the top down, each at most once, and asks `read` to fill whole blocks."""

    def __init__(
        self, read: Callable[[Window, np.ndarray], object], grid: Grid, strip_rows: int, block_rows: int
    ) -> None:
        self._read, self._grid, self._strip_rows, self._block_rows = read, grid, strip_rows, block_rows
        self._cells: dict[tuple[int, int], bytes] = {}

    def read(self, window: Window, out: np.ndarray) -> np.ndarray:
        """Fill `out` with a strip, and return it."""
        if self._strip_rows == self._block_rows:
            self._read(window, out)
            return out
        if (window.row_off, 0) not in self._cells:
            self._hold(window.row_off // self._block_rows * self._block_rows, out.dtype)
        for left in range(0, window.width, BLOCK_COLUMNS):
            cell = np.frombuffer(zstd.decompress(self._cells.pop((window.row_off, left))), out.dtype)
            out[:, left : left + BLOCK_COLUMNS] = cell.reshape(window.height, -1)
        return out

    def _hold(self, top: int, dtype: np.dtype) -> None:
        self._cells.clear()
        height = min(self._block_rows, self._grid.height - top)
        for block in cover(self._grid.width, height, BLOCK_COLUMNS, height):
            pixels = np.empty((height, block.width), dtype)
            self._read(Window(block.col_off, top, block.width, height), pixels)
            for row in range(0, height, self._strip_rows):
                self._cells[top + row, block.col_off] = zstd.compress(
                    pixels[row : row + self._strip_rows].data, level=1
                )
