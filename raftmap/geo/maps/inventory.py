"""All of a map's objects as runs of pixels, for comparing one date with another."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from raftmap.geo.ground import Ground
from raftmap.geo.maps.classmap import Batch, ClassMap
from raftmap.geo.maps.objects import ObjectFinder
from raftmap.geo.spans import Spans, column

BAND_ROWS = 512
"""Runs are kept in bands of rows, so that no step needs working space for all of them. No batch crosses a band."""
MAX_OBJECTS = 1_000_000
MAX_RUNS = 16_000_000
"""Three times a bay of 100,000 rafts. Speckle passes either limit long before it fills the memory."""


@dataclass(frozen=True)
class Landmarks:
    """Objects as points."""

    kind: np.ndarray
    """Each one's class."""
    area_m2: np.ndarray
    centre: np.ndarray
    """As [object, column and row]."""

    def __len__(self) -> int:
        return len(self.kind)

    def __getitem__(self, index: np.ndarray) -> Landmarks:
        return Landmarks(self.kind[index], self.area_m2[index], self.centre[index])


@dataclass(frozen=True)
class Inventory:
    """A map's objects, and what it did not observe. Each band's runs are disjoint and in reading order."""

    objects: Landmarks
    pixels: np.ndarray
    bands: list[Spans]
    """Tagged with the objects' numbers."""
    gaps: list[Spans]


def band_limits(height: int) -> Iterator[tuple[int, int]]:
    """The top and bottom of each band."""
    return ((top, min(top + BAND_ROWS, height)) for top in range(0, height, BAND_ROWS))


class InventoryTaker:
    """Collects an inventory from the batches of a map, as they stream past on the grid of `ground`."""

    def __init__(self, class_map: ClassMap, ground: Ground) -> None:
        self._map, self._ground = class_map, ground
        self._finder = ObjectFinder(ground.grid.height)
        self._bands: list[list[Spans]] = [[] for _ in band_limits(ground.grid.height)]
        self._gaps: list[list[Spans]] = [[Spans.empty()] for _ in self._bands]
        # An object is a chain of parts, one or more from each batch. Each part names the one that it goes on as.
        self._next: list[np.ndarray] = []
        self._values: list[np.ndarray] = []
        self._sums: list[np.ndarray] = []
        self._open = np.zeros(0, bool)
        self._parts = self._objects = self._runs = 0

    @property
    def is_full(self) -> bool:
        """Whether the map has more objects than can be held."""
        return self._objects > MAX_OBJECTS or self._runs > MAX_RUNS

    def add(self, batch: Batch) -> None:
        """Take the next batch, whose tags are pixel values."""
        if self.is_full:
            self._bands, self._gaps, self._sums = [], [], []
            return
        width, band = self._ground.grid.width, batch.top // BAND_ROWS
        if batch.runs.length.sum() < width * (batch.bottom - batch.top):
            self._gaps[band].append(gaps := batch.runs.complement(batch.top, batch.bottom, width))
            self._runs += len(gaps)
        runs = batch.runs[self._map.is_object(batch.runs.tag)]
        labels = self._finder.label(Batch(batch.top, batch.bottom, runs))
        count, length = len(labels.value), runs.length
        if self._next:
            self._next[-1][self._open] = self._parts + labels.of_carried
        self._next.append(self._parts + np.arange(count))
        self._values.append(labels.value)
        amounts = (
            length,
            self._ground.area_m2(runs),
            length * (column(runs.start) + length / 2),
            length * (runs.row + 0.5),
        )
        self._sums.append(np.array([np.bincount(labels.of_run, amount, count) for amount in amounts]))
        self._bands[band].append(runs.tagged((self._parts + labels.of_run).astype(np.int32)))
        self._open = labels.is_open
        self._parts, self._runs = self._parts + count, self._runs + len(runs)
        self._objects += int(np.count_nonzero(~labels.is_open))

    def finish(self) -> Inventory | None:
        """The inventory, or None if it `is_full`."""
        if self.is_full:
            return None
        last = np.concatenate(self._next)
        while not np.array_equal(further := last[last], last):
            last = further
        ends, number = np.unique(last, return_inverse=True)
        pixels, area_m2, x, y = (np.bincount(number, own, len(ends)) for own in np.concatenate(self._sums, axis=1))
        objects = Landmarks(np.concatenate(self._values)[ends], area_m2, np.column_stack([x, y]) / pixels[:, None])
        bands = []
        while self._bands:
            runs = Spans.join(self._bands.pop(0))
            bands.append(runs.tagged(number[runs.tag].astype(np.int32)))
        return Inventory(objects, pixels, bands, [Spans.join(parts).tagged(0) for parts in self._gaps])


def take_inventory(class_map: ClassMap, ground: Ground, description: str) -> Inventory | None:
    """Read a map on the grid of `ground`. There is no inventory of too many objects."""
    taker = InventoryTaker(class_map, ground)
    for batch in class_map.batches(description, None if ground is class_map.ground else ground.grid):
        taker.add(batch)
    return taker.finish()


def whole_objects(bands: list[Spans], count: int) -> Iterator[tuple[np.ndarray, Spans]]:
    """The numbers of some objects at a time, and their runs as `tracing.trace` takes them."""
    last_band = np.zeros(count, int)
    for index, runs in enumerate(bands):
        last_band[runs.tag] = index
    held = Spans.empty()
    for index, band in enumerate(bands):
        runs = Spans.join([held, band])
        ended = last_band[runs.tag] == index
        held, runs = runs[~ended], runs[ended]
        if len(runs):
            numbers, tag = np.unique(runs.tag, return_inverse=True)
            yield numbers, runs.tagged(tag)[np.argsort(tag, kind="stable")]
