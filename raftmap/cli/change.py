"""`raftmap change`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.analysis.wording import count, hectares, percent
from raftmap.cli.map_options import Align, Encoding, MinArea, PixelSize, Tolerance, ZoneField, Zones
from raftmap.cli.options import Json, Overwrite
from raftmap.cli.printing import print_json, print_notes, print_table


def command(
    before: Annotated[Path, Argument(metavar="BEFORE", help="The earlier map.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="The later map, on any grid.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="change.tif", help="Also write the change map.")
    ] = None,
    tolerance: Tolerance = 0,
    align: Align = True,
    min_area: MinArea = 0,
    zones: Zones = None,
    zone_field: ZoneField = None,
    table: Annotated[Path | None, Option(metavar="change.csv", help="Also write the table.")] = None,
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Measure gain and loss between two dates, and count new and removed objects."""
    from raftmap.analysis.change import measure_change

    change = measure_change(
        before, after, output, tolerance_m=tolerance, zones=zones, zone_field=zone_field, table=table,
        align=align, min_area_m2=min_area, pixel_size_m=pixel_size, encoding=encoding, overwrite=overwrite,
    )  # fmt: skip
    if as_json:
        print_json(change.to_json())
        return
    moves = 2 if tolerance else 0
    header = [
        "zone",
        "class",
        "before ha",
        "after ha",
        "gain",
        "loss",
        *["moved in", "moved out"][:moves],
        "net",
        "net %",
    ]
    rows = [
        [
            place, name, hectares(own.before_hectares), hectares(own.after_hectares),
            hectares(own.gain_hectares), hectares(own.loss_hectares),
            *map(hectares, (own.moved_in_hectares, own.moved_out_hectares)[:moves]),
            hectares(own.net_hectares, "+"), percent(own.net_share, "+"),
        ]
        for place, classes, _ in change.places()
        for name, own in classes.items()
    ]  # fmt: skip
    first = 0 if change.zones else 1
    print_table(header[first:], [row[first:] for row in rows], text_columns=2 - first)
    print(f"Observed at both dates: {hectares(change.observed_hectares)} ha.", end=" ")
    print(f"Unobserved: {hectares(change.unobserved_hectares)} ha.")
    counts = [
        [place, name, *map(count, own.objects().values()), hectares(own.new_hectares), hectares(own.removed_hectares)]
        for place, classes, _ in change.places()
        for name, own in classes.items()
        if own.kept_objects is not None
    ]
    if counts:
        print()
        header = ["zone", "objects", *next(iter(change.classes.values())).objects(), "new ha", "removed ha"]
        print_table(header[first:], [row[first:] for row in counts], text_columns=2 - first)
    if shift := change.describe(after.name, before.name):
        print(shift)
        if not tolerance:
            print(
                f"--tolerance {change.suggested_tolerance_m:g} would cover the movement of 95% of the shared objects."
            )
    print_notes(change.notes)
    for written in filter(None, (output, table)):
        print(f"Wrote {written}")
