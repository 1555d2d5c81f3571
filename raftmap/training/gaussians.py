"""Each class as a Gaussian over band values, and how well pairs of them can be told apart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from raftmap.bundle import Scaling
from raftmap.classes import IGNORE
from raftmap.data.dataset import Sample

# In standardised units. Repeated or constant bands, and classes of one colour, would give a variance of zero.
_MIN_VARIANCE = 1e-6


@dataclass(frozen=True)
class Gaussian:
    """A mean [bands] and a covariance [bands, bands] that can be inverted."""

    mean: np.ndarray
    covariance: np.ndarray


def fit_gaussians(samples: Iterable[Sample], scaling: Scaling) -> dict[int, Gaussian]:
    """The Gaussian of each class that has pixels, in standardised units, from every labelled pixel."""
    moments: dict[int, np.ndarray] = {}
    for sample in samples:
        for class_id in np.flatnonzero(np.bincount(sample.mask.ravel())[:IGNORE]).tolist():
            values = (sample.image[sample.mask == class_id] - np.array(scaling.mean)) / scaling.std
            values = np.column_stack([values, np.ones(len(values))])
            moments[class_id] = moments.get(class_id, 0) + values.T @ values
    gaussians = {}
    for class_id, moment in sorted(moments.items()):
        count, mean = moment[-1, -1], moment[-1, :-1] / moment[-1, -1]
        variances, axes = np.linalg.eigh((moment[:-1, :-1] - count * np.outer(mean, mean)) / max(count - 1, 1))
        gaussians[class_id] = Gaussian(mean, axes * np.maximum(variances, _MIN_VARIANCE) @ axes.T)
    return gaussians


def jeffries_matusita(first: Gaussian, second: Gaussian) -> float:
    """From 0 for the same distribution to 2 for no overlap."""
    gap, pooled = first.mean - second.mean, (first.covariance + second.covariance) / 2
    both, one, other = (np.linalg.slogdet(c)[1] for c in (pooled, first.covariance, second.covariance))
    bhattacharyya = gap @ np.linalg.solve(pooled, gap) / 8 + (both - (one + other) / 2) / 2
    return 2 * (1 - math.exp(-bhattacharyya))


def transformed_divergence(first: Gaussian, second: Gaussian) -> float:
    """From 0 for the same distribution to 2 for no overlap."""
    gap, one, other = first.mean - second.mean, np.linalg.inv(first.covariance), np.linalg.inv(second.covariance)
    divergence = np.trace((first.covariance - second.covariance) @ (other - one)) / 2 + gap @ (one + other) @ gap / 2
    return 2 * (1 - math.exp(-divergence / 8))


def advise(separability: float) -> str:
    """He and Meng's advice: above 1.9 is good, below 1.8 the samples should be redrawn, and below 1 merged."""
    if separability < 1:
        return "merge the classes"
    if separability < 1.8:
        return "redraw the samples"
    return "good" if separability > 1.9 else "acceptable"
