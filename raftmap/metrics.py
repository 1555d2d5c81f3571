"""Confusion matrices and the scores that follow from them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from raftmap.classes import IGNORE


def count_confusion(reference: np.ndarray, predicted: np.ndarray, class_count: int) -> np.ndarray:
    """Counts as [reference class, predicted class] from two uint8 arrays. 255 on either side is left out."""
    pairs = (reference.astype(np.uint16) << 8 | predicted).ravel()
    counts = np.bincount(pairs, minlength=1 << 16).reshape(IGNORE + 1, IGNORE + 1)
    return counts[:class_count, :class_count].copy()


@dataclass(frozen=True)
class ClassScores:
    """Scores of one class, as fractions. Precision is user's accuracy, and recall is producer's."""

    iou: float
    precision: float
    recall: float
    f1: float
    area_bias: float | None
    """How much more was predicted than the reference holds, as a share of that. None if it holds none."""


@dataclass(frozen=True)
class Scores:
    """Agreement with a reference. The means cover every class in the reference, class 0 included."""

    accuracy: float
    kappa: float
    macro_f1: float
    mean_iou: float
    classes: dict[str, ClassScores]
    confusion: list[list[float]]
    """Rows are reference classes and columns are predicted classes, in the order of `classes`."""

    @classmethod
    def from_confusion(cls, confusion: np.ndarray, names: Sequence[str]) -> Scores:
        """Scores from counts or weights as [reference, predicted]. A ratio with nothing to divide by is 0."""
        matrix = confusion.astype(np.float64)
        hits, reference, predicted = np.diag(matrix), matrix.sum(axis=1), matrix.sum(axis=0)
        total, present = matrix.sum(), reference > 0
        iou = _ratio(hits, reference + predicted - hits)
        f1 = _ratio(2 * hits, reference + predicted)
        accuracy, chance = _ratio(hits.sum(), total), _ratio(reference @ predicted, total**2)
        bias = np.where(present, _ratio(predicted - reference, reference), np.array(None))
        rows = np.stack([iou, _ratio(hits, predicted), _ratio(hits, reference), f1, bias], axis=1).tolist()
        return cls(
            accuracy=float(accuracy),
            kappa=float(_ratio(accuracy - chance, 1 - chance)),
            macro_f1=float(_ratio(f1[present].sum(), present.sum())),
            mean_iou=float(_ratio(iou[present].sum(), present.sum())),
            classes={name: ClassScores(*row) for name, row in zip(names, rows, strict=True)},
            confusion=confusion.tolist(),
        )

    def to_json(self) -> dict[str, Any]:
        """The scores as the commands print them."""
        return asdict(self)


def _ratio(top: Any, bottom: Any) -> np.ndarray:
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=np.asarray(bottom) != 0)


def is_matched(shared_px: np.ndarray, size_px: np.ndarray) -> np.ndarray:
    """Which labelled objects are found, or which mapped ones are real: those at least half covered by the other."""
    return (size_px > 0) & (2 * shared_px >= size_px)
