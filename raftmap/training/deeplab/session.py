"""One DeepLab run, from its first weights to its model folder."""

import math
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from itertools import count, islice, repeat
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import keras
from raftmap.bundle import RECTANGULAR, Bundle, Scaling
from raftmap.classes import IGNORE
from raftmap.data.records.dataset import Dataset
from raftmap.errors import FailedTrainingError
from raftmap.files.outputs import FolderOutput
from raftmap.inference.engines.openvino import OpenVinoEngine
from raftmap.inference.evaluate import score_samples
from raftmap.inference.predictor import Predictor
from raftmap.metrics import Scores
from raftmap.networks.deeplab import backbone_layers, build_deeplab
from raftmap.networks.design import BACKBONES
from raftmap.networks.to_openvino import to_openvino
from raftmap.progress import log
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.deeplab.adapting import copy_weights
from raftmap.training.deeplab.crops import Crops
from raftmap.training.deeplab.history import write_curves
from raftmap.training.deeplab.loop import Validate, fit, keep_if_best, segmentation_loss
from raftmap.training.deeplab.self_training import SelfTraining
from raftmap.training.deeplab.teacher import Guesses
from raftmap.training.learner import Learner, share_cores
from raftmap.training.objects import Objects, speck_sizes, without_specks
from raftmap.training.packaging.folder import can_validate, describe, write_model
from raftmap.training.recipe import Recipe
from raftmap.training.result import Trained
from raftmap.training.survey import Survey, on_one_background, survey_images

_VALIDATION_PX = 30_000_000
_CALIBRATION_CROPS = 8
_MEASURED_IMAGES = 300
_ROUNDING_IOU = 0.005


def run_session(
    dataset: Dataset,
    survey: Survey,
    recipe: Recipe,
    start: Path | Bundle | None,
    run: Checkpoint,
    saved: Path,
    output: FolderOutput,
    notes: dict[str, Any],
) -> Trained:
    """Fit from `run` on, saving it to `saved` now and then, and write the model to `output`.

    `start` is a file of the backbone's weights, a model to adapt, or None for random weights. `notes` go into the
    model's settings and the result.
    """
    design, fitting, classes = recipe.network, recipe.fitting, dataset.classes
    abreast = share_cores(fitting)
    keras.utils.set_random_seed(fitting.seed)
    network = build_deeplab(design, survey.scaling, len(classes))
    settings = asdict(replace(recipe, fitting=replace(fitting, weights=Path(fitting.weights).name)))
    bundle = describe(network, "deeplab", dataset, survey.scaling, settings, output.draft)
    if isinstance(start, Bundle):
        bundle = replace(bundle, learnt=[*start.learnt, *start.held_out])
    if tile_px := design.pooled_tile_px:
        margin_px = max(recipe.augmentation.crop_px - tile_px, 0) // 2
        bundle = replace(bundle, footprint=replace(bundle.footprint, margin_px=margin_px, tile_px=tile_px))

    streams = count() if dataset.marks else repeat(0)

    def build_twin() -> keras.Model:
        """Crops arrive downscaled and standardised, so a twin without those two steps learns in the network's place."""
        zeros, ones = [0.0] * dataset.bands, [1.0] * dataset.bands
        weights = start if isinstance(start, Path) else None
        twin = build_deeplab(replace(design, downscale=1), Scaling(zeros, ones, zeros, ones), len(classes), weights)
        if isinstance(start, Bundle):
            copy_weights(start, twin, classes)
        return twin

    loss, rates = partial(segmentation_loss, dice_weight=fitting.dice_weight), _rates(network, recipe) if start else {}
    own = SelfTraining(dataset, network, bundle, fitting, run) if dataset.marks else None
    learner = Learner(build_twin, own.loss if own else loss, fitting, rates=rates, abreast=abreast)

    def crops(source: Dataset, size: int) -> Iterable:
        seen = replace(survey_images(source), scaling=survey.scaling) if isinstance(source, Guesses) else survey
        drawn = Crops(source, seen, recipe.augmentation, design.downscale, [fitting.seed, run.steps, next(streams)])
        return drawn.batches(size, bundle.footprint.stride_px)

    def batches(merged: bool, size: int = fitting.batch_size * learner.devices * abreast) -> Iterable:
        source = dataset.merged() if merged else dataset
        return own.batches(source, crops, size) if own else crops(source, size)

    log.info("Training on %d images, on %s", dataset.counts["train"], learner)
    validate = _validator(network, bundle, dataset) if can_validate(dataset) else None
    if not run.steps and isinstance(start, Bundle) and validate:
        keep_if_best(learner.network.get_weights(), validate, run)  # So the parent's are kept if none are better.
    if not run.steps and not isinstance(start, Bundle) and fitting.frozen_norms:
        learner.calibrate(next(iter(batches(False, _CALIBRATION_CROPS)))[0])
    fit(learner, batches, fitting.held_out, validate, run, saved)

    last = learner.network.get_weights()
    went_on = validate is not None and run.steps > run.validations[-1]["step"]
    # A few held-out marks cannot choose between two networks.
    went_on = went_on and validate is not None and (own is not None or _no_worse(validate(last), run))
    network.set_weights(run.best if validate and not went_on else last)
    guesses = own.guess() if own else None
    if on_one_background(dataset):
        bundle = _with_objects(bundle, dataset, guesses)
    details: dict[str, Any] = {"steps": run.steps, "best_step": run.best_step if validate else run.steps}
    details |= {"fitting_seconds": round(run.seconds, 1), "learnt_validation": went_on, **notes}
    bundle = replace(bundle, settings=bundle.settings | details)
    try:
        scores, split = write_model(network, bundle, dataset, run.best if went_on else None, guesses)
    except FailedTrainingError:
        saved.unlink()
        raise
    write_curves(run, classes, output.draft)
    output.finish()
    saved.unlink()
    return Trained(output.path, scores, split, details)


def _with_objects(bundle: Bundle, dataset: Dataset, guesses: Guesses | None) -> Bundle:
    """Record what is a speck, and which classes are rectangles. A class without outlines takes the sizes of guesses."""

    def measure(source: Dataset) -> Objects:
        masks = (sample.mask for sample in islice(source.samples("train"), _MEASURED_IMAGES))
        return Objects.measure(masks, bundle.classes)

    drawn, guessed = measure(dataset.merged()), measure(guesses).sizes if guesses else {}
    sizes = {class_id: without_specks(own) for class_id, own in guessed.items()} | drawn.sizes
    settings = bundle.settings | {RECTANGULAR: drawn.rectangular}
    return replace(bundle, speck_px=speck_sizes(sizes, bundle.classes), settings=settings)


def _no_worse(scores: Scores, run: Checkpoint) -> bool:
    """Having learnt the validation images, the last weights must at least match those that are reported."""
    return scores.mean_iou >= max(entry["mean_iou"] for entry in run.validations) - _ROUNDING_IOU


def _rates(network: keras.Model, recipe: Recipe) -> dict[str, float]:
    """The share of the learning rate for each pretrained layer that does not take all of it."""
    known, pretrained = BACKBONES[recipe.network.backbone], backbone_layers(network)
    frozen = math.ceil(known.frozen_share * len(pretrained))
    rates = {layer.name: known.rate_share * (index >= frozen) for index, layer in enumerate(pretrained)}
    return {name: share for name, share in rates.items() if share < 1}


def _validator(network: keras.Model, bundle: Bundle, dataset: Dataset) -> Validate:
    """Scores weights on the first validation images, through the engine and the tiling that will predict."""
    samples, size, seen = [], 0, {IGNORE}
    for sample in dataset.samples("val"):
        # Once there are enough pixels, only images that bring a new class are added.
        present = set(np.flatnonzero(np.bincount(sample.mask.ravel())).tolist())
        if size < _VALIDATION_PX or present - seen:
            samples.append(sample)
            size, seen = size + sample.mask.size, seen | present

    def validate(weights: list[np.ndarray]) -> Scores:
        network.set_weights(weights)
        engine = OpenVinoEngine(to_openvino(network, bundle.dtype), bundle.footprint.logit_px)
        return score_samples(Predictor(bundle, engine), samples)

    return validate
