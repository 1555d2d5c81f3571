"""From a fitted network to a model folder, with its scores and the colours of its training imagery."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from raftmap.backends.openvino import save_graph
from raftmap.bundle import (
    CPU_FILE,
    HELD_OUT_FILE,
    INT8_FILE,
    KERAS_FILE,
    LEARNT_FROM,
    MARKS,
    OWN_MAP,
    Bundle,
    Colours,
    Footprint,
    Scaling,
)
from raftmap.classes import BACKGROUND_SHARE, IGNORE
from raftmap.data.records.dataset import Dataset
from raftmap.data.records.tally import MARKS_ONLY
from raftmap.doubts import doubt, doubts_so_far
from raftmap.errors import FailedTrainingError
from raftmap.geo.imagery.cloud import cell_side, smooth_ground
from raftmap.inference.evaluate import held_out_predictor, score_samples
from raftmap.inference.predictor import Predictor
from raftmap.inference.screening.spots import SPOT_PX, Spot
from raftmap.metrics import Scores
from raftmap.networks.design import TRANSFORMER
from raftmap.networks.graphs import quadratic_graph
from raftmap.networks.parameters import Quadratic, save_parameters
from raftmap.progress import log, tracked
from raftmap.training.packaging.area_bias import remove_area_bias, sample_windows
from raftmap.training.packaging.precision import check_precisions, quantise
from raftmap.training.survey import on_one_background, parts

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras

_LEAST_KAPPA = 0.05
_MARKS_TO_JUDGE = 50
_NO_LABELS = (
    "The scores are the agreement with the first model's own map, and no accuracy; `raftmap sample` and "
    "`raftmap assess` measure that."
)
_WINDOWS = 400
_TOLERANCES = (0.15, 1.0)


def can_validate(dataset: Dataset) -> bool:
    """Whether validation can tell a good model from a bad one. On empty water alone, the emptiest map would win."""
    return bool(np.count_nonzero(dataset.pixels["val"]) > 1)


def describe(
    network: keras.Model | Quadratic,
    kind: str,
    dataset: Dataset,
    scaling: Scaling,
    settings: dict[str, Any],
    folder: Path,
) -> Bundle:
    """The description of a network that is fitted to `dataset`."""
    if isinstance(network, Quadratic):
        footprint = Footprint(stride_px=1, margin_px=0, logit_px=1)
    else:
        from raftmap.networks.footprint import measure_footprint

        footprint = measure_footprint(network)
    return Bundle(
        folder, kind, dataset.classes, dataset.bands, dataset.dtype, scaling, footprint,
        dataset.pixel_size_m, dataset.pixel_aspect,
        settings | {"images": dataset.labelled_counts} | ({LEARNT_FROM: MARKS} if dataset.marks else {}),
        source_bands=dataset.source_bands, meaning=dataset.meaning,
    )  # fmt: skip


def write_model(
    network: keras.Model | Quadratic,
    bundle: Bundle,
    dataset: Dataset,
    held_out: list[np.ndarray] | None = None,
    guesses: Dataset | None = None,
) -> tuple[Scores, str]:
    """Fill the bundle's folder, and score the model as `predict` will run it. Returns the scores and their split.

    If the network has learnt the validation images, `held_out` is its weights from before. Those are what is scored.
    Marks cover too little to show the imagery's colours or to compare precisions on, so `guesses` then do that.
    """
    bundle.path.mkdir(exist_ok=True)
    bundle = replace(bundle, learnt=sorted({*bundle.learnt, *(sample.digest for sample in dataset.samples("train"))}))
    unseen = None
    if held_out and not isinstance(network, Quadratic):
        last = network.get_weights()
        network.set_weights(held_out)
        _calibrate(network, bundle, dataset)
        _save_graph(network, bundle, HELD_OUT_FILE)
        bundle = replace(bundle, held_out=[sample.digest for sample in dataset.samples("val")]).save()
        samples = tracked(dataset.samples("val"), "Scoring", dataset.counts["val"])
        unseen = score_samples(held_out_predictor(bundle), samples)
        network.set_weights(last)
        dataset = dataset.merged()
    bundle = replace(bundle, colours=survey_colours(guesses or dataset, bundle.scaling))
    split = "val" if can_validate(dataset) else "train"
    checked, reduced = guesses or dataset, split == "val" or guesses is not None
    if isinstance(network, Quadratic):
        # Half precision saves it little, and with many bands the check would take gigabytes.
        reduced = False
        save_parameters(network, bundle.path)
        save_graph(quadratic_graph(network, bundle.scaling, bundle.dtype), bundle.path / CPU_FILE)
    else:
        windows = _calibrate(network, bundle, dataset)
        network.save(bundle.path / KERAS_FILE)
        _save_graph(network, bundle, CPU_FILE)
    # int8 makes the transformer both slower and wrong.
    if reduced and bundle.settings["network"]["backbone"] != TRANSFORMER:
        log.info("Quantising, and checking each precision against float32")
        save_graph(quantise(bundle.save(), windows), bundle.path / INT8_FILE)
    if split == "train":
        doubt("no validation split holds two classes, so the scores are of training images and flatter the model")
    scores, checks = check_precisions(
        bundle.save(), lambda: tracked(checked.samples(split), "Scoring", checked.counts[split]), reduced
    )
    if guesses:
        scores = score_samples(Predictor(bundle.save(), "openvino", "float32"), dataset.samples(split))

    _check_learnt(scores, bundle)
    # Among a handful of marks, one that is missed is no proof.
    if unseen and not (dataset.marks.alone and len(dataset.marks) < _MARKS_TO_JUDGE):
        _check_learnt(unseen, bundle)
    scores, source = unseen or scores, bundle.settings.get(LEARNT_FROM)
    if source:
        doubt(MARKS_ONLY if source == MARKS else _NO_LABELS)
    validation = scores.to_json() if split == "val" and not source else None
    settings = bundle.settings | {"doubts": doubts_so_far()}
    replace(bundle, validation=validation, settings=settings, precision_checks=checks).save()
    return scores, source if source == OWN_MAP else f"{split}_{source}" if source else split


def _save_graph(network: keras.Model, bundle: Bundle, name: str) -> None:
    from raftmap.networks.to_openvino import to_openvino

    save_graph(to_openvino(network, bundle.dtype), bundle.path / name)


def _check_learnt(scores: Scores, bundle: Bundle) -> None:
    labelled, predicted = (np.flatnonzero(np.sum(scores.confusion, axis=axis)) for axis in (1, 0))
    if len(labelled) > 1 and (len(predicted) == 1 or scores.kappa < _LEAST_KAPPA):
        fault = (
            f"calls every pixel {bundle.classes.names[predicted[0]]}"
            if len(predicted) == 1
            else "is no better than chance"
        )
        raise FailedTrainingError(
            f"Training failed: the model {fault}, so it was not saved; train for longer, and check the labels on the "
            "contact sheet that `raftmap prepare` writes."
        )


def _calibrate(network: keras.Model, bundle: Bundle, dataset: Dataset) -> list[np.ndarray]:
    """Remove the bias of areas where that helps, and return the training windows that it was measured on."""
    windows, masks = sample_windows(bundle, dataset.samples("train"), dataset.counts["train"])
    # Objects on one background. In land cover the shares differ from scene to scene, and matching them did harm.
    counts = dataset.pixels["train"]
    if dataset.marks.outlines or (not dataset.marks.alone and max(counts) > BACKGROUND_SHARE * sum(counts)):
        remove_area_bias(network, bundle, windows, masks)
    return windows


def survey_colours(dataset: Dataset, scaling: Scaling) -> Colours:
    """From windows of the first training images."""
    each, objects = max(_WINDOWS // dataset.counts["train"], 1), on_one_background(dataset)
    found, grounds = [], []
    for number, sample in enumerate(islice(dataset.samples("train"), _WINDOWS)):
        for part in parts([sample], SPOT_PX, each):
            classed = (part.mask != IGNORE) & (part.mask != dataset.classes.background if objects else True)
            spot = Spot(part.image, part.observed)
            found.append((spot.colour, spot.contrast, classed.any(), number))
            if classed.any():
                grounds += smooth_ground(part.image, classed, cell_side(dataset.pixel_size_m)).tolist()
    colours, contrasts, targets, images = map(np.array, zip(*found, strict=True))
    if not targets.any():
        targets = ~targets
    # How far an image's windows lie from those of the other images says what to expect of one more.
    distances = np.array([np.abs((colours - colour) / scaling.std).max(axis=1) for colour in colours])
    usual = np.median(np.where(images[:, None] == images, _TOLERANCES[1], distances).min(axis=1))
    return Colours(
        colours[targets].tolist(),
        colours[~targets].tolist(),
        float(np.clip(3 * usual, *_TOLERANCES)),
        float(np.percentile(contrasts[targets], 25)),
        max(grounds, key=sum, default=None),
    )
