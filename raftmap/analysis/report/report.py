"""One offline HTML file with a map's figures, pictures and provenance."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
import rasterio
import shapely
from rasterio.windows import Window

from raftmap import __version__
from raftmap.analysis.accuracy.assess import assess_map
from raftmap.analysis.accuracy.result import Assessment
from raftmap.analysis.area import Areas, tally_areas
from raftmap.analysis.change import Change, ChangeTally
from raftmap.analysis.rendering import render
from raftmap.analysis.report.backdrop import Backdrop
from raftmap.analysis.report.figures import (
    Overlay,
    Stage,
    View,
    capture_views,
    draw_density,
    draw_tiles,
    draw_zones,
    overview_shape,
)
from raftmap.analysis.transitions import Comparison
from raftmap.analysis.zones import Zones, read_zones
from raftmap.doubts import doubts_so_far, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import Output
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import Batch, ClassMap, find_runs
from raftmap.geo.maps.parts import files_read
from raftmap.geo.rasters import gdal_settings

_CACHE_MB = 8
"""No block is needed twice, and every thread that passes blocks through a large cache keeps that much memory."""


@dataclass(frozen=True)
class MapFigures:
    """What a report says about one map."""

    label: str
    areas: Areas
    assessment: Assessment | None


@dataclass(frozen=True)
class Report:
    """The result of `write_report`: the figures in the file."""

    output: Path
    maps: list[MapFigures]
    change: Change | None
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The figures as the command prints them."""
        maps = [
            {"label": own.label, "area": own.areas.to_json(), "assessment": own.assessment and own.assessment.to_json()}
            for own in self.maps
        ]
        return {
            "output": str(self.output),
            "maps": maps,
            "change": self.change and self.change.to_json(),
            "doubts": self.doubts,
        }


@with_doubts("doubts")
def write_report(
    map_path: PathLike,
    output: PathLike,
    *,
    later_map: PathLike | None = None,
    image: PathLike | None = None,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    reference: PathLike | None = None,
    earlier_reference: PathLike | None = None,
    reference_aoi: PathLike | None = None,
    label_field: str | None = None,
    buffer_m: float | None = None,
    tolerance_m: float = 0,
    title: str | None = None,
    crs: str | None = None,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Report:
    """Write a report on one map, or on two dates and the change between them.

    Args:
        map_path: A raster of class numbers; with `later_map`, the earlier one.
        output: The HTML file.
        later_map: A map of the same place at a later date.
        image: Imagery to show beneath the map, in any CRS.
        zones: Polygons to give figures for.
        zone_field: The field that names the zones.
        reference: What `assess_map` takes, for the map, or for the later of two.
        earlier_reference: The same for the earlier of two maps.
        reference_aoi: The part of the maps that references of polygons or rasters are complete for.
        label_field: The references' field with the true class.
        buffer_m: As in `assess_map`, for points that do not record their design.
        tolerance_m: Change within this distance of the same class at the other date is reported as movement.
        title: The heading.
        crs: The CRS of a CSV reference's `x` and `y`, if it is not the map's.
        pixel_size_m: The side of a pixel, for maps without georeferencing.
        encoding: The text encoding of a CSV file or Shapefile that is not UTF-8.
        overwrite: Whether `output` may be replaced.
    """
    inputs = {"imagery": image, "zones": zones, "reference": reference, "earlier reference": earlier_reference}
    inputs["area of the reference"] = reference_aoi
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise RaftmapError(f"{output}: the report is a web page; end the name with .html, and print it for a PDF.")
    if later_map is None and (earlier_reference is not None or tolerance_m):
        raise RaftmapError("--earlier-reference and --tolerance compare two dates; give a later map too, or drop them.")
    paths = [map_path] if later_map is None else [map_path, later_map]
    read = files_read(*paths, *inputs.values())
    with gdal_settings(_CACHE_MB), Output(output, overwrite=overwrite, inputs=read) as page_file:
        maps = [ClassMap(path, pixel_size_m) for path in paths]
        zonings = [read_zones(zones, own.ground, zone_field, encoding) for own in maps]
        imagery = None if image is None else Backdrop(image, maps[0].grid)
        if later_map is not None:
            maps[0].require_size("measuring change")
        assess = partial(
            assess_map,
            aoi=reference_aoi,
            label_field=label_field,
            buffer_m=buffer_m,
            crs=crs,
            pixel_size_m=pixel_size_m,
            encoding=encoding,
        )
        assessments = [
            None if truth is None else assess(path, truth)
            for path, truth in zip(paths, [earlier_reference, reference][-len(paths) :], strict=True)
        ]
        if imagery is not None:
            # Read first, the overview's memory is free again for the work on the maps.
            imagery.jpeg(Window(0, 0, maps[0].grid.width, maps[0].grid.height), overview_shape(maps[0].grid))
        figures = [
            MapFigures(label, tally_areas(own, None, zoning, count_objects=True), assessment)
            for label, own, zoning, assessment in zip(_labels(paths), maps, zonings, assessments, strict=True)
        ]
        labels = [own.label for own in figures]
        if later_map is None:
            scene = _one_date(maps[0], labels[0])
        else:
            scene = _two_dates(Comparison(maps[0], maps[1], tolerance_m), zonings[0], labels)
        # Those about a reference stand beside its figures, and all others at the top.
        in_place = {note for own in assessments if own for note in own.notes} - {
            n for own in figures for n in own.areas.notes
        }
        page = render(
            "report.html",
            title=title or " to ".join(labels),
            dates=[_describe(own, about) for own, about in zip(maps, figures, strict=True)],
            change=scene.change,
            doubts=[text for text in doubts_so_far() if text not in in_place],
            change_targets=[name for name, colour in scene.overlays[0].classes.items() if colour],
            inputs={role: Path(path).name for role, path in inputs.items() if path is not None},
            versions={"raftmap": __version__, "GDAL": rasterio.__gdal_version__, "PROJ": pyproj.proj_version_str},
            written=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
            **_pictures(scene, maps[0], imagery, zonings[0]),
        )
        # A file's name can hold bytes that are no text.
        page_file.draft.write_text(page, encoding="utf-8", errors="replace")
    return Report(Path(output), figures, scene.change)


def _labels(paths: list[PathLike]) -> list[str]:
    stems = [Path(path).stem for path in paths]
    return stems if len(set(stems)) == len(stems) else [f"{stems[0]} (earlier)", f"{stems[1]} (later)"]


@dataclass(frozen=True)
class _Pictures:
    """The views, with an overlay for each date and then, with two dates, one for the change."""

    views: list[View]
    overlays: list[Overlay]
    change: Change | None = None


def _is_object(overlay: Overlay) -> np.ndarray:
    coloured = np.array([*map(bool, overlay.classes.values()), False])
    return coloured[np.minimum(overlay.of_tag, len(overlay.classes))]


def _one_date(class_map: ClassMap, label: str) -> _Pictures:
    values = class_map.values
    classes = {class_map.name(v): None if v == class_map.background else class_map.colour(v) for v in values}
    overlay = Overlay(label, classes, np.arange(len(values) + 1))

    def batches() -> Iterator[Batch]:
        for top, strip in class_map.strips("Drawing"):
            for batch, (pixels,) in find_runs(top, strip):
                tags = np.where(class_map.observed(pixels), np.searchsorted(values, pixels), len(values))
                yield replace(batch, runs=batch.runs.tagged(tags))

    return _Pictures(capture_views(batches(), class_map.grid, _is_object(overlay)), [overlay])


def _two_dates(comparison: Comparison, zones: Zones | None, labels: list[str]) -> _Pictures:
    table, legend = comparison.classes, comparison.legend
    colours = [None if index == legend.background else colour for index, colour in enumerate(table.colours)]
    classes = dict(zip(legend.names, colours, strict=False))
    before, after, _ = np.indices(comparison.shape).reshape(3, -1)
    names = [f"{name}, unchanged" for name in legend.names] + list(table.names[len(legend.names) :])
    overlays = [
        Overlay(labels[0], classes, before),
        Overlay(labels[1], classes, after),
        Overlay("Change", dict(zip(names, colours, strict=True)), comparison.codes),
    ]
    tally = ChangeTally(comparison, zones)
    views = capture_views(tally.batches(), comparison.before.grid, _is_object(overlays[0]) | _is_object(overlays[1]))
    return _Pictures(views, overlays, tally.result())


def _pictures(scene: _Pictures, class_map: ClassMap, imagery: Backdrop | None, zones: Zones | None) -> dict[str, Any]:
    overview, stage, grid = scene.views[0], Stage(class_map.ground), class_map.grid
    latest = 1 if scene.change else 0
    overlay, tags = scene.overlays[latest], np.unique(overview.tags)
    return {
        "stage": stage,
        "tiles": draw_tiles(scene.views, scene.overlays, imagery, stage),
        "reduction": grid.width / overview.tags.shape[1],
        "overlays": [(own.title, own.key(tags)) for own in scene.overlays],
        "latest": latest,
        "density": draw_density(overview, _is_object(overlay), overlay.of_tag < len(overlay.classes), class_map.ground),
        "outlines": zones and draw_zones(zones, stage, shapely.box(0, 0, grid.width, grid.height)),
    }


def _describe(class_map: ClassMap, figures: MapFigures) -> dict[str, Any]:
    grid, ground = class_map.grid, class_map.ground
    facts = {
        "file": Path(class_map.path).name,
        "size": f"{grid.width:,} x {grid.height:,} px",
        "CRS": pyproj.CRS(grid.crs).name if grid.crs else "none",
        "ground size of a pixel": "{:.4g} x {:.4g} m".format(*ground.pixel_size) if ground.known else "not known",
    }
    return {
        **vars(figures),
        "targets": [name for name in figures.areas.classes if name != class_map.background_name],
        "facts": [*facts.items(), *_flatten(class_map.provenance | {"doubts": None}, "")],
        "has_provenance": bool(class_map.provenance),
    }


def _flatten(value: Any, name: str) -> Iterator[tuple[str, str]]:
    """Nested JSON as rows of a name and a value."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = {str(number): item for number, item in enumerate(value, 1)}
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flatten(item, f"{name} / {key}" if name else key)
    elif isinstance(value, list):
        yield name, ", ".join(map(str, value))
    elif value is not None:
        yield name, f"{value:.6g}" if isinstance(value, float) else str(value)
