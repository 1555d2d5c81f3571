"""Removing patches that are far smaller than any labelled object."""

from collections.abc import Sequence

import numpy as np

from raftmap.geo.spans import ROW, Spans, column, expand, meetings


def remove_specks(labels: np.ndarray, speck_px: Sequence[int], background: int) -> np.ndarray:
    """Give the background each patch below its class's size, in place, and return the flat places that changed.

    A patch at the edge may be part of something larger, and stays.
    """
    (height, width), flat = labels.shape, labels.ravel()
    changes = np.empty(flat.shape, bool)
    np.not_equal(flat[1:], flat[:-1], out=changes[1:])
    changes[::width] = True
    first = np.flatnonzero(changes)
    lengths, tags = np.diff(first, append=flat.size), flat[first]
    least = np.asarray(speck_px)[tags]
    first, lengths, tags, least = (values[least > 0] for values in (first, lengths, tags, least))
    start = first // width * ROW + first % width
    runs = Spans(start, start + lengths, tags)
    lower, upper = meetings(runs, Spans(runs.start + ROW, runs.end + ROW, tags))
    patch = _join(len(runs), *(ends[tags[lower] == tags[upper]] for ends in (lower, upper)))
    at_edge = (runs.row == 0) | (runs.row == height - 1) | (column(runs.start) == 0) | (column(runs.end) == width)
    small = np.bincount(patch, lengths + at_edge * least)[patch] < least
    places = expand(first[small], lengths[small])[1]
    labels.flat[places] = background
    return places


def _join(count: int, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The least member of each linked group. SciPy's graphs would add a fifth of a second to every prediction."""
    group = np.arange(count)
    while (apart := group[one] != group[other]).any():
        one, other = one[apart], other[apart]
        np.minimum.at(group, np.maximum(group[one], group[other]), np.minimum(group[one], group[other]))
        while ((further := group[group]) != group).any():
            group = further
    return group
