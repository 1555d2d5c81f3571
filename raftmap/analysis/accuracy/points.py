"""Reference points from a CSV file, as spreadsheets and GPS units save them."""

import csv
import math
import re
from pathlib import Path

import pyproj
import shapely

from raftmap.errors import RaftmapError, first_line
from raftmap.files.outputs import PathLike
from raftmap.files.text import read_text, split_rows
from raftmap.geo.vectors import LONGITUDE_LATITUDE, Layer, footprint
from raftmap.geo.windows import Grid

_MAX_BYTES = 256 << 20
_DEGREE_COLUMNS = (("lon", "lat"), ("longitude", "latitude"), ("long", "lat"), ("lng", "lat"), ("经度", "纬度"))
_MAP_COLUMNS = (("x", "y"), ("easting", "northing"), ("point_x", "point_y"), ("xcoord", "ycoord"))
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


def read_points(path: PathLike, grid: Grid, crs: str | None, encoding: str | None) -> Layer:
    """Read a table with columns `lon` and `lat`, or `x` and `y` in `crs`, which is the map's unless it is given."""
    try:
        rows, (x, y), in_degrees = _read_rows(path, read_text(Path(path), encoding, _MAX_BYTES))
    except (OSError, csv.Error) as error:
        raise RaftmapError(f"{path} cannot be read ({first_line(error)}); check the path and the file.") from error
    (_, header), *records = rows
    if not records:
        raise RaftmapError(f"{path} has a header and no points; add a row for each point.")
    named = [name.casefold() for name in header if name]
    if len(set(named)) < len(named):
        raise RaftmapError(f"{path} has two columns named '{max(named, key=named.count)}'; rename one.")
    for line, cells in records:
        if any(cells[len(header) :]):
            raise RaftmapError(
                f"{path}, line {line}: there are more values than columns; put values that hold a comma in quotes."
            )
        cells.extend([""] * (len(header) - len(cells)))
    points = shapely.points([[_number(path, line, header[at], cells[at]) for at in (x, y)] for line, cells in records])
    fields = {name: [cells[at] for _, cells in records] for at, name in enumerate(header) if name and at not in (x, y)}
    # QGIS calls the columns X and Y even when they hold degrees.
    fit_degrees = (abs(shapely.get_coordinates(points)) <= [180, 90]).all()
    in_degrees |= bool(fit_degrees and not footprint(grid).intersects(points).any())
    try:
        chosen = crs or (LONGITUDE_LATITUDE if in_degrees else grid.crs)
        return Layer(path, points, fields, pyproj.CRS(chosen) if chosen else None)
    except pyproj.exceptions.CRSError as error:
        raise RaftmapError(f"--crs {crs} is not a CRS; write it as EPSG:32649.") from error


def _read_rows(path: PathLike, text: str) -> tuple[list[tuple[int, list[str]]], tuple[int, int], bool]:
    """Rows with their line numbers from the header on, the coordinates' columns, and whether they are degrees."""
    for header, records in split_rows(text):
        # A unit may follow the name, as in "Easting (m)".
        names = [name.casefold().split("(")[0].strip().replace(" ", "_") for name in header[1]]
        for x, y in _DEGREE_COLUMNS + _MAP_COLUMNS:
            if x in names and y in names:
                return [header, *records], (names.index(x), names.index(y)), (x, y) in _DEGREE_COLUMNS
    raise RaftmapError(f"{path} has no columns of coordinates; name them lon and lat, or x and y.")


def _number(path: PathLike, line: int, column: str, text: str) -> float:
    plain = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    # 240,125 may be metres with a thousands mark. Read as a decimal it lies off the map, and is reported so.
    if not _NUMBER.fullmatch(plain) or not math.isfinite(float(plain)):
        raise RaftmapError(
            f"{path}, line {line}: {column} is '{text}', which is not a coordinate; "
            "write a plain decimal number, or delete the row."
        )
    return float(plain)
