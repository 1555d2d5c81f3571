"""Pixel grids and the windows that cover them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from affine import Affine
from rasterio.crs import CRS
from rasterio.windows import Window

from raftmap.geo.prj import crs_of

_SCATTERED, _SCATTERED_PX = 6, 64


@dataclass(frozen=True)
class Grid:
    """Where a raster's pixels lie. `crs` is None without georeferencing."""

    width: int
    height: int
    transform: Affine
    crs: CRS | None

    @classmethod
    def of(cls, raster: Any) -> Grid:
        """The grid of an open rasterio dataset."""
        return cls(raster.width, raster.height, raster.transform, crs_of(raster))

    @property
    def window(self) -> Window:
        """All of the grid."""
        return Window(0, 0, self.width, self.height)


def cover(width: int, height: int, block_width: int, block_height: int) -> Iterator[Window]:
    """Windows that hold every pixel once, row by row. Those on the right and bottom edges are cut short."""
    for top in range(0, height, block_height):
        for left in range(0, width, block_width):
            yield Window(left, top, min(block_width, width - left), min(block_height, height - top))


def grow(window: Window, margin_px: int, width: int, height: int) -> Window:
    """The window with a margin on every side, as far as the raster reaches."""
    left, top = max(window.col_off - margin_px, 0), max(window.row_off - margin_px, 0)
    right = min(window.col_off + window.width + margin_px, width)
    bottom = min(window.row_off + window.height + margin_px, height)
    return Window(left, top, right - left, bottom - top)


def within(inner: Window, outer: Window) -> tuple[slice, slice]:
    """The rows and columns that `inner` takes up in an array read from `outer`."""
    top, left = inner.row_off - outer.row_off, inner.col_off - outer.col_off
    return slice(top, top + inner.height), slice(left, left + inner.width)


def overlap(first: Window, second: Window) -> Window | None:
    """The pixels that two windows share, if any."""
    left, top = max(first.col_off, second.col_off), max(first.row_off, second.row_off)
    right = min(first.col_off + first.width, second.col_off + second.width)
    bottom = min(first.row_off + first.height, second.row_off + second.height)
    return Window(left, top, right - left, bottom - top) if right > left and bottom > top else None


def scatter(width: int, height: int) -> Iterator[Window]:
    """Small windows spread evenly over a raster, for a quick look at its values."""
    for cell in cover(width, height, -(-width // _SCATTERED), -(-height // _SCATTERED)):
        columns, rows = min(_SCATTERED_PX, cell.width), min(_SCATTERED_PX, cell.height)
        yield Window(
            cell.col_off + (cell.width - columns) // 2, cell.row_off + (cell.height - rows) // 2, columns, rows
        )


def apply_affine(transform: Affine, points: np.ndarray) -> np.ndarray:
    """An affine transform of points given as [n, 2]."""
    x, y = points[:, 0], points[:, 1]
    a, b, c, d, e, f = transform[:6]
    return np.column_stack([a * x + b * y + c, d * x + e * y + f])
