"""One classifier run, from its splits to its model folder."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from raftmap import settings
from raftmap.backends.openvino import save_graph
from raftmap.bands.meaning import Wanted
from raftmap.bundle import CPU_FILE, DIGEST_LETTERS, Bundle, Footprint
from raftmap.doubts import doubts_so_far
from raftmap.errors import FailedTrainingError
from raftmap.files.outputs import FolderOutput
from raftmap.files.tables import write_table
from raftmap.inference.engines.classifier import softmax
from raftmap.inference.photos import draw_mistakes
from raftmap.intervals import score_intervals
from raftmap.networks.graphs import classifier_graph
from raftmap.networks.parameters import input_scaling, save_parameters
from raftmap.progress import log
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.extractor import read_extractor, write_extractor
from raftmap.training.classifier.figures import draw_confusion, draw_synthetic
from raftmap.training.classifier.fitter import Fitted, Fitter, score
from raftmap.training.classifier.heads import calibration_error
from raftmap.training.classifier.precision import check_precisions
from raftmap.training.classifier.recipe import ClassifierRecipe
from raftmap.training.classifier.runs import Runs
from raftmap.training.classifier.splits import Fold
from raftmap.training.result import Trained


def run_session(
    images: Collection,
    splits: list[Fold],
    kept: Fold,
    recipe: ClassifierRecipe,
    weights: Path | None,
    output: FolderOutput,
    runs: Runs,
) -> Trained:
    """Score `splits`, fit the model of `kept`, and write it to `output`."""
    folds = bool(recipe.splitting.folds)
    scored_on = "folds" if folds else "test" if len(kept.test) else "val"
    fitter = Fitter(images, recipe, weights, len(splits) + folds, runs, output.draft)
    phases: list[list[np.ndarray]] = [[], []]
    calibrated = []
    for number, split in enumerate(splits, 1):
        fitted = fitter.fit(split)
        for logits, phase in zip(phases, (fitted, fitted.first_phase), strict=True):
            logits += [phase.val_logits if scored_on == "val" else phase.test_logits] if phase else []
        calibrated.append(softmax(phases[0][-1] + fitted.offsets))
        if folds:
            log.info("Fold %d: accuracy %.3f", number, score(images, split.test, fitted.test_logits).accuracy)
    positions = kept.val if scored_on == "val" else np.concatenate([split.test for split in splits])
    scores, called = score(images, positions, pooled := np.concatenate(phases[0])), pooled.argmax(axis=1)
    confidence = np.concatenate(calibrated)[np.arange(len(called)), called]
    if len(set(called)) == 1 < len(set(images.labels[positions])):
        runs.remove()
        raise FailedTrainingError(
            f"Training failed: the model calls every image {images.classes.names[called[0]]}, so it was not "
            "saved; train for longer, and check the labels."
        )
    fitted = fitter.fit(kept) if folds else fitted

    answers = zip(images.groups[positions].tolist(), images.labels[positions].tolist(), called.tolist(), strict=True)
    details: dict[str, Any] = {
        "images": {"train": len(kept.train), "val": len(kept.val), "scored": len(positions)},
        "unreadable": images.unreadable,
        "calibration_error": calibration_error(called, confidence, images.labels[positions]),
        **score_intervals(answers, len(images.classes)),
        "features_computed": fitter.computed,
        **fitted.details,
    }
    if folds:
        details["fold_accuracies"] = [score(images, s.test, x).accuracy for s, x in zip(splits, phases[0], strict=True)]
    if phases[1]:
        details["first_phase"] = score(images, positions, np.concatenate(phases[1])).to_json()
    folder = output.draft
    _write_network(fitted, images, kept, recipe, details, scores.to_json() | {"scored_on": scored_on}, folder)
    _write_predictions(images, positions, called, confidence, folder)
    draw_confusion(scores, folder / "confusion.png")
    if fitted.synthetic and fitted.synthetic.is_images:
        draw_synthetic(fitted.synthetic, images, details["training_counts"], folder / "synthetic.png")
    output.finish()
    runs.remove()
    return Trained(output.path, scores, scored_on, details)


def _write_network(
    fitted: Fitted, images: Collection, kept: Fold, recipe: ClassifierRecipe, details: dict, scores: dict, folder: Path
) -> None:
    wanted = Wanted.of(images.photos[0].bands)
    scaling, dtype = (
        images.scaling or input_scaling(recipe.network.backbone),
        wanted.like.dtype if wanted.like else "uint8",
    )
    if fitted.tuned:
        write_extractor(fitted.tuned, dtype, folder)
    save_parameters(fitted.head, folder)
    save_graph(classifier_graph(read_extractor(folder), fitted.head), folder / CPU_FILE)
    fitting = replace(recipe.fitting, weights=Path(recipe.fitting.weights).name)
    tile_px = min(images.side_px, settings.MAX_TILE_PX)
    learnt = np.append(kept.train, kept.val) if fitting.mode == "bottleneck" else kept.train
    bundle = Bundle(
        folder, "classifier", images.classes, len(scaling.mean), dtype, scaling,
        Footprint(1, 0, 1, tile_px), images.pixel_size_m, images.pixel_aspect,
        asdict(replace(recipe, fitting=fitting)) | details | {"doubts": doubts_so_far()}, scores,
        probability_offsets=fitted.offsets.tolist(), source_bands=list(wanted.numbers),
        meaning=wanted.like.bands if wanted.like else None,
        learnt=sorted({images.digests[index][:DIGEST_LETTERS] for index in learnt}),
    ).save()  # fmt: skip
    replace(bundle, precision_checks=check_precisions(bundle, images, np.append(kept.val, kept.test))).save()


def _write_predictions(
    images: Collection, positions: np.ndarray, called: np.ndarray, confidence: np.ndarray, folder: Path
) -> None:
    names = images.classes.names
    rows = [
        (images.photos[position], names[images.labels[position]], names[class_id], float(chance))
        for position, class_id, chance in zip(positions, called, confidence, strict=True)
    ]
    write_table(
        folder / "held_out.csv", ["path", "label", "predicted", "probability"], ((p.name, *r) for p, *r in rows)
    )
    draw_mistakes(
        ((photo, name, chance) for photo, label, name, chance in rows if name != label), folder / "mistakes.png"
    )
