"""`sample`: a map's strata, and random points in each to label."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from scipy import sparse

from raftmap.analysis import DEFAULT_POINTS
from raftmap.analysis.rendering import render
from raftmap.analysis.transitions import moved_value
from raftmap.analysis.zones import OUTSIDE, Zones, read_zones
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import Batch, ClassMap, find_runs
from raftmap.geo.maps.dilation import MAX_REACH_PX, disc, pack, unpack, with_surroundings
from raftmap.geo.maps.objects import add_up, count_pairs
from raftmap.geo.maps.parts import files_read
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import ROW, Spans, column, meetings, overlay
from raftmap.geo.vector_output import GIS_FORMATS, layer_output
from raftmap.results import Result

DESIGN_FIELD = "design"
POINT_FIELD = "point"
PIXEL_FIELD = "pixel"
"""Where a point was drawn, so that `assess` can tell whether it has moved."""
MAX_POINTS = 100_000
_POINTS_PER_ZONE, _MAX_DEFAULT_ZONES = 400, 50
_BUFFER_M = 10.0
_FLOOR = 50
"""Points that every stratum gets if the total allows, so that a rare class's accuracy can be stated."""
_SPREAD_OBJECTS, _SPREAD_NEAR, _SPREAD_OPEN = 0.35, 0.25, 0.1
"""Guesses at the standard deviation of 'this pixel is wrong'. A poor guess costs precision, and adds no bias."""


@dataclass(frozen=True)
class SampleDesign:
    """What it takes to find a sample's strata again. It is the same text on every point, so it gives nothing away."""

    buffer_m: float
    map_digest: str
    by_zone: bool = False

    def __str__(self) -> str:
        return f"raftmap sample buffer {self.buffer_m!r} map {self.map_digest}{' by zone' * self.by_zone}"

    @classmethod
    def parse(cls, text: str) -> SampleDesign | None:
        """The inverse of `str`, or None for any other text."""
        found = re.fullmatch(
            r"raftmap sample buffer (\d+\.\d+) map ([0-9a-f]+)( by zone)?", " ".join(text.lower().split())
        )
        return cls(float(found[1]), found[2], bool(found[3])) if found else None


@dataclass(frozen=True)
class Census:
    """The size of each stratum, and the stratum of some pixels (-1 on nodata)."""

    pixels: np.ndarray
    area_m2: np.ndarray
    of_points: np.ndarray
    digest: str
    """Tells this map and buffer from any other."""
    zone_m2: sparse.csr_array
    """As [group of the zones, stratum]."""
    zone_points: sparse.csr_array
    """Non-zero where a point is in a group, as [group, point]."""


class Strata:
    """Stratum i is the map's i-th class. With a buffer, the last is the background within it of any other class.

    With zones, those are the kinds of stratum, and they are repeated for each zone and for what lies outside them.
    """

    def __init__(self, class_map: ClassMap, buffer_m: float, zones: Zones | None = None) -> None:
        self.map, self.buffer_m, self.zones = class_map, buffer_m, zones
        self._reach = disc(buffer_m, class_map.ground, "--buffer")
        self._targets = [value for value in class_map.values if value != class_map.background]
        self.has_buffer = bool(buffer_m and self._targets and class_map.background in class_map.values)
        self.values = class_map.values + [
            value for value in class_map.values if self.has_buffer and value not in self._targets
        ]
        """Each stratum's class, as a pixel value."""
        self.names = [class_map.name(value) for value in self.values]
        if self.has_buffer:
            self.names[-1] += " near objects"
        self.kind_names = self.names
        places = [f"{place}: " for place in (*zones.names, OUTSIDE)] if zones else [""]
        self.place, self.kind = np.divmod(np.arange(len(places) * len(self.values)), len(self.values))
        self.names, self.values = [place + name for place in places for name in self.names], self.values * len(places)
        self.is_sampled = np.ones(len(self.values), bool)
        if (moved := moved_value(class_map)) is not None:
            self.is_sampled = np.not_equal(self.values, moved)

    def batches(self, description: str) -> Iterator[Batch]:
        """The runs of observed pixels, tagged with their strata."""
        for top, *strips in self._strips(description):
            for batch, (values, *near) in find_runs(top, *strips):
                stratum = np.searchsorted(self.map.values, values)
                if near:
                    stratum[near[0] & (values == self.map.background)] = len(self.kind_names) - 1
                batch = Batch(batch.top, batch.bottom, batch.runs.tagged(stratum)[self.map.observed(values)])
                if self.zones is None:
                    yield batch
                    continue
                for part, groups in self.zones.partition(batch):
                    pieces, run = overlay(part.runs, groups)
                    yield replace(part, runs=pieces.tagged(pieces.tag * len(self.kind_names) + part.runs.tag[run]))

    def _strips(self, description: str) -> Iterator[tuple]:
        strips = self.map.strips(description)
        if not self.has_buffer:
            yield from strips
            return
        objects = (((top, rows), [pack(self.map.is_object(rows) & self.map.observed(rows))]) for top, rows in strips)
        for (top, rows), _, (near,) in with_surroundings(objects, self._reach):
            yield top, rows, unpack(near, rows.shape[1])

    def census(self, points: np.ndarray | None = None, zones: Zones | None = None) -> Census:
        """Read the map once. `points` are [n, column and row] of whole pixels, and `zones` get figures too."""
        count = len(self.values)
        position = np.zeros(0, np.int64) if points is None else points[:, 1] * ROW + points[:, 0]
        pixels, area_m2, of_points = np.zeros(count), np.zeros(count), np.full(len(position), -1)
        checksum, groups = 0, len(zones.names) + 1 if zones else 0
        in_zones = [sparse.coo_array((groups, count))], [sparse.coo_array((groups, len(position)))]
        places, place_of_point = np.unique(position, return_inverse=True)
        at_places = Spans(places, places + 1, places)
        for batch in self.batches("Measuring strata"):
            runs = batch.runs
            pixels += np.bincount(runs.tag, runs.length, count)
            area_m2 += np.bincount(runs.tag, self.map.ground.area_m2(runs), count)
            for part, spans in zones.split(batch) if zones else ():
                pieces, run = overlay(part.runs, spans)
                in_zones[0].append(
                    count_pairs(pieces.tag, part.runs.tag[run], self.map.ground.area_m2(pieces), (groups, count))
                )
                place, span = meetings(at_places, spans)
                in_zones[1].append(count_pairs(spans.tag[span], place, np.ones(len(place)), (groups, len(position))))
            # A sum is the same however the map is cut into batches.
            checksum += int(((runs.start % 1_000_003) * (runs.end % 1009) * (runs.tag + 1)).view(np.uint64).sum())
            here = np.flatnonzero((position >= batch.top * ROW) & (position < batch.bottom * ROW))
            run = np.searchsorted(runs.start, position[here], side="right") - 1
            here, run = here[run >= 0], run[run >= 0]
            of_points[here] = np.where(position[here] < runs.end[run], runs.tag[run], -1)
        summary = repr((pixels.astype(int).tolist(), checksum % 2**64))
        zone_m2, zone_places = (add_up(parts).tocsr() for parts in in_zones)
        digest = hashlib.sha256(summary.encode()).hexdigest()[:10]
        return Census(pixels, area_m2, of_points, digest, zone_m2, zone_places[:, place_of_point])


@dataclass(frozen=True)
class Stratum:
    """A stratum's size, and how many points are in it."""

    pixels: int
    hectares: float | None
    points: int


@dataclass(frozen=True)
class DrawnPoints(Result):
    """The result of `draw_sample`."""

    output: Path
    points: int
    seed: int
    buffer_m: float
    strata: dict[str, Stratum]
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The design as the command prints it."""
        return {**asdict(self), "output": str(self.output)}


@with_doubts("doubts")
def draw_sample(
    map_path: PathLike,
    output: PathLike,
    *,
    count: int | None = None,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    buffer_m: float | None = None,
    seed: int = 0,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> DrawnPoints:
    """Write points in random order, with an empty `label` field and nothing that shows what the map says.

    Args:
        map_path: A raster of class numbers.
        output: A `.gpkg`, `.geojson` or `.shp` file.
        count: How many points to draw. The default is 1,000, or 400 for each zone if that is more.
        zones: Polygons that each get points of their own, for error-adjusted figures by zone.
        zone_field: The field that names the zones.
        buffer_m: Background this near an object is a stratum of its own, as that is where objects are missed.
            The default is 10 m, and at least 2 pixels. 0 gives one stratum per class.
        seed: The same seed and map give the same points.
        pixel_size_m: The side of a pixel, for a map without georeferencing.
        encoding: The text encoding of a Shapefile that does not state its own.
        overwrite: Whether `output` may be replaced. Points that have been labelled never are.
    """
    if count is not None and not 1 <= count <= MAX_POINTS:
        raise RaftmapError(f"--count {count} is out of range; ask for 1 to {MAX_POINTS:,} points.")
    with (
        gdal_settings(),
        layer_output(output, overwrite=overwrite, inputs=files_read(map_path, zones), formats=GIS_FORMATS) as layer,
    ):
        class_map = ClassMap(map_path, pixel_size_m)
        if buffer_m:
            class_map.require_size("--buffer")
        buffer_m = default_buffer_m(class_map) if buffer_m is None else round(float(buffer_m), 3)
        strata = Strata(class_map, buffer_m, read_zones(zones, class_map.ground, zone_field, encoding))
        class_map.raise_doubts(class_map.values, comparing=True)
        census, random = strata.census(), np.random.default_rng(seed)
        count = count or default_count(strata, census)
        design = SampleDesign(strata.buffer_m, census.digest, zones is not None)
        by_stratum = pick_pixels(strata, census, allocate(strata, census, count), random)
        position = random.permutation(np.concatenate(by_stratum))
        pixels = np.column_stack([column(position), position // ROW])
        fields = {
            POINT_FIELD: np.arange(1, len(position) + 1, dtype=np.int32),
            "label": np.full(len(position), "", dtype=object),
            DESIGN_FIELD: np.full(len(position), str(design), dtype=object),
            PIXEL_FIELD: np.array(name_pixels(pixels), dtype=object),
        }
        names = [class_map.name(value) for value in class_map.values if value != moved_value(class_map)]
        table = shapely.points(pixels + 0.5), fields
        layer.write(class_map.grid, "Point", [table], lambda: render("points.qml", names=names))
    sizes = describe_strata(strata, census, np.array([len(chosen) for chosen in by_stratum]))
    return DrawnPoints(layer.path, len(position), seed, strata.buffer_m, sizes)


def name_pixels(pixels: np.ndarray) -> list[str]:
    """Columns and rows [n, 2] as text that no spreadsheet retypes."""
    return [f"c{x}r{y}" for x, y in pixels.tolist()]


def describe_strata(strata: Strata, census: Census, points: np.ndarray) -> dict[str, Stratum]:
    """The strata that have any pixels."""
    return {
        name: Stratum(int(pixels), strata.map.ground.hectares(area_m2), int(count))
        for name, pixels, area_m2, count in zip(strata.names, census.pixels, census.area_m2, points, strict=True)
        if pixels
    }


def default_buffer_m(class_map: ClassMap) -> float:
    """The buffer that suits the map's pixels."""
    size = class_map.ground.pixel_size
    return round(min(max(_BUFFER_M, 2 * max(size)), MAX_REACH_PX / 2 * min(size)), 3)


def default_count(strata: Strata, census: Census) -> int:
    """The number of points that gives each zone a useful interval."""
    places = len(np.unique(strata.place[census.pixels > 0]))
    if places > _MAX_DEFAULT_ZONES:
        raise RaftmapError(
            f"{places:,} zones would take {places * _POINTS_PER_ZONE:,} points to label; sample larger zones, such as "
            "districts, or ask for a number with --count."
        )
    return max(DEFAULT_POINTS, places * _POINTS_PER_ZONE)


def allocate(strata: Strata, census: Census, count: int) -> np.ndarray:
    """Points per stratum: a floor for each, and the rest by area and expected error (Neyman allocation)."""
    pixels = census.pixels * strata.is_sampled
    present = int((pixels > 0).sum())
    if not present:
        raise RaftmapError(f"{strata.map.path} has only nodata; there is nothing to sample.")
    if count < 2 * present:
        raise RaftmapError(f"--count {count} is too few for {present} strata; ask for at least {2 * present} points.")
    spread = np.where(strata.map.is_object(np.array(strata.values)), _SPREAD_OBJECTS, _SPREAD_OPEN)
    if strata.has_buffer:
        spread[strata.kind == len(strata.kind_names) - 1] = _SPREAD_NEAR
    need = census.area_m2 * spread * strata.is_sampled
    if strata.zones is not None:
        # Between what is best for the whole map and the same number for every zone.
        need /= np.sqrt(np.maximum(np.bincount(strata.place, need), 1e-9))[strata.place]
    floor = min(_FLOOR, count // present if strata.zones is None else max(count // (2 * present), 2))
    points = np.minimum(floor, pixels).astype(int)
    while left := min(count, int(pixels.sum())) - points.sum():
        weight = np.cumsum(need * (points < pixels))
        extra = np.diff(np.round(left * weight / weight[-1]), prepend=0)
        points = np.minimum(points + extra, pixels).astype(int)
    return points


def pick_pixels(strata: Strata, census: Census, points: np.ndarray, random: np.random.Generator) -> list[np.ndarray]:
    """Positions of different pixels in each stratum. Every square metre of a stratum is as likely as any other."""
    # A pixel can come up twice, so there are spare draws: enough to meet every pixel of a tiny stratum.
    spare = np.where(census.pixels > 4 * points, 2 * points + 20, 20 * points)
    draws = [random.uniform(0, area_m2, count) for area_m2, count in zip(census.area_m2, spare, strict=True)]
    positions = [np.full(len(draw), -1) for draw in draws]
    passed_m2 = np.zeros(len(draws))
    for batch in strata.batches("Drawing points"):
        for stratum in np.flatnonzero(np.bincount(batch.runs.tag)):
            runs = batch.runs[batch.runs.tag == stratum]
            edges = passed_m2[stratum] + np.r_[0, np.cumsum(strata.map.ground.area_m2(runs))]
            here = np.flatnonzero((draws[stratum] >= edges[0]) & (draws[stratum] < edges[-1]))
            run = np.searchsorted(edges, draws[stratum][here], side="right") - 1
            along = (draws[stratum][here] - edges[run]) / (edges[run + 1] - edges[run])
            positions[stratum][here] = runs.start[run] + (along * runs.length[run]).astype(np.int64)
            passed_m2[stratum] = edges[-1]
    different = [list(dict.fromkeys(drawn[drawn >= 0].tolist())) for drawn in positions]
    return [np.array(drawn[:count], np.int64) for drawn, count in zip(different, points, strict=True)]
