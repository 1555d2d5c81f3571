"""The same ground as another date or another export would show it."""

import numpy as np

from raftmap.bundle import Scaling

_UNCHANGED_SHARE = 0.15
_GAINS = (0.3, 8.0)
_BAND_GAIN = 0.3
_BAND_MIXING = 0.12
_CAST = 0.1
_GAMMA = 0.4
_HAZE = 0.35
_SHARPNESS = (-0.6, 0.9)
_NOISE = 0.012
_MAX_SPREAD = 0.3


def value_range(scaling: Scaling, dtype: str) -> np.ndarray:
    """The least and greatest value [2, bands] that other imagery may plausibly have, standardised."""
    low, high = np.array([scaling.low, scaling.high])
    span = np.maximum(high - low, scaling.std)
    limits = np.array([[0], [255]]) if dtype == "uint8" else np.array([low - span / 4, high + span / 2])
    return ((limits - scaling.mean) / scaling.std).astype(np.float32)


def vary(planes: np.ndarray, limits: np.ndarray, strength: float, random: np.random.Generator) -> np.ndarray:
    """Planes [bands, height, width] with another sharpness, stretch, colour cast, haze and noise, within `limits`."""
    if random.random() < _UNCHANGED_SHARE:
        return planes
    bands, height, width = planes.shape
    strength *= min(random.uniform(0.2, 1.4), 1)
    low, span = limits[0, :, None], (limits[1] - limits[0])[:, None]

    def draw(most: float, *shape: int) -> np.ndarray:
        return (strength * most * random.uniform(-1, 1, shape)).astype(np.float32)

    if random.random() < 0.5:
        planes = planes + strength * random.uniform(*_SHARPNESS) * (_blur(planes) - planes)
    # From here on, values are shares of the range.
    values = (planes.reshape(bands, -1) - low) / span
    mean = values.mean(axis=1, keepdims=True)
    values -= mean
    spread = float(values.std()) + 1e-6
    gain = min(np.exp(strength * random.uniform(*np.log(_GAINS))), max(_MAX_SPREAD / spread, 1))
    mixing = np.diag(np.exp(draw(_BAND_GAIN, bands))) + draw(_BAND_MIXING * (3 / bands) ** 0.5, bands, bands)
    # A stretch leaves room for what it stretches.
    room = min(1.5 * gain * spread + 0.05, 0.4)
    level = mean + strength * (random.uniform(room, 1 - room) - float(mean.mean())) + draw(_CAST, bands, 1)
    values = (np.float32(gain) * mixing) @ values + level.clip(mean.clip(max=room), mean.clip(min=1 - room))
    values = values.clip(1e-4, 1) ** np.exp(draw(_GAMMA, 1))
    if random.random() < 0.4:
        corners = random.random() * strength * _HAZE * random.uniform(0.5, 1, (3, 3)).astype(np.float32)
        values += (_ramps(height) @ corners @ _ramps(width).T).ravel() * (0.92 - values)
    if random.random() < 0.5:
        noise = random.random(values.shape, np.float32) - 0.5
        values += noise * np.float32(strength * _NOISE * gain * random.random() ** 2 * 12**0.5)
    return (values * span + low).reshape(planes.shape)


def _blur(planes: np.ndarray) -> np.ndarray:
    padded = np.pad(planes, ((0, 0), (1, 1), (1, 1)), mode="edge")
    rows = padded[:, :-2] + padded[:, 2:] + 2 * padded[:, 1:-1]
    return (rows[..., :-2] + rows[..., 2:] + 2 * rows[..., 1:-1]) / 16


def _ramps(length: int) -> np.ndarray:
    """[length, 3]: the weights of a side's start, middle and end."""
    return np.maximum(1 - np.abs(np.linspace(0, 2, length)[:, None] - [0, 1, 2]), 0).astype(np.float32)
