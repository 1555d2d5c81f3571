"""`raftmap export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from raftmap import settings
from raftmap.cli import options
from raftmap.cli.printing import print_json


def command(
    model: options.Model,
    output: Annotated[
        Path, Option("--output", "-o", metavar="PATH", help="A SavedModel's folder, a .pb, a .onnx or a .keras.")
    ],
    format: Annotated[
        settings.ExportFormat | None, Option(help="By default it goes by the output's name. onnx is for Deepness.")
    ] = None,
    tile: Annotated[
        int | None,
        Option(metavar="PX", help=f"The side of an ONNX file's input. Default: about {settings.ONNX_TILE_PX}."),
    ] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write a model for other programs: TensorFlow, Keras, ONNX Runtime or Deepness."""
    from raftmap.networks.export import export_model

    result = export_model(model, output, format=format, tile=tile, overwrite=overwrite)
    if json:
        print_json(result.to_json())
    else:
        takes = f"{result.tile_px} px tiles of raw values over 255" if result.tile_px else f"raw {result.input.dtype}"
        print(f"Wrote {output}: it takes {takes}, and labels {', '.join(result.classes)}")
        print(*result.input.describe(), sep="\n")
