"""One raster file as imagery: which bands hold data, and reading them."""

from contextlib import suppress
from functools import cache

import numpy as np
from rasterio.enums import ColorInterp
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.bands.choice import choose_bands
from raftmap.bands.conversion import Conversion, plan_conversion
from raftmap.bands.meaning import Bands, Wanted
from raftmap.bands.names import QUALITY, RGB, SPECTRUM, common_names
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.nodata import Nodata, find_alpha
from raftmap.geo.imagery.quality import flagged
from raftmap.geo.products.stack import USUAL_BANDS_TAG
from raftmap.geo.rasters import Source, open_raster, reading, sample_windows
from raftmap.geo.sources import RasterFiles
from raftmap.geo.windows import Grid

Pixels = tuple[np.ndarray, np.ndarray | None]
"""Values [height, width, bands], and where they are valid [height, width]: None if that is everywhere."""


class Scene:
    """What is known of a raster or a product. It holds no open handle."""

    def __init__(self, source: Source, raster: DatasetReader, wanted: Wanted) -> None:
        self.source, self.path, self.wanted, self.grid = source, source.path, wanted, Grid.of(raster)
        self.files = RasterFiles(raster)
        if not raster.count:
            raise RaftmapError(f"{source} is a container of several rasters; save the one you want as a GeoTIFF.")
        own, usual = declared_bands(raster), int(raster.tags().get(USUAL_BANDS_TAG, 0))
        self.palette, alpha = _palette(raster), find_alpha(source, raster, wanted.numbers)
        quality = {band: name for band, name in enumerate(own.names, 1) if name in QUALITY}
        quality = quality if len(quality) < raster.count and (usual or not wanted.as_stored) else {}
        self.quality = {} if wanted.keep_cloud else quality
        """The bands that flag cloud, with their names."""
        data = [band - 1 for band in raster.indexes[: usual or None] if band != alpha and band not in quality]
        places, chosen = choose_bands(own, wanted if self.palette is None else Wanted(wanted.given), source, data)
        self.indexes = [place + 1 for place in places]
        self._stored_type = raster.dtypes[places[0]]
        if self._stored_type.startswith("complex"):
            raise RaftmapError(f"{source} holds complex values; convert it to amplitude first.")
        no_zeros = bool(usual) or (min(chosen.offsets, default=0) < 0 and not wanted.as_stored)
        self.nodata = Nodata(source, raster, self.indexes, alpha, no_zeros)
        chosen = chosen if self.palette is None else Bands.of_picture(3)
        self.bands, self._conversion = len(chosen.names), Conversion(chosen, self._stored_type)
        self._conversion = plan_conversion(
            chosen, self._stored_type, wanted, source, cache(lambda: self.sample(raster))
        )
        self.meaning, self.dtype = self._conversion.bands, self._conversion.dtype
        self.unrectified = raster.crs is None and bool(raster.gcps[0] or raster.rpcs)
        self.strip_px = _strip_width(source, raster)

    def read(self, raster: DatasetReader, window: Window, shape: tuple[int, int] | None = None) -> Pixels:
        """Read a window through an open handle, sampled down to `shape` if that is given."""
        shape = shape or (window.height, window.width)
        with reading(self.source, window):
            planes = raster.read(self.indexes, window=window, out_shape=(len(self.indexes), *shape))
            valid = self.nodata.observed(raster, window, planes)
        if self.quality and (cloud := self.flagged(raster, window, shape)).any():
            valid = ~cloud if valid is None else valid & ~cloud
        pixels = planes.transpose(1, 2, 0) if self.palette is None else self.palette[planes[0]]
        return self._conversion.apply(pixels), valid

    def flagged(self, raster: DatasetReader, window: Window, shape: tuple[int, int]) -> np.ndarray:
        """Which pixels of a window the scene's own mask puts under cloud or its shadow."""
        with reading(self.source, window):
            return flagged(raster, self.quality, window, shape)

    def sample(self, raster: DatasetReader) -> np.ndarray:
        """Valid pixels [count, bands] from all over the scene."""
        parts = (self.read(raster, window, shape) for window, shape in sample_windows(self.source, raster))
        return np.concatenate([pixels.reshape(-1, self.bands) if ok is None else pixels[ok] for pixels, ok in parts])


def declared_bands(raster: DatasetReader) -> Bands:
    """The bands' descriptions name them, or else their colour tags."""
    names, colours = common_names(raster.descriptions), [colour.name for colour in raster.colorinterp]
    if not set(names) & set(SPECTRUM):
        assumed = raster.dtypes[0] == "uint8" and tuple(colours[:3]) == RGB
        names = tuple(colour if colour in SPECTRUM else name for colour, name in zip(colours, names, strict=True))
        return Bands(names, raster.scales, raster.offsets, assumed=assumed)
    return Bands(names, raster.scales, raster.offsets)


def _palette(raster: DatasetReader) -> np.ndarray | None:
    if raster.colorinterp[0] != ColorInterp.palette or raster.dtypes[0] != "uint8":
        return None
    colours = raster.colormap(1)
    return np.array([colours.get(index, (0, 0, 0))[:3] for index in range(256)], np.uint8)


def _strip_width(source: Source, raster: DatasetReader) -> int:
    """The width of what must be decoded to get one pixel. For a VRT, one of its sources stands for all."""
    if raster.driver == "VRT" and len(raster.files) > 1 and not source.remote:
        one = raster.files[0 if USUAL_BANDS_TAG in raster.tags() else -1]
        with suppress(RaftmapError), open_raster(one) as part:  # Raw bytes are no raster.
            return part.block_shapes[0][1]
    return raster.block_shapes[0][1]
