"""`polygons`: each object of a map as one polygon, traced from its runs of pixels."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.analysis import Outline
from raftmap.analysis.features import Describer, in_large_tables
from raftmap.analysis.rendering import render
from raftmap.analysis.zones import Zones, read_zones
from raftmap.classes import class_key
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import Batch, ClassMap, distinct
from raftmap.geo.maps.objects import ObjectFinder
from raftmap.geo.maps.parts import files_read
from raftmap.geo.maps.prepared import MinimumSize
from raftmap.geo.maps.probabilities import Probabilities
from raftmap.geo.maps.tracing import trace
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import Spans
from raftmap.geo.vector_output import Table, layer_output
from raftmap.progress import log
from raftmap.results import Result

MAX_OPEN_RUNS = 2_000_000
"""An object is held until it ends. One with more runs than this would take over a gigabyte to trace and write."""
_MANY_OBJECTS = 500_000


@dataclass(frozen=True)
class ClassObjects:
    """The objects of a class that were written, and those left out as too small."""

    objects: int
    hectares: float | None
    dropped_objects: int
    dropped_hectares: float | None


@dataclass(frozen=True)
class Polygons(Result):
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
    zones: PathLike | None = None,
    zone_field: str | None = None,
    probabilities: PathLike | None = None,
    outlines: Outline = "pixels",
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Polygons:
    """Write each object as a valid polygon with its class, ground area, length, width and orientation.

    Args:
        map_path: A raster of class numbers.
        output: A `.gpkg`, `.geojson`, `.shp`, `.kml` or `.csv` file.
        min_area_m2: Smaller objects are left out, and counted.
        classes: The classes to trace. By default, all but the background.
        zones: Polygons, such as leases. Each object gets its zone with that zone's fields, and its place.
        zone_field: The field that names the zones.
        probabilities: The raster that `predict` wrote with the map. Each object gets its mean as `confidence`.
        outlines: Along the pixels' edges, or simple shapes or rectangles of the same area.
        pixel_size_m: The side of a pixel, for a map without georeferencing.
        encoding: The text encoding of a Shapefile that does not state its own.
        overwrite: Whether `output` may be replaced.
    """
    inputs = files_read(map_path, zones, probabilities)
    with gdal_settings(), layer_output(output, overwrite=overwrite, inputs=inputs) as layer:
        class_map = ClassMap(map_path, pixel_size_m)
        minimum, zoning = MinimumSize(min_area_m2, class_map), read_zones(zones, class_map.ground, zone_field, encoding)
        is_listing = zoning is not None or layer.is_for_the_field
        describer = Describer(class_map.ground, zoning, outlines, with_places=is_listing)
        with nullcontext() if probabilities is None else Probabilities(probabilities, class_map) as confidence:
            extraction = _Extraction(class_map, _choose(class_map, classes), minimum, confidence)
            tables = extraction.tables(describer, zoning, numbered=is_listing)
            layer.write(class_map.grid, "Polygon", tables, extraction.style)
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
    probability: np.ndarray
    """Summed over the pixels."""


class _Extraction:
    """Streams a map's objects as tables of features, and keeps their totals."""

    def __init__(
        self, class_map: ClassMap, values: list[int] | None, minimum: MinimumSize, probabilities: Probabilities | None
    ) -> None:
        self._map, self._values, self._minimum, self._probabilities = class_map, values, minimum, probabilities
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
        held = Spans.empty()
        held_sums: np.ndarray = np.zeros((2, 0))
        for batch in self._map.batches("Tracing"):
            new = batch.runs[self._wanted(batch.runs.tag)]
            labels = labeller.label(Batch(batch.top, batch.bottom, new))
            runs = Spans.join([held.tagged(labels.of_carried[held.tag]), new.tagged(labels.of_run)])
            amounts = ground.area_m2(new), self._probabilities.sums(new) if self._probabilities else np.zeros(len(new))
            owner = np.r_[labels.of_carried, labels.of_run]
            area_m2, probability = sums = np.array([np.bincount(owner, own) for own in np.c_[held_sums, amounts]])
            held, held_sums = runs[labels.is_open[runs.tag]], sums[:, labels.is_open]
            if len(held) > MAX_OPEN_RUNS:
                name = self._map.name(int(labels.value[np.bincount(held.tag).argmax()]))
                raise RaftmapError(
                    f"{self._map.path}: an object of class '{name}' near row {batch.bottom} passes the limit of "
                    f"{MAX_OPEN_RUNS:,} pixel runs, as open water or dense speckle does; name other classes with "
                    "--class, or sieve the map first."
                )
            held = held.tagged(labels.carried_as[held.tag])
            large = self._minimum.passes(area_m2)
            kept = large & ~labels.is_open
            self._count(True, labels.value[kept], area_m2[kept])
            self._count(False, labels.value[dropped := ~large & ~labels.is_open], area_m2[dropped])
            if kept.any():
                runs = runs[kept[runs.tag]]
                runs = runs.tagged((np.cumsum(kept) - 1)[runs.tag])[np.argsort(runs.tag, kind="stable")]
                yield _Objects(runs, labels.value[kept], area_m2[kept], probability[kept])

    def _count(self, kept: bool, values: np.ndarray, area_m2: np.ndarray) -> None:
        found, index = distinct(values)
        self._map.with_named([*self._counts[kept], *found])
        before = self._counts[True].total()
        self._counts[kept].update(dict(zip(found, np.bincount(index).tolist(), strict=True)))
        self._areas_m2[kept].update(dict(zip(found, np.bincount(index, area_m2).tolist(), strict=True)))
        if before < _MANY_OBJECTS <= self._counts[True].total():
            log.info("Over %s objects so far. If most are specks, --min-area leaves them out.", f"{_MANY_OBJECTS:,}")

    def tables(self, describer: Describer, zones: Zones | None, *, numbered: bool) -> Iterator[Table]:
        """The features. With `numbered`, each has an id."""
        written = 0

        def describe(objects: _Objects) -> Table:
            nonlocal written
            count, (found, index) = len(objects.value), distinct(objects.value)
            polygons = trace(objects.runs) if count else np.array([], dtype=object)
            outlines, shape = describer.shape(polygons)
            pixels = np.bincount(objects.runs.tag, objects.runs.length, count)
            fields = {"id": written + 1 + np.arange(count)} if numbered else {}
            fields |= {
                "class": np.array([self._map.name(value) for value in found], dtype=object)[index],
                "area_m2" if self._map.ground.known else "area_px": objects.area_m2.round(8),
                **shape,
                **describer.place(polygons),
            }
            if self._probabilities is not None:
                fields["confidence"] = (objects.probability / pixels).round(3)
            written += count
            return outlines, describer.with_zones(
                fields, zones.shares([objects.runs], count) if zones else None, pixels
            )

        nothing = _Objects(Spans.empty(), np.zeros(0, int), np.zeros(0), np.zeros(0))
        return in_large_tables(describe(nothing), map(describe, self._whole_objects()))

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
