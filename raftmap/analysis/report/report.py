"""One offline HTML file with a map's figures, pictures and provenance."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import pyproj
import rasterio

from raftmap import __version__
from raftmap.analysis.accuracy.assess import assess_map, is_sample
from raftmap.analysis.accuracy.result import Assessment
from raftmap.analysis.area import Areas, tally_areas
from raftmap.analysis.change import Change, ChangeTally
from raftmap.analysis.dates import Date, Dates
from raftmap.analysis.ledger import follow
from raftmap.analysis.rendering import render
from raftmap.analysis.report.backdrop import Backdrop
from raftmap.analysis.report.chart import chart_panels
from raftmap.analysis.report.outside import list_outside
from raftmap.analysis.report.viewer import draw_viewer
from raftmap.analysis.series import Series, tally_series
from raftmap.analysis.zones import read_zones
from raftmap.doubts import doubt, doubts_so_far, own_doubts, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import Output
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.maps.parts import files_read
from raftmap.geo.rasters import gdal_settings
from raftmap.results import Result

_CACHE_MB = 8
"""No block is needed twice, and every thread that passes blocks through a large cache keeps that much memory."""


@dataclass(frozen=True)
class MapFigures:
    """What a report says about one map."""

    label: str
    areas: Areas
    assessment: Assessment | None


@dataclass(frozen=True)
class Report(Result):
    """The result of `write_report`: the figures in the file."""

    output: Path
    maps: list[MapFigures]
    change: Change | None
    """From the first date to the last."""
    series: Series | None = None
    change_assessment: Assessment | None = None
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
            "series": self.series and self.series.to_json(),
            "change_assessment": self.change_assessment and self.change_assessment.to_json(),
            "doubts": self.doubts,
        }


@with_doubts("doubts")
def write_report(
    map_path: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    later_map: PathLike | None = None,
    image: PathLike | Sequence[PathLike] | None = None,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    reference: PathLike | None = None,
    earlier_reference: PathLike | None = None,
    change_reference: PathLike | None = None,
    reference_aoi: PathLike | None = None,
    label_field: str | None = None,
    buffer_m: float | None = None,
    tolerance_m: float = 0,
    align: bool = True,
    min_area_m2: float = 0,
    title: str | None = None,
    crs: str | None = None,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Report:
    """Write a report on one map, or on several dates and the change from the first to the last.

    Args:
        map_path: A raster of class numbers, or several of one place, the earliest first.
        output: The HTML file.
        later_map: One more map, of a later date.
        image: Imagery to show beneath the maps, in any CRS: one for all, or one for each.
        zones: Polygons to give figures for.
        zone_field: The field that names the zones.
        reference: What `assess_map` takes, for the map, or for the last of several.
        earlier_reference: The same for the first of several maps.
        change_reference: Labelled points, drawn on the map that `measure_change` makes with the same settings.
        reference_aoi: The part of the maps that references of polygons or rasters are complete for.
        label_field: The references' field with the true class.
        buffer_m: As in `assess_map`, for points that do not record their design.
        tolerance_m: Change within this distance of the same class at the other date is reported as movement.
        align: Whether to remove the shift of each date against the first.
        min_area_m2: Smaller objects count as background.
        title: The heading.
        crs: The CRS of a CSV reference's `x` and `y`, if it is not the map's.
        pixel_size_m: The side of a pixel, for maps without georeferencing.
        encoding: The text encoding of a CSV file or Shapefile that is not UTF-8.
        overwrite: Whether `output` may be replaced.
    """
    paths = [*_listed(map_path), *_listed(later_map)]
    images = _listed(image)
    inputs = {
        "zones": zones, "reference": reference, "earlier reference": earlier_reference,
        "reference of change": change_reference, "area of the reference": reference_aoi,
    }  # fmt: skip
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise RaftmapError(f"{output}: the report is a web page; end the name with .html, and print it for a PDF.")
    if not paths:
        raise RaftmapError("A report needs a map; name one or more.")
    if len(paths) == 1 and (earlier_reference or change_reference or tolerance_m):
        raise RaftmapError(
            "--earlier-reference, --change-reference and --tolerance compare dates; give a later map too, or drop them."
        )
    if len(images) not in (0, 1, len(paths)):
        raise RaftmapError(
            f"There are {len(images)} images for {len(paths)} maps; give --image once, or once for each map."
        )

    def assess(path: PathLike, truth: PathLike, sieved_m2: float = min_area_m2) -> Assessment:
        if sieved_m2:
            doubt(f"Accuracy is that of {Path(path).name} as it is, with its objects under {sieved_m2:g} m2.")
        by_zone = zones is not None and dates.first.ground.known and is_sample(truth, encoding)
        return assess_map(
            path, truth, aoi=reference_aoi, label_field=label_field, buffer_m=buffer_m, crs=crs, encoding=encoding,
            pixel_size_m=pixel_size_m, zones=zones if by_zone else None, zone_field=zone_field if by_zone else None,
        )  # fmt: skip

    read = files_read(*paths, *images, *inputs.values())
    with gdal_settings(_CACHE_MB), Output(output, overwrite=overwrite, inputs=read) as page_file:
        dates = Dates(paths, pixel_size_m, min_area_m2, align)
        zonings = dates.zonings(lambda ground: read_zones(zones, ground, zone_field, encoding))
        for own in images:
            Backdrop(own, dates.first.grid)  # Refuses the wrong imagery before the long work.
        truths = {0: earlier_reference, len(paths) - 1: reference}
        assessments = [assess(path, truth) if (truth := truths.get(at)) else None for at, path in enumerate(paths)]
        series = tally = of_change = None
        if len(paths) == 1:
            areas = tally_areas(dates.first, None, zonings[0], count_objects=True)
            dates.read.append(Date(dates.labels[0], dates.first, areas))
        else:
            series, ledger = tally_series(dates, zonings, tolerance_m, page_file.scratch)
            ends = dates
            if len(paths) > 2:
                # On their own, so that the figures are those of `change`.
                del ledger
                ends = Dates([paths[0], paths[-1]], pixel_size_m, min_area_m2, align)
                ledger = follow(ends, tolerance_m, zonings[0])
            tally = ChangeTally(ends, zonings[0], tolerance_m, ledger)
            if change_reference is not None:
                check = partial(assess, truth=change_reference, sieved_m2=0)
                of_change = _assess_change(ChangeTally(ends, None, tolerance_m, None), page_file.scratch, check)
            del ledger
        viewer = draw_viewer(dates, tally, images, zonings[0])
        outside = zonings[-1] and list_outside(dates.maps[-1], zonings[-1])
        change = tally.result() if tally else None
        figures = [MapFigures(date.label, date.areas, own) for date, own in zip(dates.read, assessments, strict=True)]
        # Those about a reference stand beside its figures, and all others at the top.
        in_place = {note for own in (*assessments, of_change) if own for note in own.notes}
        in_place -= {note for own in figures for note in own.areas.notes}
        page = render(
            "report.html",
            title=title or " to ".join(dict.fromkeys([dates.labels[0], dates.labels[-1]])),
            dates=[_describe(own, about) for own, about in zip(dates.maps, figures, strict=True)],
            change=change,
            of_change=of_change,
            change_targets=[name for name in dates.targets if change and name in change.classes],
            shifts=[text for date in dates.read if (text := date.alignment.describe(date.label, dates.labels[0]))],
            series=series,
            charts={name: chart_panels(series, name) for name in dates.targets} if series else {},
            outside=outside,
            min_area_m2=min_area_m2,
            doubts=[text for text in doubts_so_far() if text not in in_place],
            inputs=[("imagery", Path(own).name) for own in images]
            + [(role, Path(path).name) for role, path in inputs.items() if path is not None],
            versions={"raftmap": __version__, "GDAL": rasterio.__gdal_version__, "PROJ": pyproj.proj_version_str},
            written=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
            **viewer,
        )
        # A file's name can hold bytes that are no text.
        page_file.draft.write_text(page, encoding="utf-8", errors="replace")
    return Report(Path(output), figures, change, series, of_change)


def _listed(paths: PathLike | Sequence[PathLike] | None) -> list[PathLike]:
    return [] if paths is None else [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _assess_change(tally: ChangeTally, scratch: Path, assess: Callable[[PathLike], Assessment]) -> Assessment:
    """The points were drawn on a change map, so the same map is made again."""
    (folder := scratch / ".change").mkdir()
    with own_doubts(), MapOutput(folder / "change.tif") as output:
        tally.write_map(output)
    try:
        return assess(output.path)
    except RaftmapError as error:
        remedy = "the change that this report finds, which depends on --tolerance, --min-area and --no-align"
        raise RaftmapError(str(error).replace(str(output.path), remedy)) from error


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
