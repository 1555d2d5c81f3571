"""Maps of one place at several dates, brought onto the first one's grid and into line with it."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyproj
import shapely

from raftmap.analysis.area import Areas, tally_areas
from raftmap.analysis.matching import Legend, match_classes
from raftmap.analysis.zones import Zones
from raftmap.classes import Colour, class_key
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.alignment import pixel_offset, same_grid
from raftmap.geo.datums import turn_width
from raftmap.geo.ground import Ground
from raftmap.geo.maps.inventory import Inventory, InventoryTaker, Landmarks, take_inventory
from raftmap.geo.maps.prepared import PreparedMap
from raftmap.geo.maps.shifts import MIN_SHARED, Shift, measure_shift, plausible_m
from raftmap.geo.placing import footprint, nearest_turn
from raftmap.geo.windows import apply_affine


@dataclass(frozen=True)
class Offset:
    """A distance on the ground, in metres."""

    east: float
    north: float


@dataclass(frozen=True)
class Alignment:
    """How a date lay against the first."""

    shift_m: Offset | None = None
    """The mean over the objects that they share, or None if it could not be measured."""
    aligned: bool = False
    """Whether the shift was removed."""
    shift_variation_m: float | None = None
    """How far the shift at any place is from the mean."""
    suggested_tolerance_m: float | None = None
    """Covers the movement that 95% of the shared objects show apart from the shift."""

    def describe(self, later: str, earlier: str) -> str | None:
        """The shift in words."""
        if self.shift_m is None:
            return None
        east, north = self.shift_m.east, self.shift_m.north
        varies = f", give or take {self.shift_variation_m:.1f} m by place" if self.shift_variation_m else ""
        done = "removed to the nearest pixel" if self.aligned else "not removed"
        return (
            f"{later} lay {abs(east):.1f} m {'west' if east < 0 else 'east'} and {abs(north):.1f} m "
            f"{'south' if north < 0 else 'north'} of {earlier}{varies}; this was {done}."
        )


@dataclass
class Date:
    """One of the maps, once it has been read."""

    label: str
    map: PreparedMap
    areas: Areas
    """On all that this date observed, where the map itself puts things."""
    legend: Legend | None = None
    """How its classes match the first date's. The first date has none."""
    alignment: Alignment = Alignment()


def label_dates(paths: Sequence[PathLike]) -> list[str]:
    """The files' names without their suffixes, or else their folders' names, or else with their positions."""
    places = [Path(path).absolute() for path in paths]
    stems = [place.stem for place in places]
    numbered = ["earlier", "later"] if len(paths) == 2 else range(1, len(paths) + 1)
    choices = (
        stems,
        [place.parent.name for place in places],
        [f"{a} ({b})" for a, b in zip(stems, numbered, strict=True)],
    )
    labels = next(own for own in choices if len(set(map(str.casefold, own))) == len(own))
    # A file's name may hold bytes that are no text.
    return [label.encode(errors="backslashreplace").decode() for label in labels]


class Dates:
    """Opens the maps. `inventories` reads them, and fills in `read` and `names`."""

    def __init__(self, paths: Sequence[PathLike], pixel_size_m: float | None, min_area_m2: float, align: bool) -> None:
        self.first = first = PreparedMap(paths[0], pixel_size_m, min_area_m2)
        self.maps, self.labels, self._align = [first], label_dates(paths), align
        if len(paths) > 1:
            first.require_size("measuring change")
        years = [re.findall(r"(?<!\d)(?:19|20)\d\d(?=\D|$|[01]\d[0-3]\d)", label)[:1] for label in self.labels]
        if all(years) and years != sorted(years):
            doubt(
                f"The dates are taken in the order {', '.join(self.labels)}, which is not that of the years in "
                "their names; give the earliest first."
            )
        for path in paths[1:]:
            self.maps.append(later := PreparedMap(path, first.ground, min_area_m2))
            if not same_grid(path, later.grid, first.grid):
                self._check_extent(later)
        self.read: list[Date] = []
        self.names: list[str] = []
        """The classes of all dates. An object's `kind` is an index into them."""
        self.targets: dict[str, Colour] = {}
        """The classes that have objects, with their colours."""
        self.crowded: list[PathLike] = []
        """The maps with too many objects for an inventory."""

    def zonings(self, read: Callable[[Ground], Zones | None]) -> list[Zones | None]:
        """The zones on each map's own grid."""
        zonings = [read(self.first.ground)]
        for own in self.maps[1:]:
            zonings.append(zonings[0] if own.grid == self.first.grid else read(own.ground))
        return zonings

    def inventories(self, zonings: Sequence[Zones | None] = ()) -> Iterator[Inventory | None]:
        """Each date's objects on the first grid, or None where they are too many. `zonings` are each map's zones."""
        references: list[Landmarks] = []
        self._settle_nodata()
        for index, (label, own) in enumerate(zip(self.labels, self.maps, strict=True)):
            taker = InventoryTaker(own, own.ground)
            zones = zonings[index] if zonings else None
            areas = tally_areas(own, None, zones, count_objects=bool(zonings), also=taker.add)
            self.read.append(date := Date(label, own, areas))
            if index:
                date.legend = match_classes(self.first, own)
            inventory = self._with_kinds(taker.finish(), date)
            if inventory is not None:
                marks = replace(inventory.objects, centre=self._on_first_grid(own, inventory.objects.centre))
                if index:
                    date.alignment = self._measure(date, references, marks)
                if own.shift is not None:
                    marks = replace(marks, centre=marks.centre - own.shift.at(marks.centre))
                references = [*references[:1], marks] if own.shift is not None or not index else references
                if not self._is_in_place(own):
                    del inventory
                    inventory = self._with_kinds(take_inventory(own, self.first.ground, "Aligning"), date)
            yield inventory
            del inventory

    def _settle_nodata(self) -> None:
        """Only beside a map with names does it show whether another's 255 is a class. Matching them decides it."""
        for own in self.maps[1:]:
            if own.named != self.first.named:
                match_classes(self.first, own)

    def kinds(self, date: Date) -> dict[int, int]:
        """The index into `names` of each of a date's pixel values."""
        if date.legend is None:
            names = {value: date.map.name(value) for value in date.map.values}
        else:
            names = {value: date.legend.names[index] for value, index in date.legend.indices[1].items()}
        known = {class_key(name): index for index, name in enumerate(self.names)}
        for value, name in names.items():
            if known.setdefault(class_key(name), len(self.names)) == len(self.names):
                self.names.append(name)
                if value != date.map.background:
                    self.targets[name] = date.map.colour(value)
        return {value: known[class_key(name)] for value, name in names.items()}

    def _with_kinds(self, inventory: Inventory | None, date: Date) -> Inventory | None:
        kinds = self.kinds(date)
        if inventory is None:
            self.crowded.append(date.map.path)
            return None
        found, index = np.unique(inventory.objects.kind, return_inverse=True)
        kind = np.array([kinds.get(value, 0) for value in found.tolist()], int)[index]
        return replace(inventory, objects=replace(inventory.objects, kind=kind))

    def _is_in_place(self, own: PreparedMap) -> bool:
        if own.shift is None:
            return same_grid(own.path, own.grid, self.first.grid)
        source = own.source_grid(self.first.grid)[0]
        offset, same_size = pixel_offset(own.grid, source), source.window == own.grid.window
        return len(own.shift.offsets) == 1 and same_size and offset is not None and not offset.round().any()

    def _on_first_grid(self, own: PreparedMap, points: np.ndarray) -> np.ndarray:
        grid = self.first.grid
        if same_grid(own.path, own.grid, grid):
            return points
        x, y = pyproj.Transformer.from_crs(own.grid.crs, grid.crs, always_xy=True).transform(
            *apply_affine(own.grid.transform, points).T
        )
        if turn := turn_width(pyproj.CRS(grid.crs)):
            x = nearest_turn(x, footprint(grid).centroid.x, turn)
        return np.nan_to_num(apply_affine(~grid.transform, np.column_stack([x, y])), posinf=0, neginf=0)

    def _measure(self, date: Date, references: list[Landmarks], marks: Landmarks) -> Alignment:
        """Against the first date, or else against the latest that was brought into line with it."""
        ground, pair = self.first.ground, f"{date.label} and {self.labels[0]}"
        shift: Shift | None = next(filter(None, (measure_shift(own, marks, ground) for own in references)), None)
        if shift is None:
            if self._align:
                doubt(
                    f"{pair} were not aligned, as no {MIN_SHARED} objects that they share agree on one shift. Any "
                    "error of georeferencing between them counts as change."
                )
            return Alignment()
        axes = ground.centre_axes()
        offset = Offset(*(axes @ shift.mean).round(2).tolist())
        variation_m = round(float(np.hypot(*(axes @ (shift.offsets - shift.mean).T)).max()), 2)
        if not shift.is_plausible:
            doubt(
                f"{pair} lie {math.hypot(offset.east, offset.north):.0f} m apart, and were not aligned, as over "
                f"{plausible_m(ground):.0f} m is no usual error of georeferencing. Unless the objects were towed, "
                "gain and loss are wrong; check each map's CRS and datum."
            )
        elif self._align:
            date.map.shift = shift
        pixel_m = max(ground.pixel_size)
        tolerance_m = float(f"{max(math.ceil(shift.movement_m / pixel_m), 1) * pixel_m:.2g}")
        return Alignment(offset, date.map.shift is not None, variation_m, tolerance_m)

    def _check_extent(self, later: PreparedMap) -> None:
        grid, box = self.first.grid, shapely.box(0, 0, later.grid.width, later.grid.height)
        outline = shapely.transform(box.segmentize(box.length / 80), lambda points: self._on_first_grid(later, points))
        extent, outline = shapely.box(0, 0, grid.width, grid.height), shapely.make_valid(outline)
        beyond = outline.difference(extent).area / outline.area
        # A rim no wider than an error of georeferencing comes back onto the map with the alignment.
        rim_px = plausible_m(self.first.ground) / max(self.first.ground.pixel_size) if self._align else 0
        if beyond >= 0.01 or (beyond >= 0.001 and not extent.buffer(rim_px, join_style="mitre").covers(outline)):
            doubt(
                f"{beyond:.1%} of the extent of {Path(later.path).name} lies beyond the earlier map, and is in no "
                "figure of change."
            )

    def refuse_disjoint(self) -> RaftmapError:
        """The error for maps with no ground in common."""
        listed, every = " and ".join(str(own.path) for own in self.maps), "both" if len(self.maps) == 2 else "all"
        return RaftmapError(f"{listed} have no pixel that {every} observed; check that they map the same place.")
