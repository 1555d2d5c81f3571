"""Finding and opening raster files."""

import html
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import rasterio
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.errors import RaftmapError, first_line, is_out_of_memory
from raftmap.files.paths import PathLike, check_name, is_image, split_options
from raftmap.files.urls import is_url, name_url, url_of, without_secrets
from raftmap.geo.remote import NETWORK_SETTINGS, FetchError, check_local, is_remote, retried, virtual_name
from raftmap.geo.windows import scatter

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
_OVERVIEW_PX = 160
_FETCHED = re.compile(r"/vsi(?:curl|s3|gs)[^<]*")


def gdal_settings(cache_mb: int = 64) -> rasterio.Env:
    """A context for streaming work. GDAL's default cache is 5% of the machine's memory, and it fills."""
    return rasterio.Env(GDAL_CACHEMAX=cache_mb << 20, **STRICT_READING, **NETWORK_SETTINGS)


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


@dataclass(frozen=True)
class Source:
    """A raster on disk or on a server, or a product that GDAL is shown as one."""

    path: Path
    """What messages and records call it."""
    gdal_name: str = field(repr=False)
    """A file, a URL with its secrets, or the text of a VRT."""

    @classmethod
    def of(cls, path: PathLike) -> Source:
        """From a name that a user has given."""
        if isinstance(path, Source):
            return path
        if is_url(path):
            return cls(name_url(path), virtual_name(url_of(path)))
        file, options = split_options(path)
        if options.get("urls") == "yes":
            return cls(Path(file), file)
        name = gdal_name(path)
        check_local(Path(path))
        return cls(Path(path), name)

    @property
    def remote(self) -> bool:
        """Whether reading it goes to a server."""
        return is_remote(self.gdal_name)

    def __fspath__(self) -> str:
        return str(self.path)

    __str__ = __fspath__


def open_raster(path: PathLike, **options: Any) -> DatasetReader:
    """Open a raster to read. One handle must not be shared between threads."""
    source = Source.of(path)

    def attempt() -> DatasetReader:
        try:
            return rasterio.open(source.gdal_name, **options)
        except RasterioError as error:
            cause = first_line(error).removeprefix(f"{path}: ")
            if source.remote:
                raise FetchError(source, cause) from None
            raise RaftmapError(
                f"{path} cannot be opened as a raster ({cause}); check the path and the file."
            ) from error

    return retried(attempt, lambda: forget_fetched(source))


def forget_fetched(source: Source) -> None:
    """GDAL remembers a failure as it does a range of bytes, until it closes a file that is not to be cached."""
    for name in map(html.unescape, _FETCHED.findall(source.gdal_name)):
        with rasterio.Env(CPL_VSIL_CURL_NON_CACHED=name, **NETWORK_SETTINGS), suppress(RasterioError):
            rasterio.open(name).close()


def sample_windows(source: Source, raster: DatasetReader) -> list[tuple[Window, tuple[int, int]]]:
    """Windows that stand for a whole raster, and the shape to read each at.

    A server is asked for one overview. So is JPEG 2000, which must decode a million pixels to give one.
    """
    if (source.remote and raster.overviews(1)) or any(file.lower().endswith(".jp2") for file in raster.files):
        step = max(max(raster.shape) // _OVERVIEW_PX, 1)
        return [(Window(0, 0, raster.width, raster.height), (-(-raster.height // step), -(-raster.width // step)))]
    return [(window, (window.height, window.width)) for window in scatter(raster.width, raster.height)]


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
            check_local(file)
            with DatasetReader(str(file), driver=drivers) as raster:
                return [file, *map(Path, raster.files)] if raster.count or raster.subdatasets else []
        except RaftmapError, RasterioError, UnicodeError:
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
        if isinstance(path, Source) and path.remote:
            raise FetchError(path, first_line(error)) from None
        rows, columns = window.toranges()
        raise RaftmapError(
            f"{path} is damaged or cut short within rows {rows[0]}-{rows[1]}, columns {columns[0]}-{columns[1]} "
            f"({without_secrets(first_line(error))}); restore the file and run the command again."
        ) from error
