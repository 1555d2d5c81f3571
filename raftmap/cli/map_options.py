"""Arguments and options that the commands on maps share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.analysis import Outline

Map = Annotated[Path, Argument(metavar="MAP", help="A raster of class numbers, or a folder of its parts.")]
Zones = Annotated[Path | None, Option(metavar="FILE", help="Polygons to give figures for, in any CRS.")]
ZoneField = Annotated[str | None, Option(metavar="NAME", help="The field that names the zones.")]
LabelField = Annotated[str | None, Option(metavar="NAME", help="The reference's field or column with the true class.")]
PixelSize = Annotated[float | None, Option(metavar="METRES", help="The side of a pixel, without georeferencing.")]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The text encoding of a Shapefile or CSV file that is not UTF-8, such as gbk."),
]
Tolerance = Annotated[
    float, Option(metavar="METRES", help="Report change within this distance of the same class as movement.")
]
Crs = Annotated[str | None, Option(metavar="EPSG:CODE", help="The CRS of a CSV file's points, if not the map's.")]
SampleBuffer = Annotated[
    float | None,
    Option(metavar="METRES", help="For points without a design: the buffer of `sample`, or 0 if random in each class."),
]
MinArea = Annotated[float, Option(metavar="M2", help="Leave out smaller objects.")]
Align = Annotated[bool, Option("--align/--no-align", help="Remove the shift that the dates' shared objects show.")]
Outlines = Annotated[Outline, Option(help="Along the pixels, or simple shapes or rectangles of the same area.")]
