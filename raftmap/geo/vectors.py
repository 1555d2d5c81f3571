"""Reading vector files."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import pyproj
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from raftmap.classes import class_key
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike, split_options
from raftmap.geo.rasters import archive_of, gdal_name

VECTOR_SUFFIXES = (".geojson", ".gpkg", ".shp", ".zip", ".kml", ".kmz", ".fgb", ".gml", ".sqlite", ".gdb")
FOLDER_FIELD = "folder"
"""Given to the features of a KML file: the innermost folder that each is in."""
_NO_FOLDER = re.compile(r".*\.km[lz]|My Places|Temporary Places|我的地点|临时位置", re.IGNORECASE)
_LABEL_FIELDS = ("label", "reference", "truth", "class", "GrndTruth")
_ANSI = b"\x57"
_MANY_FEATURES = 20


@dataclass(frozen=True)
class Layer:
    """A vector file's features in its own coordinates: valid, 2D and not empty. Fields are text, and null is ''."""

    path: PathLike
    geometries: np.ndarray
    fields: dict[str, list[str]]
    crs: pyproj.CRS | None
    rounded: frozenset[str] = frozenset()
    """The fields whose numbers are too long for the floats that they are stored as."""

    def find_field(self, name: str) -> str | None:
        """The field with this name, whatever its case and spacing."""
        if name in self.fields:
            return name
        return next((known for known in self.fields if class_key(known) == class_key(name)), None)

    def label_field(self, named: str | None = None) -> str | None:
        """The field that holds the class: the one that is named, or the one with a customary name, if there is one."""
        if named is not None:
            return named
        found = [name for name in map(self.find_field, _LABEL_FIELDS) if name is not None]
        # A permit's `reference` numbers its features, and is no class.
        found = [name for name in found if not _MANY_FEATURES < len(set(self.fields[name])) == len(self.geometries)]
        if len(found) > 1:
            raise RaftmapError(f"{self.path}: {' or '.join(found)} could hold the class; choose with --label-field.")
        return found[0] if found else None

    def values(self, field: str) -> list[str]:
        """Each feature's value of `field`."""
        found = self.find_field(field)
        if found is None:
            raise RaftmapError(f"{self.path} has no field '{field}'; its fields are: {self.field_list}.")
        if found in self.rounded:
            raise RaftmapError(
                f"{self.path}: the field '{found}' holds long numbers as floats, which lose their last digits; store "
                "them as text, or use another field."
            )
        return self.fields[found]

    @property
    def field_list(self) -> str:
        """The fields' names, for a message."""
        return ", ".join(self.fields) or "none"


def is_vector(path: PathLike) -> bool:
    """Whether a file is named as a vector file."""
    return Path(split_options(path)[0]).suffix.lower() in (*VECTOR_SUFFIXES, ".json")


def is_kml(path: PathLike) -> bool:
    """Whether a file is named as Google Earth's are."""
    return Path(split_options(path)[0]).suffix.lower() in (".kml", ".kmz")


def read_layer(path: PathLike, *, encoding: str | None = None, every_shape: bool = False) -> Layer:
    """Read a vector file. The folders of a KML file are read as one layer, with the field `folder`.

    A feature with an empty or broken shape is left out with a doubt. Where `every_shape` is needed, it is refused,
    unless it is a wholly blank row.
    """
    try:
        with warnings.catch_warnings(), _without_pictures():
            # GDAL remarks on open rings, repeated ids and M values, all of which are dealt with here.
            warnings.simplefilter("ignore")
            tables = [_read_table(source, name, encoding) for source, name in _find_layers(path)]
    except (UnicodeError, LookupError) as error:
        raise RaftmapError(
            f"{path}: its text is not {encoding or 'UTF-8'}; name its encoding, as in --encoding gbk."
        ) from error
    except (DataSourceError, DataLayerError, zipfile.BadZipFile) as error:
        cause = first_line(error).removeprefix(f"{path}: ").split(".; ")[0]
        raise RaftmapError(f"{path} cannot be read as a vector file ({cause}); check the path and the file.") from error

    fields: dict[str, list[str]] = {name: [] for *_, columns in tables for name in columns}
    geometries: list[shapely.Geometry] = []
    for _, shapes, columns in tables:
        drawn = np.array([shape is not None for shape in shapes], bool)
        for chunk in in_chunks(shapes):
            with np.errstate(invalid="ignore"):
                chunk[:] = shapely.from_wkb(chunk, on_invalid="fix")
            if not np.isfinite(shapely.get_coordinates(chunk)).all():
                raise RaftmapError(f"{path} has coordinates that are not numbers; repair or redraw those features.")
        drawn &= ~shapely.is_empty(shapes)
        kept = ~(shapely.is_missing(repair(shapes)) | shapely.is_empty(shapes))
        for index in np.flatnonzero(~kept) if every_shape else ():
            values = [text for column in columns.values() if (text := _text(column[index]))]
            if drawn[index] or values:
                raise RaftmapError(
                    f"{path}: feature {index + 1} ({', '.join(values[:3]) or 'unnamed'}) has an empty or broken shape; "
                    "draw it again, or delete it."
                )
        if not kept.all():
            doubt(
                f"{path}: {(~kept).sum()} features have an empty or unreadable shape and were left out; the first is "
                f"number {kept.argmin() + 1}."
            )
        geometries.extend(shapes[kept])
        for name, texts in fields.items():
            texts.extend(map(_text, columns[name][kept]) if name in columns else [""] * kept.sum())
    if not geometries:
        raise RaftmapError(f"{path} holds no features with a shape; check that the layer was saved.")
    rounded = {name for *_, columns in tables for name, column in columns.items() if _is_rounded(column)}
    crs = tables[0][0]
    return Layer(path, np.array(geometries, dtype=object), fields, pyproj.CRS(crs) if crs else None, frozenset(rounded))


@contextmanager
def _without_pictures() -> Iterator[None]:
    """GDAL would give the box of a KML file's picture as a polygon."""
    earlier = pyogrio.get_gdal_config_option(option := "LIBKML_READ_GROUND_OVERLAY")
    pyogrio.set_gdal_config_options({option: False})
    try:
        yield
    finally:
        pyogrio.set_gdal_config_options({option: earlier})


def in_chunks(features: np.ndarray) -> list[np.ndarray]:
    """Views to convert in place, one at a time, so that millions of vertices are never held twice."""
    return np.array_split(features, len(features) // 2000 + 1)


def _read_table(source: str, layer: str, encoding: str | None) -> tuple[str | None, np.ndarray, dict[str, np.ndarray]]:
    """A layer's CRS, its shapes as WKB, and its columns."""
    # The other formats are Unicode, whatever encoding was named for a file that goes with them.
    options: dict[str, Any] = {"DATE_AS_STRING": True}
    if source.lower().endswith(".shp"):
        # GDAL would read a field of 19 digits or more as floats.
        options = {"encoding": encoding or (None if _states_encoding(source) else "UTF-8"), "ADJUST_TYPE": True}
    read = partial(pyogrio.raw.read, source, layer, return_fids=True, datetime_as_string=True, **options)
    meta, ids, shapes, arrays = read(force_2d=True)
    columns = dict(zip(meta["fields"], arrays, strict=True))
    for name, dtype in zip(meta["fields"], meta["dtypes"], strict=True):
        if dtype == "int64" and _is_rounded(columns[name]):
            # One null has made the column floats.
            known = ~np.isnan(columns[name])
            columns[name] = np.full(len(ids), None)
            columns[name][known] = read(fids=ids[known], columns=[name], read_geometry=False)[3][0].tolist()
    if is_kml(source) and FOLDER_FIELD not in map(class_key, columns):
        # GDAL numbers folders of the same name.
        folder = re.sub(r" \(#\d+\)$", "", layer)
        columns[FOLDER_FIELD] = np.full(len(ids), "" if _NO_FOLDER.fullmatch(folder) else folder, object)
    return meta["crs"], shapes, columns


def _is_rounded(column: np.ndarray) -> bool:
    """Whether a column holds floats so large that they skip whole numbers."""
    return column.dtype.kind == "f" and bool((np.spacing(np.abs(column)) > 1).any())


def _states_encoding(source: str) -> bool:
    """GDAL takes a Shapefile that says only "ANSI", or nothing, for Latin-1, which makes nonsense of Chinese names."""
    archive = archive_of(source)
    folder = zipfile.Path(archive) if archive else Path(source).parent
    inner = source.partition(f"{archive.name}/")[2] if archive else Path(source).name
    files = {suffix: folder / (inner[:-4] + case(suffix)) for case in (str.upper, str) for suffix in (".cpg", ".dbf")
             if (folder / (inner[:-4] + case(suffix))).exists()}  # fmt: skip
    if ".cpg" not in files and ".dbf" in files:
        with files[".dbf"].open("rb") as table:
            if table.read(30)[29:] == _ANSI:
                return False
    return pyogrio.read_info(source)["encoding"] == "UTF-8"


def check_gdal_path(path: PathLike) -> None:
    """pyogrio reads a path as a URI, in which `!` ends an archive's name, and would then open another file."""
    if "!" in str(path) or ";" in Path(path).name:
        raise RaftmapError(f"{path}: a vector file's path cannot hold '!', nor its name ';'; rename it.")


def _find_layers(path: PathLike) -> list[tuple[str, str]]:
    file, options = split_options(gdal_name(path))
    wanted = options.get("layername", "")
    check_gdal_path(file)
    sources, suffix = [file], Path(file).suffix.lower()
    if suffix == ".zip" and Path(file).is_file():
        # GDAL looks only at an archive's top level, and people zip the folder.
        with zipfile.ZipFile(file) as archive:
            inner = [name for name in archive.namelist() if name.lower().endswith(".shp") and "__MACOSX" not in name]
        sources = [f"/vsizip/{file}/{name}" for name in inner] or sources
    layers = [(source, name) for source in sources for name, kind in pyogrio.list_layers(source) if kind is not None]
    chosen = [layer for layer in layers if wanted in ("", layer[1])]
    if layers and (not chosen or (len(chosen) > 1 and not is_kml(file))):
        names = ", ".join(name for _, name in layers)
        raise RaftmapError(f'{file} has the layers {names}; name one, as in "{file}|layername={layers[0][1]}".')
    return chosen


def _text(value: object) -> str:
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else str(int(value) if value.is_integer() else value)
    return "" if value is None else str(value).strip()


def repair(geometries: np.ndarray) -> np.ndarray:
    """Make geometries valid, in place."""
    broken = ~shapely.is_valid(geometries)
    geometries[broken] = shapely.make_valid(geometries[broken], method="structure", keep_collapsed=False)
    return geometries


def check_polygons(layer: Layer) -> None:
    """Refuse an area that is drawn as a closed line among polygons, as it would silently hold nothing."""
    dimensions = shapely.get_dimensions(layer.geometries)
    if (dimensions == 2).any() and (rings := (dimensions == 1) & shapely.is_closed(layer.geometries)).any():
        raise RaftmapError(
            f"{layer.path}: feature {rings.argmax() + 1} is a closed line, which has no inside; make it a polygon, or "
            "delete it."
        )
    if (dimensions == 2).any() and (skipped := np.count_nonzero(dimensions < 2)):
        doubt(f"{layer.path}: {skipped} points or lines are no areas, and were left out.")


def polygons_only(geometries: np.ndarray) -> np.ndarray:
    """Each geometry's polygons as one geometry, which is empty for points and lines."""
    result, kind = geometries.copy(), shapely.get_type_id(geometries)
    for index in np.flatnonzero(~np.isin(kind, [shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON])):
        mixed = kind[index] == shapely.GeometryType.GEOMETRYCOLLECTION
        parts = list(polygons_only(shapely.get_parts(geometries[index]))) if mixed else []
        result[index] = shapely.union_all([shapely.Polygon(), *parts])
    return result
