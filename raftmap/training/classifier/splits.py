"""Which images train, which validate and which test. Splits are stratified by class, and never divide a group."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.recipe import Splitting

_PARTS = 20
"""A share that is not one over a whole number is rounded to twentieths."""


@dataclass(frozen=True)
class Fold:
    """Positions in the collection. Validation chooses settings and calibrates; the test only scores."""

    train: np.ndarray
    val: np.ndarray
    test: np.ndarray


def plan_splits(images: Collection, settings: Splitting, seed: int) -> tuple[list[Fold], Fold]:
    """The splits to score, and the one whose model is kept. With folds, that is one more, with no test."""
    given, everything = np.array([photo.split for photo in images.photos]), np.arange(len(images.photos))

    def with_validation(test: np.ndarray) -> Fold:
        rest = _apart(images, np.setdiff1d(everything, test), test)
        val = rest[given[rest] == "val"]
        val = val if len(val) else _hold_out(images, rest, settings.validation_share, seed)
        train = _apart(images, np.setdiff1d(rest, val), val)
        if not len(val) or np.count_nonzero(images.counts(train)) < 2:
            raise RaftmapError("There are too few independent images to train and validate on; add some to each class.")
        return Fold(train, val, test)

    if settings.folds and np.isin(given, ("val", "test")).any():
        raise RaftmapError("The data has its own validation or test split, so it cannot be folded; pass --folds 0.")
    if settings.folds:
        if len(set(images.groups)) < settings.folds:
            raise RaftmapError(f"There are only {len(set(images.groups))} independent images; lower --folds.")
        folds = _folds(images, everything, settings.folds, seed)
        _warn_of_gaps(images, kept := with_validation(everything[:0]))
        return [with_validation(fold) for fold in folds], kept
    test = everything[given == "test"]
    split = with_validation(
        test if len(test) else _hold_out(images, everything[given != "val"], settings.test_share, seed)
    )
    _warn_of_gaps(images, split)
    return [split], split


def _folds(images: Collection, among: np.ndarray, count: int, seed: int) -> list[np.ndarray]:
    labels, groups = images.labels[among], images.groups[among]
    # scikit-learn refuses when no class has an image for each fold. Then there is nothing to stratify.
    labels = labels if np.bincount(labels).max() >= count else 0 * labels
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        splitter = StratifiedGroupKFold(min(count, len(set(groups))), shuffle=True, random_state=seed)
        return [among[test] for _, test in splitter.split(among, labels, groups) if len(test)]


def _hold_out(images: Collection, among: np.ndarray, share: float, seed: int) -> np.ndarray:
    """About `share` of the images. No class is taken wholly out of the rest."""
    if not share or len(set(images.groups[among])) < 2:
        return among[:0]
    parts = round(1 / share) if abs(1 / share - round(1 / share)) < 0.05 else _PARTS
    folds, wanted = _folds(images, among, parts, seed)[::-1], share * len(among)
    # A fold that one large group has swollen belongs in training.
    folds = [fold for fold in folds if len(fold) <= 1.5 * wanted] or [min(folds, key=len)]
    sizes = np.cumsum([len(fold) for fold in folds])
    held = np.concatenate(folds[: np.abs(sizes - min(wanted, sizes[-1] / 2)).argmin() + 1])
    emptied = (images.counts(held) == images.counts(among))[images.labels[held]]
    return np.sort(held[~np.isin(images.groups[held], images.groups[held[emptied]])])


def _warn_of_gaps(images: Collection, split: Fold) -> None:
    for part, kind, outcome in (
        (split.train, "training", "it cannot be learnt"),
        (split.val, "validation", "its probabilities are not calibrated"),
        (split.test, "test", "the scores say nothing of it"),
    ):
        for class_id in np.flatnonzero(images.counts(part) == 0) if len(part) else ():
            doubt(f"no {kind} image is {images.classes.names[class_id]}, so {outcome}")


def _apart(images: Collection, kept: np.ndarray, held: np.ndarray) -> np.ndarray:
    """`kept` without what shares a group with `held`, which a split that came with the data may have."""
    leaks = np.isin(images.groups[kept], images.groups[held])
    if leaks.any():
        doubt(
            f"{leaks.sum()} training images, such as {images.photos[kept[leaks][0]].name}, are left out: each has a "
            "copy or a group among the held-out images"
        )
    return kept[~leaks]
