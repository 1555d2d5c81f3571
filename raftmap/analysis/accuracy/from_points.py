"""Accuracy and error-adjusted area from a stratified sample of points (Olofsson et al. 2014; Stehman 2014)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from raftmap.analysis import wording
from raftmap.analysis.accuracy.design import locate_points
from raftmap.analysis.accuracy.estimates import StratifiedSample
from raftmap.analysis.accuracy.places import PlaceEstimates
from raftmap.analysis.accuracy.reference import CANNOT_TELL, UNLABELLED, UNTOLD, match_labels
from raftmap.analysis.accuracy.result import Assessment, ClassAccuracy, summarise
from raftmap.analysis.accuracy.sampling import (
    Census,
    Strata,
    describe_strata,
)
from raftmap.analysis.transitions import MOVED, moved_value
from raftmap.analysis.zones import Zones
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.alignment import same_grid
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.vectors import Layer

_FEW_POINTS = 20


def assess_points(
    class_map: ClassMap,
    layer: Layer,
    field: str | None,
    sampled_map: ClassMap | None,
    buffer_m: float | None,
    zones: Zones | None,
) -> Assessment:
    """Estimate from a sample of `class_map`, or from one that was drawn on `sampled_map`."""
    class_map.raise_doubts(class_map.values, comparing=True)
    if zones is not None:
        class_map.require_size("--zones")
    names, truth = match_labels(layer, layer.label_field(field), class_map)
    strata, census, pixels = locate_points(layer, sampled_map or class_map, buffer_m, zones)
    mapped, mapped_m2 = _map_classes(class_map, strata, census, pixels, zones)
    counted = np.r_[strata.is_sampled, False][census.of_points]
    usable = (truth >= 0) & counted
    stratum, truth_used, mapped = census.of_points[usable], truth[usable], mapped[usable]
    points = np.bincount(stratum, minlength=len(strata.names))
    for name, size, count in zip(strata.names, census.pixels * strata.is_sampled, points, strict=True):
        if count < min(size, 2):
            raise RaftmapError(
                f"{layer.path} has {count} labelled points in the stratum '{name}', and an estimate needs at least 2 "
                "in each; label more points, or draw a sample with `raftmap sample`."
            )
    if not usable.any():
        raise RaftmapError(f"{class_map.path} has only nodata; there is nothing to assess.")

    ground, strata_m2 = class_map.ground, census.area_m2 * strata.is_sampled
    sample, total_m2 = StratifiedSample(stratum, strata_m2, strata.kind), strata_m2.sum()
    mapped_m2 = np.pad(mapped_m2, ((0, 0), (0, len(names) - mapped_m2.shape[1])))
    counts, area_m2 = np.zeros((2, len(names), len(names)))
    np.add.at(counts, (truth_used, mapped), 1)
    np.add.at(area_m2, (truth_used, mapped), sample.weights * total_m2)
    for text in _sample_doubts(strata, census, truth, pixels, points):
        doubt(text)
    result = summarise("sample", names, counts, area_m2, ground, [])
    classes, moved = {}, moved_value(class_map)
    targets = [name for name in names if name != class_map.background_name and (moved is None or name != MOVED)]
    for index, (name, figures) in enumerate(result.classes.items()):
        is_true, is_mapped = truth_used == index, mapped == index
        share_ci95 = sample.mean(is_true)[1]
        classes[name] = replace(
            figures,
            hectares_ci95=ground.hectares(share_ci95 * total_m2),
            mapped_hectares=ground.hectares(mapped_m2[-1, index]),
            users_accuracy_ci95=sample.ratio(is_true & is_mapped, is_mapped)[1],
            producers_accuracy_ci95=sample.ratio(is_true & is_mapped, is_true)[1],
        )
        unseen = sample.unseen(is_true)
        if name in targets and ground.known and unseen.max() > share_ci95:
            doubt(
                f"No point in the stratum '{strata.kind_names[unseen.argmax()]}' was '{name}', so the interval "
                f"allows for none there; up to {wording.hectares(ground.hectares(unseen.max() * total_m2))} ha could "
                "have been missed (95% bound). More points would lower this."
            )
    if (untold := (truth == UNTOLD) & counted).any():
        looked_at = StratifiedSample(census.of_points[usable | untold], strata_m2)
        classes = _with_ranges(classes, targets, looked_at, truth[usable | untold], ground.hectares(total_m2))
    if ground.known:
        zone_m2 = census.zone_m2.multiply(strata.is_sampled[None]).tocsr()
        in_zones = census.zone_points[:, np.flatnonzero(usable)]
        by_place = PlaceEstimates(sample, total_m2, names, truth_used, mapped_m2, zone_m2, in_zones)
        result = by_place.add_to(result, zones)
    return replace(
        result, cannot_tell_points=int(untold.sum()), accuracy_ci95=sample.mean(truth_used == mapped)[1],
        classes=classes, strata=describe_strata(strata, census, points),
    )  # fmt: skip


def _with_ranges(
    classes: dict[str, ClassAccuracy],
    targets: list[str],
    sample: StratifiedSample,
    truth: np.ndarray,
    hectares: float | None,
) -> dict[str, ClassAccuracy]:
    """Add what the points that could not be told could hide. `sample` has them and the labelled ones."""
    untold, ranges = truth == UNTOLD, []
    result = dict(classes)
    for index, name in enumerate(classes) if hectares else ():
        low, high = (sample.mean(own)[0] * (hectares or 0) for own in (truth == index, (truth == index) | untold))
        result[name] = replace(classes[name], hectares_range=(low, high))
        ranges += [f"'{name}' {wording.hectares(low)} to {wording.hectares(high)} ha"] * (name in targets)
    doubt(
        f"{untold.sum():,} points are labelled '{CANNOT_TELL}', and are taken to be like the others of their strata. "
        f"They stand for {wording.percent(sample.mean(untold)[0])} of the ground, which no interval allows for"
        + (f": with none or all of them, the estimates would be {', '.join(ranges)}." if ranges else ".")
    )
    return result


def _map_classes(
    class_map: ClassMap, strata: Strata, census: Census, pixels: np.ndarray, zones: Zones | None
) -> tuple[np.ndarray, np.ndarray]:
    """The map's class at each point, and the mapped area as [group, class]. The last group is the whole map."""

    def by_class(strata: Strata, census: Census) -> tuple[np.ndarray, np.ndarray]:
        of_stratum = np.searchsorted(class_map.values, strata.values)
        is_class = np.eye(len(class_map.values))[of_stratum]
        return np.r_[of_stratum, -1][census.of_points], np.vstack(
            [census.zone_m2 @ is_class, census.area_m2 @ is_class]
        )

    if strata.map is class_map:
        return by_class(strata, census)
    own = (classes := Strata(class_map, 0)).census(pixels, zones)
    same_points = np.array_equal(own.of_points < 0, census.of_points < 0)
    same_place = same_grid(strata.map.path, strata.map.grid, class_map.grid) and own.pixels.sum() == census.pixels.sum()
    if not (same_points and same_place):
        raise RaftmapError(
            f"{class_map.path} does not cover the same pixels as {strata.map.path}, so that map's sample does not "
            "stand for it; draw a new sample."
        )
    return by_class(classes, own)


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
    if moved_m2 := census.area_m2[~strata.is_sampled].sum():
        yield (
            f"The {wording.hectares(strata.map.ground.hectares(moved_m2))} ha of '{MOVED}' cannot be labelled, and are "
            "in no estimate: they are taken to hold no net change. To test that too, sample a change map that was made "
            "without --tolerance."
        )
    points, sizes = (np.bincount(strata.kind, own) for own in (points, census.pixels * strata.is_sampled))
    few = (points < _FEW_POINTS) & (points < sizes)
    if few.any():
        listed = ", ".join(f"'{name}'" for name, is_few in zip(strata.kind_names, few, strict=True) if is_few)
        yield f"The intervals are rough, as these strata have under {_FEW_POINTS} labelled points: {listed}."
