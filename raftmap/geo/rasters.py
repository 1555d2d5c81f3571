"""Opening raster files."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import rasterio
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader

from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike

# Plain images are ordinary input; the commands say themselves where georeferencing is needed.
warnings.filterwarnings("ignore", category=NotGeoreferencedWarning)


def gdal_settings(cache_mb: int = 64) -> rasterio.Env:
    """A context for streaming work. GDAL's default cache is 5% of the machine's memory, and it fills."""
    # libjpeg only warns about damaged data and makes up the missing pixels.
    return rasterio.Env(GDAL_CACHEMAX=cache_mb << 20, GDAL_ERROR_ON_LIBJPEG_WARNING=True)


def open_raster(path: PathLike, **options: Any) -> DatasetReader:
    """Open a raster to read. One handle must not be shared between threads."""
    try:
        return rasterio.open(path, **options)
    except RasterioError as error:
        cause = first_line(error).removeprefix(f"{path}: ")
        raise RaftmapError(f"{path} cannot be opened as a raster ({cause}); check the path and the file.") from error


@contextmanager
def reading(path: PathLike, window: Any) -> Iterator[None]:
    """Turn a failed read of `window` into an error that gives its position."""
    try:
        yield
    except RasterioError as error:
        rows, columns = window.toranges()
        raise RaftmapError(
            f"{path} is damaged or cut short within rows {rows[0]}-{rows[1]}, columns {columns[0]}-{columns[1]} "
            f"({first_line(error)}); restore the file and run the command again."
        ) from error
