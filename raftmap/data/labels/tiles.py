"""Cutting the labelled part of a mosaic into tiles."""

import math
from collections.abc import Callable

from rasterio.windows import Window

from raftmap.geo.windows import cover

_TILE_SIDES_PX = (512, 256)
_ENOUGH_TILES = 16


def choose_tiles(extent: Window, wanted: Callable[[Window], bool]) -> list[Window]:
    """Tiles of nearly one size, smaller where large ones would be too few to hold some out."""
    for side in _TILE_SIDES_PX:
        width, height = (math.ceil(length / math.ceil(length / side)) for length in (extent.width, extent.height))
        tiles = (
            Window(extent.col_off + tile.col_off, extent.row_off + tile.row_off, tile.width, tile.height)
            for tile in cover(extent.width, extent.height, width, height)
        )
        if len(windows := list(filter(wanted, tiles))) >= _ENOUGH_TILES:
            break
    return windows
