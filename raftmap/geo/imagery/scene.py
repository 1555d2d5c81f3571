"""One raster file as imagery: which bands hold data, and reading them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from rasterio.enums import ColorInterp
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.geo.imagery.nodata import Nodata, find_alpha
from raftmap.geo.rasters import open_raster, reading
from raftmap.geo.sources import RasterFiles
from raftmap.geo.windows import Grid

Pixels = tuple[np.ndarray, np.ndarray | None]
"""Values [height, width, bands], and where they are valid [height, width]: None if that is everywhere."""


class Scene:
    """What is known of a raster file. It holds no open handle."""

    def __init__(self, path: Path, raster: DatasetReader, bands: Sequence[int] | None) -> None:
        self.path, self.grid = path, Grid.of(raster)
        self.chosen_bands = tuple(bands) if bands else None
        self.source = RasterFiles(raster)
        if not raster.count:
            raise RaftmapError(f"{path} is a container of several rasters; save the one you want as a GeoTIFF.")
        for band in bands or ():
            if not 1 <= band <= raster.count:
                raise RaftmapError(f"{path} has {raster.count} band(s), so --bands cannot name band {band}.")
        alpha = find_alpha(path, raster, bands or ())
        self.indexes = list(bands or (band for band in raster.indexes if band != alpha))
        self.dtype = raster.dtypes[self.indexes[0] - 1]
        if self.dtype.startswith("complex"):
            raise RaftmapError(f"{path} holds complex values; convert it to amplitude first.")
        self.palette = _palette(raster)
        self.bands = len(self.indexes) if self.palette is None else 3
        self.nodata = Nodata(path, raster, self.indexes, alpha)
        self.unrectified = raster.crs is None and bool(raster.gcps[0] or raster.rpcs)
        self.strip_px = _strip_width(raster)

    def read(self, raster: DatasetReader, window: Window, shape: tuple[int, int] | None = None) -> Pixels:
        """Read a window through an open handle, sampled down to `shape` if that is given."""
        shape = shape or (window.height, window.width)
        with reading(self.path, window):
            planes = raster.read(self.indexes, window=window, out_shape=(len(self.indexes), *shape))
            valid = self.nodata.observed(raster, window, planes)
        return planes.transpose(1, 2, 0) if self.palette is None else self.palette[planes[0]], valid


def _palette(raster: DatasetReader) -> np.ndarray | None:
    if raster.colorinterp[0] != ColorInterp.palette or raster.dtypes[0] != "uint8":
        return None
    colours = raster.colormap(1)
    return np.array([colours.get(index, (0, 0, 0))[:3] for index in range(256)], np.uint8)


def _strip_width(raster: DatasetReader) -> int:
    """The width of what must be decoded to get one pixel. For a VRT, one of its sources stands for all."""
    if raster.driver == "VRT" and len(raster.files) > 1:
        with suppress(RaftmapError), open_raster(raster.files[-1]) as source:  # Raw bytes are no raster.
            return source.block_shapes[0][1]
    return raster.block_shapes[0][1]
