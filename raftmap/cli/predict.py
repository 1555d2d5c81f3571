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
        Option(
            "--output",
            "-o",
            metavar="OUTPUT",
            help="A .tif for one map of all inputs, a folder for one each, or a .csv of a classifier's classes.",
        ),
    ],
    aoi: options.Aoi = None,
    mask: Annotated[
        Path | None, Option(metavar="FILE", help="Polygons, or a raster that is not 0, where nothing was observed.")
    ] = None,
    keep_cloud: Annotated[bool, Option("--keep-cloud", help="Map what looks like thick cloud as ground.")] = False,
    force: Annotated[bool, Option("--force", help="Go on though the model does not suit the imagery.")] = False,
    tile: Annotated[
        int | None, Option(metavar="PX", help=f"The side of a tile: {settings.TILE_PX}, unless the model has its own.")
    ] = None,
    engine: options.Engine = "auto",
    precision: options.Precision = "auto",
    probabilities: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a .tif of each label's probability, in per cent.")
    ] = None,
    bands: options.Bands = None,
    classes: options.FrozenClasses = None,
    encoding: options.Encoding = None,
    top: Annotated[
        int | None, Option(metavar="N", help=f"How many classes a .csv gives. Default: {settings.TOP_CLASSES}.")
    ] = None,
    workers: Annotated[int | None, Option(metavar="N", help="Start Dask workers here: one for each GPU.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Use a running Dask cluster.")] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Map imagery with a model. An interrupted run to a .tif continues when the command is repeated."""
    from raftmap.inference.predict import predict

    result = predict(
        model, inputs, output, aoi=aoi, tile=tile, engine=engine, precision=precision, probabilities=probabilities,
        bands=options.parse_bands(bands), classes=classes, encoding=encoding, top=top, workers=workers,
        scheduler=scheduler, mask=mask, keep_cloud=keep_cloud, force=force, overwrite=overwrite,
    )  # fmt: skip
    if json:
        print_json(result.to_json())
    else:
        done = f"{result.pixels:,} pixels" if result.pixels else f"{result.inputs - result.unreadable:,} images"
        failed = f"; {result.unreadable:,} more are unreadable" if result.unreadable else ""
        print(*result.unobserved.describe(), f"Wrote {output}: {done} in {result.seconds:.1f} s{failed}", sep="\n")
