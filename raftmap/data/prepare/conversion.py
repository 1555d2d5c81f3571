"""Decoding labelled images into records, and keeping the little about each that the split needs."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, TypeVar

import numpy as np

from raftmap.backends.devices import core_count
from raftmap.classes import ClassTable
from raftmap.data.labels.items import Item, count_values
from raftmap.data.prepare.duplicates import fingerprint
from raftmap.data.records.tfrecord import encode_example, pack_record
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.pictures import STRIP_CACHE_MB
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import Grid
from raftmap.parallel import map_ahead
from raftmap.progress import progress

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_MAX_THREADS = 8


@dataclass(frozen=True, slots=True)
class Entry:
    """What is known of an image once it has been turned into a record."""

    item: Item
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


def map_in_order(function: Callable[[_In], _Out], inputs: Iterable[_In]) -> Iterator[_Out]:
    """`map` on threads, with only a few results waiting at any time."""
    return map_ahead(function, inputs, min(core_count(), _MAX_THREADS), items_per_thread=2)


def convert_items(items: list[Item], classes: ClassTable, spool: BinaryIO) -> list[Entry]:
    """Write each item's record to `spool`, end to end."""
    entries: list[Entry] = []
    with gdal_settings(STRIP_CACHE_MB), progress("Converting images", len(items)) as advance:
        for entry, record in map_in_order(partial(_convert, classes=classes), items):
            entries.append(entry)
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


def _convert(item: Item, classes: ClassTable) -> tuple[Entry, bytes]:
    picture, mask = item.read(classes)
    pixels = count_values(mask)[: len(classes)].copy()
    record = pack_record(encode_example(item.name, item.site, picture, mask))
    pattern = fingerprint(picture)
    # Blank tiles are the same everywhere, and must not tie all sites together.
    digest = hashlib.sha256(picture.pixels.tobytes()).digest() if pattern is None and pixels[1:].any() else None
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
    return Entry(item, len(record), *known), record
