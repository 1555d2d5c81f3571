"""Pixels as people see them: plain pictures, stretches to 8 bits, and labels drawn over imagery."""

import io
import warnings
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from raftmap.classes import IGNORE, ClassTable
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike

MAX_PICTURE_PX = 170_000_000
"""Pictures are decoded whole. Larger imagery belongs in a GeoTIFF, which is streamed."""

# Pillow warns at half of that limit.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read_image(source: PathLike | bytes, name: str | None = None, least_px: int | None = None) -> np.ndarray:
    """A plain picture as [height, width, bands], upright by its EXIF tag.

    Palette and CMYK pictures become RGB, and transparency is dropped. `name` stands for the source in errors.
    With `least_px`, a JPEG is decoded at the smallest scale that leaves both sides that long, which is faster.
    """
    name = name or ("the embedded image" if isinstance(source, bytes) else str(source))
    try:
        with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as picture:
            if picture.width * picture.height > MAX_PICTURE_PX:
                raise Image.DecompressionBombError
            if least_px:
                picture.draft(None, (least_px, least_px))
            ImageOps.exif_transpose(picture, in_place=True)
            if picture.mode in ("1", "LA"):
                return np.asarray(picture.convert("L"))[..., None]
            if picture.mode in ("L", "RGB", "F") or picture.mode.startswith("I"):
                return np.atleast_3d(np.asarray(picture))
            return np.asarray(picture.convert("RGB"))
    except Image.DecompressionBombError:
        raise RaftmapError(
            f"{name} has more than the limit of {MAX_PICTURE_PX:,} pixels for a picture; cut it with `raftmap slice`."
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise RaftmapError(f"{name} is not a readable image ({first_line(error)}); restore or remove it.") from error


@dataclass(frozen=True)
class Stretch:
    """A linear map from raw values to 8-bit RGB: the first three bands, or the first band as grey."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    @classmethod
    def fit(cls, pixels: np.ndarray) -> "Stretch":
        """The stretch for valid pixels [count, bands]. 8-bit imagery stays as it is."""
        shown = pixels[:, : 3 if pixels.shape[1] >= 3 else 1]
        if pixels.dtype == np.uint8 or not np.isfinite(shown).any():
            return cls((0.0,) * shown.shape[1], (255.0,) * shown.shape[1])
        # Rafts are the brightest few pixels of open water, and the usual 2% cut would saturate them.
        low, high = np.nanpercentile(shown, [0.5, 99.8], axis=0)
        return cls(tuple(low.tolist()), tuple(np.where(high > low, high, low + 1).tolist()))

    def apply(self, pixels: np.ndarray) -> np.ndarray:
        """Raw pixels [height, width, bands] as uint8 [height, width, 3]."""
        shown = pixels[..., : len(self.low)]
        if shown.dtype != np.uint8 or set(self.low) != {0} or set(self.high) != {255}:
            low, high = np.array([self.low, self.high], np.float32)
            shown = np.nan_to_num((shown - low) * (255 / (high - low))).clip(0, 255).round().astype(np.uint8)
        return np.ascontiguousarray(shown) if shown.shape[2] == 3 else shown.repeat(3, axis=2)


def overlay(rgb: np.ndarray, labels: np.ndarray, classes: ClassTable) -> np.ndarray:
    """Tint and outline every class but the background over uint8 RGB imagery. Ignored pixels are greyed."""
    colours = np.full((IGNORE + 1, 3), 128, np.float32)
    colours[: len(classes)] = classes.colours
    edge = np.zeros(labels.shape, bool)
    for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        differs = labels[first] != labels[second]
        edge[first] |= differs
        edge[second] |= differs
    drawn = labels != 0
    opacity = np.where(edge[drawn], np.float32(1), np.float32(0.3))[:, None]
    picture = rgb.copy()
    picture[drawn] = rgb[drawn] * (1 - opacity) + colours[labels[drawn]] * opacity
    return picture
