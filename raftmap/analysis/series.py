"""`series`: a ledger of objects over any number of dates, and their figures by date, zone and class."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, astuple, dataclass, field, fields, replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from raftmap.analysis import Outline
from raftmap.analysis.area import ClassArea
from raftmap.analysis.dates import Alignment, Date, Dates
from raftmap.analysis.features import Describer, in_large_tables
from raftmap.analysis.ledger import TOO_MANY, Ledger, count_objects, follow
from raftmap.analysis.rendering import render
from raftmap.analysis.tracking import STATUSES, UNCERTAIN
from raftmap.analysis.zones import Zones, places, read_zones
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.files.tables import Cell, table_output, write_table
from raftmap.geo.ground import M2_PER_HECTARE
from raftmap.geo.maps.classmap import Batch
from raftmap.geo.maps.inventory import Inventory, band_limits, whole_objects
from raftmap.geo.maps.objects import add_up, count_pairs
from raftmap.geo.maps.parts import files_read
from raftmap.geo.maps.tracing import trace
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import Spans, clip, overlay
from raftmap.geo.vector_output import Table, layer_output
from raftmap.progress import tracked
from raftmap.results import Result

_FORMATS = (".gpkg", ".geojson", ".kml", ".csv")
"""A Shapefile's field names are too short for the dates."""


@dataclass(frozen=True)
class ClassFigures:
    """A class in one place at one date."""

    hectares: float
    """Aligned, and on the ground that all dates observed, so that dates can be compared."""
    objects: int | None
    """The mapped objects with a pixel on that ground. Like the other counts, None for the background."""
    tracked_objects: int | None
    """The ledger's objects that all dates observed: with misses, splits and merges mended, and without specks."""
    own_hectares: float
    """What `measure_area` gives for this map alone."""
    own_objects: int | None


@dataclass(frozen=True, kw_only=True)
class DateFigures(Alignment):
    """One date's figures."""

    classes: dict[str, ClassFigures]
    zones: dict[str, dict[str, ClassFigures]]
    outside_zones: dict[str, ClassFigures] | None

    def places(self) -> Iterator[tuple[str, dict[str, ClassFigures]]]:
        """The zones, what lies outside them, and the whole map."""
        rows = places(self.zones, dict.fromkeys(self.zones), self.outside_zones, (self.classes, None))
        return ((place, classes) for place, classes, _ in rows)


@dataclass(frozen=True)
class Series(Result):
    """The result of `measure_series`."""

    dates: dict[str, DateFigures]
    observed_hectares: float
    """The ground that all dates observed."""
    ledger: dict[str, dict[str, int]]
    """By class, how many objects have each status."""
    output: Path | None = None
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The figures as the command prints them."""
        return {**asdict(self), "output": self.output and str(self.output)}


@with_doubts("notes")
def measure_series(
    maps: Sequence[PathLike],
    output: PathLike | None = None,
    *,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    table: PathLike | None = None,
    tolerance_m: float = 0,
    align: bool = True,
    min_area_m2: float = 0,
    outlines: Outline = "pixels",
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Series:
    """Follow every object through the dates, and measure each date on the ground that all of them observed.

    Args:
        maps: Two or more maps of one place, the earliest first, on any grids. Their files' names label the dates.
        output: The ledger, with a row for each object: a `.gpkg`, `.geojson`, `.kml` or `.csv` file.
        zones: Polygons to give figures for.
        zone_field: The field that names the zones.
        table: A CSV file to write the figures to, with a row for each date, zone and class.
        tolerance_m: An object that has swung clear of its place by up to this distance is still the same one.
        align: Whether to remove the shift of each date against the first.
        min_area_m2: Smaller objects count as background.
        outlines: As in `extract_polygons`.
        pixel_size_m: The side of a pixel, for maps without georeferencing.
        encoding: The text encoding of a Shapefile that does not state its own.
        overwrite: Whether `output` and `table` may be replaced.
    """
    if isinstance(maps, str | Path) or len(maps) < 2:
        raise RaftmapError("A series needs two maps or more, the earliest first; for one map, use `raftmap polygons`.")
    if output is not None and table is not None and Path(output).absolute() == Path(table).absolute():
        raise RaftmapError(f"{table} is named for both the ledger and the table; give each a file of its own.")
    with gdal_settings(), ExitStack() as stack:
        csv = table and stack.enter_context(table_output(table, overwrite=overwrite, inputs=files_read(*maps, zones)))
        layer = output and stack.enter_context(
            layer_output(output, overwrite=overwrite, inputs=files_read(*maps, zones), formats=_FORMATS)
        )
        dates = Dates(maps, pixel_size_m, min_area_m2, align)
        zonings = dates.zonings(lambda ground: read_zones(zones, ground, zone_field, encoding))
        describer = Describer(dates.first.ground, zonings[0], outlines, with_places=True)
        series, ledger = tally_series(dates, zonings, tolerance_m, layer.scratch if layer else None)
        if series is None or ledger is None:
            raise RaftmapError(f"{dates.crowded[0]} {TOO_MANY}.")
        ledger.raise_doubts(dates.names)
        if layer:
            tables = _ledger_tables(dates, ledger, describer)
            layer.write(dates.first.grid, "Polygon", tables, lambda: render("polygons.qml", colours=dates.targets))
        if csv:
            write_table(
                csv.draft, ["date", "zone", "class", *(own.name for own in fields(ClassFigures))], _rows(series)
            )
    return replace(series, output=layer.path if layer else None)


def _rows(series: Series) -> Iterator[list[Cell]]:
    for label, date in series.dates.items():
        for place, classes in date.places():
            yield from ([label, place, name, *astuple(own)] for name, own in classes.items())


def tally_series(
    dates: Dates, zonings: Sequence[Zones | None], tolerance_m: float, scratch: Path | None
) -> tuple[Series | None, Ledger | None]:
    """Read the dates. There is no result if their objects are too many."""
    # The common ground is known only after the last date, so each date's runs wait on the disk.
    with tempfile.TemporaryFile(dir=scratch) as spool:
        ledger = follow(dates, tolerance_m, zonings[0], zonings, lambda inventory: _save(spool, inventory))
        if ledger is None:
            return None, None
        spool.seek(0)
        common = _CommonGround(dates, zonings[0], ledger)
        if not common.area_m2[-1]:
            raise dates.refuse_disjoint()
        numbered = tracked(enumerate(dates.read), "Adding up", len(dates.read))
        figures = {date.label: common.figures(index, date, spool) for index, date in numbered}
    histories = ledger.histories
    found = Counter(zip(histories.kind.tolist(), histories.status, strict=True))
    statuses = {name: {own: found[dates.names.index(name), own] for own in STATUSES} for name in dates.targets}
    return Series(figures, float(common.area_m2[-1]) / M2_PER_HECTARE, statuses), ledger


def _save(spool: IO[bytes], inventory: Inventory) -> None:
    np.save(spool, inventory.objects.kind)
    for runs in inventory.bands:
        np.save(spool, runs.start)
        np.save(spool, np.array([runs.length, runs.tag], np.int32))


class _CommonGround:
    """Adds up a date's objects on the ground that all dates observed. The last group is the whole map."""

    def __init__(self, dates: Dates, zones: Zones | None, ledger: Ledger) -> None:
        self._dates, self._zones, self._ledger, self._ground = dates, zones, ledger, dates.first.ground
        grid = self._ground.grid
        self._limits = list(band_limits(grid.height))
        self._bands = [
            gaps.complement(*rows, grid.width) for gaps, rows in zip(ledger.unobserved, self._limits, strict=True)
        ]
        self._groups = len(zones.names) + 2 if zones else 1
        self.area_m2 = np.zeros(self._groups)
        for runs, rows in zip(self._bands, self._limits, strict=True):
            self.area_m2[-1] += self._ground.area_m2(runs).sum()
            for pieces, _ in self._pieces(runs, rows):
                self.area_m2 += np.bincount(pieces.tag, self._ground.area_m2(pieces), self._groups)

    def _pieces(self, runs: Spans, rows: tuple[int, int]) -> Iterator[tuple[Spans, np.ndarray]]:
        for part, groups in self._zones.split(Batch(*rows, runs)) if self._zones else ():
            pieces, run = overlay(part.runs, groups)
            yield pieces, part.runs.tag[run]

    def figures(self, index: int, date: Date, spool: IO[bytes]) -> DateFigures:
        kind, names = np.load(spool), self._dates.names
        area_m2, pixels, shared = np.zeros((len(names), self._groups)), np.zeros(len(kind)), []
        for common, rows in zip(self._bands, self._limits, strict=True):
            start, (length, tag) = np.load(spool), np.load(spool)
            runs = clip(Spans(start, start + length, tag), common)
            pixels += np.bincount(runs.tag, runs.length, len(kind))
            area_m2[:, -1] += np.bincount(kind[runs.tag], self._ground.area_m2(runs), len(names))
            for pieces, owner in self._pieces(runs, rows):
                np.add.at(area_m2.reshape(-1), kind[owner] * self._groups + pieces.tag, self._ground.area_m2(pieces))
                shared.append(count_pairs(owner, pieces.tag, pieces.length, (len(kind), self._groups - 1)))
        there = np.flatnonzero(pixels)
        by_zone = add_up(shared).tocsr()[there] if self._zones else None
        objects = count_objects(kind[there], pixels[there], by_zone, len(names))
        kinds, histories = self._dates.kinds(date), self._ledger.histories
        if date.map.background in kinds:
            area_m2[kinds[date.map.background]] = np.maximum(self.area_m2 - area_m2.sum(axis=0), 0)
        present = (histories.area_m2[:, index] > 0) | histories.missed[:, index]
        followed = self._ledger.count(present & ~histories.hidden.any(axis=1) & (histories.status != UNCERTAIN))
        own_names = {number: date.map.name(value) for value, number in kinds.items()}

        def classes(group: int, areas: dict[str, ClassArea]) -> dict[str, ClassFigures]:
            result = {}
            for number, name in enumerate(names):
                own = areas.get(own_names.get(number, ""), ClassArea(0, 0, 0, 0))
                counts = objects[number, group].item(), followed[number, group].item(), own.objects
                mapped, kept, own_objects = counts if name in self._dates.targets else (None, None, None)
                hectares = area_m2[number, group].item() / M2_PER_HECTARE
                result[name] = ClassFigures(hectares, mapped, kept, own.hectares or 0.0, own_objects)
            return result

        zones = self._zones.names if self._zones else []
        return DateFigures(
            **vars(date.alignment),
            classes=classes(-1, date.areas.classes),
            zones={name: classes(group, date.areas.zones[name]) for group, name in enumerate(zones)},
            outside_zones=classes(-2, outside) if (outside := date.areas.outside_zones) else None,
        )


def _ledger_tables(dates: Dates, ledger: Ledger, describer: Describer) -> Iterator[Table]:
    histories, labels = ledger.histories, np.array(dates.labels, object)

    def describe(numbers: np.ndarray, polygons: np.ndarray) -> Table:
        outlines, shape = describer.shape(polygons)
        area_m2 = histories.area_m2[numbers]
        seen, known_m2 = area_m2 > 0, np.where(histories.hidden[numbers], np.nan, area_m2.round(2))
        columns = {
            "id": histories.id[numbers],
            "class": np.array(dates.names, object)[histories.kind[numbers]],
            "status": histories.status[numbers],
            "first_seen": labels[seen.argmax(axis=1)],
            "last_seen": labels[-1 - seen[:, ::-1].argmax(axis=1)],
            "dates_seen": seen.sum(axis=1),
            "dates_missed": histories.missed[numbers].sum(axis=1),
            **{f"area_m2_{label}": own for label, own in zip(labels, known_m2.T, strict=True)},
            **shape,
            **describer.place(polygons),
        }
        shared = None if ledger.shared is None else ledger.shared[numbers]
        return outlines, describer.with_zones(columns, shared, histories.pixels[numbers])

    tables = (describe(numbers, trace(runs)) for numbers, runs in whole_objects(histories.bands, len(histories.id)))
    return in_large_tables(describe(np.zeros(0, int), np.array([], object)), tables)
