"""Ground area by class and by zone."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from raftmap.analysis.zones import Zones, counted_in, places, read_zones
from raftmap.doubts import doubt, with_doubts
from raftmap.files.paths import PathLike
from raftmap.files.tables import Cell, table_output, write_table
from raftmap.geo.maps.classmap import Batch, ClassMap, distinct
from raftmap.geo.maps.objects import OverlapCounter, Overlaps
from raftmap.geo.maps.parts import files_read
from raftmap.geo.maps.prepared import PreparedMap
from raftmap.geo.placing import Region
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import Spans, overlay
from raftmap.results import Result

_PIXELS, _M2, _OBJECTS = range(3)


@dataclass(frozen=True)
class ClassArea:
    """How much of a class there is in one place."""

    pixels: int
    hectares: float | None
    """None when the size of a pixel is not known."""
    share: float | None
    """The fraction of the place's observed area, or None when none of it was observed."""
    objects: int | None
    """None for the background, and when objects were not counted."""


@dataclass(frozen=True)
class Coverage:
    """How much of a place the map observed. The rest is nodata, outside the area of interest or off the map."""

    hectares: float | None
    observed_hectares: float | None
    observed_share: float | None


@dataclass(frozen=True)
class Areas(Result):
    """The result of `measure_area`."""

    classes: dict[str, ClassArea]
    coverage: Coverage
    zones: dict[str, dict[str, ClassArea]]
    zone_coverage: dict[str, Coverage]
    outside_zones: dict[str, ClassArea] | None
    zones_overlap: bool
    """If not, the zones and `outside_zones` add up to `classes`."""
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        """The areas as the command prints them."""
        return asdict(self)

    def places(self) -> Iterator[tuple[str, dict[str, ClassArea], Coverage | None]]:
        """The zones, what lies outside them, and the whole map."""
        return places(self.zones, self.zone_coverage, self.outside_zones, (self.classes, self.coverage))


@with_doubts("notes")
def measure_area(
    map_path: PathLike,
    output: PathLike | None = None,
    *,
    aoi: PathLike | None = None,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    count_objects: bool = False,
    min_area_m2: float = 0,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Areas:
    """Measure each class's area on the ellipsoid. Nodata counts for no class.

    Args:
        map_path: A raster of class numbers.
        output: A CSV file to write the table to.
        aoi: Polygons outside which nothing is counted.
        zones: Polygons to give figures for. A pixel is in a zone when its centre is.
        zone_field: The field that names the zones.
        count_objects: Count objects even without zones.
        min_area_m2: Smaller objects count as background. Giving it also counts objects.
        pixel_size_m: The side of a pixel, for a map without georeferencing.
        encoding: The text encoding of a Shapefile that does not state its own.
        overwrite: Whether `output` may be replaced.
    """
    inputs = files_read(map_path, aoi, zones)
    with nullcontext() if output is None else table_output(output, overwrite=overwrite, inputs=inputs) as table:
        with gdal_settings():
            class_map = PreparedMap(map_path, pixel_size_m, min_area_m2)
            region = None if aoi is None else Region.read(aoi, class_map.grid)
            zoning = read_zones(zones, class_map.ground, zone_field, encoding)
            count_objects = count_objects or zoning is not None or min_area_m2 > 0
            areas = tally_areas(class_map, region, zoning, count_objects=count_objects)
        if not class_map.ground.known:
            doubt(f"{map_path} has no georeferencing; give --pixel-size in metres to get hectares.")
        if table:
            header = ["zone", "class", "pixels", "hectares", "share", "objects", "zone_hectares", "observed_share"]
            write_table(table.draft, header, _rows(areas))
    return areas


def _rows(areas: Areas) -> Iterator[list[Cell]]:
    for place, classes, coverage in areas.places():
        extent = [coverage.hectares, coverage.observed_share] if coverage else [None, None]
        for name, area in classes.items():
            yield [place, name, area.pixels, area.hectares, area.share, area.objects, *extent]


class _Tally:
    """Pixels, square metres and objects by class value and group. The last group is the whole map."""

    def __init__(self, class_map: ClassMap, groups: int) -> None:
        self._map, self._groups = class_map, groups
        self.sums: dict[int, np.ndarray] = {}

    def add(self, values: np.ndarray, group: np.ndarray | int, amounts: dict[int, np.ndarray | None]) -> None:
        found, index = distinct(values)
        for value in set(self._map.with_named([*self.sums, *found])) - self.sums.keys():
            self.sums[value] = np.zeros((3, self._groups))
        cell = index * self._groups + group
        for kind, amount in amounts.items():
            sums = np.bincount(cell, amount, len(found) * self._groups).reshape(-1, self._groups)
            for value, row in zip(found, sums, strict=True):
                self.sums[value][kind] += row

    def add_area(self, values: np.ndarray, spans: Spans) -> None:
        self.add(values, spans.tag, {_PIXELS: spans.length, _M2: self._map.ground.area_m2(spans)})

    def add_objects(self, ended: Overlaps) -> None:
        self.add(ended.value, self._groups - 1, {_OBJECTS: None})
        if ended.shared.nnz:
            owner, group = counted_in(ended.shared, ended.pixels)
            self.add(ended.value[owner], group, {_OBJECTS: None})


@with_doubts("notes")
def tally_areas(
    class_map: ClassMap,
    region: Region | None,
    zones: Zones | None,
    *,
    count_objects: bool,
    also: Callable[[Batch], None] = lambda _: None,
) -> Areas:
    """Read the map once, and add up everything in `Areas`. `also` sees each batch, which saves another reading."""
    grid, ground = class_map.grid, class_map.ground
    whole = len(zones.names) + 1 if zones else 0
    tally, counter = _Tally(class_map, whole + 1), OverlapCounter(grid.height, whole + 1)
    extent_m2 = np.zeros(whole + 1)
    for batch in class_map.batches("Measuring"):
        also(batch)
        if region is not None:
            # A class that lies wholly outside the area of interest is still listed, with no area.
            tally.add(batch.runs.tag, whole, {})
            batch = batch.within(region, grid.width)
        extent_m2[whole] += ground.area_m2(batch.extent(region, grid.width)).sum()
        tally.add_area(batch.runs.tag, batch.runs.tagged(whole))
        for part, groups in zones.split(batch) if zones else [(batch, Spans.empty())]:
            pieces, run = overlay(part.runs, groups)
            tally.add_area(part.runs.tag[run], pieces)
            extent_m2 += np.bincount(groups.tag, ground.area_m2(groups), whole + 1)
            if count_objects:
                is_object = class_map.is_object(part.runs.tag)
                objects, own = Batch(part.top, part.bottom, part.runs[is_object]), np.flatnonzero(is_object[run])
                tally.add_objects(counter.add(objects, pieces[own], (np.cumsum(is_object) - 1)[run[own]]))

    sums = dict(sorted(tally.sums.items()))
    # This pass has seen every class, which spares a later step its own.
    class_map.values = list(sums)
    class_map.raise_doubts(list(sums))
    observed_pixels, observed_m2, _ = sum(sums.values(), np.zeros((3, whole + 1)))
    if not observed_pixels[whole]:
        doubt(f"{class_map.path} has only nodata{' in the area of interest' if region else ''}.")
    if zones:
        extent_m2[: whole - 1] = zones.whole_areas_m2(extent_m2[: whole - 1])

    def classes(group: int) -> dict[str, ClassArea]:
        return {
            class_map.name(value): ClassArea(
                pixels=int(totals[_PIXELS, group]),
                hectares=ground.hectares(totals[_M2, group]),
                share=_share(totals[_M2, group], observed_m2[group]),
                objects=int(totals[_OBJECTS, group]) if count_objects and value != class_map.background else None,
            )
            for value, totals in sums.items()
        }

    def coverage(group: int) -> Coverage:
        extent, observed = extent_m2[group], observed_m2[group]
        return Coverage(ground.hectares(extent), ground.hectares(observed), _share(observed, extent))

    names = zones.names if zones else []
    return Areas(
        classes=classes(whole),
        coverage=coverage(whole),
        zones={name: classes(group) for group, name in enumerate(names)},
        zone_coverage={name: coverage(group) for group, name in enumerate(names)},
        outside_zones=classes(whole - 1) if zones else None,
        zones_overlap=bool(observed_pixels[:whole].sum() > observed_pixels[whole]),
        notes=[],
    )


def _share(part: float, whole: float) -> float | None:
    return round(float(part / whole), 12) if whole else None
