"""Which windows the network sees."""

from collections.abc import Iterator

import numpy as np
from rasterio.windows import Window

from raftmap.bundle import Footprint
from raftmap.geo.windows import Grid, cover

# Tiles are computed several at a time, so that they share one margin. Larger windows lose in cache misses what
# they save in margin, and take more memory.
_TILES_ACROSS = 3
_MAX_BLOCK_PX = 2100
PANEL_PX = 8192


def block_side(tile_px: int, footprint: Footprint) -> int:
    """The side of the square of tiles that is computed as one window."""
    # A network with a finer stride has larger activations.
    limit = _MAX_BLOCK_PX if footprint.stride_px >= 16 else _MAX_BLOCK_PX // 2
    return tile_px * min(_TILES_ACROSS, max(limit // tile_px, 1))


def context_window(core: Window, footprint: Footprint, grid: Grid) -> Window:
    """The core with its margin, widened to the network's stride and cut to the grid.

    Starting on the stride puts every pixel in the same place in the network's cells, whichever tile it is in.
    """
    stride, margin = footprint.stride_px, footprint.margin_px
    rows, columns = (
        (max(start - margin, 0) // stride * stride, min(-(-(stop + margin) // stride) * stride, size))
        for (start, stop), size in zip(core.toranges(), (grid.height, grid.width), strict=True)
    )
    return Window.from_slices(rows, columns)


def observed_tiles(block: Window, valid: np.ndarray, tile_px: int) -> Window:
    """The smallest rectangle of whole tiles that holds the block's valid pixels, of which there must be some."""
    spans = []
    for axis, (start, stop) in zip((1, 0), block.toranges(), strict=True):
        first, last = np.flatnonzero(valid.any(axis=axis))[[0, -1]] // tile_px
        spans.append((start + int(first) * tile_px, min(start + (int(last) + 1) * tile_px, stop)))
    return Window.from_slices(*spans)


def in_panels(grid: Grid, side_px: int) -> Iterator[Window]:
    """Blocks row by row within upright panels, so that the margins that rows share are still in GDAL's cache."""
    for panel in cover(grid.width, grid.height, max(PANEL_PX // side_px, 1) * side_px, grid.height):
        for block in cover(panel.width, panel.height, side_px, side_px):
            yield Window(panel.col_off + block.col_off, block.row_off, block.width, block.height)
