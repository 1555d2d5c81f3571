"""Pixels as people see them: stretches to 8 bits, and labels drawn over imagery."""

from dataclasses import dataclass

import numpy as np

from raftmap.classes import IGNORE, ClassTable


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
    drawn = np.ones(labels.shape, bool) if classes.background is None else labels != classes.background
    opacity = np.where(edge[drawn], np.float32(1), np.float32(0.3))[:, None]
    picture = rgb.copy()
    picture[drawn] = rgb[drawn] * (1 - opacity) + colours[labels[drawn]] * opacity
    return picture
