"""`raftmap suggest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.cli import options
from raftmap.cli.printing import print_json


def command(
    model: options.Model,
    mosaic: Annotated[Path, Argument(metavar="MOSAIC", help="The imagery that the model is to map.")],
    output: Annotated[Path, Option("--output", "-o", metavar="POINTS", help="The .gpkg, .geojson or .shp to write.")],
    count: Annotated[int, Option(metavar="N", help="How many places.")] = 12,
    chips: Annotated[Path | None, Option(metavar="FOLDER", help="Also write a chip round each, for Labelme.")] = None,
    aoi: options.Aoi = None,
    bands: options.Bands = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Find the places where another mark would help a model most."""
    from raftmap.chips.next_marks import suggest_marks

    result = suggest_marks(
        model, mosaic, output, count=count, chips=chips, aoi=aoi, bands=options.parse_bands(bands), overwrite=overwrite
    )
    if json:
        print_json(result.to_json())
        return
    print(f"Wrote {len(result.places)} places to {output}" + (f", and their chips to {chips}" if chips else ""))
    print("At each, outline the object, or draw a stroke if there is none. Add them to your marks, and train again.")
