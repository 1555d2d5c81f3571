"""`polygons`: each object of a map as one polygon, traced from its runs of pixels."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components

from raftmap.analysis.rendering import render
from raftmap.classes import class_key
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.ground import Ground
from raftmap.geo.maps.classmap import Batch, ClassMap, distinct
from raftmap.geo.maps.objects import ObjectFinder
from raftmap.geo.maps.parts import files_read
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import Spans, column
from raftmap.geo.vector_output import Table, layer_output
from raftmap.progress import log

MAX_OPEN_RUNS = 2_000_000
"""An object is held until it ends. One with more runs than this would take over a gigabyte to trace and write."""
_TABLE_RUNS = 200_000
_MANY_OBJECTS = 500_000


@dataclass(frozen=True)
class ClassObjects:
    """The objects of a class that were written, and those left out as too small."""

    objects: int
    hectares: float | None
    dropped_objects: int
    dropped_hectares: float | None


@dataclass(frozen=True)
class Polygons:
    """The result of `extract_polygons`."""

    output: Path
    classes: dict[str, ClassObjects]
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The totals as the command prints them."""
        return {**asdict(self), "output": str(self.output)}


@with_doubts("doubts")
def extract_polygons(
    map_path: PathLike,
    output: PathLike,
    *,
    min_area_m2: float = 0,
    classes: Sequence[str] = (),
    pixel_size_m: float | None = None,
    overwrite: bool = False,
) -> Polygons:
    """Write each object as a valid polygon with its class, ground area, length, width and orientation.

    Args:
        map_path: A raster of class numbers.
        output: A `.gpkg`, `.geojson` or `.shp` file.
        min_area_m2: Smaller objects are left out, and counted.
        classes: The classes to trace. By default, all but the background.
        pixel_size_m: The side of a pixel, for a map without georeferencing.
        overwrite: Whether `output` may be replaced.
    """
    if not (math.isfinite(min_area_m2) and min_area_m2 >= 0):
        raise RaftmapError(f"--min-area {min_area_m2:g} is not an area; give square metres, 0 or more.")
    with gdal_settings(), layer_output(output, overwrite=overwrite, inputs=files_read(map_path)) as layer:
        class_map = ClassMap(map_path, pixel_size_m)
        if min_area_m2:
            class_map.require_size("--min-area")
        values = _choose(class_map, classes)
        extraction = _Extraction(class_map, values, min_area_m2)
        layer.write(class_map.grid, "Polygon", extraction.tables(), extraction.style)
        class_map.raise_doubts(extraction.found())
    return Polygons(layer.path, extraction.totals())


def _choose(class_map: ClassMap, names: Sequence[str]) -> list[int] | None:
    if not names:
        return None
    known = {class_key(class_map.name(value)): value for value in class_map.values}
    for name in names:
        if class_key(name) not in known:
            listed = ", ".join(map(class_map.name, class_map.values))
            raise RaftmapError(f"{class_map.path} has no class '{name}'; its classes are: {listed}.")
    return [known[class_key(name)] for name in names]


@dataclass(frozen=True)
class _Objects:
    """Whole objects: their runs, tagged with their numbers, and each one's class and area."""

    runs: Spans
    value: np.ndarray
    area_m2: np.ndarray


class _Extraction:
    """Streams a map's objects as tables of features, and keeps their totals."""

    def __init__(self, class_map: ClassMap, values: list[int] | None, min_area_m2: float) -> None:
        self._map, self._values, self._min_area_m2 = class_map, values, min_area_m2
        self._counts: dict[bool, Counter[int]] = defaultdict(Counter)
        self._areas_m2: dict[bool, Counter[int]] = defaultdict(Counter)

    def _wanted(self, values: np.ndarray) -> np.ndarray:
        return self._map.is_object(values) if self._values is None else np.isin(values, self._values)

    def found(self) -> list[int]:
        """The values of the classes that are named or were met, and of the background."""
        background = [] if self._map.background is None else [self._map.background]
        return self._map.with_named([*self._counts[True], *self._counts[False], *background])

    def _classes(self) -> list[int]:
        values = np.array(self.found(), np.int64)
        return values[self._wanted(values)].tolist()

    def _whole_objects(self) -> Iterator[_Objects]:
        labeller, ground = ObjectFinder(self._map.grid.height), self._map.ground
        held, held_m2 = Spans.empty(), np.zeros(0)
        for batch in self._map.batches("Tracing"):
            new = batch.runs[self._wanted(batch.runs.tag)]
            labels = labeller.label(Batch(batch.top, batch.bottom, new))
            runs = Spans.join([held.tagged(labels.of_carried[held.tag]), new.tagged(labels.of_run)])
            area_m2 = np.bincount(np.r_[labels.of_carried, labels.of_run], np.r_[held_m2, ground.area_m2(new)])
            held, held_m2 = runs[labels.is_open[runs.tag]], area_m2[labels.is_open]
            if len(held) > MAX_OPEN_RUNS:
                name = self._map.name(int(labels.value[np.bincount(held.tag).argmax()]))
                raise RaftmapError(
                    f"{self._map.path}: an object of class '{name}' near row {batch.bottom} passes the limit of "
                    f"{MAX_OPEN_RUNS:,} pixel runs, as open water or dense speckle does; name other classes with "
                    "--class, or sieve the map first."
                )
            held = held.tagged(labels.carried_as[held.tag])
            large = area_m2 >= self._min_area_m2 * (1 - 1e-9)
            kept = large & ~labels.is_open
            self._count(True, labels.value[kept], area_m2[kept])
            self._count(False, labels.value[dropped := ~large & ~labels.is_open], area_m2[dropped])
            if kept.any():
                runs = runs[kept[runs.tag]]
                runs = runs.tagged((np.cumsum(kept) - 1)[runs.tag])[np.argsort(runs.tag, kind="stable")]
                yield _Objects(runs, labels.value[kept], area_m2[kept])

    def _count(self, kept: bool, values: np.ndarray, area_m2: np.ndarray) -> None:
        found, index = distinct(values)
        self._map.with_named([*self._counts[kept], *found])
        before = self._counts[True].total()
        self._counts[kept].update(dict(zip(found, np.bincount(index).tolist(), strict=True)))
        self._areas_m2[kept].update(dict(zip(found, np.bincount(index, area_m2).tolist(), strict=True)))
        if before < _MANY_OBJECTS <= self._counts[True].total():
            log.info("Over %s objects so far. If most are specks, --min-area leaves them out.", f"{_MANY_OBJECTS:,}")

    def tables(self) -> Iterator[Table]:
        """Features in tables of a size that is quick to write. The last may be empty."""
        waiting = [self._describe(np.array([], dtype=object), np.zeros(0, int), np.zeros(0))]
        runs = 0
        for objects in self._whole_objects():
            waiting.append(self._describe(trace(objects.runs), objects.value, objects.area_m2))
            runs += len(objects.runs) + 2 * len(objects.value)
            if runs >= _TABLE_RUNS:
                yield _concatenate(waiting)
                waiting, runs = waiting[:1], 0
        yield _concatenate(waiting)

    def _describe(self, polygons: np.ndarray, values: np.ndarray, area_m2: np.ndarray) -> Table:
        found, index = distinct(values)
        length, width, orientation = measure_shapes(polygons, self._map.ground)
        # Without a pixel size these are pixels, and must not pass for metres.
        area_field, unit = ("area_m2", "m") if self._map.ground.known else ("area_px", "px")
        return polygons, {
            "class": np.array([self._map.name(value) for value in found], dtype=object)[index],
            area_field: area_m2.round(8),
            f"length_{unit}": length.round(3),
            f"width_{unit}": width.round(3),
            "orientation_deg": orientation.round(1) % 180,
        }

    def style(self) -> str:
        """A QGIS style for the classes that were found."""
        return render("polygons.qml", colours={self._map.name(v): self._map.colour(v) for v in self._classes()})

    def totals(self) -> dict[str, ClassObjects]:
        """What was written and dropped, once `tables` has ended."""
        counts, areas, hectares = self._counts, self._areas_m2, self._map.ground.hectares
        return {
            self._map.name(value): ClassObjects(
                counts[True][value], hectares(areas[True][value]), counts[False][value], hectares(areas[False][value])
            )
            for value in self._classes()
        }


def _concatenate(tables: list[Table]) -> Table:
    fields = {name: np.concatenate([table[1][name] for table in tables]) for name in tables[0][1]}
    return np.concatenate([table[0] for table in tables]), fields


def measure_shapes(polygons: np.ndarray, ground: Ground) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Length, width and the long side's bearing from true north, of the smallest rectangle round each polygon."""
    bounds = shapely.bounds(polygons)
    axes = ground.axes((bounds[:, :2] + bounds[:, 2:]) / 2)
    # Sides as [polygon, side, east and north]. An upright rectangle, as most specks are, is its own answer.
    sides = axes.transpose(0, 2, 1) * (bounds[:, 2:] - bounds[:, :2])[:, :, None]
    other = np.flatnonzero(shapely.get_num_coordinates(polygons) > 5)
    if len(other):
        points, owner = shapely.get_coordinates(shapely.get_exterior_ring(polygons[other]), return_index=True)
        local, turn = points - bounds[other, :2][owner], axes[other][owner]
        metres = turn[:, :, 0] * local[:, :1] + turn[:, :, 1] * local[:, 1:]
        rectangles = shapely.oriented_envelope(shapely.linestrings(metres, indices=owner))
        sides[other] = np.diff(shapely.get_coordinates(rectangles).reshape(-1, 5, 2)[:, :3], axis=1)
    lengths = np.hypot(sides[..., 0], sides[..., 1])
    long_side = sides[np.arange(len(sides)), lengths.argmax(axis=1)]
    return lengths.max(axis=1), lengths.min(axis=1), np.degrees(np.arctan2(long_side[:, 0], long_side[:, 1])) % 180


def trace(runs: Spans) -> np.ndarray:
    """One polygon per object, along its pixels' edges, in pixel coordinates.

    Args:
        runs: Tagged with object numbers that ascend from 0 without gaps, and in reading order within an object.
    """
    # Side 2i is the left end of run i, and is walked downwards. Side 2i + 1 is its right end, walked upwards.
    x = np.column_stack([column(runs.start), column(runs.end)]).astype(np.int32).ravel()
    following = _link_sides(runs, x)
    side, ring_of_side = _walk_rings(following)
    turns = x[side] != x[following[side]]
    side, ring_of_side = side[turns], ring_of_side[turns]
    corners = np.empty((len(side), 2, 2))
    corners[:, 0, 0], corners[:, 1, 0] = x[side], x[following[side]]
    corners[:, :, 1] = (runs.row[side >> 1] + 1 - (side & 1))[:, None]
    rings = shapely.linearrings(corners.reshape(-1, 2), indices=np.repeat(ring_of_side, 2))
    first_sides = side[np.flatnonzero(np.diff(ring_of_side, prepend=-1))]
    return shapely.polygons(rings, indices=runs.tag[first_sides >> 1])


def _link_sides(runs: Spans, x: np.ndarray) -> np.ndarray:
    """For each side, the one that the outline goes on to.

    Along the line between two rows of an object, the k-th side that ends there is joined to the k-th that begins
    there. Left sides sort first, which joins pixels that meet at a corner; that makes a hole which touches the
    outline a ring of its own, as a valid polygon needs.
    """
    # Lines are numbered through all the objects, with one more than it has rows for each.
    line = np.cumsum(np.where(np.diff(runs.tag, prepend=-1) > 0, 2, np.diff(runs.row, prepend=0)))
    line_step = 2 * (int(x.max()) + 1)
    at_top = np.repeat(line * line_step, 2) + 2 * x.astype(np.int64)
    at_top[1::2] += 1
    ends, begins = at_top.copy(), at_top
    ends[0::2] += line_step
    begins[1::2] += line_step
    following = np.empty(len(x), np.int32)
    following[np.argsort(ends, kind="stable")] = np.argsort(begins, kind="stable")
    return following


def _walk_rings(following: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sides ring by ring in walking order, and their rings. An object's outer ring comes before its holes."""
    sides = np.arange(len(following), dtype=np.int32)
    count, ring = connected_components(_graph(following), directed=False)
    first = np.full(count, len(sides), np.int32)
    np.minimum.at(first, ring, sides)
    first.sort()
    # Each ring's last side is led on to the next ring, so that one walk passes through all of them.
    preceding = np.empty_like(following)
    preceding[following] = sides
    chain = following.copy()
    chain[preceding[first]] = np.roll(first, -1)
    order = breadth_first_order(_graph(chain), 0, return_predecessors=False)
    return order, np.cumsum(np.diff(ring[order], prepend=ring[0]) != 0, dtype=np.int32)


def _graph(following: np.ndarray) -> sparse.csr_array:
    count = len(following)
    return sparse.csr_array((np.ones(count), following, np.arange(count + 1, dtype=np.int32)), shape=(count, count))
