"""Each class as a Gaussian over band values, and how well pairs of them can be told apart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from raftmap.backends.devices import core_count
from raftmap.bundle import Scaling
from raftmap.classes import IGNORE
from raftmap.data.prepare.dataset import Sample
from raftmap.parallel import map_ahead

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
    for found in map_ahead(partial(_moments, scaling=scaling), samples, core_count()):
        moments |= {class_id: moments.get(class_id, 0) + moment for class_id, moment in found.items()}
    gaussians = {}
    for class_id, moment in sorted(moments.items()):
        count, mean = moment[-1, -1], moment[-1, :-1] / moment[-1, -1]
        variances, axes = np.linalg.eigh((moment[:-1, :-1] - count * np.outer(mean, mean)) / max(count - 1, 1))
        gaussians[class_id] = Gaussian(mean, axes * np.maximum(variances, _MIN_VARIANCE) @ axes.T)
    return gaussians


def _moments(sample: Sample, scaling: Scaling) -> dict[int, np.ndarray]:
    """For each class in an image, the sums of products of its standardised bands and a last band of ones."""
    moments, mask, pixels = {}, sample.mask.ravel(), sample.image.reshape(-1, len(scaling.mean))
    scale = 1 / np.array([*scaling.std, 1])
    for class_id in np.flatnonzero(np.bincount(mask)[:IGNORE]).tolist():
        # Band by band: NumPy is several times slower along a last axis of three.
        own = mask == class_id
        values = np.ones((len(scale), np.count_nonzero(own)))
        for band, mean in enumerate(scaling.mean):
            np.subtract(pixels[:, band][own], mean, out=values[band], dtype=np.float64)
        moments[class_id] = values @ values.T * np.outer(scale, scale)
    return moments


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
