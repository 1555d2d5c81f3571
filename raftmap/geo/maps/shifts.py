"""How far one date lies from another, measured on the objects that they share.

Each patch of objects votes among the offsets to objects of like size nearby. Rafts lie in rows, so several offsets may
fit; one is taken only if it is clearly the best, or clearly the smallest of the best.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from raftmap.geo.ground import Ground
from raftmap.geo.maps.inventory import Landmarks

MIN_SHARED = 10
_PLAUSIBLE_M, _PLAUSIBLE_PX = 50.0, 3
"""Imagery that was not tied to the ground is tens of metres off. More is rather a wrong datum, or a tow."""
_SEARCHED = 3
"""The search goes this many times further, so that a larger shift is seen for what it is."""
_MIN_PIXELS = 4
_LIKE_SIZE = 1.5
_PATCH_OBJECTS, _MAX_PATCHES, _MAX_NEIGHBOURS = 100, 256, 256
_OVER_CHANCE = 3
_RIVAL_SHARE = 0.7


@dataclass(frozen=True)
class Shift:
    """Where a later map lies against an earlier one, in the earlier one's columns and rows."""

    places: np.ndarray
    """The middles of the patches, or one place if the shift is the same everywhere."""
    offsets: np.ndarray
    mean: np.ndarray
    shared_objects: int
    movement_m: float
    """How far 95% of the shared objects lie from their earlier places once the shift is removed."""
    is_plausible: bool

    def at(self, points: np.ndarray) -> np.ndarray:
        """The shift at [n, 2] places. It passes smoothly from one patch's to the next."""
        result = np.empty(points.shape)
        for first in range(0, len(points), 4096):
            weights = (((points[first : first + 4096, None] - self.places) ** 2).sum(axis=2) + 1) ** -3.0
            result[first : first + 4096] = weights @ self.offsets / weights.sum(axis=1, keepdims=True)
        return result


@dataclass(frozen=True)
class _Vote:
    """A patch's result, in metres."""

    place: np.ndarray
    offset: np.ndarray
    error: float
    radius: float
    residuals: np.ndarray


def plausible_m(ground: Ground) -> float:
    """The largest shift that is taken for an error of georeferencing."""
    return max(_PLAUSIBLE_M, _PLAUSIBLE_PX * max(ground.pixel_size))


def measure_shift(earlier: Landmarks, later: Landmarks, ground: Ground) -> Shift | None:
    """The shift between objects whose centres are on one grid, or None if they give too little to go on."""
    axes, pixel_m = ground.centre_axes(), float(np.sqrt(np.prod(ground.pixel_size)))
    dates = [own[own.area_m2 >= _MIN_PIXELS * 0.99 * pixel_m**2] for own in (earlier, later)]
    dates = [Landmarks(own.kind, own.area_m2, own.centre @ axes.T) for own in dates]
    # More of the date with fewer objects have a partner.
    sign = 1 if len(dates[0]) <= len(dates[1]) else -1
    voters, others = dates[::sign]
    if len(voters) < MIN_SHARED:
        return None
    tree, limit_m = KDTree(others.centre), plausible_m(ground)
    patches = _patches(voters.centre, np.arange(len(voters)), _MAX_PATCHES)
    votes = [vote for own in patches if (vote := _vote(voters[own], others, tree, _SEARCHED * limit_m, pixel_m))]
    if not votes:
        return None
    near = [vote for vote in votes if np.hypot(*vote.offset) <= limit_m]
    is_plausible = 2 * len(near) > len(votes)
    votes = _supported(near if is_plausible else [vote for vote in votes if np.hypot(*vote.offset) > limit_m])
    places, offsets, errors = (np.array([getattr(own, name) for own in votes]) for name in ("place", "offset", "error"))
    counts = np.array([len(vote.residuals) for vote in votes])
    mean = np.average(offsets, axis=0, weights=counts)
    if (np.hypot(*(offsets - mean).T) <= np.maximum(4 * errors, pixel_m)).all():
        if np.sqrt(((counts * errors) ** 2).sum()) / counts.sum() > max(pixel_m / 2, np.hypot(*mean) / 3):
            return None
        places, offsets = places[:1], mean[None]
    to_pixels = np.linalg.inv(axes).T
    movement_m = float(np.percentile(np.concatenate([vote.residuals for vote in votes]), 95))
    return Shift(
        places @ to_pixels, sign * offsets @ to_pixels, sign * mean @ to_pixels, int(counts.sum()), movement_m,
        is_plausible,
    )  # fmt: skip


def _patches(points: np.ndarray, members: np.ndarray, most: int) -> Iterator[np.ndarray]:
    if most == 1 or len(members) < 2 * _PATCH_OBJECTS:
        yield members[:: len(members) // _PATCH_OBJECTS or 1]
        return
    along = points[members, np.ptp(points[members], axis=0).argmax()]
    for half in np.array_split(members[np.argsort(along, kind="stable")], 2):
        yield from _patches(points, half, most // 2)


def _vote(voters: Landmarks, others: Landmarks, tree: KDTree, reach_m: float, pixel_m: float) -> _Vote | None:
    distance, other = tree.query(voters.centre, _MAX_NEIGHBOURS, distance_upper_bound=reach_m)
    reach_m = min(reach_m, float(np.percentile(np.minimum(distance[:, -1], reach_m), 25)))
    voter, nth = np.nonzero(distance < reach_m)
    other = other[voter, nth]
    ratio = voters.area_m2[voter] / others.area_m2[other]
    alike = (voters.kind[voter] == others.kind[other]) & (ratio < _LIKE_SIZE) & (ratio > 1 / _LIKE_SIZE)
    voter, other = voter[alike], other[alike]
    if len(voter) < MIN_SHARED:
        return None
    offsets = others.centre[other] - voters.centre[voter]
    # Wide enough for a raft's swing, and too narrow to take in its neighbour.
    spacing = np.median(tree.query(others.centre[other[:: len(other) // 500 + 1]], 2)[0][:, 1])
    radius = max(pixel_m, min(float(np.sqrt(np.median(voters.area_m2[voter]))) / 2, spacing / 3, reach_m / 6))
    tried = offsets[:: len(offsets) // 3000 + 1]
    support = KDTree(offsets).query_ball_point(tried, radius, return_length=True)
    if support.max() < max(MIN_SHARED, _OVER_CHANCE * len(offsets) * (radius / reach_m) ** 2):
        return None
    strong = support >= _RIVAL_SHARE * support.max()
    tried, support = tried[strong], support[strong]
    is_nearest = np.hypot(*(tried - tried[np.hypot(*tried.T).argmin()]).T) <= 2 * radius
    offset = tried[is_nearest][support[is_nearest].argmax()]
    for _ in range(3):
        offset = np.median(offsets[np.hypot(*(offsets - offset).T) <= radius], axis=0)
    rivals = tried[np.hypot(*(tried - offset).T) > 2 * radius]
    if len(rivals) and np.hypot(*rivals.T).min() + radius / 2 < 2 * np.hypot(*offset):
        return None
    offsets = offsets[np.hypot(*(offsets - offset).T) <= 1.5 * radius]
    # A cloud or a poor outline moves a centre, so the far ones are left out of the mean.
    apart = np.hypot(*(offsets - offset).T)
    close = offsets[apart <= max(2.5 * np.median(apart), pixel_m)]
    offset, error = close.mean(axis=0), float(np.sqrt(close.var(axis=0).sum() / len(close)))
    return _Vote(voters.centre.mean(axis=0), offset, error, radius, np.hypot(*(offsets - offset).T))


def _supported(votes: list[_Vote]) -> list[_Vote]:
    """Without any patch that none of its neighbours bears out, as it may have matched the next row of rafts."""
    if len(votes) < 4:
        return votes
    places = np.array([vote.place for vote in votes])
    neighbours = KDTree(places).query(places, 4)[1][:, 1:]
    return [
        vote
        for vote, near in zip(votes, neighbours, strict=True)
        if any(np.hypot(*(votes[index].offset - vote.offset)) <= vote.radius for index in near)
    ] or votes
