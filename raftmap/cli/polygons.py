"""`raftmap polygons`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from raftmap.analysis.wording import count, hectares
from raftmap.cli.map_options import Encoding, Map, MinArea, Outlines, PixelSize, ZoneField, Zones
from raftmap.cli.options import Json, Overwrite
from raftmap.cli.printing import print_json, print_table


def command(
    map_path: Map,
    output: Annotated[
        Path, Option("--output", "-o", metavar="rafts.gpkg", help="A .gpkg, .geojson, .shp, .kml or .csv file.")
    ],
    min_area: MinArea = 0,
    classes: Annotated[
        list[str] | None, Option("--class", metavar="NAME", help="Trace only this class; may be repeated.")
    ] = None,
    zones: Zones = None,
    zone_field: ZoneField = None,
    probabilities: Annotated[
        Path | None, Option(metavar="FILE", help="The map's probabilities, to give each object a confidence.")
    ] = None,
    outlines: Outlines = "pixels",
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Write one polygon per object, with its area, length, width, orientation and zone."""
    from raftmap.analysis.polygons import extract_polygons

    result = extract_polygons(
        map_path, output, min_area_m2=min_area, classes=classes or (), zones=zones, zone_field=zone_field,
        probabilities=probabilities, outlines=outlines, pixel_size_m=pixel_size, encoding=encoding, overwrite=overwrite,
    )  # fmt: skip
    if as_json:
        print_json(result.to_json())
        return
    rows = [
        [name, count(own.objects), hectares(own.hectares), count(own.dropped_objects), hectares(own.dropped_hectares)]
        for name, own in result.classes.items()
    ]
    shown = slice(5 if min_area else 3)
    print_table(["class", "objects", "hectares", "too small", "their hectares"][shown], [row[shown] for row in rows])
    print(f"Wrote {output}")
