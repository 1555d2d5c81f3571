"""`raftmap slice`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.cli.options import Aoi, Bands, Json, Overwrite, Seed, parse_bands
from raftmap.cli.printing import print_json
from raftmap.errors import RaftmapError


def command(
    mosaic: Annotated[Path, Argument(metavar="MOSAIC", help="A raster, or a folder of scenes.")],
    output: Annotated[Path, Option("--output", "-o", metavar="CHIPS", help="The folder of chips to write.")],
    size: Annotated[
        str | None, Option(metavar="WIDTHxHEIGHT", help="A chip's size in pixels. Default: 621x922.")
    ] = None,
    aoi: Aoi = None,
    count: Annotated[
        int | None, Option(metavar="N", help="Write only N chips: varied ones, or those that --model doubts most.")
    ] = None,
    model: Annotated[
        Path | None, Option("--model", metavar="MODEL", help="Write this model's predictions as polygons to correct.")
    ] = None,
    bands: Bands = None,
    skip: Annotated[
        list[Path] | None, Option(metavar="CHIPS", help="Leave out the ground of earlier chips. Repeat it for more.")
    ] = None,
    seed: Seed = 0,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Cut a mosaic into chips for labelling in Labelme."""
    from raftmap.chips.slice import CHIP_SIZE, slice_mosaic

    result = slice_mosaic(
        mosaic, output, size=CHIP_SIZE if size is None else _parse_size(size), aoi=aoi, count=count, model=model,
        bands=parse_bands(bands), skip=skip or (), seed=seed, overwrite=overwrite,
    )  # fmt: skip
    if json:
        print_json(result.to_json())
        return
    print(f"Wrote {len(result.chips)} of the mosaic's {result.windows} chips to {output}")
    if result.suggested:
        print("Their polygons are model-labelled, and are used only once saved in Labelme.")
    print("Labelme saves only after a change, so tick the 'checked' flag on a chip that needs none.")
    print(f'Next: labelme "{output}" --flags checked, then raftmap prepare "{output}" -o DATASET')


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×,*]\s*(\d{1,9})\s*)?", text)
    if match is None:
        raise RaftmapError(f"--size {text} is not a size; write it as 621x922, or as 512 for a square.")
    return int(match[1]), int(match[2] or match[1])
