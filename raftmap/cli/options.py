"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from raftmap.errors import RaftmapError

Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")]
Aoi = Annotated[Path | None, Option(metavar="FILE", help="Polygons of the area of interest, in any CRS.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="Seed of every random choice.")]
Bands = Annotated[str | None, Option(metavar="1,2,3", help="Which bands to use, and in what order, counted from 1.")]


def parse_bands(text: str | None) -> tuple[int, ...] | None:
    """The band numbers in a `--bands` value."""
    if text is None:
        return None
    try:
        return tuple(int(part) for part in text.split(","))
    except ValueError:
        raise RaftmapError(f"--bands {text} is not a list of band numbers; write it as 1,2,3.") from None
