"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap import settings
from raftmap.errors import RaftmapError

Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace an earlier output of raftmap, if nobody has changed it.")
]
Aoi = Annotated[Path | None, Option(metavar="FILE", help="Polygons of the area of interest, in any CRS.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="Seed of every random choice.")]
Bands = Annotated[
    str | None,
    Option(metavar="1,2,3", help="Which bands to use, and in what order: numbers from 1, or names such as red,B08."),
]

Model = Annotated[Path, Argument(metavar="MODEL", help="A folder that `raftmap train` made.")]
FrozenClasses = Annotated[
    Path | None, Option("--classes", metavar="FILE", help="If MODEL is a frozen .pb: its classes, one on each line.")
]
Engine = Annotated[settings.Engine, Option(help="auto is TensorFlow where it has a GPU, and otherwise OpenVINO.")]
Precision = Annotated[settings.Precision, Option(help="auto is the fastest that passed the model's accuracy check.")]

Data = Annotated[list[Path], Argument(metavar="DATA...", help="A prepared dataset, or anything that `prepare` reads.")]
Image = Annotated[
    Path | None, Option(metavar="RASTER", help="The mosaic under GIS labels or a mask, or one that has moved.")
]
LabelField = Annotated[str | None, Option(metavar="NAME", help="The GIS field that holds the class.")]
LabelledArea = Annotated[
    Path | None, Option(metavar="FILE", help="Polygons of the area that the GIS labels cover completely.")
]
Classes = Annotated[Path | None, Option(metavar="FILE", help="The classes, one name on each line.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The encoding of all text files, if not Unicode, such as gbk.")
]
Partial = Annotated[bool, Option("--partial", help="Labelme shapes say only what they cover; the rest is unknown.")]
Validation = Annotated[
    list[Path] | None, Option(metavar="FOLDER", help="A site folder to hold out. Repeat it for more.")
]


def parse_bands(text: str | None) -> tuple[int | str, ...] | None:
    """The numbers and names in a `--bands` value."""
    if text is None:
        return None
    parts = [part.strip() for part in text.split(",")]
    if not all(part.isdecimal() or part[:1].isalpha() for part in parts):
        raise RaftmapError(f"--bands {text} is not a list of band numbers or names; write it as 1,2,3 or red,nir.")
    return tuple(int(part) if part.isdecimal() else part for part in parts)
