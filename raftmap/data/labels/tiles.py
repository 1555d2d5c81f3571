"""Cutting a mosaic into tiles: the labelled part, and a sample of the rest."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, product

import numpy as np
from rasterio.windows import Window

from raftmap.data.labels.items import Item, unlabelled_item
from raftmap.geo.imagery.pictures import ChipReader
from raftmap.geo.windows import cover, overlap

_TILE_SIDES_PX = (512, 256)
_ENOUGH_TILES = 16
_UNLABELLED_PX = 64 << 20
_UNLABELLED_BYTES = 200 << 20
_TRIES = 8
_AROUND = tuple(product((-1, 0, 1), repeat=2))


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


def choose_unlabelled(reader: ChipReader, labelled: Sequence[Window], name: Callable[[Window], str]) -> list[Item]:
    """A bounded sample of the other tiles: first those nearest to labels, where objects are likely, then any."""
    mosaic, grid = reader.mosaic, reader.mosaic.grid
    width, height = (max((tile.flatten()[axis] for tile in labelled), default=_TILE_SIDES_PX[0]) for axis in (2, 3))
    taken = {(tile.row_off // height, tile.col_off // width) for tile in labelled}
    shape = math.ceil(grid.height / height), math.ceil(grid.width / width)
    count = min(_UNLABELLED_PX, _UNLABELLED_BYTES // (mosaic.bands * np.dtype(mosaic.dtype).itemsize)) // (
        width * height
    )
    random = np.random.default_rng(0)
    beside = sorted({(row + down, column + across) for row, column in taken for down, across in _AROUND})
    anywhere = random.choice(math.prod(shape), min(math.prod(shape), _TRIES * count), replace=False)
    cells = [beside[i] for i in random.permutation(len(beside))[: count // 2]]
    cells += [divmod(cell, shape[1]) for cell in anywhere.tolist()]
    tiles = (Window(c * width, r * height, width, height) for r, c in dict.fromkeys(cells) if (r, c) not in taken)
    shown = (part for tile in tiles if (part := overlap(tile, grid.window)) and mosaic.touches(part))

    windows = sorted(islice(shown, count), key=lambda window: (window.row_off, window.col_off))
    return [unlabelled_item(name(window), mosaic.scenes[0].path, partial(reader.read, window)) for window in windows]
