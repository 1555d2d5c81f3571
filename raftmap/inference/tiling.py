"""Which windows the network sees."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from rasterio.windows import Window

from raftmap import settings
from raftmap.bundle import Bundle, Footprint
from raftmap.errors import RaftmapError
from raftmap.geo.maps.tiles import TILE_PX as MAP_TILE_PX
from raftmap.geo.windows import Grid

# Tiles are computed several at a time, so that they share one margin. Larger windows take too much memory.
_TILES_ACROSS = 3
_MAX_BLOCK_PX = 2100
_MAX_BLOCK_VALUES = 4 * _MAX_BLOCK_PX**2
_MAX_BYTE_BLOCK_PX = 2560
_NEARLY_PX = 64
PANEL_PX = 8192


def choose_tile(tile_px: int | None, bundle: Bundle) -> tuple[int, Footprint]:
    """The side of a tile, given what the user asked for, and the footprint that goes with it."""
    footprint, own_px = bundle.footprint, bundle.footprint.tile_px
    if tile_px is None or tile_px == own_px:
        return own_px or settings.TILE_PX, footprint
    if not settings.MIN_TILE_PX <= tile_px <= settings.MAX_TILE_PX:
        raise RaftmapError(f"--tile {tile_px} is not from {settings.MIN_TILE_PX} to {settings.MAX_TILE_PX} px.")
    if own_px and bundle.kind == "deeplab":
        raise RaftmapError(f"{bundle.path} pools over {own_px} px tiles, and others change its map; leave --tile out.")
    if own_px:
        # A frozen graph keeps the size of its window, so that a smaller tile gets more context.
        margin_px = max(footprint.pooled_px - tile_px, 0) // 2 if footprint.margin_px else 0
        footprint = replace(footprint, tile_px=tile_px, margin_px=margin_px)
    return tile_px, footprint


def block_side(tile_px: int, footprint: Footprint, bands: int, in_bytes: bool = False) -> int:
    """The side of the square that is computed as one window. It is about that of a few tiles.

    `in_bytes` says that pixels and activations have 8 bits, so that a larger square fits, and shares one margin.
    """
    if footprint.tile_px:
        return tile_px
    # A network with a finer stride has larger activations.
    limit = _MAX_BLOCK_PX if footprint.stride_px >= 16 else _MAX_BLOCK_PX // 2
    limit = min(limit, math.isqrt(_MAX_BLOCK_VALUES // max(bands, footprint.channels)))
    if footprint.channels and limit < tile_px:
        return limit
    side_px = tile_px * min(_TILES_ACROSS, max(limit // tile_px, 1))
    if side_px + _NEARLY_PX < 2 * MAP_TILE_PX:
        return side_px
    # A large block is whole tiles of the map's file, which are then compressed only once.
    side_px = (side_px + _NEARLY_PX) // MAP_TILE_PX * MAP_TILE_PX
    return max(side_px, min(2 * side_px, _MAX_BYTE_BLOCK_PX)) if in_bytes else side_px


def context_window(core: Window, footprint: Footprint, grid: Grid, least_px: int = 0) -> Window:
    """The core with its margin, widened to the network's stride and to `least_px`, and cut to the grid.

    Starting on the stride puts every pixel in the same place in the network's cells, whichever tile it is in.
    """
    stride, margin, spans = footprint.stride_px, footprint.margin_px, []
    least_px = max(least_px, footprint.pooled_px)
    for (first, last), size in zip(core.toranges(), (grid.height, grid.width), strict=True):
        start = max(min(first - margin, _round_up(size, stride) - least_px), 0) // stride * stride
        spans.append((start, min(_round_up(max(last + margin, start + least_px), stride), size)))
    return Window.from_slices(*spans)


@dataclass(frozen=True)
class DeviceTiles:
    """How a device cuts a block into equal windows, one for each tile, and joins their labels."""

    step_px: int
    margin_px: int

    @classmethod
    def of(cls, tile_px: int, footprint: Footprint) -> DeviceTiles:
        """The least windows that hold a tile and its margin."""
        return cls(*(_round_up(side, footprint.stride_px) for side in (tile_px, footprint.margin_px)))

    @property
    def window_px(self) -> int:
        """The side of a window."""
        return self.canvas_px(1)

    def canvas_px(self, count: int) -> int:
        """The longest side that `count` windows cover."""
        return count * self.step_px + 2 * self.margin_px

    def count(self, side_px: int) -> int:
        """How many windows cover a side."""
        return -(-(side_px - 2 * self.margin_px) // self.step_px)

    def indexes(self, side_px: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Along a side of at least one window: each window's pixels in turn, and each canvas pixel's place among them.

        Windows move inwards rather than pass the end, so that the network meets a raster's edge where it really is.
        """
        starts = np.minimum(np.arange(count) * self.step_px, side_px - self.window_px)
        pixels = np.minimum(np.arange(self.canvas_px(count)), side_px - 1)
        window = ((pixels - self.margin_px) // self.step_px).clip(0, count - 1)
        spread = (starts[:, None] + np.arange(self.window_px)).ravel()
        return spread.astype(np.int32), (window * self.window_px + pixels - starts[window]).astype(np.int32)


def _round_up(value: int, multiple: int) -> int:
    return value + -value % multiple


def observed_tiles(block: Window, valid: np.ndarray, tile_px: int) -> Window:
    """The smallest rectangle of whole tiles that holds the block's valid pixels, of which there must be some."""
    spans = []
    for axis, (start, stop) in zip((1, 0), block.toranges(), strict=True):
        first, last = np.flatnonzero(valid.any(axis=axis))[[0, -1]] // tile_px
        spans.append((start + int(first) * tile_px, min(start + (int(last) + 1) * tile_px, stop)))
    return Window.from_slices(*spans)


def in_panels(grid: Grid, areas: Iterable[Window], side_px: int, panel_px: int = PANEL_PX) -> list[Window]:
    """The grid's blocks that reach into any of the areas.

    They go row by row within upright panels, so that the margins that rows share are still in GDAL's cache.
    """
    across, cells = max(panel_px // side_px, 1), set[tuple[int, ...]]()
    for area in areas:
        cells.update(product(*(range(start // side_px, -(-stop // side_px)) for start, stop in area.toranges())))
    corners = ((column * side_px, row * side_px) for row, column in sorted(cells, key=lambda c: (c[1] // across, c)))
    return [Window(x, y, min(side_px, grid.width - x), min(side_px, grid.height - y)) for x, y in corners]
