"""Whole images for classifiers: 8-bit RGB squares, however they were saved."""

import hashlib
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from raftmap.data.labels.labelme import decode_base64, read_annotation
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.display import read_image
from raftmap.geo.imagery.pictures import ImageData, read_picture, select_bands

DECODING = 1
"""Part of the key of cached features. Raise it whenever `Photo.read` would give other pixels."""
_JPEG = b"\xff\xd8"
_GAP_GREY = 128


@dataclass(frozen=True, slots=True)
class Photo:
    """An image file, or a Labelme file with an image in it."""

    path: Path
    name: str
    label: str = ""
    split: str | None = None
    """`train`, `val` or `test`, where the data says."""
    group: str | None = None
    bands: Sequence[int] | None = None
    encoding: str | None = None

    def digest(self) -> str:
        """Equal for copies of a file."""
        return hashlib.sha256(self._content() + repr(self.bands).encode()).hexdigest()

    def decode(self, least_px: int | None = None) -> ImageData:
        """The upright image. A large JPEG may come reduced, to no less than `least_px` a side."""
        content, name = self._content(), str(self.path)
        if content.startswith(_JPEG) or _is_turned_tiff(content):
            picture = ImageData(select_bands(read_image(content, name, least_px), self.bands, name))
        else:
            picture = read_picture(content if self.path.suffix.lower() == ".json" else self.path, self.bands, name)
        if picture.dtype != "uint8" or picture.shape[2] not in (1, 3):
            raise RaftmapError(
                f"{name} has {picture.shape[2]} band(s) of {picture.dtype}, but classifiers take 8-bit grey or RGB; "
                "convert it, or choose three bands with --bands."
            )
        return picture

    def read(self, side_px: int) -> np.ndarray:
        """The whole image as uint8 [side, side, 3]. Transparent pixels and nodata are grey."""
        picture = self.decode(2 * side_px)
        valid = picture.valid
        return to_square(
            picture.pixels if valid is None else np.where(valid[..., None], picture.pixels, _GAP_GREY), side_px
        )

    def _content(self) -> bytes:
        try:
            if self.path.suffix.lower() != ".json":
                return self.path.read_bytes()
            annotation = read_annotation(self.path, self.encoding)
        except OSError as error:
            raise RaftmapError(f"{self.path} cannot be read ({error.strerror}); restore or remove it.") from error
        return decode_base64(annotation and annotation.image_data)


def _is_turned_tiff(content: bytes) -> bool:
    """GDAL, which reads other TIFFs for their nodata and their bands, knows no EXIF."""
    if not content.startswith((b"II*", b"MM\0*")):
        return False
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(io.BytesIO(content)) as picture:
        return picture.getexif().get(ExifTags.Base.Orientation, 1) != 1
    return False


def to_square(pixels: np.ndarray, side_px: int) -> np.ndarray:
    """8-bit grey or RGB pixels [height, width, bands], resized to [side, side, 3]. Nothing is cropped."""
    picture = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    return np.asarray(picture.resize((side_px, side_px), Image.Resampling.BILINEAR).convert("RGB"))
