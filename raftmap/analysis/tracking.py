"""Following objects from date to date.

The ledger holds each object's latest outline. A date's objects are linked to the outlines that they overlap. Where a
group of links is not one to one, the model has split or merged something: the division that more dates show stands,
and at a tie the one whose parts are nearer the usual size.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from raftmap.geo.ground import Ground
from raftmap.geo.maps.inventory import Inventory, Landmarks
from raftmap.geo.maps.objects import add_up, count_pairs
from raftmap.geo.spans import ROW, Spans, clip, meetings, overlay

STATUSES = ("new", "removed", "kept", "temporary", "unobserved", "uncertain")
NEW, REMOVED, KEPT, TEMPORARY, UNOBSERVED, UNCERTAIN = STATUSES
_LINK_SHARE, _BEST_LINK_SHARE = 0.5, 0.2
"""How much of the smaller of two objects links them, and how much does if neither has a better partner."""
_TRACE_SHARE = 0.1
"""An object of which another date shows less than this is not there: a speck in its place is no raft."""
_LIKE_SIZE = 2
_SPECK_SHARE, _MIN_SPECKS = 0.25, 10
"""Specks are at most this share of the usual lasting object, and it takes this many to show that a map has any."""


@dataclass(frozen=True)
class Histories:
    """What became of each object. Matrices are [object, date]."""

    id: np.ndarray
    """Stays the same when later dates are added."""
    kind: np.ndarray
    pixels: np.ndarray
    bands: list[Spans]
    """The latest whole outlines, tagged with the objects' positions here. They may overlap, and are in no order."""
    area_m2: np.ndarray
    hidden: np.ndarray
    """Whether any of the object was not observed."""
    missed: np.ndarray
    """Whether it was absent, though there at the observed dates just before and after."""
    status: np.ndarray
    speck_m2: dict[int, float]
    """By class, the size up to which an object that only one date shows is `uncertain`."""


class Tracker:
    """Takes the inventories of one grid in the order of their dates."""

    def __init__(self, first: Inventory, ground: Ground, tolerance_m: float) -> None:
        self._ground, self._tolerance_m = ground, tolerance_m
        self._objects, self._pixels, self._bands = first.objects, first.pixels, list(first.bands)
        self._gaps = [first.gaps]
        self._issued = count = len(first.objects)
        self._id = np.arange(1, count + 1)
        self._area_m2 = first.objects.area_m2[:, None]
        self._outline_date = np.zeros(count, int)
        self._votes = np.tile([1.0, 0], (count, 1))
        """How many dates showed each object as it is held, and how many divided it otherwise."""

    def add(self, date: Inventory) -> None:
        """Take the next date."""
        held, count = len(self._objects), len(date.objects)
        links = self._link(date)
        nodes = sparse.coo_array((links.data, (links.row, links.col + held)), shape=(held + count,) * 2)
        groups, group = connected_components(nodes, directed=False)
        old, new = group[:held], group[held:]
        renewed, votes = self._decide(date, old, new, groups)
        stays, enters = np.flatnonzero(~renewed[old]), np.flatnonzero(renewed[new])

        # Areas are shared out along the links, so that no date's total changes.
        forward = _shares(links, links.row, held).T.tocsr()
        now_m2 = _shares(links, links.col, count).tocsr() @ date.objects.area_m2
        self._area_m2 = np.block([
            [self._area_m2[stays], now_m2[stays, None]],
            [(forward @ self._area_m2)[enters], date.objects.area_m2[enters, None]],
        ])  # fmt: skip
        ids, heirs = np.zeros(count, int), _mutual_best(links)
        ids[links.col[heirs]] = self._id[links.row[heirs]]
        fresh = enters[ids[enters] == 0]
        ids[fresh] = self._issued + 1 + np.arange(len(fresh))
        self._issued += len(fresh)

        def joined(own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
            return np.concatenate([own[stays], theirs[enters]])

        self._id, self._pixels = joined(self._id, ids), joined(self._pixels, date.pixels)
        self._votes = joined(votes[old], votes[new])
        self._outline_date = joined(self._outline_date, np.full(count, len(self._gaps)))
        self._objects = Landmarks(*map(joined, vars(self._objects).values(), vars(date.objects).values(), strict=True))
        position = np.full(held + count, -1, np.int32)
        position[np.r_[stays, held + enters]] = np.arange(len(self._id))
        for index, (own, theirs) in enumerate(zip(self._bands, date.bands, strict=True)):
            runs = Spans.join([own.tagged(position[own.tag]), theirs.tagged(position[held + theirs.tag])])
            self._bands[index] = runs[runs.tag >= 0]
        self._gaps.append(date.gaps)

    def _link(self, date: Inventory) -> sparse.coo_array:
        """Shared pixels as [held object, the date's object]."""
        shape, parts = (len(self._objects), len(date.objects)), []
        for own, theirs in zip(self._bands, date.bands, strict=True):
            pieces, run = overlay(theirs, own)
            alike = self._objects.kind[pieces.tag] == date.objects.kind[theirs.tag[run]]
            parts.append(count_pairs(pieces.tag[alike], theirs.tag[run][alike], pieces.length[alike], shape))
        shared = add_up(parts)
        share = shared.data / np.minimum(self._pixels[shared.row], date.pixels[shared.col])
        linked = share >= np.where(_mutual_best(shared), _BEST_LINK_SHARE, _LINK_SHARE)
        for owner, pixels in ((shared.row, self._pixels), (shared.col, date.pixels)):
            linked &= (np.bincount(owner, shared.data, len(pixels)) >= _TRACE_SHARE * pixels)[owner]
        row, col = shared.row[linked], shared.col[linked]
        swung = self._swung(date.objects, np.setdiff1d(range(shape[0]), row), np.setdiff1d(range(shape[1]), col))
        weights = np.r_[shared.data[linked], np.ones(len(swung[0]))]
        return sparse.coo_array((weights, (np.r_[row, swung[0]], np.r_[col, swung[1]])), shape=shape)

    def _swung(self, objects: Landmarks, old: np.ndarray, new: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of unlinked objects that are alike, each other's nearest, and within the tolerance."""
        if not (self._tolerance_m and len(old) and len(new)):
            return np.zeros(0, int), np.zeros(0, int)
        axes, before, after = self._ground.centre_axes(), self._objects[old], objects[new]
        # A third coordinate keeps classes apart.
        here, there = (np.c_[own.centre @ axes.T, own.kind * 3 * self._tolerance_m] for own in (before, after))
        distance, nearest = KDTree(there).query(here)
        ratio = before.area_m2 / after.area_m2[nearest]
        paired = (KDTree(here).query(there)[1][nearest] == np.arange(len(old))) & (
            distance <= self._tolerance_m * 1.002
        )
        paired &= (ratio <= _LIKE_SIZE) & (ratio >= 1 / _LIKE_SIZE)
        return old[paired], new[nearest[paired]]

    def _decide(self, date: Inventory, old: np.ndarray, new: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray]:
        """For each group, whether the date's objects take the place of those held, and its votes from now on."""
        before, after = np.bincount(old, minlength=groups), np.bincount(new, minlength=groups)
        agreed, differed = (np.bincount(old, own, groups) / np.maximum(before, 1) for own in self._votes.T)
        is_hidden = np.bincount(old, _touch(self._bands, date.gaps, len(old)), groups) > 0
        was_hidden = np.bincount(new, _touch(date.bands, self._gaps[-1], len(new)), groups) > 0
        counts = (after > 0) & ~is_hidden
        same = counts & ((before == after) | (before == 0) | (was_hidden & (agreed <= 1)))
        differed = differed + (counts & ~same)
        plain = ((before == 1) & (after == 1))[new]
        usual_m2 = {kind: np.median(date.objects.area_m2[plain & (date.objects.kind == kind)])
                    for kind in np.unique(date.objects.kind[plain])}  # fmt: skip
        more_usual = _oddity(date.objects, new, groups, usual_m2) < _oddity(self._objects, old, groups, usual_m2)
        outvoted = counts & ~same & ((differed > agreed) | ((differed == agreed) & more_usual))
        votes = np.column_stack([agreed + same, differed])
        votes[outvoted] = votes[outvoted, ::-1]
        return same | outvoted, votes

    def histories(self) -> Histories:
        """The objects' histories over the dates so far."""
        count, seen = len(self._id), self._area_m2 > 0
        hidden = np.column_stack([_touch(self._bands, gaps, count) for gaps in self._gaps])
        # An outline that ends at a cloud may go on beneath it, unless another date has shown all of it.
        never_seen = [_shared_by_all(band) for band in zip(*self._gaps, strict=True)]
        unconfirmed = (seen.sum(axis=1) == 1) | hidden.any(axis=1)
        for date, gaps in enumerate(self._gaps):
            at_edge = _touch(self._bands, _grown(list(map(_without, gaps, never_seen, strict=True))), count)
            hidden[:, date] |= at_edge & unconfirmed & (self._outline_date == date)

        before, after = _last_known(seen, hidden), _last_known(seen[:, ::-1], hidden[:, ::-1])[:, ::-1]
        missed = ~seen & ~hidden
        missed[:, [0, -1]] = False
        missed[:, 1:-1] &= before[:, :-2] & after[:, 2:]
        status = np.array([TEMPORARY, NEW, REMOVED, KEPT], object)[2 * after[:, 0] + before[:, -1]]
        judged = ((~hidden).sum(axis=1) > 1) & (seen & ~hidden).any(axis=1)
        status[~judged] = UNOBSERVED
        once, kind, size, speck_m2 = seen.sum(axis=1) == 1, self._objects.kind, self._objects.area_m2, {}
        for own in np.unique(kind).tolist():
            chosen = judged & (kind == own)
            if limit := _speck_size(size[chosen], once[chosen]):
                status[chosen & once & (size <= limit)], speck_m2[own] = UNCERTAIN, limit
        return Histories(self._id, kind, self._pixels, self._bands, self._area_m2, hidden, missed, status, speck_m2)

    def unobserved(self) -> list[Spans]:
        """Each band's pixels that any date did not observe."""
        return [Spans.join(band).union() for band in zip(*self._gaps, strict=True)]


def _shares(links: sparse.coo_array, owner: np.ndarray, count: int) -> sparse.coo_array:
    weights = links.data / np.bincount(owner, links.data, count)[owner]
    return sparse.coo_array((weights, (links.row, links.col)), shape=links.shape)


def _mutual_best(links: sparse.coo_array) -> np.ndarray:
    """Which entries are the largest of both their row and their column."""
    order, wins = np.argsort(-links.data, kind="stable"), np.zeros(len(links.data), int)
    for owner in (links.row, links.col):
        wins[order[np.unique(owner[order], return_index=True)[1]]] += 1
    return wins == 2


def _oddity(objects: Landmarks, group: np.ndarray, groups: int, usual_m2: dict[int, float]) -> np.ndarray:
    """How far each group's least usual object is from its class's usual size."""
    worst = np.zeros(groups)
    for kind, area_m2 in usual_m2.items():
        own = objects.kind == kind
        np.maximum.at(worst, group[own], np.abs(np.log(objects.area_m2[own] / area_m2)))
    return worst


def _touch(bands: list[Spans], gaps: list[Spans], count: int) -> np.ndarray:
    """Which objects have a pixel in the gaps."""
    found = np.zeros(count, bool)
    for runs, own in zip(bands, gaps, strict=True):
        if len(own):
            found[runs.tag[meetings(own, runs)[1]]] = True
    return found


def _shared_by_all(gaps: tuple[Spans, ...]) -> Spans:
    shared = gaps[0]
    for own in gaps[1:]:
        shared = clip(shared, own)
    return shared


def _without(gaps: Spans, inner: Spans) -> Spans:
    """`inner` lies within `gaps`."""
    start, end = np.sort(np.r_[gaps.start, inner.end]), np.sort(np.r_[gaps.end, inner.start])
    return Spans(start, end, start).tagged(0)[start < end]


def _grown(bands: list[Spans]) -> list[Spans]:
    """With the pixels that share a side with them."""
    grown = []
    for index in range(len(bands)):
        near = Spans.join(bands[max(index - 1, 0) : index + 2])
        steps = ((-1, 1), (ROW, ROW), (-ROW, -ROW))
        grown.append(Spans.join([Spans(near.start + a, near.end + b, near.tag) for a, b in steps]).union())
    return grown


def _last_known(seen: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """At each date, whether the object was there when it was last observed."""
    known = seen & ~hidden
    for date in range(1, seen.shape[1]):
        known[:, date] |= hidden[:, date] & known[:, date - 1]
    return known


def _speck_size(area_m2: np.ndarray, once: np.ndarray) -> float:
    """The size below which objects mostly do not last, as a model's specks do not. It is 0 if there is none."""
    if once.all():
        return 0
    small = np.flatnonzero(area_m2 <= _SPECK_SHARE * np.median(area_m2[~once]))
    small = small[np.argsort(area_m2[small], kind="stable")]
    excess = np.cumsum(np.where(once[small], 1, -1))
    return float(area_m2[small[excess.argmax()]]) if excess.max(initial=0) >= _MIN_SPECKS else 0
