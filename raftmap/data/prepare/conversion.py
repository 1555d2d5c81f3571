"""Decoding labelled images into records, and keeping the little about each that the split needs."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO

import numpy as np

from raftmap.backends.devices import core_count
from raftmap.bands.meaning import Example, Wanted
from raftmap.classes import ClassTable
from raftmap.data.labels.items import Item, count_values
from raftmap.data.prepare.duplicates import fingerprint
from raftmap.data.records.tfrecord import encode_example, pack_record
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.mosaic import ArrayImagery
from raftmap.geo.imagery.pictures import STRIP_CACHE_MB, Picture, check_size
from raftmap.geo.imagery.resampling import Resampled, pixel_sides
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import Grid
from raftmap.parallel import map_ahead
from raftmap.progress import progress

_MAX_THREADS = 8

PixelSize = tuple[float, float]
"""The geometric mean of a pixel's sides in metres, and its width over its height."""


@dataclass(frozen=True, slots=True)
class Entry:
    """What is known of an image once it has been turned into a record."""

    item: Item
    offset: int
    """Of its record in the spool."""
    record_bytes: int
    shape: tuple[int, ...]
    dtype: str
    pixels: np.ndarray
    """Labelled pixels of each class."""
    fingerprint: np.ndarray | None
    digest: bytes | None
    """Stands in for the fingerprint of a featureless image that has a target on it."""
    grid: Grid | None
    pixel_size_m: float | None
    pixel_aspect: float | None
    observed: bool
    """Whether any of it is valid."""


def map_in_order[In, Out](function: Callable[[In], Out], inputs: Iterable[In]) -> Iterator[Out]:
    """`map` on threads, with only a few results waiting at any time."""
    return map_ahead(function, inputs, min(core_count(), _MAX_THREADS), items_per_thread=2)


def first_example(items: list[Item], classes: ClassTable) -> Example:
    """The first image that shows anything. The others are stored like it."""
    with gdal_settings(STRIP_CACHE_MB):
        for item in items:
            picture = item.read(classes)[0]
            if (example := Example.of(picture.meaning, picture.sample(), item.origin)).low:
                break
    return example


def convert_items(
    items: list[Item], classes: ClassTable, spool: BinaryIO, like: Example, size: PixelSize | None = None
) -> list[Entry]:
    """Add each item's record to `spool`, with its bands stored `like` the example, and resampled to any `size`."""
    entries: list[Entry] = []
    with gdal_settings(STRIP_CACHE_MB), progress("Converting images", len(items)) as advance:
        for entry, record in map_in_order(partial(_convert, classes=classes, like=like, size=size), items):
            entries.append(replace(entry, offset=spool.tell()))
            first = entries[0]
            if (entry.shape[2], entry.dtype) != (first.shape[2], first.dtype):
                raise RaftmapError(
                    f"{entry.item.origin}: its image has {entry.shape[2]} bands of {entry.dtype}, but that of "
                    f"{first.item.origin} has {first.shape[2]} of {first.dtype}; use one kind of imagery, or choose "
                    "the bands that they share with --bands."
                )
            spool.write(record)
            advance(1)
    return entries


def _convert(item: Item, classes: ClassTable, like: Example, size: PixelSize | None) -> tuple[Entry, bytes]:
    picture, mask = item.read(classes)
    if (picture.meaning, picture.dtype) != (like.bands, like.dtype):
        picture = picture.with_bands(Wanted(like=like), item.origin)
    if size:
        picture, mask = _resample(picture, mask, size)
    pixels = count_values(mask)[: len(classes)].copy()
    record = pack_record(encode_example(item.name, item.site, picture, mask))
    pattern = fingerprint(picture)
    # Blank tiles are the same everywhere, and must not tie all sites together.
    digest = (
        hashlib.sha256(picture.pixels.tobytes()).digest() if pattern is None and np.count_nonzero(pixels) > 1 else None
    )
    known = (
        picture.shape,
        picture.dtype,
        pixels,
        pattern,
        digest,
        picture.grid,
        picture.pixel_size_m,
        picture.pixel_aspect,
    )
    return Entry(item, 0, len(record), *known, picture.valid is None or bool(picture.valid.any())), record


def _resample(picture: Picture, mask: np.ndarray, size: PixelSize) -> tuple[Picture, np.ndarray]:
    """As prediction resamples imagery, with the nearest label."""
    across, down = np.divide(pixel_sides(picture.pixel_size_m or 1, picture.pixel_aspect), pixel_sides(*size)).tolist()
    check_size(round(picture.size[1] * across), round(picture.size[0] * down), picture.shape[2], "A resampled image")
    source = ArrayImagery(picture.pixels, picture.valid)
    view = Resampled(source, (across, down), np.median(source.sample(), axis=0).astype(picture.dtype))
    nearest = np.ix_(
        *(
            ((np.arange(new) + 0.5) * old / new).astype(int)
            for old, new in zip(mask.shape, (view.grid.height, view.grid.width), strict=True)
        )
    )
    resampled = Picture(view.read(view.grid.window)[0], None if picture.valid is None else picture.valid[nearest])
    resampled.grid, (resampled.pixel_size_m, resampled.pixel_aspect) = picture.grid, size
    return resampled, mask[nearest]
