"""The strata of an accuracy sample: each map class, with the background near objects as one more."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from raftmap.geo.maps.classmap import Batch, ClassMap, find_runs
from raftmap.geo.maps.dilation import disc, pack, unpack, with_surroundings
from raftmap.geo.spans import ROW

DESIGN_FIELD = "design"


@dataclass(frozen=True)
class Design:
    """What it takes to find a sample's strata again. It is the same text on every point, so it gives nothing away."""

    buffer_m: float
    map_digest: str

    def __str__(self) -> str:
        return f"raftmap sample buffer {self.buffer_m!r} map {self.map_digest}"

    @classmethod
    def parse(cls, text: str) -> "Design | None":
        """The inverse of `str`, or None for any other text."""
        found = re.fullmatch(r"raftmap sample buffer (\d+\.\d+) map ([0-9a-f]+)", " ".join(text.lower().split()))
        return cls(float(found[1]), found[2]) if found else None


@dataclass(frozen=True)
class Census:
    """The size of each stratum, and the stratum of some pixels (-1 on nodata)."""

    pixels: np.ndarray
    area_m2: np.ndarray
    of_points: np.ndarray
    digest: str
    """Tells this map and buffer from any other."""


class Strata:
    """Stratum i is the map's i-th class. With a buffer, the last is the background within it of any other class."""

    def __init__(self, class_map: ClassMap, buffer_m: float) -> None:
        self.map, self.buffer_m = class_map, buffer_m
        self._reach = disc(buffer_m, class_map.ground, "--buffer")
        self._targets = [value for value in class_map.values if value != class_map.background]
        self.has_buffer = bool(buffer_m and self._targets and class_map.background in class_map.values)
        self.values = [*class_map.values, *[class_map.background] * self.has_buffer]
        """Each stratum's class, as a pixel value."""
        self.names = [class_map.name(value) for value in self.values]
        if self.has_buffer:
            self.names[-1] += " near objects"

    def batches(self, description: str) -> Iterator[Batch]:
        """The runs of observed pixels, tagged with their strata."""
        for top, *strips in self._strips(description):
            for batch, (values, *near) in find_runs(top, *strips):
                stratum = np.searchsorted(self.map.values, values)
                if near:
                    stratum[near[0] & (values == self.map.background)] = len(self.values) - 1
                yield Batch(batch.top, batch.bottom, batch.runs.tagged(stratum)[self.map.observed(values)])

    def _strips(self, description: str) -> Iterator[tuple]:
        strips = self.map.strips(description)
        if not self.has_buffer:
            yield from strips
            return
        objects = (
            ((top, rows), [pack((rows != self.map.background) & self.map.observed(rows))]) for top, rows in strips
        )
        for (top, rows), _, (near,) in with_surroundings(objects, self._reach):
            yield top, rows, unpack(near, rows.shape[1])

    def census(self, points: np.ndarray | None = None) -> Census:
        """Read the map once. `points` are [n, column and row] of whole pixels."""
        count = len(self.values)
        position = np.zeros(0, np.int64) if points is None else points[:, 1] * ROW + points[:, 0]
        pixels, area_m2, of_points = np.zeros(count), np.zeros(count), np.full(len(position), -1)
        checksum = 0
        for batch in self.batches("Measuring strata"):
            runs = batch.runs
            pixels += np.bincount(runs.tag, runs.length, count)
            area_m2 += np.bincount(runs.tag, self.map.ground.area_m2(runs), count)
            # A sum is the same however the map is cut into batches.
            checksum += int(((runs.start % 1_000_003) * (runs.end % 1009) * (runs.tag + 1)).view(np.uint64).sum())
            here = np.flatnonzero((position >= batch.top * ROW) & (position < batch.bottom * ROW))
            run = np.searchsorted(runs.start, position[here], side="right") - 1
            here, run = here[run >= 0], run[run >= 0]
            of_points[here] = np.where(position[here] < runs.end[run], runs.tag[run], -1)
        summary = repr((pixels.astype(int).tolist(), checksum % 2**64))
        return Census(pixels, area_m2, of_points, hashlib.sha256(summary.encode()).hexdigest()[:10])
