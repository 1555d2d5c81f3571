"""Objects' runs of pixels as polygons."""

import numpy as np
import shapely
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components

from raftmap.geo.spans import Spans, column


def trace(runs: Spans) -> np.ndarray:
    """One polygon per object, along its pixels' edges, in pixel coordinates.

    Args:
        runs: Tagged with object numbers that ascend from 0 without gaps, and in reading order within an object.
    """
    # Side 2i is the left end of run i, and is walked downwards. Side 2i + 1 is its right end, walked upwards.
    x = np.column_stack([column(runs.start), column(runs.end)]).astype(np.int32).ravel()
    following = _link_sides(runs, x)
    side, ring_of_side = _walk_rings(following)
    turns = x[side] != x[following[side]]
    side, ring_of_side = side[turns], ring_of_side[turns]
    corners = np.empty((len(side), 2, 2))
    corners[:, 0, 0], corners[:, 1, 0] = x[side], x[following[side]]
    corners[:, :, 1] = (runs.row[side >> 1] + 1 - (side & 1))[:, None]
    rings = shapely.linearrings(corners.reshape(-1, 2), indices=np.repeat(ring_of_side, 2))
    first_sides = side[np.flatnonzero(np.diff(ring_of_side, prepend=-1))]
    return shapely.polygons(rings, indices=runs.tag[first_sides >> 1])


def _link_sides(runs: Spans, x: np.ndarray) -> np.ndarray:
    """For each side, the one that the outline goes on to.

    Along the line between two rows of an object, the k-th side that ends there is joined to the k-th that begins
    there. Left sides sort first, which joins pixels that meet at a corner; that makes a hole which touches the
    outline a ring of its own, as a valid polygon needs.
    """
    # Lines are numbered through all the objects, with one more than it has rows for each.
    line = np.cumsum(np.where(np.diff(runs.tag, prepend=-1) > 0, 2, np.diff(runs.row, prepend=0)))
    line_step = 2 * (int(x.max()) + 1)
    at_top = np.repeat(line * line_step, 2) + 2 * x.astype(np.int64)
    at_top[1::2] += 1
    ends, begins = at_top.copy(), at_top
    ends[0::2] += line_step
    begins[1::2] += line_step
    following = np.empty(len(x), np.int32)
    following[np.argsort(ends, kind="stable")] = np.argsort(begins, kind="stable")
    return following


def _walk_rings(following: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sides ring by ring in walking order, and their rings. An object's outer ring comes before its holes."""
    sides = np.arange(len(following), dtype=np.int32)
    count, ring = connected_components(_graph(following), directed=False)
    first = np.full(count, len(sides), np.int32)
    np.minimum.at(first, ring, sides)
    first.sort()
    # Each ring's last side is led on to the next ring, so that one walk passes through all of them.
    preceding = np.empty_like(following)
    preceding[following] = sides
    chain = following.copy()
    chain[preceding[first]] = np.roll(first, -1)
    order = breadth_first_order(_graph(chain), 0, return_predecessors=False)
    return order, np.cumsum(np.diff(ring[order], prepend=ring[0]) != 0, dtype=np.int32)


def _graph(following: np.ndarray) -> sparse.csr_array:
    count = len(following)
    return sparse.csr_array((np.ones(count), following, np.arange(count + 1, dtype=np.int32)), shape=(count, count))
