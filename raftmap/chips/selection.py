"""A quick look at every chip of a mosaic, to choose a varied few."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rasterio.windows import Window

from raftmap.geo.imagery.display import Stretch
from raftmap.geo.imagery.mosaic import Mosaic

_THUMBNAIL_PX = 160
"""The shorter side is sampled down to about this, at which a raft is still several pixels across."""


@dataclass(frozen=True)
class ChipTraits:
    """What a chip looks like."""

    window: Window
    valid_px: float
    traits: np.ndarray


def read_thumbnail(mosaic: Mosaic, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """A window's pixels and where they are valid, reduced by a power of two, which JPEG decodes at no cost."""
    step = 2 ** max(round(np.log2(min(window.width, window.height) / _THUMBNAIL_PX)), 0)
    pixels, valid = mosaic.read(window, (window.height // step, window.width // step))
    return pixels, np.ones(pixels.shape[:2], bool) if valid is None else valid


def describe_chip(mosaic: Mosaic, stretch: Stretch, window: Window) -> ChipTraits | None:
    """A chip's colour, contrast and texture, or None if it is all nodata."""
    pixels, valid = read_thumbnail(mosaic, window)
    if not valid.any():
        return None
    # 8-bit bands stay apart, as GDAL stores them: interleaving costs more than all that follows.
    planes = np.moveaxis(pixels if pixels.dtype == np.uint8 and mosaic.bands >= 3 else stretch.apply(pixels), 2, 0)[:3]
    grey = planes.sum(axis=0, dtype=np.int16) // 3
    edges = abs(grey[1:, 1:] - grey[:-1, 1:]) + abs(grey[1:, 1:] - grey[1:, :-1])
    if not valid.all():
        planes, grey, edges = planes[:, valid], grey[valid], edges[valid[1:, 1:] & valid[:-1, 1:] & valid[1:, :-1]]
    colour = planes.reshape(3, -1).mean(axis=1, dtype=np.float32)
    counts = np.cumsum(np.bincount(edges.ravel(), minlength=1))
    # The median is the water's own roughness. The high quantiles answer to a single raft in it.
    roughness = np.searchsorted(counts, np.array([0.5, 0.9, 0.99, 0.999]) * counts[-1])
    traits = [colour.mean(), colour[0] - colour[2], colour[1] - colour[2], grey.std(dtype=np.float32), *roughness]
    # On this scale, a step of one is a difference that the eye notices.
    scaled = np.r_[np.divide(traits[:3], [32, 16, 16]), np.log2(np.add(traits[3:], 4))]
    return ChipTraits(window, float(valid.mean()) * window.width * window.height, scaled)


def choose_varied(chips: Sequence[ChipTraits], count: int, chip_px: int) -> list[Window]:
    """The most ordinary chip, and then each time the one least like any that has been chosen."""
    traits = np.array([chip.traits for chip in chips])
    # A sliver at the edge of the imagery is unusual only for being small.
    weights = np.minimum(np.array([chip.valid_px for chip in chips]) / (chip_px / 2), 1) ** 2
    distances = np.full(len(chips), np.inf)
    chosen = [int(np.argmin((np.linalg.norm(traits - np.median(traits, axis=0), axis=1) + 0.1) / weights))]
    while len(chosen) < min(count, len(chips)):
        distances = np.minimum(distances, np.linalg.norm(traits - traits[chosen[-1]], axis=1) + 1e-6)
        distances[chosen[-1]] = -1
        chosen.append(int(np.argmax(distances * weights)))
    return [chips[index].window for index in sorted(chosen)]
