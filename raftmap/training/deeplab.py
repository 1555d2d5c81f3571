"""`train deeplab`: labels to a model folder."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from raftmap.bundle import MANIFEST
from raftmap.data.dataset import open_dataset
from raftmap.data.sources import as_paths
from raftmap.networks.design import IMAGENET_REPOSITORIES
from raftmap.networks.downloads import find_weights
from raftmap.outputs import PathLike, check_output
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.recipe import load_recipe, recipe_names
from raftmap.training.result import Trained
from raftmap.training.survey import dataset_digest, survey_dataset


def train_deeplab(
    data: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    recipe: PathLike = "default",
    backbone: str | None = None,
    weights: PathLike | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    overwrite: bool = False,
    **reading: Any,
) -> Trained:
    """Train DeepLab v3+, keep the weights that validate best, and write a model folder.

    An interrupted run continues, from `OUTPUT.partial.npz`, when it is repeated.

    Args:
        data: A prepared dataset, or anything that `prepare_dataset` reads.
        output: The model folder.
        recipe: The name of a recipe, or a TOML file. The next five arguments replace its values.
        backbone: The encoder.
        weights: `imagenet`, `none`, or a safetensors file in timm's layout.
        minutes: The whole fitting budget. The learning-rate schedule ends with it.
        steps: The budget in steps instead.
        seed: The seed of the first weights and of the crops.
        overwrite: Whether an earlier model may be replaced.
        **reading: How to read labels that are not yet prepared: `bands`, `encoding`, `image`, `label_field`, `aoi`,
            `classes` and `validation`, as in `prepare_dataset`.
    """
    weights = None if weights is None else str(weights)
    chosen = load_recipe(recipe, backbone=backbone, weights=weights, minutes=minutes, steps=steps, seed=seed)
    inputs = [
        *as_paths(data),
        weights,
        None if recipe in recipe_names() else recipe,
        *map(reading.get, ("image", "aoi", "classes")),
    ]
    output = check_output(output, overwrite=overwrite, inputs=inputs, marker=MANIFEST)
    with open_dataset(data, **reading) as dataset:
        survey = survey_dataset(dataset, as_paths(data)[0])
        start = find_weights(chosen.fitting.weights, IMAGENET_REPOSITORIES[chosen.network.backbone])
        saved = output.absolute().with_name(f"{output.absolute().name}.partial.npz")
        fingerprint = hashlib.sha256(json.dumps([asdict(chosen), dataset_digest(dataset)]).encode()).hexdigest()
        run = Checkpoint.load(saved, fingerprint, overwrite)

        # TensorFlow starts only now, so that a mistake above is reported at once.
        from raftmap.training.session import run_session

        return run_session(dataset, survey, chosen, start, run, saved, output)
