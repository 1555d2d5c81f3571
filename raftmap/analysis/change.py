"""Gain and loss between two dates."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from rasterio.warp import transform_geom
from rasterio.windows import Window

from raftmap import __version__
from raftmap.analysis.transitions import Comparison
from raftmap.analysis.zones import Zones, places, read_zones
from raftmap.doubts import doubt, doubts_so_far, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.files.tables import table_output, write_table
from raftmap.geo.ground import M2_PER_HECTARE
from raftmap.geo.maps.classmap import STRIP_ROWS, Batch, ClassMap, paint_strips
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.maps.parts import files_read
from raftmap.geo.placing import footprint
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spans import Spans, overlay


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

    @property
    def net_share(self) -> float | None:
        """`net_percent` as a fraction."""
        return None if self.net_percent is None else self.net_percent / 100


@dataclass(frozen=True)
class Change:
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

    def to_json(self) -> dict[str, Any]:
        """The table as the command prints it."""
        return asdict(self)

    def places(self) -> Iterator[tuple[str, dict[str, ClassChange], float | None]]:
        """The zones, what lies outside them, and the whole map, each with its unobserved hectares."""
        whole = self.classes, self.unobserved_hectares
        return places(self.zones, self.zone_unobserved_hectares, self.outside_zones, whole)


@with_doubts("notes")
def measure_change(
    before: PathLike,
    after: PathLike,
    output: PathLike,
    *,
    tolerance_m: float = 0,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    table: PathLike | None = None,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Change:
    """Write a change map on the earlier map's grid, and measure gain and loss where both dates were observed.

    Args:
        before: The earlier map.
        after: The later map, on any grid and in any CRS. Classes are matched by name.
        output: The change map, a GeoTIFF.
        tolerance_m: Change within this distance of the same class at the other date is reported as movement.
        zones: Polygons to give figures for.
        zone_field: The field that names the zones.
        table: A CSV file to write the figures to.
        pixel_size_m: The side of a pixel, for maps without georeferencing.
        encoding: The text encoding of a Shapefile that does not state its own.
        overwrite: Whether `output` and `table` may be replaced.
    """
    if Path(output).suffix.lower() not in (".tif", ".tiff"):
        raise RaftmapError(f"{output}: the change map is a GeoTIFF; end the name with .tif (--table writes a CSV).")
    with gdal_settings(), ExitStack() as stack:
        csv = table and stack.enter_context(
            table_output(table, overwrite=overwrite, inputs=files_read(before, after, zones))
        )
        changed = stack.enter_context(MapOutput(output, overwrite=overwrite, inputs=files_read(before, after, zones)))
        earlier = ClassMap(before, pixel_size_m)
        earlier.require_size("measuring change")
        zoning = read_zones(zones, earlier.ground, zone_field, encoding)
        comparison = Comparison(earlier, ClassMap(after), tolerance_m)
        tally = ChangeTally(comparison, zoning)
        provenance = {
            "inputs": {"before": Path(before).name, "after": Path(after).name},
            "settings": {"tolerance_m": tolerance_m},
            "doubts": doubts_so_far(),
            "versions": {"raftmap": __version__},
        }
        strips = paint_strips(tally.batches(), earlier.grid, comparison.codes, STRIP_ROWS)
        blocks = ((Window(0, top, strip.shape[1], len(strip)), strip) for top, strip in strips)
        changed.write(earlier.grid, comparison.classes, blocks, provenance)
        change = tally.result()
        if csv:
            header = ["zone", "class", *(field.name for field in fields(ClassChange)), "unobserved_hectares"]
            rows = (
                [place, name, *astuple(figures), unobserved]
                for place, classes, unobserved in change.places()
                for name, figures in classes.items()
            )
            write_table(csv.draft, header, rows)
    return change


class ChangeTally:
    """Adds up the area of each transition in each group while the change map streams past."""

    def __init__(self, comparison: Comparison, zones: Zones | None) -> None:
        self._comparison, self._zones = comparison, zones
        self._whole = len(zones.names) + 1 if zones else 0
        self._area_m2 = np.zeros((self._whole + 1, np.prod(comparison.shape)))

    def batches(self) -> Iterator[Batch]:
        """The comparison's batches. `result` is ready once they have ended."""
        comparison = self._comparison
        for batch in comparison.batches():
            self._add(batch.runs.tag, batch.runs.tagged(self._whole))
            for part, groups in self._zones.split(batch) if self._zones else []:
                pieces, run = overlay(part.runs, groups)
                self._add(part.runs.tag[run], pieces)
            yield batch
        if not self._hectares(self._whole)[:-1, :-1].any():
            raise RaftmapError(
                f"{comparison.before.path} and {comparison.after.path} have no pixel that both observed; "
                "check that they are maps of the same place."
            )

    def _add(self, transition: np.ndarray, spans: Spans) -> None:
        cell = spans.tag * self._area_m2.shape[1] + transition
        np.add.at(self._area_m2.reshape(-1), cell, self._comparison.before.ground.area_m2(spans))

    def _hectares(self, group: int) -> np.ndarray:
        return self._area_m2[group].reshape(self._comparison.shape) / M2_PER_HECTARE

    def _classes(self, group: int) -> dict[str, ClassChange]:
        true, moved = self._hectares(group)[:-1, :-1].transpose(2, 0, 1)
        kept = np.diag(true)
        true = true - np.diag(kept)
        flows = np.stack([kept, true.sum(axis=0), true.sum(axis=1), moved.sum(axis=0), moved.sum(axis=1)], axis=1)
        result = {}
        for name, (same, gain, loss, came, went) in zip(self._comparison.legend.names, flows.tolist(), strict=True):
            before, after = same + loss + went, same + gain + came
            percent = 100 * (after - before) / before if before else None
            result[name] = ClassChange(before, after, gain, loss, came, went, after - before, percent)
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
        return Change(
            classes=self._classes(self._whole),
            observed_hectares=float(self._hectares(self._whole)[:-1, :-1].sum()),
            unobserved_hectares=self._unobserved(self._whole),
            zones={name: self._classes(group) for group, name in enumerate(names)},
            zone_unobserved_hectares=dict(zip(names, unobserved.tolist(), strict=True)),
            outside_zones=self._classes(self._whole - 1) if self._zones else None,
            tolerance_m=self._comparison.tolerance_m,
            notes=_coverage_notes(self._comparison),
        )


def _coverage_notes(comparison: Comparison) -> list[str]:
    if not comparison.resampled:
        return []
    earlier, later = comparison.before.grid, comparison.after.grid
    outline = footprint(later)
    outline = shapely.geometry.shape(transform_geom(later.crs, earlier.crs, outline.segmentize(outline.length / 80)))
    beyond = outline.difference(footprint(earlier)).area / outline.area
    if beyond >= 0.001:
        doubt(f"{beyond:.1%} of the later map's extent lies beyond the earlier map, and is in no figure of change.")
    return ["The later map was put on the earlier map's grid by nearest neighbour."]
