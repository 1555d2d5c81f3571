"""The parts of a map that a report can hold: an overview, and close-ups where objects are densest."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from rasterio.windows import Window

from raftmap.geo.maps.classmap import STRIP_ROWS, Batch, paint_strips
from raftmap.geo.windows import Grid

OVERVIEW_PX = 4096
MAX_CLOSE_UPS = 24
_CLOSE_UP_PX = 2 * STRIP_ROWS
_SCORE_STEP_PX = 8


@dataclass(frozen=True)
class View:
    """The tags of a window of the map, at full or reduced resolution."""

    window: Window
    tags: np.ndarray


def overview_shape(grid: Grid) -> tuple[int, int]:
    """The overview's rows and columns."""
    scale = min(OVERVIEW_PX / max(grid.width, grid.height), 1)
    return max(round(grid.height * scale), 1), max(round(grid.width * scale), 1)


def capture_views(batches: Iterable[Batch], grid: Grid, is_object: np.ndarray) -> list[View]:
    """The overview, then the close-ups, densest first, from batches that cover every pixel."""
    shape = overview_shape(grid)
    rows, columns = (
        ((np.arange(count) + 0.5) * size / count).astype(int)
        for count, size in zip(shape, (grid.height, grid.width), strict=True)
    )
    tags = np.arange(len(is_object), dtype=np.min_scalar_type(len(is_object) - 1))
    overview = np.empty(shape, tags.dtype)
    densest: list[tuple[int, int, int, np.ndarray]] = []
    for top, strip in paint_strips(batches, grid, tags, _CLOSE_UP_PX):
        here = (rows >= top) & (rows < top + len(strip))
        overview[here] = strip[rows[here] - top].take(columns, axis=1)
        for left in range(0, grid.width, _CLOSE_UP_PX) if shape != (grid.height, grid.width) else ():
            tile = strip[:, left : left + _CLOSE_UP_PX]
            score = np.count_nonzero(is_object.take(tile[::_SCORE_STEP_PX, ::_SCORE_STEP_PX]))
            if score > (densest[0][0] if len(densest) == MAX_CLOSE_UPS else 0):
                add = heapq.heapreplace if len(densest) == MAX_CLOSE_UPS else heapq.heappush
                add(densest, (int(score), top, left, tile.copy()))
    close_ups = [View(Window(left, top, *tile.shape[::-1]), tile) for _, top, left, tile in sorted(densest)[::-1]]
    return [View(Window(0, 0, grid.width, grid.height), overview), *close_ups]
