"""GeoDataFrames, shapely geometries and GeoJSON mappings as a vector file. Neither geopandas nor pandas is imported."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import pyproj
import shapely
from shapely.errors import ShapelyError

from raftmap.errors import RaftmapError, first_line
from raftmap.geo.datums import LONGITUDE_LATITUDE

_OWN_COLUMNS = {"FID": "raftmap_fid", "GEOMETRY_NAME": "raftmap_shape", "SPATIAL_INDEX": "NO"}
"""The usual names may be those of the user's columns."""


@dataclass(frozen=True)
class Features:
    """Shapes with their attributes. Without a CRS they are placed as a file without one is."""

    shapes: list[shapely.Geometry | None]
    records: list[dict[Any, Any]]
    crs: Any = None


def is_feature(value: object) -> bool:
    """Whether this is one shape or one GeoJSON feature, and not a collection of them."""
    if isinstance(value, Mapping):
        return isinstance(value.get("type"), str) and value["type"] != "FeatureCollection"
    return isinstance(value, shapely.Geometry) or (hasattr(value, "__geo_interface__") and not _is_frame(value))


def read(keyword: str, value: Any) -> Features | None:
    """The features in an object, or None if it is not of that kind."""
    try:
        features = _from_frame(value) if _is_frame(value) else _from_mappings(keyword, value)
        if features is not None and not features.shapes:
            raise RaftmapError(f"`{keyword}` holds no shapes; check the selection that made it.")
        return features and Features(features.shapes, features.records, features.crs and pyproj.CRS(features.crs))
    except (
        ShapelyError,
        pyproj.exceptions.CRSError,
        AttributeError,
        KeyError,
        IndexError,
        TypeError,
        ValueError,
    ) as error:
        raise RaftmapError(
            f"`{keyword}` cannot be read as shapes ({first_line(error)}); give a GeoDataFrame, shapely geometries or "
            "GeoJSON."
        ) from error


def _is_frame(value: object) -> bool:
    return hasattr(type(value), "to_crs") and hasattr(value, "index")


def _from_frame(frame: Any) -> Features:
    shapes, crs = list(frame.geometry), frame.crs
    table = frame if hasattr(frame, "columns") else frame.to_frame("geometry")
    # After `dissolve` or `set_index`, the names are in the index.
    if levels := [name for name in table.index.names if name is not None and name not in table.columns]:
        table = table.reset_index(levels)
    table = table[[name for name, kind in table.dtypes.items() if kind != "geometry"]]
    records = table.astype(object).where(table.notna(), None).to_dict("records")
    return Features(shapes, records or [{}] * len(shapes), crs)


def _from_mappings(keyword: str, value: Any) -> Features | None:
    if not isinstance(value, shapely.Geometry):
        value = getattr(value, "__geo_interface__", value)
    is_geojson = isinstance(value, Mapping) and isinstance(value.get("type"), str)
    names: list[dict[str, Any]] = []
    if is_geojson and value["type"] == "FeatureCollection":
        parts = list(value["features"])
    elif is_feature(value):
        parts = [value]
    elif isinstance(value, Mapping):
        named = [(name, part) for name, own in value.items() for part in _listed(own)]
        parts = [part for _, part in named]
        names = [{"name" if keyword == "zones" else "label": name} for name, _ in named]
    elif isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.dtype == object):
        parts = list(value)
    else:
        return None
    if len(are_bare := {isinstance(part, shapely.Geometry) for part in parts}) > 1:
        raise TypeError("it mixes shapely geometries with GeoJSON, which is in degrees")
    # GeoJSON is in degrees, unless it names a CRS as it did before its standard, and as GDAL still writes it.
    crs = value["crs"]["properties"]["name"] if is_geojson and value.get("crs") else LONGITUDE_LATITUDE
    features = list(map(_feature, parts))
    records = names or [record for _, record in features]
    return Features([shape for shape, _ in features], records, None if True in are_bare else crs)


def _listed(value: Any) -> list[Any]:
    if _is_frame(value):
        raise TypeError("a GeoDataFrame within a dict would lose its CRS")
    return [value] if is_feature(value) else list(value)


def _feature(value: Any) -> tuple[shapely.Geometry | None, dict[Any, Any]]:
    if isinstance(value, shapely.Geometry):
        return value, {}
    value = getattr(value, "__geo_interface__", value)
    if value["type"] != "Feature":
        return shapely.geometry.shape(value), {}
    return value["geometry"] and shapely.geometry.shape(value["geometry"]), dict(value.get("properties") or {})


def write(features: Features, path: Path) -> Path:
    """Write features as a GeoPackage."""
    names = list(dict.fromkeys(name for record in features.records for name in record))
    # SQLite takes `Name` and `name` for one column.
    taken: list[str] = []
    for name in map(str, names):
        while name.casefold() in map(str.casefold, taken):
            name += "_"
        taken.append(name)
    columns = [[record.get(name) for record in features.records] for name in names]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of a missing CRS, which is remarked on where the features are placed.
        pyogrio.raw.write(
            path, shapely.to_wkb(np.array(features.shapes, object), output_dimension=2), list(map(_column, columns)),
            taken, [np.array([value is None for value in column]) for column in columns], layer="features",
            geometry_type="Unknown", crs=features.crs and features.crs.to_wkt(), layer_options=_OWN_COLUMNS,
        )  # fmt: skip
    return path


def _column(values: list[Any]) -> np.ndarray:
    known = [value for value in values if value is not None]
    if known and all(isinstance(value, Integral) and abs(int(value)) < 1 << 63 for value in known):
        return np.array([value or 0 for value in values], np.int64)
    if known and all(isinstance(value, Real) for value in known) and not all(isinstance(v, Integral) for v in known):
        return np.array([value or 0 for value in values], np.float64)
    return np.array([None if value is None else str(value) for value in values], object)
