"""Writing maps as Cloud Optimized GeoTIFFs."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import rasterio.shutil
from rasterio.windows import Window

from raftmap.classes import IGNORE, ClassTable
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import Grid
from raftmap.outputs import PathLike, staged

MAP_FORMAT = 1
FORMAT_TAG = "RAFTMAP_FORMAT"
CLASSES_TAG = "CLASS_NAMES"
"""A JSON list of names; a class's id is its position."""
PROVENANCE_TAG = "RAFTMAP_PROVENANCE"
"""A JSON object that says how the map was made."""
TILE_PX = 512


def write_map(
    path: PathLike,
    grid: Grid,
    classes: ClassTable | None,
    blocks: Iterable[tuple[Window, np.ndarray]],
    provenance: Mapping[str, Any] | None = None,
    scratch: Path | None = None,
) -> None:
    """Stream uint8 blocks into a one-band COG, and rename it into place when it is whole.

    Pixels that no block covers are nodata (255). Without `classes` the band is a plain quantity.
    Blocks that start on multiples of `TILE_PX` are written fastest. `scratch` is a folder on the same disk for
    temporary files, which otherwise go beside the map.
    """
    with staged(path, scratch) as target, gdal_settings():
        plain = Path(target.parent, ".plain.tif")
        with rasterio.open(
            plain, "w", driver="GTiff", width=grid.width, height=grid.height, count=1, dtype="uint8",
            crs=grid.crs, transform=grid.transform, nodata=IGNORE, tiled=True, blockxsize=TILE_PX, blockysize=TILE_PX,
            compress="zstd", zstd_level=1, sparse_ok=True, bigtiff="yes",
        ) as raster:  # fmt: skip
            raster.update_tags(**{FORMAT_TAG: MAP_FORMAT, PROVENANCE_TAG: json.dumps(provenance or {})})
            if classes is not None:
                raster.update_tags(**{CLASSES_TAG: json.dumps(classes.names)})
                raster.write_colormap(1, dict(enumerate(classes.colours)))
            for window, block in blocks:
                raster.write(block, 1, window=window)
        rasterio.shutil.copy(
            plain, target, driver="COG", compress="deflate", level=1, blocksize=TILE_PX, resampling="nearest",
            bigtiff="if_safer", num_threads="all_cpus",
        )  # fmt: skip
