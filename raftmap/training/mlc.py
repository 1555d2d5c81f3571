"""`train mlc`: the Gaussian maximum-likelihood baseline, and how well its classes can be told apart."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import get_args

import numpy as np

from raftmap import settings
from raftmap.backends.devices import core_count
from raftmap.bands.meaning import BandChoice
from raftmap.bundle import MANIFEST, Scaling
from raftmap.classes import IGNORE
from raftmap.data.prepare.prepare import open_dataset
from raftmap.data.records.dataset import Sample
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike, as_paths
from raftmap.geo.sources import files_behind
from raftmap.networks.parameters import Quadratic
from raftmap.parallel import map_ahead
from raftmap.progress import tracked
from raftmap.training.result import Trained
from raftmap.training.survey import survey_dataset

# In standardised units. Repeated or constant bands, and classes of one colour, would give a variance of zero.
_MIN_VARIANCE = 1e-6
_CHUNK_VALUES = 1 << 20
_NEVER = -1e30
"""The log prior of a class without training pixels."""


@dataclass(frozen=True)
class Gaussian:
    """A mean [bands] and a covariance [bands, bands] that can be inverted."""

    mean: np.ndarray
    covariance: np.ndarray


def fit_gaussians(samples: Iterable[Sample], scaling: Scaling) -> dict[int, Gaussian]:
    """The Gaussian of each class that has pixels, in standardised units, from every labelled pixel."""
    moments: dict[int, np.ndarray] = {}
    for found in map_ahead(lambda sample: _moments(sample, scaling), samples, core_count()):
        moments |= {class_id: moments.get(class_id, 0) + moment for class_id, moment in found.items()}
    gaussians = {}
    for class_id, moment in sorted(moments.items()):
        count, mean = moment[-1, -1], moment[-1, :-1] / moment[-1, -1]
        variances, axes = np.linalg.eigh((moment[:-1, :-1] - count * np.outer(mean, mean)) / max(count - 1, 1))
        gaussians[class_id] = Gaussian(mean, axes * np.maximum(variances, _MIN_VARIANCE) @ axes.T)
    return gaussians


def _moments(sample: Sample, scaling: Scaling) -> dict[int, np.ndarray]:
    """For each class in an image, the sums of products of its standardised bands and a last band of ones."""
    moments: dict[int, np.ndarray] = {}
    scale = 1 / np.array([*scaling.std, 1])
    rows = max(_CHUNK_VALUES // sample.image[0].size, 1)
    for start in range(0, len(sample.mask), rows):
        mask = sample.mask[start : start + rows].ravel()
        # Band by band: NumPy is several times slower along a last axis of three.
        planes = sample.image[start : start + rows].transpose(2, 0, 1).reshape(len(scaling.mean), -1)
        for class_id in np.flatnonzero(np.bincount(mask)[:IGNORE]).tolist():
            own = planes.compress(mask == class_id, axis=1)
            values = np.ones((len(scale), own.shape[1]))
            np.subtract(own, np.array(scaling.mean)[:, None], out=values[:-1])
            moments[class_id] = moments.get(class_id, 0) + values @ values.T * np.outer(scale, scale)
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


@with_doubts("doubts")
def train_mlc(
    data: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    priors: settings.Priors = "equal",
    bands: BandChoice = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    partial: bool = False,
    validation: Sequence[PathLike] = (),
    val_share: float | None = None,
    overwrite: bool = False,
) -> Trained:
    """Fit one Gaussian to the band values of each class, and write a model folder.

    `details["separability"]` has, for each pair of classes, the Jeffries-Matusita distance, the transformed divergence
    and the advice that follows from the lower of the two.

    Args:
        data: A prepared dataset, or anything that `prepare_dataset` reads.
        output: The model folder.
        priors: `equal`, as in ENVI, or `labels` for the classes' shares of the training pixels.
        overwrite: Whether an earlier model may be replaced.

    The other arguments say how to read labels that are not yet prepared, as in `prepare_dataset`.
    """
    if priors not in get_args(settings.Priors):
        raise RaftmapError(f"{priors!r} is no choice of priors; use equal or labels.")
    inputs = files_behind(*as_paths(data), image, aoi, classes)
    with FolderOutput(output, MANIFEST, overwrite=overwrite, inputs=inputs) as folder, open_dataset(
        data, bands=bands, encoding=encoding, image=image, label_field=label_field, aoi=aoi, classes=classes,
        partial=partial, validation=validation, val_share=val_share,
    ) as dataset:  # fmt: skip
        scaling, names = survey_dataset(dataset, as_paths(data)[0]).scaling, dataset.classes.names
        gaussians = fit_gaussians(tracked(dataset.samples("train"), "Fitting", dataset.counts["train"]), scaling)
        pairs = []
        for (first, one), (second, other) in combinations(gaussians.items(), 2):
            distance, divergence = jeffries_matusita(one, other), transformed_divergence(one, other)
            pair = {"jeffries_matusita": distance, "transformed_divergence": divergence}
            pairs.append({"classes": [names[first], names[second]], **pair, "advice": advise(min(pair.values()))})

        from raftmap.training.packaging.folder import describe, write_model

        counts = np.array(dataset.pixels["train"])
        weights = np.maximum(counts, 1) / counts.sum() if priors == "labels" else 1 / len(gaussians)
        unused = Gaussian(np.zeros(dataset.bands), np.eye(dataset.bands))
        every = [gaussians.get(class_id, unused) for class_id in range(len(names))]
        means, covariances = np.array([g.mean for g in every]), np.array([g.covariance for g in every])
        network = Quadratic(means, covariances, np.where(counts > 0, np.log(weights), _NEVER))
        bundle = describe(network, "mlc", dataset, scaling, {"priors": priors, "separability": pairs}, folder.draft)
        scores, split = write_model(network, bundle, dataset)
    return Trained(folder.path, scores, split, {"separability": pairs})
