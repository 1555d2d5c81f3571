"""Finding and opening raster files."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import rasterio
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader

from raftmap.errors import RaftmapError, first_line, is_out_of_memory
from raftmap.files.paths import PathLike, check_name, is_image

# Plain images are ordinary input; the commands say themselves where georeferencing is needed.
warnings.filterwarnings("ignore", category=NotGeoreferencedWarning)

CACHE_SUFFIXES = (".aux.xml", ".msk", ".ovr")
"""Beside a raster, these override its grid, mask and overviews."""
STRICT_READING = {
    "GDAL_ERROR_ON_LIBJPEG_WARNING": True,
    "GDAL_ONE_BIG_READ": False,
    "GDAL_PNG_WHOLE_IMAGE_OPTIM": False,
}
"""Otherwise GDAL makes up the missing pixels of a damaged JPEG, raw file or PNG."""
_NO_SCENES = (*CACHE_SUFFIXES, ".aux", ".rrd", ".hdr", ".xml", ".json", ".txt", ".csv", ".kml", ".kmz", ".pdf")
"""Parts of other rasters, and documents. GDAL can show some of these as rasters."""
_ALSO_NO_RASTERS = ("gpkg", "sqlite", "zip", "gz", "db", "mbtiles", "gdb", "map", "bin", "raw", "h5", "hdf5", "lbl")
_SERVICES = ("WMS", "WMTS", "WCS", "HTTP", "OGCAPI", "STACIT", "STACTA", "DAAS", "EEDAI", "PLMOSAIC", "NGW")
_IN_ARCHIVE = re.compile(r"(/vsi(?:zip|tar|gzip|7z|rar)/)(.+)")


def gdal_settings(cache_mb: int = 64) -> rasterio.Env:
    """A context for streaming work. GDAL's default cache is 5% of the machine's memory, and it fills."""
    return rasterio.Env(GDAL_CACHEMAX=cache_mb << 20, **STRICT_READING)


def archive_of(path: PathLike) -> Path | None:
    """The archive that a path such as `/vsizip/scenes.zip/a.tif` reads from."""
    if not (found := _IN_ARCHIVE.fullmatch(Path(path).as_posix())):
        return None
    # `Path` drops the second slash of `/vsizip//data/scenes.zip`.
    places = (place for inner in (Path(found[2]), Path("/", found[2])) for place in (inner, *inner.parents))
    return next((place for place in places if place.is_file()), None)


def gdal_name(path: PathLike) -> str:
    """A path as GDAL must be given it."""
    check_name(path)
    if (archive := archive_of(path)) and archive.root and isinstance(path, Path):
        return _IN_ARCHIVE.sub(r"\1/\2", path.as_posix())
    return str(path)


def open_raster(path: PathLike, **options: Any) -> DatasetReader:
    """Open a raster to read. One handle must not be shared between threads."""
    try:
        return rasterio.open(gdal_name(path), **options)
    except RasterioError as error:
        cause = first_line(error).removeprefix(f"{path}: ")
        raise RaftmapError(f"{path} cannot be opened as a raster ({cause}); check the path and the file.") from error


def find_images(files: Iterable[Path]) -> list[Path]:
    """The files that GDAL opens as rasters, and those that are named as if it should, whose fault will then show."""
    images, parts = [], set()
    for file in files:
        if is_image(file):
            images.append(file)
        elif not file.name.lower().endswith(_NO_SCENES) and file not in parts:
            found = _raster_parts(file)
            parts.update(found)
            images += [file] * bool(found or file.suffix.lower()[1:] in _raster_suffixes())
    return images


def _raster_parts(file: Path) -> list[Path]:
    with rasterio.Env() as environment:
        # A file that describes a web service is never opened unasked.
        drivers = [driver for driver in environment.drivers() if driver not in _SERVICES]
        try:
            with DatasetReader(str(file), driver=drivers) as raster:
                return [file, *map(Path, raster.files)] if raster.count or raster.subdatasets else []
        except (RasterioError, UnicodeError):
            return []


@cache
def _raster_suffixes() -> set[str]:
    return set(rasterio.drivers.raster_driver_extensions()) - set(_ALSO_NO_RASTERS)


@contextmanager
def reading(path: PathLike, window: Any) -> Iterator[None]:
    """Turn a failed read of `window` into an error that gives its position."""
    try:
        yield
    except RasterioError as error:
        if is_out_of_memory(error):
            raise MemoryError(first_line(error)) from error
        rows, columns = window.toranges()
        raise RaftmapError(
            f"{path} is damaged or cut short within rows {rows[0]}-{rows[1]}, columns {columns[0]}-{columns[1]} "
            f"({first_line(error)}); restore the file and run the command again."
        ) from error
