"""`--mask`: the user's own account of where nothing was observed."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
from rasterio.enums import ColorInterp
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.alignment import aligned, same_grid
from raftmap.geo.placing import Region
from raftmap.geo.rasters import open_raster, reading
from raftmap.geo.sources import RasterFiles
from raftmap.geo.vectors import is_vector
from raftmap.geo.windows import Grid, cover

_STRIP_PX = 1 << 22


class UserMask:
    """Polygons, or a raster on any grid that is not 0 where it masks. It may be shared between threads.

    Raises:
        NothingToMapError: The file does not reach the grid.
    """

    def __init__(self, path: PathLike, grid: Grid) -> None:
        self.path, self._grid, self._region = path, grid, None
        if is_vector(path):
            self._region = Region.read(path, grid)
            self.digest = self._region.digest
            return
        with open_raster(path) as raster:
            if raster.count != 1 and raster.colorinterp[1:] != (ColorInterp.alpha,):
                raise RaftmapError(
                    f"{path} has {raster.count} bands, and a mask has one that is 0 where the ground is clear; "
                    "save that band by itself."
                )
            self._files = RasterFiles(raster)
            self._warped = not same_grid(path, Grid.of(raster), grid)
            # A GIS puts nodata round rasterised polygons. Where 0 is used for that, nodata is not clear ground.
            self._nodata_masks = bool(raster.nodata) and self._has_zero(raster)
            self.digest = repr((raster.shape, raster.transform, Path(path).is_file() and Path(path).stat().st_size))

    def covered(self, window: Window) -> np.ndarray | None:
        """Which pixels of the window are masked, or None if none is."""
        if self._region:
            if not self._region.touches(window):
                return None
            inside = self._region.mask(window)
            return np.ones((window.height, window.width), bool) if inside is None else inside
        with (
            open_raster(self.path) as raster,
            reading(self.path, window),
            aligned(raster, self._grid, self._nodata_masks) if self._warped else nullcontext(raster) as view,
        ):
            values = view.read(1, window=window, masked=not self._nodata_masks)
        self._files.check_unchanged()
        masked = np.ma.filled(values, 0) != 0
        return masked if masked.any() else None

    def _has_zero(self, raster: Any) -> bool:
        for strip in cover(raster.width, raster.height, raster.width, max(_STRIP_PX // raster.width, 1)):
            with reading(self.path, strip):
                if not raster.read(1, window=strip).all():
                    return True
        return False
