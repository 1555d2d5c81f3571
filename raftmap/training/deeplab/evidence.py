"""Whether classes are told apart by their colour itself, or by how they differ from what lies round them."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from raftmap.classes import IGNORE

_CELL_PX = 8
_CONTEXT_CELLS = 21
_MAX_BANDS = 8
_CELLS = 6000
_LEAST_CELLS = 30
_FOLDS = 3


def colour_is_evidence(windows: Sequence[tuple[np.ndarray, np.ndarray]], one_target: bool) -> bool:
    """Whether a quick classifier of cells errs clearly less when it is also shown their own colours.

    It is scored on windows that it was not fitted to. Within one date, colour nearly always helps a little to find a
    single target, so there it must halve the errors.
    """
    from sklearn.ensemble import RandomForestClassifier

    described = [
        (*_describe(image, mask), index) for index, (image, mask) in enumerate(windows) if min(mask.shape) >= _CELL_PX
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
