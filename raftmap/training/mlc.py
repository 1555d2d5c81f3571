"""`train mlc`: the Gaussian maximum-likelihood baseline."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, get_args

import numpy as np

from raftmap import settings
from raftmap.bundle import MANIFEST
from raftmap.data.labels.sources import as_paths
from raftmap.data.prepare.dataset import open_dataset
from raftmap.errors import RaftmapError
from raftmap.files.outputs import PathLike, check_output, staged
from raftmap.progress import tracked
from raftmap.training.gaussians import Gaussian, advise, fit_gaussians, jeffries_matusita, transformed_divergence
from raftmap.training.result import Trained
from raftmap.training.survey import survey_dataset

_NEVER = -1e30
"""The log prior of a class without training pixels."""


def train_mlc(
    data: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    priors: settings.Priors = "equal",
    overwrite: bool = False,
    **reading: Any,
) -> Trained:
    """Fit one Gaussian to the band values of each class, and write a model folder.

    `details["separability"]` has, for each pair of classes, the Jeffries-Matusita distance, the transformed divergence
    and the advice that follows from the lower of the two.

    Args:
        data: A prepared dataset, or anything that `prepare_dataset` reads.
        output: The model folder.
        priors: `equal`, as in ENVI, or `labels` for the classes' shares of the training pixels.
        overwrite: Whether an earlier model may be replaced.
        **reading: As in `train_deeplab`.
    """
    if priors not in get_args(settings.Priors):
        raise RaftmapError(f"{priors!r} is no choice of priors; use equal or labels.")
    output = check_output(
        output,
        overwrite=overwrite,
        inputs=[*as_paths(data), *map(reading.get, ("image", "aoi", "classes"))],
        marker=MANIFEST,
    )
    with open_dataset(data, **reading) as dataset:
        scaling, names = survey_dataset(dataset, as_paths(data)[0]).scaling, dataset.classes.names
        gaussians = fit_gaussians(tracked(dataset.samples("train"), "Fitting", dataset.counts["train"]), scaling)
        pairs = []
        for (first, one), (second, other) in combinations(gaussians.items(), 2):
            distance, divergence = jeffries_matusita(one, other), transformed_divergence(one, other)
            pair = {"jeffries_matusita": distance, "transformed_divergence": divergence}
            pairs.append({"classes": [names[first], names[second]], **pair, "advice": advise(min(pair.values()))})

        from raftmap.networks.mlc import build_quadratic
        from raftmap.training.packaging.folder import describe, write_model

        counts = np.array(dataset.pixels["train"])
        weights = np.maximum(counts, 1) / counts.sum() if priors == "labels" else 1 / len(gaussians)
        unused = Gaussian(np.zeros(dataset.bands), np.eye(dataset.bands))
        every = [gaussians.get(class_id, unused) for class_id in range(len(names))]
        means, covariances = np.array([g.mean for g in every]), np.array([g.covariance for g in every])
        network = build_quadratic(scaling, means, covariances, np.where(counts > 0, np.log(weights), _NEVER))
        with staged(output) as folder:
            bundle = describe(network, "mlc", dataset, scaling, {"priors": priors, "separability": pairs}, folder)
            scores, split = write_model(network, bundle, dataset)
    return Trained(output, scores, split, {"separability": pairs})
