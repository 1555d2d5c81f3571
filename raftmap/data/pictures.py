"""The pixels under labels, from a plain picture, a raster, or a window of a mosaic."""

import io
import math
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from affine import Affine
from PIL import ExifTags, Image, ImageOps
from rasterio.windows import Window

from raftmap.data.folders import PICTURE_SUFFIXES
from raftmap.errors import RaftmapError, first_line
from raftmap.geo.ground import pixel_size_m
from raftmap.geo.mosaic import Mosaic
from raftmap.geo.pixels import MAX_PICTURE_PX, read_image
from raftmap.geo.windows import Grid

MAX_IMAGE_BYTES = 1 << 30
"""Decoded. A record holds at most 2 GB."""
STRIP_CACHE_MB = 192
"""GDAL's cache. It holds a row of chips of a 50,000 px mosaic, so that strips are decoded only once."""


@dataclass(frozen=True)
class ImageData:
    """Decoded pixels and what is known about them."""

    pixels: np.ndarray
    """[H, W, bands]"""
    valid: np.ndarray | None = None
    """False for nodata, or None if there is none."""
    encoded: bytes | None = None
    """The JPEG or PNG file, if any decoder turns it into exactly these pixels."""
    grid: Grid | None = None
    pixel_size_m: float | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Height and width."""
        return self.pixels.shape[0], self.pixels.shape[1]


@dataclass(frozen=True)
class Cutter:
    """A mosaic from which pictures are cut."""

    mosaic: Mosaic
    pixel_size_m: float | None

    @classmethod
    def open(cls, path: Path, bands: Sequence[int] | None) -> "Cutter":
        """Open one raster or a folder of scenes."""
        mosaic = Mosaic.open(path, bands)
        sides = pixel_size_m(mosaic.grid)
        return cls(mosaic, math.sqrt(sides[0] * sides[1]) if sides else None)

    def read(self, window: Window) -> ImageData:
        """All bands of a window, at full depth."""
        whole = self.mosaic.grid
        corner = whole.transform @ Affine.translation(window.col_off, window.row_off)
        grid = Grid(window.width, window.height, corner, whole.crs)
        return ImageData(*self.mosaic.read(window), grid=grid, pixel_size_m=self.pixel_size_m)


def chip_name(mosaic: Path, window: Window) -> str:
    """A name that tells where a chip lies, and is safe as a file name on any system."""
    stem = re.sub(r"[^\w-]", "_", mosaic.absolute().stem)[:60]
    return f"{stem}_y{window.row_off:06d}_x{window.col_off:06d}"


def check_size(width: int, height: int, pixel_bytes: int, name: object) -> None:
    """Refuse an image that is too large to decode whole."""
    if width * height > MAX_PICTURE_PX or width * height * pixel_bytes > MAX_IMAGE_BYTES:
        raise RaftmapError(
            f"{name} is {width} x {height} px, beyond the limit of {MAX_PICTURE_PX:,} pixels or "
            f"{MAX_IMAGE_BYTES >> 20} MB for one labelled image; cut it up with `raftmap slice`."
        )


@contextmanager
def open_picture(source: Path | bytes, name: str) -> Iterator[Image.Image]:
    """A picture as it is stored, for masks and headers. A fault in decoding it becomes an error that gives `name`."""
    try:
        with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as image:
            check_size(image.width, image.height, 1, name)
            yield image
    except Image.DecompressionBombError:
        raise RaftmapError(f"{name} is beyond the limit of {MAX_PICTURE_PX:,} pixels; cut it up.") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = "its format is unknown" if isinstance(error, Image.UnidentifiedImageError) else first_line(error)
        raise RaftmapError(f"{name} is not a readable image ({cause}); restore or remove it.") from error


# `check_size` has its own limit.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read_picture(
    source: Path | bytes, bands: Sequence[int] | None, name: str | None = None, upright: bool = True
) -> ImageData:
    """Read a whole image. Plain pictures are turned as their EXIF tag says, unless `upright` is False."""
    name = name or str(source)
    if isinstance(source, Path) and (source.suffix.lower() not in PICTURE_SUFFIXES or _has_world_file(source)):
        return _read_raster(source, bands)
    data = source if isinstance(source, bytes) else source.read_bytes()
    # Pillow would cut 16-bit colour to 8 bits.
    if isinstance(source, Path) and data.startswith(b"\x89PNG") and data[24:25] == b"\x10":
        return _read_raster(source, bands)
    with open_picture(data, name) as image:
        # Looking for the tag any further than the header would decode a PNG.
        turned = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) != 1
        as_stored = image.format in ("JPEG", "PNG") and image.mode == "RGB" and not turned
        pixels = np.atleast_3d(image) if turned and not upright else read_image(data, name)
        valid = _opaque(image) if image.has_transparency_data else None
    chosen = select_bands(pixels, bands, name)
    return ImageData(chosen, valid, data if as_stored and chosen is pixels else None)


def select_bands(pixels: np.ndarray, bands: Sequence[int] | None, name: str) -> np.ndarray:
    """The bands, counted from 1, of pixels [H, W, bands]."""
    count = pixels.shape[2]
    if bands is None or list(bands) == list(range(1, count + 1)):
        return pixels
    if not all(1 <= band <= count for band in bands):
        raise RaftmapError(f"{name} has {count} bands; give --bands numbers from 1 to {count}.")
    return pixels[..., [band - 1 for band in bands]]


def _opaque(image: Image.Image) -> np.ndarray:
    return np.asarray(ImageOps.exif_transpose(image).convert("RGBA").getchannel("A")) > 0


def _has_world_file(path: Path) -> bool:
    suffix = path.suffix
    sidecars = (f"{suffix[:2]}{suffix[-1]}w", f"{suffix}w", ".wld", f"{suffix}.aux.xml")
    return any(path.with_suffix(sidecar).exists() for sidecar in sidecars)


def _read_raster(path: Path, bands: Sequence[int] | None) -> ImageData:
    cutter = Cutter.open(path, bands)
    grid = cutter.mosaic.grid
    check_size(grid.width, grid.height, cutter.mosaic.bands * np.dtype(cutter.mosaic.dtype).itemsize, path)
    with cutter.mosaic:
        picture = cutter.read(Window(0, 0, grid.width, grid.height))
    return picture if grid.crs else ImageData(picture.pixels, picture.valid)
