"""Gain and loss between two dates."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, astuple, dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from rasterio.windows import Window

from raftmap import __version__
from raftmap.analysis.dates import Alignment, Dates
from raftmap.analysis.ledger import TOO_MANY, Ledger, follow
from raftmap.analysis.tracking import KEPT, NEW, REMOVED, UNCERTAIN, UNOBSERVED
from raftmap.analysis.transitions import Comparison
from raftmap.analysis.zones import Zones, places, read_zones
from raftmap.doubts import doubt, doubts_so_far, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.files.tables import table_output, write_table
from raftmap.geo.ground import M2_PER_HECTARE
from raftmap.geo.maps.classmap import Batch, paint_strips, strip_rows
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.maps.parts import files_read
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import Spans, overlay
from raftmap.results import Result

_COUNTED = (NEW, REMOVED, KEPT, UNOBSERVED, UNCERTAIN)


@dataclass(frozen=True)
class ClassChange:
    """A class's change where both dates were observed. Net = after - before = gain - loss + moved in - moved out."""

    before_hectares: float
    after_hectares: float
    gain_hectares: float
    loss_hectares: float
    moved_in_hectares: float
    """New at the later date, but within the tolerance of where the class was."""
    moved_out_hectares: float
    """Gone at the later date, but within the tolerance of where the class now is."""
    net_hectares: float
    net_percent: float | None
    """Of the area before, as a percentage; None when there was none."""
    new_objects: int | None = None
    """Like the other counts, None for the background, and where the objects are too many to follow."""
    removed_objects: int | None = None
    kept_objects: int | None = None
    unobserved_objects: int | None = None
    """Those that one date did not wholly observe."""
    uncertain_objects: int | None = None
    """Those that one date shows, and that are of a size at which most objects do not last."""
    new_hectares: float | None = None
    """Of the new objects. Unlike gain, it does not grow where one date's outlines are wider."""
    removed_hectares: float | None = None

    def objects(self) -> dict[str, int | None]:
        """The counts of objects, by what became of them."""
        return {status: getattr(self, f"{status}_objects") for status in _COUNTED}

    @property
    def net_share(self) -> float | None:
        """`net_percent` as a fraction."""
        return None if self.net_percent is None else self.net_percent / 100


@dataclass(frozen=True, kw_only=True)
class Change(Alignment, Result):
    """The result of `measure_change`."""

    classes: dict[str, ClassChange]
    observed_hectares: float
    unobserved_hectares: float
    """The part of the earlier map's extent that one date, or both, did not observe."""
    zones: dict[str, dict[str, ClassChange]]
    zone_unobserved_hectares: dict[str, float]
    outside_zones: dict[str, ClassChange] | None
    tolerance_m: float
    notes: list[str]
    output: Path | None = None

    def to_json(self) -> dict[str, Any]:
        """The table as the command prints it."""
        return {**asdict(self), "output": self.output and str(self.output)}

    def places(self) -> Iterator[tuple[str, dict[str, ClassChange], float | None]]:
        """The zones, what lies outside them, and the whole map, each with its unobserved hectares."""
        whole = self.classes, self.unobserved_hectares
        return places(self.zones, self.zone_unobserved_hectares, self.outside_zones, whole)


@with_doubts("notes")
def measure_change(
    before: PathLike,
    after: PathLike,
    output: PathLike | None = None,
    *,
    tolerance_m: float = 0,
    align: bool = True,
    min_area_m2: float = 0,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    table: PathLike | None = None,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Change:
    """Measure gain and loss where both dates were observed, and count new, removed and kept objects.

    Args:
        before: The earlier map.
        after: The later map, on any grid and in any CRS. Classes are matched by name.
        output: A GeoTIFF to write the change map to, on the earlier map's grid.
        tolerance_m: Change within this distance of the same class at the other date is reported as movement.
        align: Whether to remove the shift that the objects of both dates show.
        min_area_m2: Smaller objects count as background.
        zones: Polygons to give figures for.
        zone_field: The field that names the zones.
        table: A CSV file to write the figures to.
        pixel_size_m: The side of a pixel, for maps without georeferencing.
        encoding: The text encoding of a Shapefile that does not state its own.
        overwrite: Whether `output` and `table` may be replaced.
    """
    if output is not None and Path(output).suffix.lower() not in (".tif", ".tiff"):
        raise RaftmapError(f"{output}: the change map is a GeoTIFF; end the name with .tif (--table writes a CSV).")
    with gdal_settings(), ExitStack() as stack:
        csv = table and stack.enter_context(
            table_output(table, overwrite=overwrite, inputs=files_read(before, after, zones))
        )
        changed = output and stack.enter_context(
            MapOutput(output, overwrite=overwrite, inputs=files_read(before, after, zones))
        )
        dates = Dates([before, after], pixel_size_m, min_area_m2, align)
        zoning = read_zones(zones, dates.first.ground, zone_field, encoding)
        tally = ChangeTally(dates, zoning, tolerance_m, follow(dates, tolerance_m, zoning))
        if changed:
            tally.write_map(changed)
        else:
            deque(tally.batches(), 0)
        change = tally.result()
        if csv:
            names = [field.name for field in fields(ClassChange)]
            areas = names.index("new_objects")
            rows = (
                [place, name, *astuple(figures)[:areas], unobserved, *astuple(figures)[areas:]]
                for place, classes, unobserved in change.places()
                for name, figures in classes.items()
            )
            write_table(csv.draft, ["zone", "class", *names[:areas], "unobserved_hectares", *names[areas:]], rows)
    return replace(change, output=changed.path if changed else None)


class ChangeTally:
    """Adds up the area of each transition in each group while the change between two dates streams past."""

    def __init__(self, dates: Dates, zones: Zones | None, tolerance_m: float, ledger: Ledger | None) -> None:
        self._dates, self._zones = dates, zones
        self.comparison = Comparison(dates.first, dates.maps[-1], tolerance_m)
        self._whole = len(zones.names) + 1 if zones else 0
        self._area_m2 = np.zeros((self._whole + 1, np.prod(self.comparison.shape)))
        for path in dates.crowded:
            doubt(f"{path} {TOO_MANY}. Until then, it is not aligned, and no objects are counted as new or removed.")
        self._objects: dict[str, np.ndarray] = {}
        """Fields of `ClassChange` as [class, group]."""
        if ledger is not None:
            ledger.raise_doubts(dates.names)
            status = ledger.histories.status
            self._objects = {f"{own}_objects": ledger.count(status == own) for own in _COUNTED}
            for own, date in ((NEW, -1), (REMOVED, 0)):
                self._objects[f"{own}_hectares"] = ledger.count(status == own, date) / M2_PER_HECTARE

    def write_map(self, output: MapOutput) -> None:
        """Stream the change into a map."""
        comparison, (first, last) = self.comparison, self._dates.read
        provenance = {
            "inputs": {"before": Path(first.map.path).name, "after": Path(last.map.path).name},
            "settings": {"tolerance_m": comparison.tolerance_m, "min_area_m2": first.map.minimum.area_m2},
            "alignment": asdict(last.alignment),
            "doubts": doubts_so_far(),
            "versions": {"raftmap": __version__},
        }
        strips = paint_strips(self.batches(), first.map.grid, comparison.codes, strip_rows(first.map.grid))
        blocks = ((Window(0, top, strip.shape[1], len(strip)), strip) for top, strip in strips)
        output.write(first.map.grid, comparison.classes, blocks, provenance)

    def batches(self) -> Iterator[Batch]:
        """The comparison's batches. `result` is ready once they have ended."""
        comparison = self.comparison
        for batch in comparison.batches():
            self._add(batch.runs.tag, batch.runs.tagged(self._whole))
            for part, groups in self._zones.split(batch) if self._zones else []:
                pieces, run = overlay(part.runs, groups)
                self._add(part.runs.tag[run], pieces)
            yield batch
        if not self._hectares(self._whole)[:-1, :-1].any():
            raise self._dates.refuse_disjoint()

    def _add(self, transition: np.ndarray, spans: Spans) -> None:
        cell = spans.tag * self._area_m2.shape[1] + transition
        np.add.at(self._area_m2.reshape(-1), cell, self.comparison.before.ground.area_m2(spans))

    def _hectares(self, group: int) -> np.ndarray:
        return self._area_m2[group].reshape(self.comparison.shape) / M2_PER_HECTARE

    def _classes(self, group: int) -> dict[str, ClassChange]:
        true, moved = self._hectares(group)[:-1, :-1].transpose(2, 0, 1)
        kept = np.diag(true)
        true = true - np.diag(kept)
        flows = np.stack([kept, true.sum(axis=0), true.sum(axis=1), moved.sum(axis=0), moved.sum(axis=1)], axis=1)
        result = {}
        for name, (same, gain, loss, came, went) in zip(self.comparison.legend.names, flows.tolist(), strict=True):
            before, after = same + loss + went, same + gain + came
            percent = 100 * (after - before) / before if before else None
            result[name] = ClassChange(before, after, gain, loss, came, went, after - before, percent)
            if name in self._dates.targets:
                kind = self._dates.names.index(name)
                result[name] = replace(result[name], **{k: own[kind, group].item() for k, own in self._objects.items()})
        return result

    def _unobserved(self, group: int) -> float:
        hectares = self._hectares(group)
        return float(hectares[-1].sum() + hectares[:-1, -1].sum())

    def result(self) -> Change:
        """The figures."""
        names = self._zones.names if self._zones else []
        unobserved = np.array([self._unobserved(group) for group in range(len(names))])
        if self._zones:
            on_map_m2 = self._area_m2[: len(names)].sum(axis=1)
            unobserved += (self._zones.whole_areas_m2(on_map_m2) - on_map_m2) / M2_PER_HECTARE
        resampled = ["The later map was put on the earlier map's grid by nearest neighbour."]
        return Change(
            **vars(self._dates.read[-1].alignment),
            classes=self._classes(self._whole),
            observed_hectares=float(self._hectares(self._whole)[:-1, :-1].sum()),
            unobserved_hectares=self._unobserved(self._whole),
            zones={name: self._classes(group) for group, name in enumerate(names)},
            zone_unobserved_hectares=dict(zip(names, unobserved.tolist(), strict=True)),
            outside_zones=self._classes(self._whole - 1) if self._zones else None,
            tolerance_m=self.comparison.tolerance_m,
            notes=resampled if self.comparison.resampled else [],
        )
