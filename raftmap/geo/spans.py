"""Sets of pixels as horizontal runs. A map is mostly long runs, so work on spans is far less than work on pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

ROW = 1 << 32
"""A position is `row * ROW + column`, so positions sort in reading order and spans of two rows never touch."""


@dataclass(frozen=True)
class Spans:
    """Runs of pixels from position `start` up to but not including `end`, each within one row and with a tag."""

    start: np.ndarray
    end: np.ndarray
    tag: np.ndarray

    @classmethod
    def empty(cls) -> Spans:
        """No spans."""
        return cls(*np.zeros((3, 0), np.int64))

    @classmethod
    def join(cls, parts: Sequence[Spans]) -> Spans:
        """The parts, one after another."""
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("start", "end", "tag")))

    @property
    def row(self) -> np.ndarray:
        """Each span's row."""
        return self.start >> 32

    @property
    def length(self) -> np.ndarray:
        """Each span's number of pixels."""
        return self.end - self.start

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, index: np.ndarray | slice) -> Spans:
        if isinstance(index, np.ndarray) and index.dtype == bool:
            index = np.flatnonzero(index)
        return Spans(self.start[index], self.end[index], self.tag[index])

    def tagged(self, tag: np.ndarray | int) -> Spans:
        """The same pixels with other tags."""
        return Spans(self.start, self.end, np.broadcast_to(tag, len(self)))

    def union(self) -> Spans:
        """Every pixel that is in some span, once, in reading order, tagged 0."""
        if not len(self):
            return self
        start, end = np.sort(self.start), np.sort(self.end)
        gap = start[1:] > end[:-1]
        return Spans(start[np.r_[True, gap]], end[np.r_[gap, True]], self.tag).tagged(0)

    def uppermost(self) -> Spans:
        """Every pixel that is in some span, once, in reading order, with the highest of its tags (0 or more)."""
        edges, index = np.unique(np.r_[self.start, self.end], return_inverse=True)
        first, end = index.reshape(2, -1)
        # A span covers a range of the gaps between edges, which is two ranges whose length is a power of two. Those
        # hand their tags down to their halves, so the work does not grow with how deep the spans lie on each other.
        power, highest = np.frexp(end - first)[1] - 1, np.full(len(edges), -1)
        for own_power in range(power.max(initial=-1), -1, -1):
            own, size = np.flatnonzero(power == own_power), 1 << own_power
            highest[size:] = np.maximum(highest[size:], highest[:-size])
            np.maximum.at(highest, np.r_[first[own], end[own] - size], np.tile(self.tag[own], 2))
        changes = np.flatnonzero(np.diff(highest, prepend=-1))
        spans = Spans(edges[changes[:-1]], edges[changes[1:]], highest[changes[:-1]])
        return spans[spans.tag >= 0]

    def complement(self, top: int, bottom: int, width: int) -> Spans:
        """The pixels of rows `top` to `bottom` that are in no span, in reading order, tagged 0."""
        covered, rows = self.union(), np.arange(top, bottom) * ROW
        start, end = np.sort(np.r_[rows, covered.end]), np.sort(np.r_[rows + width, covered.start])
        return Spans(start, end, self.tag).tagged(0)[start < end]

    def paint(self, top: int, bottom: int, width: int, fill: np.generic) -> np.ndarray:
        """Rows `top` to `bottom` as an array of tags, of the type of `fill`. The spans are disjoint and in order."""
        first = (self.row - top) * width + column(self.start)
        edges = np.r_[0, np.column_stack([first, first + self.length]).ravel(), (bottom - top) * width]
        values = np.full(2 * len(self) + 1, fill)
        values[1::2] = self.tag
        return np.repeat(values, np.diff(edges)).reshape(bottom - top, width)


def column(position: np.ndarray) -> np.ndarray:
    """The columns of positions."""
    return position & (ROW - 1)


def expand(first: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For ranges of `count` integers from `first`: which range each integer belongs to, and the integers."""
    owner = np.repeat(np.arange(len(count)), count)
    return owner, np.arange(len(owner)) + (first - np.cumsum(count) + count)[owner]


def meetings(runs: Spans, others: Spans) -> tuple[np.ndarray, np.ndarray]:
    """Indices into `runs` and into `others` of each pair that shares a pixel. `runs` are disjoint and in order."""
    first = np.searchsorted(runs.end, others.start, side="right")
    other, run = expand(first, np.searchsorted(runs.start, others.end) - first)
    return run, other


def overlay(runs: Spans, others: Spans) -> tuple[Spans, np.ndarray]:
    """The pieces that the two share, with the tags of `others`, and for each the index of its run."""
    run, other = meetings(runs, others)
    start, end = np.maximum(runs.start[run], others.start[other]), np.minimum(runs.end[run], others.end[other])
    return Spans(start, end, others.tag[other]), run


def clip(runs: Spans, keep: Spans) -> Spans:
    """The parts of `runs` that lie within `keep`. Both are disjoint and in order."""
    pieces, run = overlay(runs, keep)
    return pieces.tagged(runs.tag[run])


class Outlines:
    """Valid polygons in pixel coordinates, ready to be filled row by row. It may be shared between threads.

    A pixel belongs to a polygon when its centre does. Polygons that share an edge never share a pixel.
    """

    def __init__(self, polygons: Sequence[shapely.Geometry] | np.ndarray) -> None:
        parts, owner = shapely.get_parts(np.asarray(polygons, dtype=object), return_index=True)
        rings, part = shapely.get_rings(parts, return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        edge = np.flatnonzero(ring[1:] == ring[:-1])
        # Every edge runs downwards, so that two neighbours round their common edge alike.
        rising = points[edge, 1] > points[edge + 1, 1]
        upper, lower = points[edge + rising], points[edge + ~rising]
        first_row, end_row = (np.ceil(end[:, 1] - 0.5).astype(np.int64) for end in (upper, lower))
        crosses = end_row > first_row
        self._first_row, self._end_row = first_row[crosses], end_row[crosses]
        self._upper, self._step = upper[crosses], (lower - upper)[crosses]
        self._polygon = owner[part[ring[edge[crosses]]]]

    def fill(self, top: int, bottom: int, width: int, left: int = 0) -> Spans:
        """The pixels in `width` columns from `left`, which becomes column 0. Tags are polygon indices, ascending."""
        near = np.flatnonzero((self._first_row < bottom) & (self._end_row > top))
        first = np.maximum(self._first_row[near], top)
        which, row = expand(first, np.minimum(self._end_row[near], bottom) - first)
        edge = near[which]
        upper, step, polygon = self._upper[edge], self._step[edge], self._polygon[edge]
        x = upper[:, 0] + (row + 0.5 - upper[:, 1]) * step[:, 0] / step[:, 1]
        crossing = np.clip(np.floor(x + 0.5) - left, 0, width).astype(np.int64)
        order = np.argsort((polygon * (bottom - top) + row - top) * (width + 1) + crossing)
        position = (row * ROW + crossing)[order]
        spans = Spans(position[::2], position[1::2], polygon[order[::2]])
        return spans[spans.start < spans.end]
