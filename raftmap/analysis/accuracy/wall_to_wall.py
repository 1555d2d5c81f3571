"""Accuracy against a reference that covers the ground: a raster, or polygons."""

from dataclasses import replace
from typing import Literal

import numpy as np
import shapely
from scipy import sparse

from raftmap.analysis.accuracy.reference import match_labels
from raftmap.analysis.accuracy.result import Assessment, ObjectAccuracy, summarise
from raftmap.analysis.matching import match_classes
from raftmap.classes import BACKGROUND, class_key
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.alignment import same_grid
from raftmap.geo.maps.classmap import Batch, ClassMap, find_runs, paired_strips
from raftmap.geo.maps.objects import OverlapCounter, Overlaps
from raftmap.geo.placing import Region, to_pixels
from raftmap.geo.spans import Outlines, Spans, clip, overlay
from raftmap.geo.vectors import Layer, polygons_only
from raftmap.metrics import is_matched

_PART_SHARE = 0.1
"""A mapped object is a part of a reference polygon when it covers this much of it. Specks do not split a raft."""
_MANY_POINTS = 10_000


class _Confusion:
    """Pixels and square metres as [reference class, map class]."""

    def __init__(self, class_map: ClassMap, names: list[str]) -> None:
        self._map, self._names = class_map, names
        self._sums = np.zeros((2, len(names) ** 2))

    def add(self, spans: Spans, truth: np.ndarray | int, mapped: np.ndarray) -> None:
        for sums, amount in zip(self._sums, (spans.length, self._map.ground.area_m2(spans)), strict=True):
            sums += np.bincount(truth * len(self._names) + mapped, amount, len(sums))

    def result(self, path: PathLike, kind: Literal["raster", "polygons"], notes: list[str]) -> Assessment:
        pixels, area_m2 = self._sums.reshape(2, len(self._names), len(self._names))
        if not pixels.any():
            raise RaftmapError(f"{path} and {self._map.path} have no observed pixel in common; check both files.")
        return summarise(kind, self._names, pixels, area_m2, self._map.ground, notes)


def assess_raster(class_map: ClassMap, reference: ClassMap, region: Region | None) -> Assessment:
    """Compare every pixel that both rasters observed, on the map's grid."""
    grid = class_map.grid
    resampled = not same_grid(reference.path, reference.grid, grid)
    legend = match_classes(class_map, reference)
    confusion = _Confusion(class_map, legend.names)
    for top, own, other in paired_strips(class_map, reference):
        for batch, (own_values, other_values) in find_runs(top, own, other):
            mapped, truth = legend.index(0, own_values), legend.index(1, other_values)
            runs = batch.runs.tagged(np.arange(len(mapped)))[(mapped != legend.nodata) & (truth != legend.nodata)]
            runs = Batch(batch.top, batch.bottom, runs).within(region, grid.width).runs
            confusion.add(runs, truth[runs.tag], mapped[runs.tag])
    notes = ["Areas cover only the pixels that both the map and the reference observed."]
    if resampled:
        notes.append("The reference was put on the map's grid by nearest neighbour.")
    return confusion.result(reference.path, "raster", notes)


def assess_polygons(class_map: ClassMap, layer: Layer, field: str | None, region: Region | None) -> Assessment:
    """Compare with polygons round every object. The rest is background, and a later polygon lies on an earlier one."""
    grid = class_map.grid
    polygons = polygons_only(to_pixels(layer, grid, in_place=True))
    class_map.raise_doubts(class_map.values, comparing=True)
    names, truth = _polygon_classes(layer, field, class_map)
    background = _outside_class(class_map, names, truth)
    reference = _Reference(polygons)
    confusion, counter = _Confusion(class_map, names), OverlapCounter(grid.height, len(polygons))
    matches = _Matches(truth, len(names))
    for batch in class_map.batches("Comparing"):
        runs = batch.within(region, grid.width).runs
        runs = runs.tagged(np.searchsorted(class_map.values, runs.tag))
        whole = reference.fill(batch, grid.width)
        drawn = whole.uppermost()
        pieces, run = overlay(runs, drawn)
        confusion.add(pieces, truth[pieces.tag], runs.tag[run])
        pieces = clip(runs, drawn.complement(batch.top, batch.bottom, grid.width))
        confusion.add(pieces, background, pieces.tag)

        pieces, _ = overlay(runs, whole)
        matches.observed += np.bincount(pieces.tag, pieces.length, len(polygons))
        objects = runs[runs.tag != background]
        matches.add(counter.add(Batch(batch.top, batch.bottom, objects), *overlay(objects, whole)))

    scope = "the area of interest" if region else "the whole map; if only a part was labelled, name that part"
    notes = [f"Everything outside the polygons is taken as '{names[background]}', over {scope}."]
    if unseen := int((matches.observed == 0).sum()):
        doubt(f"{unseen:,} polygons cover no observed pixel and were left out.")
    objects_by_class = {name: matches.result(index) for index, name in enumerate(names) if index != background}
    return replace(confusion.result(layer.path, "polygons", notes), objects=objects_by_class)


def _outside_class(class_map: ClassMap, names: list[str], truth: np.ndarray) -> int:
    """The class of what no polygon covers. It is added to `names` if the map does not show it."""
    if (name := class_map.background_name) is not None and name in names:
        return names.index(name)
    # Other tools number from 1, as in 1 for water and 2 for rafts.
    if len(undrawn := set(range(len(names))) - set(truth.tolist())) == 1:
        return undrawn.pop()
    if name is None:
        raise RaftmapError(
            f"{class_map.path} has no background, so nothing says what lies outside the polygons; draw every class but "
            "one, or give points or a raster."
        )
    names.append(name)
    return len(names) - 1


class _Reference:
    """Polygons in pixels, to be filled batch by batch.

    Small ones are made ready only near a batch: a whole bay's edges would take gigabytes. One with many edges, such as
    the sea with a hole for each raft, is near every batch, and so is made ready once.
    """

    def __init__(self, polygons: np.ndarray) -> None:
        is_small = shapely.get_num_coordinates(polygons) < _MANY_POINTS
        self._polygons, self._small, self._large = polygons, np.flatnonzero(is_small), np.flatnonzero(~is_small)
        _, self._tops, _, self._bottoms = shapely.bounds(polygons[is_small]).T
        self._ready = Outlines(polygons[~is_small])

    def fill(self, batch: Batch, width: int) -> Spans:
        """The pixels of the batch's rows, tagged with their polygons."""
        near = self._small[(self._tops < batch.bottom) & (self._bottoms > batch.top)]
        parts = []
        for indices, outlines in ((near, Outlines(self._polygons[near])), (self._large, self._ready)):
            spans = outlines.fill(batch.top, batch.bottom, width)
            parts.append(spans.tagged(indices[spans.tag]))
        return Spans.join(parts)


def _polygon_classes(layer: Layer, field: str | None, class_map: ClassMap) -> tuple[list[str], np.ndarray]:
    names = [class_map.name(value) for value in class_map.values]
    targets = [index for index, value in enumerate(class_map.values) if value != class_map.background]
    found = layer.label_field(field)
    labels = {class_key(label) for label in (layer.values(found) if found else [])} - {""}
    names_classes = any(label in map(class_key, [*names, BACKGROUND]) or label.isdigit() for label in labels)
    # Outlines of one kind of thing often have no label, or one that gives a subtype.
    one_kind = len(targets) == 1 and (len(labels) <= 1 or all(class_key(names[targets[0]]) in text for text in labels))
    if one_kind and not names_classes and (field is None or (len(labels) == 1 and not class_map.named)):
        unused = f", whatever its {found} ({', '.join(sorted(labels)[:8])})" if labels else ""
        doubt(f"Every polygon is taken as '{names[targets[0]]}'{unused}.")
        return names, np.full(len(layer.geometries), targets[0])
    names, truth = match_labels(layer, found, class_map)
    if blank := int((truth < 0).sum()):
        raise RaftmapError(f"{layer.path}: {blank:,} polygons have no {found}; give each a class, or delete them.")
    return names, truth


class _Matches:
    """The pixels that mapped objects share with reference polygons of their own class."""

    def __init__(self, truth: np.ndarray, class_count: int) -> None:
        self._truth = truth
        self._shared: list[sparse.csr_array] = []
        self._mapped, self._real = np.zeros((2, class_count), int)
        self.observed = np.zeros(len(truth))
        """Each polygon's observed pixels."""

    def add(self, ended: Overlaps) -> None:
        entries = ended.shared.tocoo()
        entries.data[ended.value[entries.row] != self._truth[entries.col]] = 0
        entries.eliminate_zeros()
        touching = np.unique(entries.row)
        self._shared.append(entries.tocsr()[touching])
        self._mapped += np.bincount(ended.value, minlength=len(self._mapped))
        real = is_matched(np.bincount(entries.row, entries.data, len(ended.pixels)), ended.pixels)
        self._real += np.bincount(ended.value[real], minlength=len(self._mapped))

    def result(self, index: int) -> ObjectAccuracy:
        shared, count = sparse.vstack(self._shared).tocoo(), len(self._truth)
        reference = (self._truth == index) & (self.observed > 0)
        found = reference & is_matched(np.bincount(shared.col, shared.data, count), self.observed)
        is_part = found[shared.col] & (shared.data >= _PART_SHARE * self.observed[shared.col])
        mapped_object, polygon = shared.row[is_part], shared.col[is_part]
        return ObjectAccuracy(
            reference=int(reference.sum()),
            found=int(found.sum()),
            missed=int((reference & ~found).sum()),
            merged=len(np.unique(polygon[np.bincount(mapped_object)[mapped_object] > 1])),
            split=int((np.bincount(polygon) > 1).sum()),
            mapped=int(self._mapped[index]),
            false_alarms=int(self._mapped[index] - self._real[index]),
        )
