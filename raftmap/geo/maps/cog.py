"""Writing maps as Cloud Optimized GeoTIFFs."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import rasterio.shutil
from rasterio._err import CPLE_BaseError
from rasterio.errors import RasterioError
from rasterio.windows import Window

from raftmap.classes import IGNORE, ClassTable
from raftmap.errors import first_line
from raftmap.files.checksums import list_beside, sign
from raftmap.files.outputs import Output
from raftmap.geo.maps.legend import write_legend
from raftmap.geo.rasters import CACHE_SUFFIXES, gdal_settings
from raftmap.geo.windows import Grid, cover

MAP_FORMAT = 1
FORMAT_TAG = "RAFTMAP_FORMAT"
CLASSES_TAG = "CLASS_NAMES"
"""A JSON list of names; a class's id is its position."""
BACKGROUND_TAG = "BACKGROUND_CLASS"
"""The background's id as JSON, which is null if there is none."""
PROVENANCE_TAG = "RAFTMAP_PROVENANCE"
"""A JSON object that says how the map was made."""
_SIDE_PX = 512
"""Of the file's own blocks."""


class MapOutput(Output):
    """A map on its way to its name."""

    def caches(self) -> list[Path]:
        """GDAL would let those of a replaced map override this one's grid, mask and overviews."""
        return [self._place.with_name(self._place.name + suffix) for suffix in CACHE_SUFFIXES]

    def write(
        self,
        grid: Grid,
        classes: ClassTable | None,
        blocks: Iterable[tuple[Window, np.ndarray]],
        provenance: Mapping[str, Any] | None = None,
        clear: int | None = None,
    ) -> None:
        """Stream uint8 blocks into a one-band COG, and read it back.

        Blocks must not overlap, and pixels that none covers are nodata (255). Without `classes` the band is a plain
        quantity. A GIS shows the imagery through the class `clear`, which by default is the background.
        """
        plain = self.scratch / ".plain.tif"
        try:
            with gdal_settings():
                written = _write_plain(plain, grid, classes, blocks, provenance or {})
                rasterio.shutil.copy(
                    plain, self.draft, driver="COG", compress="deflate", level=1, blocksize=_SIDE_PX,
                    resampling="nearest", bigtiff="if_safer", num_threads="all_cpus",
                )  # fmt: skip
                # GDAL writes much of a file as it closes it, where a full disk raises nothing.
                whole = _count_valid(self.draft) == written
        except (CPLE_BaseError, RasterioError, SystemError) as error:
            raise OSError(first_line(error)) from None
        if not whole:
            raise OSError("it reads back incomplete")
        if classes is not None:
            write_legend(self._legend, classes, classes.background if clear is None else clear)

    @property
    def _legend(self) -> Path:
        return self.draft.with_name(f"{self.draft.name}.aux.xml")

    def _sign(self) -> None:
        sign([file for file in self._written() if file != self._legend], list_beside(self.draft))


def _write_plain(
    path: Path,
    grid: Grid,
    classes: ClassTable | None,
    blocks: Iterable[tuple[Window, np.ndarray]],
    provenance: Mapping[str, Any],
) -> int:
    """Write a tiled GeoTIFF, and return how many valid pixels it was given."""
    count = 0
    with rasterio.open(
        path, "w", driver="GTiff", width=grid.width, height=grid.height, count=1, dtype="uint8", crs=grid.crs,
        transform=grid.transform, nodata=IGNORE, tiled=True, blockxsize=_SIDE_PX, blockysize=_SIDE_PX, compress="zstd",
        zstd_level=1, sparse_ok=True, bigtiff="yes",
    ) as raster:  # fmt: skip
        raster.update_tags(**{FORMAT_TAG: MAP_FORMAT, PROVENANCE_TAG: json.dumps(provenance)})
        if classes is not None:
            raster.update_tags(
                **{CLASSES_TAG: json.dumps(classes.names), BACKGROUND_TAG: json.dumps(classes.background)}
            )
            raster.write_colormap(1, dict(enumerate(classes.colours)))
        for window, block in blocks:
            raster.write(block[None], window=window)
            count += int(np.count_nonzero(block != IGNORE))
    return count


def _count_valid(path: Path) -> int:
    with rasterio.open(path, num_threads="all_cpus") as raster:
        windows = cover(raster.width, raster.height, 8 * _SIDE_PX, _SIDE_PX)
        return sum(int(np.count_nonzero(raster.read(1, window=window) != IGNORE)) for window in windows)
