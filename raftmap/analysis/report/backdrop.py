"""Imagery as 8-bit pictures on a map's grid."""

import math
from collections import deque
from contextlib import ExitStack

import numpy as np
import rasterio
from affine import Affine
from PIL import Image
from rasterio.enums import ColorInterp
from rasterio.io import DatasetReader
from rasterio.warp import transform_bounds
from rasterio.windows import Window

from raftmap.analysis.rendering import data_url
from raftmap.backends.devices import core_count
from raftmap.errors import NothingToMapError, RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.alignment import aligned, same_grid
from raftmap.geo.imagery.display import Stretch
from raftmap.geo.imagery.nodata import Nodata
from raftmap.geo.imagery.scene import declared_bands
from raftmap.geo.maps.cog import FORMAT_TAG
from raftmap.geo.placing import footprint
from raftmap.geo.products.scenes import list_scenes
from raftmap.geo.rasters import STRICT_READING, open_raster, reading
from raftmap.geo.windows import Grid, cover
from raftmap.parallel import map_ahead
from raftmap.progress import tracked

_READ_ROWS = 512
_MAX_READERS = 4


class Backdrop:
    """A raster or a folder of scenes, in any CRS. What is not 8-bit is stretched, every picture like the first."""

    def __init__(self, path: PathLike, grid: Grid) -> None:
        self._layers: list[_Layer] = []
        missed = NothingToMapError(f"{path} holds maps, and no imagery; name the scenes.")
        for file in (files := list_scenes(path)):
            with open_raster(file) as raster:
                try:
                    if len(files) == 1 or FORMAT_TAG not in raster.tags():
                        self._layers.append(_Layer(file, raster, grid))
                except NothingToMapError as error:
                    missed = error
        if not self._layers:
            raise missed
        if len({(len(layer.bands), layer.dtype) for layer in self._layers}) > 1:
            raise RaftmapError(f"{path} holds scenes of different kinds; show those of one kind.")
        self._stretch: Stretch | None = None

    def jpeg(self, window: Window, shape: tuple[int, ...]) -> str:
        """A window of the map's grid as a data URL."""
        return data_url(self._picture(window, shape), "jpeg", quality=80)

    def _picture(self, window: Window, shape: tuple[int, ...]) -> Image.Image:
        first, (height, width) = self._layers[0], shape
        bands, valid = np.zeros((len(first.bands), height, width), first.dtype), np.zeros(shape, bool)

        def fill(rows: Window) -> None:
            part = slice(rows.row_off, rows.row_off + rows.height)
            for layer in self._layers:
                if (planes := layer.read(window, shape, rows)) is not None:
                    shown = layer.nodata.valid_values(planes) & (planes.any(axis=0) | ~valid[part])
                    np.copyto(bands[:, part], planes, where=shown)
                    valid[part] |= shown

        parts = list(cover(width, height, width, _READ_ROWS))
        deque(tracked(map_ahead(fill, parts, min(core_count(), _MAX_READERS)), "Reading imagery", len(parts)), 0)
        if first.palette is not None:
            return Image.fromarray(np.array([colour[:3] for colour in first.palette.values()], np.uint8)[bands[0]])
        pixels = bands.transpose(1, 2, 0)
        if bands.dtype == np.uint8:
            return Image.merge("RGB" if len(bands) == 3 else "L", [Image.fromarray(band) for band in bands])
        self._stretch = self._stretch or Stretch.fit(pixels[::4, ::4][valid[::4, ::4]])
        # Row by row, as the whole picture in floats would take 200 MB.
        rows = [self._stretch.apply(row[None]) * shown[:, None] for row, shown in zip(pixels, valid, strict=True)]
        return Image.fromarray(np.concatenate(rows))


class _Layer:
    """One scene, seen from the map's grid."""

    def __init__(self, path: PathLike, raster: DatasetReader, grid: Grid) -> None:
        self._path, self._grid, self._own = path, grid, Grid.of(raster)
        self._same_grid = same_grid(path, self._own, grid)
        self._overviews = raster.overviews(1)
        self.dtype = raster.dtypes[0]
        self.palette = raster.colormap(1) if raster.colorinterp[0] == ColorInterp.palette else None
        self.bands = [band + 1 for band in declared_bands(raster).shown]
        self.nodata = Nodata(path, raster, self.bands)

    def read(self, window: Window, shape: tuple[int, ...], rows: Window) -> np.ndarray | None:
        """Some rows of a window's picture, through a handle of this thread's own, or None if the scene is not there."""
        height, width = shape
        step = window.height / height
        part = Window(window.col_off, window.row_off + rows.row_off * step, window.width, rows.height * step)
        with rasterio.Env(**STRICT_READING), ExitStack() as stack:
            if self._same_grid:
                raster = stack.enter_context(open_raster(self._path))
            else:
                corner = self._grid.transform @ Affine.translation(part.col_off, part.row_off)
                view = Grid(width, rows.height, corner @ Affine.scale(window.width / width, step), self._grid.crs)
                if view.crs == self._own.crs and not footprint(view).intersects(footprint(self._own)):
                    return None
                source = stack.enter_context(open_raster(self._path, **self._level(view)))
                raster, part = stack.enter_context(aligned(source, view)), view.window
            with reading(self._path, part):
                return raster.read(self.bands, window=part, out_shape=(len(self.bands), rows.height, width))

    def _level(self, view: Grid) -> dict[str, int]:
        """The option that opens the coarsest overview with enough detail, since a warp does not choose one itself."""
        _, south, _, north = transform_bounds(view.crs, self._own.crs, *footprint(view).bounds)
        reduction = (north - south) / view.height / math.sqrt(abs(self._own.transform.determinant))
        usable = sum(factor <= reduction for factor in self._overviews)
        return {"overview_level": usable - 1} if usable else {}
