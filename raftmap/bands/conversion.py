"""Turning an image's stored values into those that other imagery stores for the same ground."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from raftmap.bands.meaning import Bands, Example, Wanted
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError

_PHYSICAL, _SHIFTED = (1.0, 0.0), (1e-4, -0.1)
_REFLECTANCE_STORAGES = ((1e-4, 0.0), _SHIFTED)
"""Sentinel-2's, before and since baseline 04.00. The first is also most other programs'."""
_MAX_REFLECTANCE = 2
_DARKEST_TOLERANCE = 0.04
"""In reflectance. It is less than half of Sentinel-2's offset, so that at most one storage fits."""
_BRIGHTNESS_RATIOS = (1 / 50, 20)
_LEAST_POWER = 1e-5


@dataclass(frozen=True)
class Conversion:
    """A gain and a shift for each band, perhaps a logarithm, and a type."""

    bands: Bands
    """What the converted values mean."""
    dtype: str
    gains: tuple[float, ...] = ()
    shifts: tuple[float, ...] = ()
    to_decibels: bool = False

    def apply(self, pixels: np.ndarray) -> np.ndarray:
        """Convert pixels [..., bands]. Band by band, so that no copy of them all is made in floats."""
        if not (self.gains or self.to_decibels) and pixels.dtype == self.dtype:
            return pixels
        planes = np.empty((pixels.shape[-1], *pixels.shape[:-1]), self.dtype)
        with np.errstate(all="ignore"):  # Nodata may be anything.
            for band, plane in enumerate(planes):
                values = pixels[..., band].astype(np.float32)
                if self.gains:
                    values *= self.gains[band]
                    values += self.shifts[band]
                if self.to_decibels:
                    values = 10 * np.log10(np.maximum(values, _LEAST_POWER))
                if plane.dtype.kind != "f":
                    np.rint(values, out=values).clip(np.iinfo(plane.dtype).min, np.iinfo(plane.dtype).max, out=values)
                plane[:] = values
        return np.moveaxis(planes, 0, -1)


def plan_conversion(
    own: Bands, dtype: str, wanted: Wanted, source: object, sample: Callable[[], np.ndarray]
) -> Conversion:
    """How to read chosen bands as they are wanted. `sample` gives valid pixels [count, bands], if they are needed.

    Imagery that cannot be made to fit is left as it is, for the caller's own check to refuse.
    """
    like, sample, unchanged = wanted.like, cache(sample), Conversion(own, dtype)
    if like and len(like.bands.names) != len(own.names):
        return unchanged
    if wanted.as_stored:
        if like and any(own.offsets):
            doubt(f"{source} declares an offset, and the model is too old to record its own; train it again.")
        return _retyped(unchanged, like, sample)
    if _holds_decibels(like) if like else own.is_radar:
        return _in_decibels(own, dtype, sample)
    _check_offset(own, source, sample)
    if like is None:
        return unchanged
    theirs = like.bands
    if bool(own.scales) != bool(theirs.scales) and "uint8" not in (dtype, like.dtype):
        seen = Example.of(own, sample(), source)
        own, theirs = (own, _infer(like, seen)) if own.scales else (_infer(seen, like), theirs)
    if not (own.scales and theirs.scales):
        return _retyped(unchanged, like, sample)
    gains, shifts = np.divide(own.scales, theirs.scales), np.subtract(own.offsets, theirs.offsets) / theirs.scales
    if np.allclose(gains, 1) and np.allclose(shifts, 0):
        return Conversion(like.bands, like.dtype)
    return Conversion(like.bands, like.dtype, tuple(gains.tolist()), tuple(shifts.tolist()))


def _retyped(unchanged: Conversion, like: Example | None, sample: Callable[[], np.ndarray]) -> Conversion:
    """The other imagery's type, if the values would survive it."""
    if like is None or unchanged.dtype == like.dtype:
        return unchanged
    if unchanged.dtype == "uint8":
        alike = bool(like.high) and min(like.low) >= 0 and 8 < max(like.high) <= 255
    elif np.dtype(like.dtype).kind == "f":
        alike = True
    else:
        limits, values = np.iinfo(like.dtype), sample()
        alike = bool(values.size) and values.min() >= limits.min and 8 < values.max() <= limits.max
    return replace(unchanged, dtype=like.dtype) if alike else unchanged


def _in_decibels(own: Bands, dtype: str, sample: Callable[[], np.ndarray]) -> Conversion:
    """Nearly all ground sends back less than it is sent, so power lies from 0 to 1 and dB below 0."""
    values = sample() * (own.scales or 1) + (own.offsets or 0)
    already = own.decibels or not values.size or np.percentile(values, 5) < -0.5
    if not already and np.median(values) >= 1:
        return Conversion(own, dtype)  # Amplitudes in a sensor's own numbers.
    return Conversion(Bands(own.names, decibels=True), "float32", own.scales, own.offsets, not already)


def _holds_decibels(like: Example) -> bool:
    """Radar files often name no band. Nothing else has floats from -60 to 30 that reach below -10."""
    undeclared = like.dtype == "float32" and not like.bands.scales and bool(like.low)
    return like.bands.decibels or (undeclared and -60 < min(like.low) < -10 and max(like.high) < 30)


def _check_offset(own: Bands, source: object, sample: Callable[[], np.ndarray]) -> None:
    """Some archives take Sentinel-2's offset out of the values, and still declare it."""
    if not own.scales or not np.allclose(np.transpose([own.scales, own.offsets]), _SHIFTED) or not sample().size:
        return
    if np.percentile(sample(), 25, axis=0).min() * _SHIFTED[0] + _SHIFTED[1] < -_DARKEST_TOLERANCE:
        raise RaftmapError(
            f"{source} declares Sentinel-2's offset of -0.1, which would make much of its reflectance negative; if "
            "the offset has been applied already, declare it as 0."
        )


def _infer(silent: Example, known: Example) -> Bands:
    """The storage of imagery that declares none: the one under which its darkest ground is as dark as the other's."""
    if not (silent.low and known.low):
        return replace(silent.bands, scales=known.bands.scales, offsets=known.bands.offsets)
    count = len(silent.low)
    declared = np.array([known.bands.scales, known.bands.offsets])

    def extremes(example: Example, storage: np.ndarray) -> tuple[float, float]:
        low, high = np.array([example.low, example.high]) * storage[0] + storage[1]
        return low.min(), high.max()

    darkest, brightest = extremes(known, declared)
    reflectance = brightest <= _MAX_REFLECTANCE
    usual = (_PHYSICAL, *_REFLECTANCE_STORAGES) if reflectance else (_PHYSICAL,)
    fitting = []
    for storage in (declared, *(np.repeat([[scale], [offset]], count, axis=1) for scale, offset in usual)):
        low, high = extremes(silent, storage)
        tolerance = _DARKEST_TOLERANCE if reflectance else (brightest - darkest) / 4
        if abs(low - darkest) <= tolerance and _BRIGHTNESS_RATIOS[0] < high / (brightest or 1) < _BRIGHTNESS_RATIOS[1]:
            fitting.append(storage)
    if not fitting:
        raise RaftmapError(
            f"{silent.name} declares no scale and offset, as {known.name} does, and its values of "
            f"{min(silent.low):.4g} to {max(silent.high):.4g} do not show them; declare them, as with "
            "`gdal_edit -scale 0.0001 -offset -0.1`, or name the whole product with its metadata."
        )
    scales, offsets = map(tuple, fitting[0].tolist())
    if (scales[0], offsets[0]) != _PHYSICAL:
        doubt(
            f"{silent.name} declares no scale and offset; from its darkest ground they are taken to be "
            f"{scales[0]:g} and {offsets[0]:g}."
        )
    return replace(silent.bands, scales=scales, offsets=offsets)
