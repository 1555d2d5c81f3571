"""The files behind a name: an archive, a layer's file, a raster's parts, and the sources of a VRT."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from rasterio.io import DatasetReader

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, split_options
from raftmap.files.urls import is_url
from raftmap.geo.rasters import CACHE_SUFFIXES, archive_of, open_raster
from raftmap.geo.remote import is_remote

_PLAIN_SUFFIXES = (".tif", ".tiff", ".jp2", ".jpg", ".png", *CACHE_SUFFIXES)
"""A VRT may have thousands of these. They lead nowhere else, and GDAL reports one that is cut short."""


def files_behind(*names: PathLike | None) -> Iterator[Path]:
    """Every file that reading these rasters, layers or folders would read."""
    for name in (name for name in names if name and not is_url(name)):
        yield (path := Path(split_options(name)[0]))
        if not path.is_dir():
            with suppress(RaftmapError), open_raster(path) as raster:
                yield from RasterFiles(raster).files


class RasterFiles:
    """The files that an open raster is read from. One that is cut short is refused."""

    def __init__(self, raster: DatasetReader) -> None:
        self.files: list[Path] = []
        self._add(raster, {raster.name})
        # A GIS that shows the raster meanwhile writes statistics and overviews.
        self._stamps = {file: _stamp(file) for file in self.files if not file.name.endswith((".aux.xml", ".ovr"))}

    def check_unchanged(self) -> None:
        """Refuse a result that may come from two versions of a file."""
        for file, stamp in self._stamps.items():
            if stamp != _stamp(file):
                raise RaftmapError(f"{file} changed while it was being read; run the command again once it is whole.")

    def _add(self, raster: DatasetReader, seen: set[str]) -> None:
        _check_length(raster)
        local = [name for name in raster.files if not is_remote(name)]
        self.files += (archive_of(name) or Path(name) for name in local)
        for name in local if raster.driver == "VRT" else ():
            if name not in seen and not name.lower().endswith(_PLAIN_SUFFIXES):
                seen.add(name)
                try:
                    source = open_raster(name)
                except RaftmapError:
                    continue  # It is a file of raw bytes, or its fault shows when it is read.
                with source:
                    self._add(source, seen)


def _stamp(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := file.stat()).st_size, status.st_mtime_ns
    return None


def _check_length(raster: DatasetReader) -> None:
    """GDAL reads the missing end of a few formats as zeros, without a word."""
    if raster.driver not in ("ENVI", "PCIDSK", "netCDF") or not (file := Path(raster.files[0])).is_file():
        return
    with file.open("rb") as stream:
        start = stream.read(32)
    needed = raster.width * raster.height * sum(np.dtype(dtype).itemsize for dtype in raster.dtypes)
    if raster.driver == "PCIDSK":
        needed = 512 * int(start[16:])
    elif raster.driver == "netCDF":
        needed *= start.startswith(b"CDF")  # Later versions compress, and notice a cut themselves.
    elif (header := raster.tags(ns="ENVI")).get("file_compression", "0") == "0":
        needed += int(header.get("header_offset", 0))
    else:
        return
    if file.stat().st_size < needed:
        raise RaftmapError(f"{file} is cut short: its header describes more pixels than it holds; copy it again.")
