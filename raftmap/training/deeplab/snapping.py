"""Moving guessed outlines onto the edges that the imagery shows. Points say nothing of where those lie."""

import numpy as np
from scipy import ndimage

_LEVEL = 0.6
"""A network that knows only points draws too wide, so the outline goes a little inside the middle of the edge."""
_REACH_PX = 5
_NEARBY_PX = 41
_SMOOTHING_PX = 5
_LEAST_SEPARATION = 2
"""In standard deviations. Objects that differ from their surroundings only in texture are left as they are."""


def snap_to_edges(own: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """A mask whose outline lies where the colour has gone a share of the way from the outside to the inside."""
    planes = ndimage.uniform_filter(pixels.transpose(2, 0, 1).astype(np.float32), (1, _SMOOTHING_PX, _SMOOTHING_PX))
    planes -= planes.mean(axis=(1, 2), keepdims=True)
    sides = [ndimage.minimum_filter(side, 2 * _REACH_PX + 1) for side in (own, ~own)]
    powers = np.concatenate([planes, (planes**2).sum(axis=0, keepdims=True)])
    inner, outer = (_nearby_mean(powers, side) for side in sides)
    step = inner[:-1] - outer[:-1]
    size = (step**2).sum(axis=0)
    variance = sum(side[-1] - (side[:-1] ** 2).sum(axis=0) for side in (inner, outer)) / 2
    movable = ~sides[0] & ~sides[1] & (size > _LEAST_SEPARATION**2 * variance)
    nearer = ((planes - outer[:-1]) * step).sum(axis=0) > size * _LEVEL
    return ndimage.uniform_filter(np.where(movable, nearer, own).astype(np.float32), _SMOOTHING_PX) > 0.5


def _nearby_mean(planes: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Of the chosen pixels round each pixel, or NaN if there are none. It varies slowly, so every fourth will do."""
    weights, side = chosen[::4, ::4].astype(np.float32), _NEARBY_PX // 4 | 1
    total = ndimage.uniform_filter(weights, side)
    mean = ndimage.uniform_filter(planes[:, ::4, ::4] * weights, (1, side, side)) / np.where(
        total > 0.01, total, np.nan
    )
    return mean.repeat(4, 1).repeat(4, 2)[:, : chosen.shape[0], : chosen.shape[1]]
