"""`train classifier`: labelled images to a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from raftmap import settings
from raftmap.bundle import MANIFEST
from raftmap.data.labels.photos import assign_groups, read_photos
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike, as_paths
from raftmap.networks.design import BACKBONES
from raftmap.networks.downloads import find_weights
from raftmap.progress import log
from raftmap.training.classifier.balancing import with_balance_chosen
from raftmap.training.classifier.collection import collect
from raftmap.training.classifier.recipe import CLASSIFIER_RECIPES, load_classifier_recipe
from raftmap.training.classifier.runs import Runs
from raftmap.training.classifier.splits import plan_splits
from raftmap.training.recipe import recipe_names
from raftmap.training.result import Trained

_MAX_SVM_IMAGES = 20_000


@with_doubts("doubts")
def train_classifier(
    data: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    recipe: PathLike = "default",
    backbone: str | None = None,
    weights: PathLike | None = None,
    mode: settings.Mode | None = None,
    balance: settings.Balance | None = None,
    sampler: settings.Sampler | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    folds: int | None = None,
    seed: int | None = None,
    test: PathLike | None = None,
    groups: PathLike | None = None,
    bands: Sequence[int | str] | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Trained:
    """Train a classifier of whole images, score it on images that it never saw, and write a model folder.

    Args:
        data: A folder with a folder for each class, a folder of Labelme files with flags, or a CSV file.
        output: The model folder.
        recipe: The name of a recipe, or a TOML file. The next nine arguments replace its values.
        backbone: The network whose features are classified.
        weights: `imagenet` for its pretrained weights, `none`, or a safetensors file.
        mode: `bottleneck` fits a head to cached features; `finetune` then trains the backbone too.
        balance: What to do about classes of unequal size.
        sampler: The first phase of `two-phase`.
        minutes: The budget for fine-tuning, shared among all folds.
        steps: The budget of each fold in steps instead.
        folds: Score by cross-validation, and then fit the model to all images.
        seed: The seed of the splits, the sampling and the first weights.
        test: More data, to score on, in place of a share of `data`.
        groups: A CSV file of `path` and `group`. A group's images stay on one side of every split.
        bands: The bands to use, by name or counted from 1.
        encoding: The encoding of text files, if not Unicode.
        overwrite: Whether an earlier model may be replaced.
    """
    weights, paths = None if weights is None else str(weights), as_paths(data)
    chosen = load_classifier_recipe(
        recipe, backbone=backbone, weights=weights, mode=mode, balance=balance, sampler=sampler, minutes=minutes,
        steps=steps, folds=folds, seed=seed,
    )  # fmt: skip
    if sampler and chosen.balancing.balance != "two-phase":
        raise RaftmapError(f"--sampler is for --balance two-phase; for one phase, pass --balance {sampler}.")
    if (minutes or steps) and chosen.fitting.mode == "bottleneck":
        log.info("Bottleneck mode runs to its end; --minutes and --steps are the budget of --mode finetune")
    inputs = [*paths, test, groups, weights, None if recipe in recipe_names(CLASSIFIER_RECIPES) else recipe]
    for folder in (path for path in paths if Path(output).resolve().is_relative_to(path.resolve())):
        raise RaftmapError(f"{output} is inside {folder}, where it would pass for a class; write it elsewhere.")

    with FolderOutput(output, MANIFEST, overwrite=overwrite, inputs=inputs) as model:
        photos = read_photos(paths, bands, encoding)
        if test is not None:
            photos += [replace(photo, split="test") for photo in read_photos([Path(test)], bands, encoding)]
        if chosen.network.head == "svm" and len(photos) > _MAX_SVM_IMAGES:
            raise RaftmapError(f"An SVM takes at most {_MAX_SVM_IMAGES:,} images; use the softmax head.")
        images = collect(photos if groups is None else assign_groups(photos, Path(groups), encoding), paths[0])
        splits, kept = plan_splits(images, chosen.splitting, chosen.fitting.seed)
        chosen = with_balance_chosen(chosen, np.bincount(images.labels))
        start = find_weights(chosen.fitting.weights, BACKBONES[chosen.network.backbone])
        log.info(
            "%d images of %d classes, in %d groups", len(images.photos), len(images.classes), images.groups.max() + 1
        )

        # The engines start only now, so that a mistake above is reported at once.
        from raftmap.training.classifier.session import run_session

        return run_session(images, splits, kept, chosen, start, model, Runs(images, chosen, model, overwrite))
