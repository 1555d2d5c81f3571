"""The validation split: related images stay together, and both sides resemble the whole."""

import math
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

VAL_SHARE = 0.15

_DRAWS = 400
_COMMON_SIZE_SHARE = 0.05


def link_equal(keys: Iterable[Hashable | None]) -> list[tuple[int, int]]:
    """Pairs of positions that join all equal keys. None joins nothing."""
    first: dict[Hashable, int] = {}
    return [(first.setdefault(key, index), index) for index, key in enumerate(keys) if key is not None]


def join_groups(count: int, links: Sequence[tuple[int, int]]) -> np.ndarray:
    """A group number for each of `count` images, such that linked images share one."""
    ends = np.array(links, int).reshape(-1, 2).T
    return connected_components(coo_array((np.ones(len(links), bool), ends), (count, count)), directed=False)[1]


def choose_validation(groups: np.ndarray, pixels: np.ndarray, areas: np.ndarray, share: float, seed: int) -> np.ndarray:
    """Which images to hold out, as booleans: whole groups, with about `share` of everything.

    Of many random draws, the one wins that is nearest to that share of the images, of each class's pixels and of each
    common size of image, which stands in for the kind of imagery. No class is ever taken wholly out of training.

    Args:
        groups: Each image's group number.
        pixels: Labelled pixels as [image, class].
        areas: Each image's size in pixels.
        share: The share of the images to aim for.
        seed: Seed of the draws.
    """
    wanted, count = share * len(groups), int(groups.max()) + 1
    if wanted < 0.5:
        return np.zeros(len(groups), bool)
    octaves = np.round(np.log2(areas) / 2)
    sizes = octaves[:, None] == np.unique(octaves)
    sizes = sizes[:, sizes.mean(axis=0) >= _COMMON_SIZE_SHARE]
    pixels = pixels[:, pixels.any(axis=0)]
    totals = np.zeros((count, 1 + pixels.shape[1] + sizes.shape[1]))
    np.add.at(totals, groups, np.column_stack([np.ones(len(groups)), pixels, sizes]))
    classes = slice(1, 1 + pixels.shape[1])
    whole, holders = totals.sum(axis=0), (totals > 0).sum(axis=0)
    free = np.flatnonzero(~totals[:, classes][:, holders[classes] == 1].any(axis=1))
    # Missing a class is worse than missing a size, and either is worse than an uneven share.
    penalty = np.where(holders > 1, 2.0, 0.0)
    penalty[classes] *= 5
    # Going first, one group of each rare class is in the draw, however many other groups there are.
    rare = [np.flatnonzero(column) for column in totals[free, classes].T if 0 < np.count_nonzero(column) * share < 3]

    random, best, lowest = np.random.default_rng(seed), free[:0], math.inf
    for _ in range(_DRAWS if len(free) else 0):
        rank = random.random(len(free))
        for holding in rare:
            rank[holding] += 1
            rank[random.choice(holding)] -= 2 * random.integers(2)
        order = free[np.argsort(rank)]
        nearest = int(np.abs(np.cumsum(totals[order, 0]) - wanted).argmin())
        drawn = order[: nearest + 1 + random.integers(2)]
        taken = totals[drawn].sum(axis=0) / whole
        if (taken[classes] == 1).any():
            continue
        error = np.abs(taken - share) / share
        cost = 2 * error[0] + error[1:].mean() + penalty[(taken == 0) | (taken == 1)].sum()
        if cost < lowest:
            best, lowest = drawn, cost
    return np.isin(groups, best)
