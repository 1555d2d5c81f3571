"""`raftmap area`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from raftmap.analysis import wording
from raftmap.cli.map_options import Encoding, Map, MinArea, PixelSize, ZoneField, Zones
from raftmap.cli.options import Aoi, Json, Overwrite
from raftmap.cli.printing import print_json, print_notes, print_table


def command(
    map_path: Map,
    output: Annotated[Path | None, Option("--output", "-o", metavar="areas.csv", help="Also write the table.")] = None,
    aoi: Aoi = None,
    zones: Zones = None,
    zone_field: ZoneField = None,
    objects: Annotated[bool, Option("--objects", help="Count objects even without zones.")] = False,
    min_area: MinArea = 0,
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Measure true ground hectares by class and by zone."""
    from raftmap.analysis.area import measure_area

    areas = measure_area(
        map_path, output, aoi=aoi, zones=zones, zone_field=zone_field, count_objects=objects, pixel_size_m=pixel_size,
        min_area_m2=min_area, encoding=encoding, overwrite=overwrite,
    )  # fmt: skip
    if as_json:
        print_json(areas.to_json())
        return
    header = ["zone", "class", "pixels", "hectares", "share", "objects", "zone observed"]
    rows = [
        [
            place, name, wording.count(area.pixels), wording.hectares(area.hectares), wording.percent(area.share),
            wording.count(area.objects), wording.percent(coverage.observed_share if coverage else None),
        ]
        for place, classes, coverage in areas.places()
        for name, area in classes.items()
    ]  # fmt: skip
    if areas.zones:
        print_table(header, rows, text_columns=2)
        if areas.zones_overlap:
            print("Zones overlap, so they add up to more than the whole map.")
    else:
        shown = slice(1, 6 if objects or min_area else 5)
        print_table(header[shown], [row[shown] for row in rows])
        print(f"Observed: {wording.percent(areas.coverage.observed_share)}; the rest is nodata.")
    print_notes(areas.notes)
    if output:
        print(f"Wrote {output}")
