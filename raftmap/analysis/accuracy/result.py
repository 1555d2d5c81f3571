"""What an accuracy assessment gives."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np

from raftmap.analysis.accuracy.sampling import Stratum
from raftmap.analysis.zones import OUTSIDE, WHOLE_MAP
from raftmap.geo.ground import Ground
from raftmap.metrics import Scores
from raftmap.results import Result


@dataclass(frozen=True)
class ClassAccuracy:
    """A class's area and accuracy. Each `ci95` is the half-width of a 95% interval, and 0 for a complete reference."""

    hectares: float | None
    """The area by the reference: error-adjusted from a sample, or measured on a complete reference."""
    hectares_ci95: float | None
    mapped_hectares: float | None
    users_accuracy: float
    users_accuracy_ci95: float
    producers_accuracy: float
    producers_accuracy_ci95: float
    iou: float
    hectares_range: tuple[float, float] | None = None
    """The estimate if none, and if all, of the points labelled `cannot tell` were this class."""


@dataclass(frozen=True)
class Estimate:
    """Error-adjusted hectares with the half-width of their 95% interval. Both are None where points are too few."""

    hectares: float | None
    hectares_ci95: float | None
    mapped_hectares: float | None
    points: int
    """The labelled points in the place that it is for."""


@dataclass(frozen=True)
class ChangeEstimate:
    """A class's change, from a sample of a change map."""

    gain: Estimate
    loss: Estimate
    net: Estimate


@dataclass(frozen=True)
class ObjectAccuracy:
    """How a class's reference polygons compare with its mapped objects."""

    reference: int
    found: int
    """Reference polygons of which at least half is mapped as their class."""
    missed: int
    merged: int
    """Found polygons that share one mapped object with another."""
    split: int
    """Found polygons that are mapped as several objects."""
    mapped: int
    false_alarms: int
    """Mapped objects of which under half lies in reference polygons of their class."""


@dataclass(frozen=True)
class Assessment(Result):
    """The result of `assess_map`."""

    reference: Literal["sample", "raster", "polygons"]
    accuracy: float
    accuracy_ci95: float
    kappa: float
    mean_iou: float
    classes: dict[str, ClassAccuracy]
    confusion: list[list[int]]
    """Points or pixels. Rows are reference classes and columns are map classes, in the order of `classes`."""
    confusion_shares: list[list[float]]
    """The same as shares of the area, from which the scores follow."""
    notes: list[str]
    strata: dict[str, Stratum] = field(default_factory=dict)
    objects: dict[str, ObjectAccuracy] = field(default_factory=dict)
    cannot_tell_points: int = 0
    zones: dict[str, dict[str, Estimate]] = field(default_factory=dict)
    outside_zones: dict[str, Estimate] | None = None
    change: dict[str, ChangeEstimate] = field(default_factory=dict)
    zone_change: dict[str, dict[str, ChangeEstimate]] = field(default_factory=dict)
    outside_zones_change: dict[str, ChangeEstimate] | None = None

    def zone_rows(self) -> Iterator[tuple[str, str, Estimate]]:
        """Each place, class and estimate."""
        for place, classes in [*self.zones.items(), (OUTSIDE, self.outside_zones or {})]:
            yield from ((place, name, own) for name, own in classes.items())

    def change_rows(self) -> Iterator[tuple[str, str, ChangeEstimate]]:
        """Each place, class and change, with the whole map last."""
        others = (OUTSIDE, self.outside_zones_change or {}), (WHOLE_MAP, self.change)
        for place, classes in [*self.zone_change.items(), *others]:
            yield from ((place, name, own) for name, own in classes.items())

    def to_json(self) -> dict[str, Any]:
        """The assessment as the command prints it."""
        return asdict(self)


def summarise(
    reference: Literal["sample", "raster", "polygons"],
    names: list[str],
    counts: np.ndarray,
    area_m2: np.ndarray,
    ground: Ground,
    notes: list[str],
) -> Assessment:
    """An assessment without intervals, from counts and areas as [reference class, map class]."""
    scores = Scores.from_confusion(area_m2 / area_m2.sum(), names)
    true_m2, mapped_m2 = area_m2.sum(axis=1), area_m2.sum(axis=0)
    classes = {
        name: ClassAccuracy(
            hectares=ground.hectares(true_m2[index]),
            hectares_ci95=ground.hectares(0),
            mapped_hectares=ground.hectares(mapped_m2[index]),
            users_accuracy=own.precision,
            users_accuracy_ci95=0.0,
            producers_accuracy=own.recall,
            producers_accuracy_ci95=0.0,
            iou=own.iou,
        )
        for index, (name, own) in enumerate(scores.classes.items())
    }
    return Assessment(
        reference, scores.accuracy, 0.0, scores.kappa, scores.mean_iou, classes, counts.astype(int).tolist(),
        scores.confusion, notes,
    )  # fmt: skip
