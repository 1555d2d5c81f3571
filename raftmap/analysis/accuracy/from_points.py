"""Accuracy and error-adjusted area from a stratified sample of points (Olofsson et al. 2014; Stehman 2014)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from raftmap.analysis import wording
from raftmap.analysis.accuracy.design import locate_points
from raftmap.analysis.accuracy.reference import UNLABELLED, match_labels
from raftmap.analysis.accuracy.result import Assessment, summarise
from raftmap.analysis.accuracy.sampling import (
    Census,
    Strata,
    describe_strata,
)
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.alignment import same_grid
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.vectors import Layer

Z_95 = 1.96
_FEW_POINTS = 20


class StratifiedSample:
    """Points by stratum. Every stratum with any area has points, and at least two unless it is a single pixel."""

    def __init__(self, stratum: np.ndarray, areas: np.ndarray) -> None:
        self._stratum = stratum
        self._points = np.bincount(stratum, minlength=len(areas))
        self._shares = areas / areas.sum()
        self.weights = self._shares[stratum] / self._points[stratum]
        """The share of the whole area that each point stands for."""

    def mean(self, values: np.ndarray) -> tuple[float, float]:
        """The mean over the whole area of a value known at each point, and the half-width of its 95% interval."""
        points = np.maximum(self._points, 1)
        means = np.bincount(self._stratum, values, len(points)) / points
        squares = np.bincount(self._stratum, (values - means[self._stratum]) ** 2, len(points))
        variance = self._shares**2 @ (squares / np.maximum(points - 1, 1) / points)
        return float(self._shares @ means), Z_95 * float(np.sqrt(variance))

    def ratio(self, top: np.ndarray, bottom: np.ndarray) -> tuple[float, float]:
        """The ratio of two means with its half-width, or zeros where there is nothing to divide by."""
        divisor = self.mean(bottom)[0]
        if not divisor:
            return 0.0, 0.0
        ratio = self.mean(top)[0] / divisor
        return ratio, self.mean(top - ratio * bottom)[1] / divisor

    def unseen(self, found: np.ndarray) -> np.ndarray:
        """For each stratum in which no point is `found`, the share of the whole area that could still be there.

        Such a stratum adds nothing to an interval. This is its one-sided 95% bound, about 3 in its number of points.
        """
        none = (np.bincount(self._stratum, found, len(self._points)) == 0) & (self._points > 0)
        return none * self._shares * (1 - 0.05 ** (1 / np.maximum(self._points, 1)))


def assess_points(
    class_map: ClassMap, layer: Layer, field: str | None, sampled_map: ClassMap | None, buffer_m: float | None
) -> Assessment:
    """Estimate from a sample of `class_map`, or from one that was drawn on `sampled_map`."""
    class_map.raise_doubts(class_map.values, comparing=True)
    names, truth = match_labels(layer, layer.label_field(field), class_map)
    strata, census, pixels = locate_points(layer, sampled_map or class_map, buffer_m)
    mapped, mapped_m2 = _map_classes(class_map, strata, census, pixels)
    usable = (truth != UNLABELLED) & (census.of_points >= 0)
    stratum, truth_used, mapped = census.of_points[usable], truth[usable], mapped[usable]
    points = np.bincount(stratum, minlength=len(strata.names))
    for name, size, count in zip(strata.names, census.pixels, points, strict=True):
        if count < min(size, 2):
            raise RaftmapError(
                f"{layer.path} has {count} labelled points in the stratum '{name}', and an estimate needs at least 2 "
                "in each; label more points, or draw a sample with `raftmap sample`."
            )
    if not usable.any():
        raise RaftmapError(f"{class_map.path} has only nodata; there is nothing to assess.")

    sample, ground, total_m2 = StratifiedSample(stratum, census.area_m2), class_map.ground, census.area_m2.sum()
    counts, area_m2 = np.zeros((2, len(names), len(names)))
    np.add.at(counts, (truth_used, mapped), 1)
    np.add.at(area_m2, (truth_used, mapped), sample.weights * total_m2)
    for text in _sample_doubts(strata, census, truth, pixels, points):
        doubt(text)
    result = summarise("sample", names, counts, area_m2, ground, [])
    classes = {}
    for index, (name, figures) in enumerate(result.classes.items()):
        is_true, is_mapped = truth_used == index, mapped == index
        share_ci95 = sample.mean(is_true)[1]
        classes[name] = replace(
            figures,
            hectares_ci95=ground.hectares(share_ci95 * total_m2),
            mapped_hectares=ground.hectares(mapped_m2[index] if index < len(mapped_m2) else 0),
            users_accuracy_ci95=sample.ratio(is_true & is_mapped, is_mapped)[1],
            producers_accuracy_ci95=sample.ratio(is_true & is_mapped, is_true)[1],
        )
        unseen = sample.unseen(is_true)
        if name != class_map.background_name and ground.known and unseen.max() > share_ci95:
            doubt(
                f"No point in the stratum '{strata.names[unseen.argmax()]}' was '{name}', so the interval allows for "
                f"none there; up to {wording.hectares(ground.hectares(unseen.max() * total_m2))} ha could have been "
                "missed (95% bound). More points would lower this."
            )
    return replace(
        result, accuracy_ci95=sample.mean(truth_used == mapped)[1], classes=classes,
        strata=describe_strata(strata, census, points),
    )  # fmt: skip


def _map_classes(
    class_map: ClassMap, strata: Strata, census: Census, pixels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The map's class at each point, and each class's mapped area."""
    if strata.map is class_map:
        of_stratum = np.searchsorted(class_map.values, strata.values)
        return np.r_[of_stratum, -1][census.of_points], np.bincount(of_stratum, census.area_m2)
    own = Strata(class_map, 0).census(pixels)
    same_points = np.array_equal(own.of_points < 0, census.of_points < 0)
    same_place = same_grid(strata.map.path, strata.map.grid, class_map.grid) and own.pixels.sum() == census.pixels.sum()
    if not (same_points and same_place):
        raise RaftmapError(
            f"{class_map.path} does not cover the same pixels as {strata.map.path}, so that map's sample does not "
            "stand for it; draw a new sample."
        )
    return own.of_points, own.area_m2


def _sample_doubts(
    strata: Strata, census: Census, truth: np.ndarray, pixels: np.ndarray, points: np.ndarray
) -> Iterator[str]:
    if blank := int((truth == UNLABELLED).sum()):
        yield f"{blank:,} points have no label and were left out. Skipping the hard ones biases the estimates."
    if off_map := int(((truth != UNLABELLED) & (census.of_points < 0)).sum()):
        yield f"{off_map:,} points lie off the map or on nodata and were left out."
    on_map = pixels[(truth != UNLABELLED) & (census.of_points >= 0)]
    if repeats := len(on_map) - len(np.unique(on_map, axis=0)):
        yield f"{repeats:,} points lie on the same pixel as another; each was counted."
    few = (points < _FEW_POINTS) & (points < census.pixels)
    if few.any():
        listed = ", ".join(f"'{name}'" for name, is_few in zip(strata.names, few, strict=True) if is_few)
        yield f"The intervals are rough, as these strata have under {_FEW_POINTS} labelled points: {listed}."
