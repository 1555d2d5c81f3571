"""Open rasterio datasets as files."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import rasterio
import rasterio.shutil
from rasterio._base import DatasetBase
from rasterio.errors import RasterioError
from rasterio.vrt import WarpedVRT

from raftmap.errors import RaftmapError
from raftmap.files.urls import is_url

_RANDOM_NAME = re.compile(r"[0-9a-f-]{36}")


def is_dataset(value: object) -> bool:
    """Whether this is a dataset of rasterio's."""
    return isinstance(value, DatasetBase)


def own_name(keyword: str, dataset: Any) -> str | None:
    """The file or URL that holds just what the dataset shows. A warp, an overview or an open edit has none."""
    is_stored = not isinstance(dataset, WarpedVRT) and (is_url(dataset.name) or Path(dataset.name).is_file())
    if dataset.closed:
        if is_stored:
            return dataset.name
        raise RaftmapError(f"`{keyword}` has been closed, and was in no file; call this inside its `with` block.")
    if dataset.mode == "w":
        raise RaftmapError(f"`{keyword}` is still being written; close it first.")
    if is_stored and dataset.mode == "r":
        with suppress(RasterioError), rasterio.open(dataset.name) as plain:
            if all(getattr(plain, name) == getattr(dataset, name) for name in ("shape", "count", "transform", "crs")):
                return dataset.name
    return None


def stem(dataset: Any) -> str | None:
    """What the user calls a dataset, as results name maps by their files."""
    name = Path(getattr(dataset, "src_dataset", dataset).name).stem
    return name if re.fullmatch(r"[\w .-]{1,80}", name) and not _RANDOM_NAME.fullmatch(name) else None


def copy(dataset: Any, path: Path) -> Path:
    """Write the dataset as a GeoTIFF, a block at a time."""
    rasterio.shutil.copy(dataset, path, driver="GTiff", tiled=True, compress="zstd", zstd_level=1, bigtiff="if_safer")
    if isinstance(dataset, WarpedVRT):  # It leaves out the metadata, which holds a map's class names.
        with rasterio.open(path, "r+") as raster:
            raster.update_tags(**dataset.src_dataset.tags())
    return path
