"""Pixels as people see them: stretches to 8 bits, and labels drawn over imagery."""

from dataclasses import dataclass

import numpy as np

from raftmap.bands.meaning import Bands
from raftmap.classes import IGNORE, ClassTable

_DARK_RANGE = 200
_MAX_GAIN = 5


@dataclass(frozen=True)
class Stretch:
    """A linear map from raw values to 8-bit RGB: three bands, or one as grey."""

    low: tuple[float, ...]
    high: tuple[float, ...]
    shown: tuple[int, ...]
    """The bands, counted from 0."""

    @classmethod
    def fit(cls, pixels: np.ndarray, meaning: Bands | None = None, dull: bool = False) -> Stretch:
        """The stretch for valid pixels [count, bands], in true colour where `meaning` names it.

        8-bit imagery stays as it is, or with `dull` gains contrast if it uses little of its range.
        """
        shown = (meaning or Bands.unnamed(pixels.shape[1])).shown
        values, unchanged = pixels[:, shown], cls((0.0,) * len(shown), (255.0,) * len(shown), shown)
        if (pixels.dtype == np.uint8 and not dull) or not np.isfinite(values).any():
            return unchanged
        # Rafts are the brightest few pixels of open water, and the usual 2% cut would saturate them.
        low, high = np.nanpercentile(values, [0.5, 99.8], axis=0)
        if pixels.dtype == np.uint8:
            # One gain for all bands keeps the colours.
            if (span := max(high.max() - low.min(), 255 / _MAX_GAIN)) >= _DARK_RANGE:
                return unchanged
            low = np.full(len(shown), min(low.min(), 255 - span))
            high = low + span
        return cls(tuple(low.tolist()), tuple(np.where(high > low, high, low + 1).tolist()), shown)

    def apply(self, pixels: np.ndarray) -> np.ndarray:
        """Raw pixels [height, width, bands] as uint8 [height, width, 3]."""
        shown = pixels[..., :3] if self.shown == (0, 1, 2) else pixels[..., self.shown]
        if shown.dtype != np.uint8 or set(self.low) != {0} or set(self.high) != {255}:
            low, high = np.array([self.low, self.high], np.float32)
            if shown.dtype == np.uint8 and len({*self.low}) == len({*self.high}) == 1:
                table = _scale(np.arange(256), low[0], high[0]).tobytes()
                shown = np.frombuffer(bytearray(shown.tobytes()).translate(table), np.uint8).reshape(shown.shape)
            else:
                shown = _scale(shown, low, high)
        return np.ascontiguousarray(shown) if shown.shape[2] == 3 else shown.repeat(3, axis=2)


def _scale(values: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    return np.nan_to_num((values - low) * (255 / (high - low))).clip(0, 255).round().astype(np.uint8)


def overlay(rgb: np.ndarray, labels: np.ndarray, classes: ClassTable) -> np.ndarray:
    """Tint and outline every class but the background over uint8 RGB imagery. Ignored pixels are greyed."""
    colours = np.full((IGNORE + 1, 3), 128, np.float32)
    colours[: len(classes)] = classes.colours
    edge = np.zeros(labels.shape, bool)
    for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        differs = labels[first] != labels[second]
        edge[first] |= differs
        edge[second] |= differs
    drawn = np.ones(labels.shape, bool) if classes.background is None else labels != classes.background
    opacity = np.where(edge[drawn], np.float32(1), np.float32(0.3))[:, None]
    picture = rgb.copy()
    picture[drawn] = rgb[drawn] * (1 - opacity) + colours[labels[drawn]] * opacity
    return picture
