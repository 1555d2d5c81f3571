"""`raftmap predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap import settings
from raftmap.cli import options
from raftmap.cli.printing import print_json


def command(
    model: options.Model,
    inputs: Annotated[list[Path], Argument(metavar="INPUT...", help="Rasters, pictures, or folders of them.")],
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="OUTPUT", help="A .tif for one map of all inputs, or a folder for one each."),
    ],
    aoi: options.Aoi = None,
    tile: Annotated[
        int, Option(metavar="PX", help="The side of a tile. The map does not depend on it.")
    ] = settings.TILE_PX,
    engine: options.Engine = "auto",
    precision: options.Precision = "auto",
    probabilities: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a .tif of each label's probability, in per cent.")
    ] = None,
    bands: options.Bands = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Map imagery with a model. An interrupted run to a .tif continues when the command is repeated."""
    from raftmap.inference.prediction import predict

    result = predict(
        model, inputs, output, aoi=aoi, tile=tile, engine=engine, precision=precision, probabilities=probabilities,
        bands=options.parse_bands(bands), overwrite=overwrite,
    )  # fmt: skip
    if json:
        print_json(result.to_json())
    else:
        print(f"Wrote {output}: {result.pixels:,} pixels in {result.seconds:.1f} s")
