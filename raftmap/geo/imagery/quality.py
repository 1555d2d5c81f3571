"""The cloud and shadow that a product's own quality bands flag."""

from collections.abc import Mapping

import numpy as np
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.bands.names import PIXEL_QUALITY, SCENE_CLASSES

_CLOUDY_CLASSES = np.isin(np.arange(256), (3, 8, 9, 10))
"""Sentinel-2's shadow, cloud of medium and high probability, and cirrus."""
_CLOUDY_BITS = 0b11110
"""Landsat's dilated cloud, cirrus, cloud and shadow."""


def flagged(raster: DatasetReader, bands: Mapping[int, str], window: Window, shape: tuple[int, int]) -> np.ndarray:
    """Which pixels of a window any of these bands, each given with its name, puts under cloud or its shadow."""
    found = np.zeros(shape, bool)
    for band, name in bands.items():
        values = raster.read(band, window=window, out_shape=shape)
        values = np.nan_to_num(values).astype(int) if values.dtype.kind == "f" else values
        if name == SCENE_CLASSES:
            found |= _CLOUDY_CLASSES.take(values, mode="clip")
        else:
            found |= (values & _CLOUDY_BITS if name == PIXEL_QUALITY else values) != 0
    return found
