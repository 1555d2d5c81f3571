"""Finding objects in a stream of runs. An object is the pixels of one class that are joined along their sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from raftmap.geo.maps.classmap import Batch
from raftmap.geo.spans import ROW, Spans, meetings


@dataclass(frozen=True)
class ObjectIds:
    """The objects of one batch, numbered from 0, with those that came down from the batch before."""

    of_run: np.ndarray
    of_carried: np.ndarray
    """The new number of each object that was open after the batch before. Several may have merged."""
    is_open: np.ndarray
    """Whether each object reaches the batch's last row, and so may go on."""
    value: np.ndarray
    """Each object's class."""

    @property
    def carried_as(self) -> np.ndarray:
        """For an open object, its index into the next batch's `of_carried`."""
        return np.cumsum(self.is_open) - 1


class ObjectFinder:
    """Numbers the objects of each batch in turn. It remembers one row, however large objects grow."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._edge = Spans.empty()
        self._edge_object = self._open_value = np.zeros(0, np.int64)

    def label(self, batch: Batch) -> ObjectIds:
        """Label the next batch, whose tags are classes."""
        runs, carried = batch.runs, len(self._open_value)
        above = Spans.join([self._edge, runs])
        lower, upper = meetings(runs, Spans(above.start + ROW, above.end + ROW, above.tag))
        alike = np.flatnonzero(runs.tag[lower] == above.tag[upper])
        nodes = carried + len(runs)
        upper_node = np.r_[self._edge_object, carried:nodes][upper[alike]]
        links = sparse.coo_array((np.ones(len(alike)), (upper_node, lower[alike] + carried)), shape=(nodes, nodes))
        count, label = connected_components(links, directed=False)
        label = label.astype(np.int64)

        value, is_open = np.empty(count, np.int64), np.zeros(count, bool)
        value[label] = np.r_[self._open_value, runs.tag]
        last_row = len(runs) if batch.bottom == self._height else np.searchsorted(runs.start, (batch.bottom - 1) * ROW)
        on_edge = label[carried + last_row :]
        is_open[on_edge] = True
        labels = ObjectIds(label[carried:], label[:carried], is_open, value)
        self._edge, self._edge_object, self._open_value = runs[last_row:], labels.carried_as[on_edge], value[is_open]
        return labels


@dataclass(frozen=True)
class Overlaps:
    """Finished objects, and how many pixels each shares with each group (a zone, or a reference object)."""

    value: np.ndarray
    pixels: np.ndarray
    shared: sparse.csr_array
    """Pixels as [object, group]."""


class OverlapCounter:
    """Follows objects from batch to batch, and adds up what they share with groups."""

    def __init__(self, height: int, groups: int) -> None:
        self._labeller = ObjectFinder(height)
        self._groups = groups
        self._pixels: np.ndarray = np.zeros(0)
        self._shared = sparse.coo_array((0, groups), dtype=np.int64)

    def add(self, batch: Batch, pieces: Spans, run_of_piece: np.ndarray) -> Overlaps:
        """Take a batch and its overlay with the groups, and give the objects that ended."""
        labels, old = self._labeller.label(batch), self._shared
        count = len(labels.value)
        pixels = np.bincount(np.r_[labels.of_carried, labels.of_run], np.r_[self._pixels, batch.runs.length], count)
        objects = np.r_[labels.of_carried[old.row], labels.of_run[run_of_piece]]
        entries = np.r_[old.data, pieces.length], (objects, np.r_[old.col, pieces.tag])
        shared = sparse.coo_array(entries, shape=(count, self._groups)).tocsr()
        going_on, ended = np.flatnonzero(labels.is_open), np.flatnonzero(~labels.is_open)
        self._pixels, self._shared = pixels[going_on], shared[going_on].tocoo()
        return Overlaps(labels.value[ended], pixels[ended], shared[ended])


def count_pairs(row: np.ndarray, col: np.ndarray, pixels: np.ndarray, shape: tuple[int, int]) -> sparse.coo_array:
    """The pixels of each pair of a row and a column, added up."""
    return sparse.coo_array((pixels, (row, col)), shape=shape).tocsr().tocoo()


def add_up(parts: Sequence[sparse.coo_array]) -> sparse.coo_array:
    """The sum of one or more results of `count_pairs`."""
    row, col, pixels = (np.concatenate([getattr(part, name) for part in parts]) for name in ("row", "col", "data"))
    return count_pairs(row, col, pixels, parts[0].shape)
