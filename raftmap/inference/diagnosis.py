"""Where a model goes wrong: areas, objects, sites and the worst images."""

import heapq
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

from raftmap.classes import IGNORE, ClassTable
from raftmap.data.prepare.dataset import Sample
from raftmap.files.contact_sheets import Cell, draw_sheet, fit_cell
from raftmap.geo.imagery.display import Stretch, overlay
from raftmap.metrics import Scores, count_confusion

_WORST_IMAGES = 12
_ERRORS = ClassTable(
    ("right background", "right", "false alarm", "missed", "wrong class"),
    ((0, 0, 0), (0, 158, 115), (254, 97, 0), (86, 180, 233), (220, 38, 127)),
)


@dataclass(frozen=True)
class ObjectScores:
    """Counts of one class's objects, which are pixels joined along their sides."""

    mapped: int
    real: int
    """Mapped objects of which over half is labelled as the class."""
    labelled: int
    found: int
    """Labelled objects of which over half is mapped as the class."""

    @property
    def precision(self) -> float:
        """The share of mapped objects that are real."""
        return self.real / max(self.mapped, 1)

    @property
    def recall(self) -> float:
        """The share of labelled objects that were found."""
        return self.found / max(self.labelled, 1)


@dataclass(frozen=True)
class Evaluation(Scores):
    """Scores of all labelled pixels, of each site's, and of each class's objects. A classifier has only the first."""

    sites: dict[str, Scores]
    objects: dict[str, ObjectScores]
    held_out_images: int = 0
    """How many were scored with the model's network from before it learnt them."""

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        result = super().to_json()
        for name, counts in self.objects.items():
            shares = {"object_precision": counts.precision, "object_recall": counts.recall, "objects": asdict(counts)}
            result["classes"][name] |= shares
        del result["objects"]
        return result


class Diagnosis:
    """Adds up labelled images and their predictions, in memory that does not grow with them."""

    def __init__(self, classes: ClassTable, with_sheet: bool = False) -> None:
        self.classes, self._with_sheet = classes, with_sheet
        self.sites: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(classes),) * 2, np.int64))
        self._objects = np.zeros((len(classes), 4), np.int64)
        self._worst: list[tuple[int, int, Cell]] = []
        self._images = 0

    def add(self, sample: Sample, labels: np.ndarray) -> None:
        """Count one image."""
        confusion = count_confusion(sample.mask, labels, len(self.classes))
        self.sites[sample.site] += confusion
        scored = (sample.mask != IGNORE) & (labels != IGNORE)
        for class_id in np.flatnonzero((confusion + confusion.T)[1:].any(axis=1)) + 1:
            truth, mapped = sample.mask == class_id, labels == class_id
            self._objects[class_id] += *_count_objects(mapped, truth, scored), *_count_objects(truth, mapped, scored)
        wrong, self._images = int(confusion.sum() - confusion.trace()), self._images + 1
        if self._with_sheet and scored.any() and (len(self._worst) < _WORST_IMAGES or wrong > self._worst[0][0]):
            entry = wrong, self._images, (_draw_errors(sample, labels, scored), (sample.name, f"{wrong:,} px wrong"))
            (heapq.heappush if len(self._worst) < _WORST_IMAGES else heapq.heappushpop)(self._worst, entry)

    def result(self) -> Evaluation:
        """The scores so far."""
        names = self.classes.names
        return Evaluation(
            **vars(Scores.from_confusion(np.sum(list(self.sites.values()), axis=0), names)),
            sites={site: Scores.from_confusion(self.sites[site], names) for site in sorted(self.sites)},
            objects={name: ObjectScores(*row) for name, row in zip(names[1:], self._objects[1:].tolist(), strict=True)},
        )

    def draw(self, path: Path) -> None:
        """Write a sheet of the images with the most wrong pixels."""
        legend = list(zip(_ERRORS.names, _ERRORS.colours, strict=True))[1:]
        draw_sheet(path, [cell for *_, cell in sorted(self._worst, reverse=True)], legend, columns=4)


def _count_objects(own: np.ndarray, other: np.ndarray, scored: np.ndarray) -> tuple[int, int]:
    """How many objects `own` has on scored pixels, and of how many `other` covers over half of those pixels."""
    numbers, count = ndimage.label(own)
    sizes, shared = (np.bincount(numbers[where], minlength=count + 1)[1:] for where in (own & scored, other & scored))
    return np.count_nonzero(sizes), np.count_nonzero(2 * shared > sizes)  # type: ignore[return-value]


def _draw_errors(sample: Sample, labels: np.ndarray, scored: np.ndarray) -> np.ndarray:
    truth, mapped = (fit_cell(np.where(scored, ids, np.uint8(IGNORE)), labels=True) for ids in (sample.mask, labels))
    kinds = np.select([truth == IGNORE, truth == mapped, truth == 0, mapped == 0], [IGNORE, truth != 0, 2, 3], 4)
    return overlay(fit_cell(Stretch.fit(sample.image[scored]).apply(sample.image)), kinds.astype(np.uint8), _ERRORS)
