"""Reading a reference: points from a CSV file, and any layer's labels as a map's classes."""

import math
import re
from pathlib import Path

import numpy as np
import pyproj
import shapely

from raftmap.analysis.matching import MASK_VALUE
from raftmap.classes import BACKGROUND, MAX_CLASSES, class_key
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, split_options
from raftmap.files.tables import column_key, read_table
from raftmap.geo.datums import LONGITUDE_LATITUDE
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.placing import footprint
from raftmap.geo.vectors import Layer
from raftmap.geo.windows import Grid

_DEGREE_COLUMNS = (("lon", "lat"), ("longitude", "latitude"), ("long", "lat"), ("lng", "lat"), ("经度", "纬度"))
_MAP_COLUMNS = (("x", "y"), ("easting", "northing"), ("point_x", "point_y"), ("xcoord", "ycoord"))
_COORDINATE = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
UNLABELLED, UNTOLD = -1, -2
CANNOT_TELL = "cannot tell"
"""The label of a point that was looked at, and whose class could not be made out. Its index is `UNTOLD`."""
NO_LABEL = ("", "-1", "-9999", "na", "n/a", "#n/a", "nan", "null", "<null>")
"""What other programs write for a point without a label. ArcGIS starts every point at -1."""
_NUMBER = re.compile(r"(-?\d{1,10})([.,]0+)?")


def read_points(path: PathLike, grid: Grid, crs: str | None, encoding: str | None) -> Layer:
    """Read a table with columns `lon` and `lat`, or `x` and `y` in `crs`, which is the map's unless it is given."""
    if (table := read_table(Path(split_options(path)[0]), encoding, _coordinate_columns)) is None:
        raise RaftmapError(f"{path} has no columns of coordinates; name them lon and lat, or x and y.")
    header, records = table
    keys = list(map(column_key, header))
    pair = _coordinate_columns(keys)[0]
    (x, y), in_degrees = map(keys.index, pair), pair in _DEGREE_COLUMNS
    if not records:
        raise RaftmapError(f"{path} has a header and no points; add a row for each point.")
    named = [name.casefold() for name in header if name]
    if len(set(named)) < len(named):
        raise RaftmapError(f"{path} has two columns named '{max(named, key=named.count)}'; rename one.")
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


def _coordinate_columns(keys: list[str]) -> list[tuple[str, str]]:
    return [(x, y) for x, y in _DEGREE_COLUMNS + _MAP_COLUMNS if x in keys and y in keys]


def _number(path: PathLike, line: int, column: str, text: str) -> float:
    plain = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    # 240,125 may be metres with a thousands mark. Read as a decimal it lies off the map, and is reported so.
    if not _COORDINATE.fullmatch(plain) or not math.isfinite(float(plain)):
        raise RaftmapError(
            f"{path}, line {line}: {column} is '{text}', which is not a coordinate; "
            "write a plain decimal number, or delete the row."
        )
    return float(plain)


def match_labels(layer: Layer, field: str | None, class_map: ClassMap) -> tuple[list[str], np.ndarray]:
    """The classes' names, the map's first, and each feature's index into them. A label is a name or a pixel value."""
    if field is None:
        raise RaftmapError(
            f"{layer.path}: say which field holds the true class with --label-field; "
            f"its fields are: {layer.field_list}."
        )
    labels = layer.values(field)
    names = [class_map.name(value) for value in class_map.values]
    by_value = {str(value): index for index, value in enumerate(class_map.values)}
    known = dict.fromkeys(NO_LABEL, UNLABELLED) | {class_key(CANNOT_TELL): UNTOLD} | by_value
    known |= {class_key(name): i for i, name in enumerate(names)}
    if class_map.named and class_map.background_name in names:
        known.setdefault(BACKGROUND, names.index(class_map.background_name))
    keys = {label: _key(label, known) for label in dict.fromkeys(labels)}
    if not class_map.named:
        known |= _binary_labels({key for key in keys.values() if known.get(key, 0) >= 0}, class_map)
    for label, key in keys.items():
        if key in known:
            continue
        # A map without names lists only the classes that it shows, and the reference may have found another.
        if class_map.named or not _NUMBER.fullmatch(key) or len(names) == MAX_CLASSES:
            raise RaftmapError(
                f"{layer.path}: the {field} '{label}' is not a class of {class_map.path}; "
                f"use one of: {', '.join(names)}."
            )
        known[key] = len(names)
        names.append(key)
        doubt(f"The {field} {key} is not a value of the map, and is taken as a class that the map missed.")
    indices = np.array([known[keys[label]] for label in labels])
    if indices.max() < 0:
        state = "is empty" if indices.min() == UNLABELLED else "holds no class"
        raise RaftmapError(f"{layer.path}: the field '{field}' {state}; fill it in with one of: {', '.join(names)}.")
    return names, indices


def _key(label: str, known: dict[str, int]) -> str:
    number = _NUMBER.fullmatch(label)
    return str(int(number[1])) if number and class_key(label) not in known else class_key(label)


def _binary_labels(keys: set[str], class_map: ClassMap) -> dict[str, int]:
    """On a map of 0 and one other value, the index of labels that can only mean one of the two."""
    if len(class_map.values) != 2 or class_map.values[0] != 0 or len(others := keys - {BACKGROUND, "0"}) != 1:
        return {}
    (label,), target = others, class_map.values[1]
    # A name on its own may as well be the background's.
    is_target = {label, str(target)} == {"1", str(MASK_VALUE)} if _NUMBER.fullmatch(label) else len(keys) > 1
    if not is_target:
        return {BACKGROUND: 0}
    doubt(f"The map has no class names, and the label '{label}' is taken as its value {target}.")
    return {BACKGROUND: 0, label: 1}
