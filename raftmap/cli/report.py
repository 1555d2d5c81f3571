"""`raftmap report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.cli.map_options import (
    Align,
    Crs,
    Encoding,
    LabelField,
    MinArea,
    PixelSize,
    SampleBuffer,
    Tolerance,
    ZoneField,
    Zones,
)
from raftmap.cli.options import Json, Overwrite
from raftmap.cli.printing import print_json


def command(
    maps: Annotated[
        list[Path], Argument(metavar="MAP...", help="One map, or several of one place, the earliest first.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="report.html", help="The page to write.")],
    image: Annotated[
        list[Path] | None, Option(metavar="MOSAIC", help="Imagery to show beneath: once, or once for each map.")
    ] = None,
    zones: Zones = None,
    zone_field: ZoneField = None,
    reference: Annotated[
        Path | None, Option(metavar="FILE", help="What `assess` takes, for the map or the last of several.")
    ] = None,
    earlier_reference: Annotated[Path | None, Option(metavar="FILE", help="The same for the first of several.")] = None,
    change_reference: Annotated[
        Path | None, Option(metavar="FILE", help="Labelled points of the change map, first to last.")
    ] = None,
    reference_aoi: Annotated[
        Path | None, Option(metavar="FILE", help="The part that reference polygons cover.")
    ] = None,
    label_field: LabelField = None,
    buffer: SampleBuffer = None,
    tolerance: Tolerance = 0,
    align: Align = True,
    min_area: MinArea = 0,
    title: Annotated[str | None, Option(metavar="TEXT", help="The report's heading.")] = None,
    crs: Crs = None,
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Write one offline HTML page with hectares, maps, zones, change and accuracy."""
    from raftmap.analysis.report.report import write_report

    report = write_report(
        maps, output, align=align, min_area_m2=min_area, change_reference=change_reference,
        image=image, zones=zones, zone_field=zone_field, reference=reference,
        earlier_reference=earlier_reference, label_field=label_field, tolerance_m=tolerance, title=title, crs=crs,
        reference_aoi=reference_aoi, buffer_m=buffer, pixel_size_m=pixel_size, encoding=encoding, overwrite=overwrite,
    )  # fmt: skip
    if as_json:
        print_json(report.to_json())
    else:
        print(f"Wrote {output}")
