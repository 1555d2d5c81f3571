"""`raftmap sample`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from raftmap.analysis import DEFAULT_POINTS, wording
from raftmap.cli.map_options import Encoding, Map, PixelSize, ZoneField, Zones
from raftmap.cli.options import Json, Overwrite, Seed
from raftmap.cli.printing import print_json, print_table


def command(
    map_path: Map,
    output: Annotated[Path, Option("--output", "-o", metavar="points.gpkg", help="A .gpkg, .geojson or .shp file.")],
    count: Annotated[
        int | None,
        Option(metavar="N", help=f"How many points to draw: {DEFAULT_POINTS} by default, and more with zones."),
    ] = None,
    zones: Zones = None,
    zone_field: ZoneField = None,
    buffer: Annotated[
        float | None,
        Option(metavar="METRES", help="The width of the stratum round objects: 10 by default, 0 for none."),
    ] = None,
    seed: Seed = 0,
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Draw a stratified random sample of points, to label blind and give to `assess`."""
    from raftmap.analysis.accuracy.sampling import draw_sample

    sample = draw_sample(
        map_path, output, count=count, buffer_m=buffer, seed=seed, pixel_size_m=pixel_size, overwrite=overwrite,
        zones=zones, zone_field=zone_field, encoding=encoding,
    )  # fmt: skip
    if as_json:
        print_json(sample.to_json())
        return
    rows = [[name, wording.hectares(own.hectares), wording.count(own.points)] for name, own in sample.strata.items()]
    print_table(["stratum", "hectares", "points"], rows)
    print(f"Wrote {output}. Fill in `label` from the imagery, with the map hidden, then run `raftmap assess`.")
