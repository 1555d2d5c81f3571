"""`raftmap series`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.analysis.wording import count, hectares
from raftmap.cli.map_options import Align, Encoding, MinArea, Outlines, PixelSize, ZoneField, Zones
from raftmap.cli.options import Json, Overwrite
from raftmap.cli.printing import print_json, print_notes, print_table


def command(
    maps: Annotated[list[Path], Argument(metavar="MAP MAP...", help="Maps of one place, the earliest first.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="ledger.gpkg", help="The ledger: .gpkg, .geojson, .kml or .csv.")
    ] = None,
    zones: Zones = None,
    zone_field: ZoneField = None,
    table: Annotated[Path | None, Option(metavar="CSV", help="Also write the figures by date, zone and class.")] = None,
    tolerance: Annotated[
        float, Option(metavar="METRES", help="How far an object may swing clear of its place and be the same one.")
    ] = 0,
    align: Align = True,
    min_area: MinArea = 0,
    outlines: Outlines = "pixels",
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Follow every object over any number of dates, with hectares and counts by date."""
    from raftmap.analysis.series import measure_series

    series = measure_series(
        maps, output, zones=zones, zone_field=zone_field, table=table, tolerance_m=tolerance, align=align,
        min_area_m2=min_area, outlines=outlines, pixel_size_m=pixel_size, encoding=encoding, overwrite=overwrite,
    )  # fmt: skip
    if as_json:
        print_json(series.to_json())
        return
    rows = [
        [
            place, label, name, hectares(own.hectares), count(own.objects), count(own.tracked_objects),
            hectares(own.own_hectares), count(own.own_objects),
        ]
        for same_place in zip(*(date.places() for date in series.dates.values()), strict=True)
        for label, (place, classes) in zip(series.dates, same_place, strict=True)
        for name, own in classes.items()
        if name in series.ledger
    ]  # fmt: skip
    header, first = ["zone", "date", "class", "hectares", "objects", "tracked", "own ha", "own objects"], int(not zones)
    print_table(header[first:], [row[first:] for row in rows], text_columns=3 - first)
    print(
        f"On the {hectares(series.observed_hectares)} ha that all dates observed; 'own' is all that a date observed.\n"
    )
    if series.ledger:
        statuses = list(next(iter(series.ledger.values())))
        print_table(["ledger", *statuses], [[name, *map(count, own.values())] for name, own in series.ledger.items()])
    print_notes(filter(None, (date.describe(label, next(iter(series.dates))) for label, date in series.dates.items())))
    print_notes(series.notes)
    for written in filter(None, (output, table)):
        print(f"Wrote {written}")
