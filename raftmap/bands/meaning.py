"""What is declared of some bands, and what a reader wants of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from raftmap.bands.names import RADAR, RGB


@dataclass(frozen=True)
class Bands:
    """The meaning of an image's values. A physical value is the stored one times its scale, plus its offset."""

    names: tuple[str, ...]
    """Common names, with "" for a band that has none."""
    scales: tuple[float, ...] = ()
    """Empty, like the offsets, if none is declared."""
    offsets: tuple[float, ...] = ()
    decibels: bool = False
    """Whether the values are radar backscatter in dB."""
    assumed: bool = False
    """Whether the names are only those that any 8-bit file gives its first three bands."""

    @classmethod
    def unnamed(cls, count: int) -> Bands:
        """Bands of which nothing is declared."""
        return cls(("",) * count)

    @classmethod
    def of_picture(cls, count: int) -> Bands:
        """Those of a plain picture."""
        return cls(RGB, assumed=True) if count == 3 else cls.unnamed(count)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Bands:
        """The inverse of `dataclasses.asdict`."""
        values: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in stored.items()}
        return cls(**values)

    def take(self, places: Sequence[int]) -> Bands:
        """Some of the bands, counted from 0."""
        scales, offsets = (tuple(own[p] for p in places) if own else () for own in (self.scales, self.offsets))
        declared = set(scales) - {1} or set(offsets) - {0}
        names = tuple(self.names[place] for place in places)
        return replace(self, names=names, scales=scales if declared else (), offsets=offsets if declared else ())

    @property
    def shown(self) -> tuple[int, ...]:
        """The bands to show as red, green and blue, or as grey, counted from 0."""
        if set(RGB) <= set(self.names):
            return tuple(map(self.names.index, RGB))
        return (0, 1, 2) if len(self.names) >= 3 else (0,)

    @property
    def is_radar(self) -> bool:
        """Whether the bands are known to be backscatter."""
        return self.decibels or set(self.names) <= set(RADAR)

    def units(self) -> str:
        """What the stored values are, for people."""
        storages = dict.fromkeys(f"value x {a:g} {b:+g}" for a, b in zip(self.scales, self.offsets, strict=True))
        return "dB" if self.decibels else ", ".join(storages) or "as stored"

    def describe(self) -> str:
        """The names, for a message."""
        return ", ".join(name or f"band {number}" for number, name in enumerate(self.names, 1))


@dataclass(frozen=True)
class Example:
    """Imagery that other imagery is to be read like: a model's training imagery, or the first of several images."""

    bands: Bands
    dtype: str
    low: tuple[float, ...]
    high: tuple[float, ...]
    """The least and greatest stored values of each band, without outliers."""
    name: str = "the model's training imagery"

    @classmethod
    def of(cls, bands: Bands, sample: np.ndarray, name: object) -> Example:
        """From some valid pixels [count, bands]. Without any, the range is empty."""
        low, high = np.percentile(sample, [0.1, 99.9], axis=0).tolist() if len(sample) else ((), ())
        return cls(bands, sample.dtype.name, tuple(low), tuple(high), str(name))


@dataclass(frozen=True)
class Wanted:
    """Which bands to read, and in what form."""

    given: tuple[int | str, ...] = ()
    """The user's `--bands`: numbers from 1, or names."""
    like: Example | None = None
    usual: tuple[int, ...] = ()
    """The numbers to read where neither the user nor the names choose."""
    as_stored: bool = False
    """Whether what is declared is passed over, as it was when a model of format 1 was trained."""
    keep_cloud: bool = False
    """Whether what a product's own mask flags is read all the same."""

    @classmethod
    def of(cls, choice: BandChoice) -> Wanted:
        """From what a caller has passed as `bands`."""
        return choice if isinstance(choice, Wanted) else cls(tuple(choice or ()))

    @property
    def numbers(self) -> tuple[int, ...]:
        """The bands that are asked for, if all of them are asked for by their place."""
        numbers = tuple(band for band in self.given if not isinstance(band, str))
        return (numbers if numbers == self.given else ()) if self.given else self.usual


BandChoice = Wanted | Sequence[int | str] | None
