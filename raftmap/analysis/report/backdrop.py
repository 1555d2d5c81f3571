"""Imagery as 8-bit pictures on a map's grid."""

import math
from collections import deque
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import rasterio
from affine import Affine
from PIL import Image
from rasterio.enums import ColorInterp
from rasterio.warp import transform_bounds
from rasterio.windows import Window

from raftmap.analysis.rendering import data_url
from raftmap.backends.devices import core_count
from raftmap.files.paths import PathLike
from raftmap.geo.alignment import aligned, same_grid
from raftmap.geo.imagery.display import Stretch
from raftmap.geo.imagery.nodata import Nodata
from raftmap.geo.rasters import open_raster, reading
from raftmap.geo.vectors import footprint
from raftmap.geo.windows import Grid, cover
from raftmap.parallel import map_ahead
from raftmap.progress import tracked

_RGB = (ColorInterp.red, ColorInterp.green, ColorInterp.blue)
_READ_ROWS = 512
_MAX_READERS = 4


class Backdrop:
    """A mosaic in any CRS. What is not 8-bit is stretched, every picture like the first."""

    def __init__(self, path: PathLike, grid: Grid) -> None:
        self._path, self._grid = path, grid
        with open_raster(path) as raster:
            self._own = Grid.of(raster)
            self._same_grid = same_grid(path, self._own, grid)
            self._overviews = raster.overviews(1)
            self._dtype = raster.dtypes[0]
            self._palette = raster.colormap(1) if raster.colorinterp[0] == ColorInterp.palette else None
            if set(_RGB) <= set(raster.colorinterp):
                self._bands = [raster.colorinterp.index(colour) + 1 for colour in _RGB]
            else:
                self._bands = [1, 2, 3] if raster.count >= 3 else [1]
            self._nodata = Nodata(Path(path), raster, self._bands)
        self._stretch: Stretch | None = None
        self._pictures: dict[Window, str] = {}

    def jpeg(self, window: Window, shape: tuple[int, ...]) -> str:
        """A window of the map's grid as a data URL. Each window is read once."""
        if window not in self._pictures:
            self._pictures[window] = data_url(self._picture(window, shape), "jpeg", quality=80)
        return self._pictures[window]

    def _picture(self, window: Window, shape: tuple[int, ...]) -> Image.Image:
        bands = self._read(window, *shape)
        if self._palette is not None:
            return Image.fromarray(np.array([colour[:3] for colour in self._palette.values()], np.uint8)[bands[0]])
        pixels = bands.transpose(1, 2, 0)
        if bands.dtype == np.uint8:
            return Image.merge("RGB" if len(bands) == 3 else "L", [Image.fromarray(band) for band in bands])
        missing = ~self._nodata.valid_values(bands)
        self._stretch = self._stretch or Stretch.fit(pixels[::4, ::4][~missing[::4, ::4]])
        # Row by row, as the whole picture in floats would take 200 MB.
        rows = [self._stretch.apply(row[None]) * ~gaps[:, None] for row, gaps in zip(pixels, missing, strict=True)]
        return Image.fromarray(np.concatenate(rows))

    def _read(self, window: Window, height: int, width: int) -> np.ndarray:
        bands = np.empty((len(self._bands), height, width), self._dtype)
        parts = list(cover(width, height, width, _READ_ROWS))
        reads = map_ahead(partial(self._read_rows, window, bands), parts, min(core_count(), _MAX_READERS))
        deque(tracked(reads, "Reading imagery", len(parts)), 0)
        return bands

    def _read_rows(self, window: Window, bands: np.ndarray, rows: Window) -> None:
        """Fill some rows of a window's picture, through a handle of this thread's own."""
        _, height, width = bands.shape
        with rasterio.Env(GDAL_ERROR_ON_LIBJPEG_WARNING=True), ExitStack() as stack:
            if self._same_grid:
                raster = stack.enter_context(open_raster(self._path))
            else:
                scale = Affine.scale(window.width / width, window.height / height)
                transform = self._grid.transform @ Affine.translation(window.col_off, window.row_off) @ scale
                view = Grid(width, height, transform, self._grid.crs)
                source = stack.enter_context(open_raster(self._path, **self._level(view)))
                raster, window = stack.enter_context(aligned(source, view)), Window(0, 0, width, height)
            step = window.height / height
            part = Window(window.col_off, window.row_off + rows.row_off * step, window.width, rows.height * step)
            with reading(self._path, part):
                raster.read(self._bands, window=part, out=bands[:, rows.row_off : rows.row_off + rows.height])

    def _level(self, view: Grid) -> dict[str, int]:
        """The option that opens the coarsest overview with enough detail, since a warp does not choose one itself."""
        _, south, _, north = transform_bounds(view.crs, self._own.crs, *footprint(view).bounds)
        reduction = (north - south) / view.height / math.sqrt(abs(self._own.transform.determinant))
        usable = sum(factor <= reduction for factor in self._overviews)
        return {"overview_level": usable - 1} if usable else {}
