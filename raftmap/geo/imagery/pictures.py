"""Whole images in memory: from a plain picture, a raster, or a window of a mosaic."""

import io
import math
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from affine import Affine
from PIL import ExifTags, Image, ImageOps
from rasterio.windows import Window

from raftmap.bands.choice import choose_bands
from raftmap.bands.conversion import Conversion, plan_conversion
from raftmap.bands.meaning import BandChoice, Bands, Wanted
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PICTURE_SUFFIXES
from raftmap.files.png import SIGNATURE
from raftmap.geo.ground import pixel_size_m
from raftmap.geo.imagery.mosaic import ArrayImagery, Mosaic
from raftmap.geo.rasters import open_raster, reading
from raftmap.geo.windows import Grid

MAX_PICTURE_PX = 170_000_000
"""Pictures are decoded whole. Larger imagery belongs in a GeoTIFF, which is streamed."""
MAX_IMAGE_BYTES = 1 << 30
"""Decoded. A record holds at most 2 GB."""
MINIATURE_PX = 13
_SHOWN_MODES = ("1", "L", "P", "RGB", "RGBA", "LA", "PA")
STRIP_CACHE_MB = 192
"""GDAL's cache. It holds a row of chips of a 50,000 px mosaic, so that strips are decoded only once."""

# Pillow warns at half of that limit.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class Picture:
    """An image's pixels and what is known about them."""

    encoded: bytes | None = None
    """The JPEG or PNG file, if any decoder turns it into exactly these pixels."""
    valid: np.ndarray | None = None
    """False for nodata, or None if there is none."""
    grid: Grid | None = None
    pixel_size_m: float | None = None
    pixel_aspect: float | None = None

    def __init__(self, pixels: np.ndarray, valid: np.ndarray | None = None) -> None:
        self._pixels, self.valid = pixels, valid
        self.shape, self.dtype = pixels.shape, pixels.dtype.name
        self.meaning = (Bands.of_picture if self.dtype == "uint8" else Bands.unnamed)(pixels.shape[2])

    @property
    def pixels(self) -> np.ndarray:
        """[H, W, bands]"""
        return self._pixels

    @property
    def size(self) -> tuple[int, int]:
        """Height and width."""
        return self.shape[0], self.shape[1]

    def sample(self) -> np.ndarray:
        """Some valid pixels [count, bands]."""
        return ArrayImagery(self.pixels, self.valid).sample()

    def with_bands(self, bands: BandChoice, name: object) -> Picture:
        """The bands that are wanted, in the form that is wanted. It is this very picture if that changes nothing."""
        wanted, every = Wanted.of(bands), list(range(self.shape[2]))
        places, chosen = choose_bands(self.meaning, wanted, name, every)
        conversion = plan_conversion(chosen, self.dtype, wanted, name, lambda: self.sample()[:, places])
        if places == every and conversion == Conversion(conversion.bands, self.dtype):
            self.meaning = conversion.bands
            return self
        picture = Picture(conversion.apply(self.pixels[..., places]), self.valid)
        picture.meaning, picture.grid = conversion.bands, self.grid
        picture.pixel_size_m, picture.pixel_aspect = self.pixel_size_m, self.pixel_aspect
        return picture

    def turned(self, orientation: int) -> Picture:
        """The picture as a viewer shows it under this EXIF orientation."""
        if orientation == 1:
            return self

        def turn(array: np.ndarray) -> np.ndarray:
            array = array.swapaxes(0, 1) if orientation > 4 else array
            return np.flip(array, [(), (1,), (0, 1), (0,)][(orientation - 1) % 4]).copy()

        picture = Picture(turn(self.pixels), None if self.valid is None else turn(self.valid))
        picture.meaning, picture.grid, picture.pixel_size_m = self.meaning, self.grid, self.pixel_size_m
        picture.pixel_aspect = self.pixel_aspect and self.pixel_aspect ** (-1 if orientation > 4 else 1)
        return picture

    def miniature(self) -> np.ndarray:
        """The middle band, smoothed down to a small square."""
        band = self.pixels[..., self.shape[2] // 2]
        if self.valid is not None:
            band = np.where(self.valid, band, band.dtype.type(0))
        return _shrink(Image.fromarray(band if self.dtype == "uint8" else band.astype(np.float32)), None)


class _StoredJpeg(Picture):
    """A JPEG that goes into records as it is. Its miniature proves it whole, in a third of the time of its pixels."""

    def __init__(self, image: Image.Image, data: bytes, name: str) -> None:
        self.encoded, self._name = data, name
        self.shape, self.dtype = (image.height, image.width, 3), "uint8"
        self.meaning = Bands.of_picture(3)

    @property
    def pixels(self) -> np.ndarray:
        with open_picture(self.encoded or b"", self._name) as image:
            return np.asarray(image)

    def miniature(self) -> np.ndarray:
        with open_picture(self.encoded or b"", self._name) as image:
            _, box = image.draft("RGB", (5 * MINIATURE_PX, 5 * MINIATURE_PX)) or (None, None)
            return _shrink(image.getchannel(1), box)


def _shrink(band: Image.Image, box: tuple[float, float, float, float] | None) -> np.ndarray:
    factor = max(min(band.size) // (8 * MINIATURE_PX), 1)
    _, _, width, height = box or (0, 0, *band.size)
    reduced = band.reduce(factor).convert("F")
    size = MINIATURE_PX, MINIATURE_PX
    return np.asarray(reduced.resize(size, Image.Resampling.BILINEAR, (0, 0, width / factor, height / factor)))


@dataclass(frozen=True)
class ChipReader:
    """A mosaic from which pictures are cut."""

    mosaic: Mosaic
    pixel_size_m: float | None
    pixel_aspect: float | None

    @classmethod
    def open(cls, path: Path, bands: BandChoice) -> ChipReader:
        """Open a raster, a product or a folder of scenes."""
        mosaic = Mosaic.open(path, bands)
        sides = pixel_size_m(mosaic.grid)
        return cls(mosaic, math.sqrt(sides[0] * sides[1]), sides[0] / sides[1]) if sides else cls(mosaic, None, None)

    def read(self, window: Window) -> Picture:
        """All bands of a window, at full depth."""
        whole = self.mosaic.grid
        corner = whole.transform @ Affine.translation(window.col_off, window.row_off)
        picture = Picture(*self.mosaic.read(window))
        self.mosaic.check_unchanged(window)
        picture.grid, picture.pixel_size_m = Grid(window.width, window.height, corner, whole.crs), self.pixel_size_m
        picture.pixel_aspect, picture.meaning = self.pixel_aspect, self.mosaic.meaning
        return picture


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
        raise RaftmapError(
            f"{name} is beyond the limit of {MAX_PICTURE_PX:,} pixels; cut it with `raftmap slice`."
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = "its format is unknown" if isinstance(error, Image.UnidentifiedImageError) else first_line(error)
        raise RaftmapError(f"{name} is not a readable image ({cause}); restore or remove it.") from error


def read_picture(
    source: Path | bytes,
    bands: BandChoice,
    name: str | None = None,
    upright: bool = True,
    least_px: int | None = None,
) -> Picture:
    """Read a whole image. Plain pictures are turned as their EXIF tag says, unless `upright` is False.

    Their palettes and CMYK become RGB. With `least_px`, a JPEG is decoded at the smallest scale that leaves both sides
    that long, which is faster.
    """
    name = name or str(source)
    if isinstance(source, Path) and source.suffix.lower() not in PICTURE_SUFFIXES:
        return _read_raster(source, bands)
    data = source if isinstance(source, bytes) else source.read_bytes()
    deep = data.startswith(SIGNATURE) and data[24:25] == b"\x10"
    with open_picture(data, name) as image:
        # Looking for the tag any further than the header would decode a PNG.
        turned = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) in range(2, 9)
        # Pillow cuts 16-bit colour to 8 bits and knows no georeferencing; GDAL knows no EXIF.
        if isinstance(source, Path) and not turned and (deep or _has_world_file(source)):
            return _read_raster(source, bands)
        as_stored = image.mode == "RGB" and not turned
        if least_px:
            image.draft(None, (least_px, least_px))
        elif as_stored and image.format == "JPEG":
            return _StoredJpeg(image, data, name).with_bands(bands, name)
        if upright:
            ImageOps.exif_transpose(image, in_place=True)
        kept = image.mode in ("L", "RGB", "F") or image.mode.startswith("I")
        pixels = np.atleast_3d(
            np.asarray(image if kept else image.convert("L" if image.mode in ("1", "LA") else "RGB"))
        )
        picture = Picture(pixels, _opaque(image) if image.has_transparency_data else None)
        picture.encoded = data if as_stored and image.format == "PNG" and not deep else None
    return picture.with_bands(bands, name)


def read_stored(path: Path, as_colours: bool) -> tuple[np.ndarray, bool]:
    """A mask's values as they are stored [H, W, bands], and whether it has a palette, which `as_colours` applies.

    Nodata is not looked at: GIS programs often declare the background of a mask to be nodata.
    """
    if path.suffix.lower() in PICTURE_SUFFIXES:
        with open_picture(path, str(path)) as image:
            mode = "RGB" if as_colours else {"1": "L"}.get(image.mode, image.mode)
            return np.atleast_3d(np.asarray(image.convert(mode))), image.mode == "P"
    with open_raster(path) as raster, reading(path, Window(0, 0, raster.width, raster.height)):
        check_size(raster.width, raster.height, raster.count, path)
        values, palette = np.moveaxis(raster.read(), 0, -1), raster.colorinterp[0].name == "palette"
        if palette and as_colours:
            values = np.array(list(raster.colormap(1).values()), np.uint8)[values[..., 0]]
    return values, palette


def shown_orientation(source: Path | bytes) -> int:
    """The EXIF orientation in which Labelme shows a file. It reads XMP only beside EXIF, and turns only 8-bit TIFFs."""
    with suppress(RaftmapError), open_picture(source, "") as image:
        if image.mode in _SHOWN_MODES if image.format == "TIFF" else "exif" in image.info:
            orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1)
            return orientation if orientation in range(1, 9) else 1
    return 1


def is_turned_tiff(content: bytes) -> bool:
    """Whether only Pillow can show this file upright. GDAL, which reads other TIFFs, knows no EXIF."""
    if content.startswith((b"II*", b"MM\0*")):
        with suppress(RaftmapError), open_picture(content, "") as image:
            return image.getexif().get(ExifTags.Base.Orientation, 1) != 1
    return False


def _opaque(image: Image.Image) -> np.ndarray:
    return np.asarray(image.convert("RGBA").getchannel("A")) > 0


def _has_world_file(path: Path) -> bool:
    stem, suffix = str(path).removesuffix(path.suffix), path.suffix
    sidecars = (f"{suffix[:2]}{suffix[-1]}w", f"{suffix}w", ".wld", f"{suffix}.aux.xml")
    return any(os.access(stem + case(sidecar), os.F_OK) for sidecar in sidecars for case in (str, str.lower, str.upper))


def _read_raster(path: Path, bands: BandChoice) -> Picture:
    reader = ChipReader.open(path, bands)
    grid = reader.mosaic.grid
    check_size(grid.width, grid.height, reader.mosaic.bands * np.dtype(reader.mosaic.dtype).itemsize, path)
    with reader.mosaic:
        picture = reader.read(grid.window)
    picture.grid = picture.grid if grid.crs else None
    return picture
