"""The settings that a recipe leaves open, fitted to the labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Any

import numpy as np
from scipy import ndimage

from raftmap.bundle import Bundle
from raftmap.classes import IGNORE
from raftmap.data.records.dataset import Dataset, Sample
from raftmap.networks.design import WINDOW_PX, DeepLabDesign
from raftmap.training.recipe import named_settings
from raftmap.training.survey import on_one_background, parts

_IMAGES = 100
_SIDE_PX = 1024
_TOTAL_PX = 20_000_000
_THIN_PX = 7
_THIN_COVER_PX = 20
_WIDE_PX = 90
_ZOOMS = (1.2, 2.0)
_WHERE_COLOUR_COUNTS = {"colour": 0.2, "other_dates": 0.3}
_FOR_LAND_COVER = {"rotation_deg": 45.0, "clutter": 0.0}

_FOR_MARKS = {"rotation_deg": 45.0, "scale": 1.3}
_TINTS_FOR_MARKS = {"other_dates": 0.4}
_OF_THE_NETWORK = ("learning_rate", "batch_size", "crop_px")
_STEPS_FOR_TINTS = 600
_STEPS_A_MINUTE = 1000
_CELL_PX = 8
_CONTEXT_CELLS = 21
_MAX_BANDS = 8
_CELLS = 6000
_LEAST_CELLS = 30
_FOLDS = 3


@dataclass(frozen=True)
class Plan:
    """Values for a recipe, and why they were chosen."""

    settings: dict[str, Any] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The plan as the model and the result record it."""
        return vars(self)


def plan_training(dataset: Dataset, given: Mapping[str, Any], parent: Bundle | None = None) -> Plan:
    """Choose what the user has not `given`. A model to adapt keeps its network."""
    count = min(dataset.counts["train"], _IMAGES)
    drawn = parts(islice(dataset.samples("train"), count), _SIDE_PX, max(_TOTAL_PX // (count * _SIDE_PX**2), 1))
    windows, objects, plan = list(drawn), on_one_background(dataset), Plan()
    measured = measure_widths([window.mask for window in windows])
    widths = {
        dataset.classes.names[c]: own for c, own in measured.items() if c != dataset.classes.background or not objects
    }

    def choose(settings: Mapping[str, Any], reason: str) -> None:
        if left := {key: value for key, value in settings.items() if key not in given}:
            plan.settings.update(left)
            plan.reasons.append(reason)

    if parent and parent.settings.get("fitted"):
        kept = {key: value for key, value in parent.settings["fitted"]["settings"].items() if key in _OF_THE_NETWORK}
        choose(kept, "The learning rate and the crops are those that were fitted to the network that is adapted.")
    elif widths and not parent and not any(entry.name in given for entry in fields(DeepLabDesign)):
        # The transformer needs its own weights, and its own size of crop.
        pretrained = given.get("weights", "imagenet") == "imagenet" and "crop_px" not in given
        choose(*_network({name: own[1] for name, own in widths.items()}, objects, pretrained))
    if not objects:
        choose(_FOR_LAND_COVER, "Land cover has no upright boxes and no clutter, so crops are turned by any angle.")
    if dataset.marks:
        choose(_FOR_MARKS, "There are only marks, so crops are turned by any angle and zoomed, to vary them.")
    elif widths:
        spread = float(np.median([high / low for low, _, high in widths.values()]))
        zoom = round(float(np.clip(spread**0.5, *_ZOOMS)), 1)
        choose(
            {"scale": zoom}, f"Widths differ {spread:.1f} times between images, so crops are zoomed up to {zoom} times."
        )
    steps = given.get("steps") or given.get("minutes", np.inf) * _STEPS_A_MINUTE
    if steps < _STEPS_FOR_TINTS:
        choose({"other_dates": round((steps / _STEPS_FOR_TINTS) ** 2, 2)}, "So short a run can learn only mild tints.")
    elif "other_dates" not in given and colour_is_evidence(windows, one_target=objects and len(widths) < 2):
        choose(_WHERE_COLOUR_COUNTS, "Colour itself tells these classes apart, so crops are tinted only a little.")
    elif dataset.marks:
        choose(_TINTS_FOR_MARKS, "Strong tints make a network that has few marks draw too wide, so they are milder.")
    else:
        choose({"other_dates": 1.0}, "Contrast and texture show these classes, so crops take many colours and hazes.")
    return plan


def measure_widths(masks: Sequence[np.ndarray]) -> dict[int, np.ndarray]:
    """For each class, the 10th, 50th and 90th percentile over the masks of twice its area over its outline, in pixels.

    That is the width of a strip, and half the side of a square.
    """
    found = defaultdict(list)
    for mask in masks:
        edges = np.zeros(IGNORE + 1)
        for first, second in ((mask[1:], mask[:-1]), (mask[:, 1:], mask[:, :-1])):
            differs = first != second
            sides = np.stack([first[differs], second[differs]])
            edges += np.bincount(sides[:, (sides != IGNORE).all(axis=0)].ravel(), minlength=IGNORE + 1)
        areas = np.bincount(mask.ravel(), minlength=IGNORE + 1)
        for class_id in np.flatnonzero(edges).tolist():
            # Steps along rows and columns are on average 4 / pi times as long as the line that they follow.
            found[class_id].append(2 * areas[class_id] / edges[class_id] * 4 / np.pi)
    return {class_id: np.percentile(own, [10, 50, 90]) for class_id, own in sorted(found.items())}


def _network(widths: Mapping[str, float], objects: bool, pretrained: bool) -> tuple[dict[str, Any], str]:
    thinnest, widest = min(widths, key=widths.__getitem__), max(widths, key=widths.__getitem__)
    thin = widths[thinnest] < (_THIN_PX if objects else _THIN_COVER_PX)
    reason = f"The thinnest class, {thinnest}, is {widths[thinnest]:.0f} px thick, so the network sees "
    reason += "every pixel. " if thin else "pixels averaged 2 x 2. "
    if not objects and pretrained:
        settings = {key: value for key, value in named_settings("accurate").items() if key != "minutes"}
        settings |= {} if thin else {"downscale": 2, "crop_px": 2 * WINDOW_PX}
        return settings, reason + "The labels are land cover, so it is the accurate recipe's, which predicts slowly."
    settings = named_settings("detail") if thin else {"downscale": 2}
    deeper = {"blocks": 13, "output_stride": 16, "crop_px": 192 if thin else 384}
    if not objects:
        return settings | deeper, reason + "The labels are land cover, so it is a deep one."
    if widths[widest] > _WIDE_PX / (2 if thin else 1):
        return (
            settings | deeper,
            reason + f"The widest, {widest}, is {widths[widest]:.0f} px thick, so it is a deep one.",
        )
    return settings, reason + "The labels are small objects on one background, so it is a slim one."


def colour_is_evidence(windows: Sequence[Sample], one_target: bool) -> bool:
    """Whether a quick classifier of cells errs clearly less when it is also shown their own colours.

    It is scored on windows that it was not fitted to. Within one date, colour nearly always helps a little to find a
    single target, so there it must halve the errors.
    """
    from sklearn.ensemble import RandomForestClassifier

    described = [
        (*_describe(own.image, own.mask), index) for index, own in enumerate(windows) if min(own.mask.shape) >= _CELL_PX
    ]
    if not described:
        return False
    relative, colours, labels = (np.concatenate([part[column] for part in described]) for column in range(3))
    # With too few windows, the folds are stretches of their rows.
    folds = np.concatenate([np.full(len(part[2]), part[3] % _FOLDS) for part in described])
    folds = folds if len(described) >= _FOLDS else np.arange(len(labels)) * _FOLDS // max(len(labels), 1)
    classes, random = np.flatnonzero(np.bincount(labels, minlength=1) >= _LEAST_CELLS), np.random.default_rng(0)
    if len(classes) < 2:
        return False
    drawn = np.concatenate([random.choice(np.flatnonzero(labels == c), _CELLS // len(classes)) for c in classes])
    labels, folds, errors = labels[drawn], folds[drawn], []
    for features in (relative[drawn], np.hstack([relative[drawn], colours[drawn]])):
        wrong = 0
        for held in (folds == fold for fold in range(_FOLDS)):
            if held.any() and not held.all():
                forest = RandomForestClassifier(20, min_samples_leaf=8, random_state=0).fit(
                    features[~held], labels[~held]
                )
                wrong += int(np.sum(forest.predict(features[held]) != labels[held]))
        errors.append(wrong / len(labels))
    without, with_colour = errors
    return without - with_colour > (max(0.05, without / 2) if one_target else 0.03)


def _describe(image: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each labelled cell: features that no gain or offset changes, its colour, and its class."""
    rows, columns = (side // _CELL_PX for side in mask.shape)
    part = np.s_[: rows * _CELL_PX : 2, : columns * _CELL_PX : 2]
    planes = image[part][..., :: -(-image.shape[2] // _MAX_BANDS)].transpose(2, 0, 1).astype(np.float32)
    known = mask[part] != IGNORE
    if not known.all():
        planes[:, ~known] = planes[:, known].mean(axis=1, keepdims=True) if known.any() else 0
    cells = planes.reshape(-1, rows, _CELL_PX // 2, columns, _CELL_PX // 2)
    colours, variance = cells.mean(axis=(2, 4)), cells.var(axis=(2, 4)).mean(axis=0, keepdims=True)

    def around(values: np.ndarray, side: int) -> np.ndarray:
        return ndimage.uniform_filter(values, (1, side, side))

    contrast = colours - around(colours, _CONTEXT_CELLS)
    spread = np.sqrt(around((contrast**2).mean(axis=0, keepdims=True) + variance, _CONTEXT_CELLS).clip(1e-12))
    relative = np.concatenate([contrast, np.sqrt(variance)]) / spread
    relative = np.concatenate([relative, around(relative, 5), around(np.abs(relative), 11)])
    labels = mask[_CELL_PX // 2 :: _CELL_PX, _CELL_PX // 2 :: _CELL_PX][:rows, :columns]
    return relative[:, labels != IGNORE].T, colours[:, labels != IGNORE].T, labels[labels != IGNORE]
