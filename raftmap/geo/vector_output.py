"""Writing vector files a batch of features at a time."""

import json
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import pyogrio
import pyproj
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from raftmap.errors import RaftmapError, first_line
from raftmap.files.outputs import check_output, staged
from raftmap.files.paths import PathLike
from raftmap.geo.vectors import LONGITUDE_LATITUDE, SEGMENT_PX, apply_affine, check_gdal_path
from raftmap.geo.windows import Grid

Table = tuple[np.ndarray, dict[str, np.ndarray]]
"""Geometries in pixel coordinates, and their fields."""

_SUFFIXES = (".gpkg", ".geojson", ".shp")
_SHAPEFILE_SIDECARS = (".prj", ".qix", ".sbn", ".sbx")
_SHAPEFILE_NAMES = {"orientation_deg": "orient_deg"}
"""A Shapefile's field names have at most 10 letters."""


def check_layer(path: PathLike, *, overwrite: bool, inputs: Iterable[PathLike | None]) -> None:
    """Refuse a path that features cannot be written to."""
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise RaftmapError(f"{path}: the format is chosen by the name; end it with one of {', '.join(_SUFFIXES)}.")
    check_output(path, overwrite=overwrite, inputs=inputs)
    check_gdal_path(Path(path).absolute())
    # SQLite would apply the old file's log to the new one.
    for log in (Path(f"{path}-wal"), Path(f"{path}-journal")):
        if log.exists():
            raise RaftmapError(
                f"{path} is open in a GIS, or one left {log.name} behind; close it, or choose another name."
            )


def write_layer(
    path: PathLike, grid: Grid, geometry_type: str, tables: Iterable[Table], style: Callable[[], str]
) -> None:
    """Write features, and rename the file into place when it is whole.

    Args:
        path: A GeoPackage or Shapefile, in the grid's CRS; or GeoJSON, in longitude and latitude as its standard asks.
        grid: The grid that the coordinates refer to.
        geometry_type: `Point` or `Polygon`.
        tables: At least one, which may be empty.
        style: Gives a QGIS style once the tables have ended. It goes inside a GeoPackage, and beside other formats
            unless one is there already.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    # An earlier file's CRS or spatial index would be taken for this one's.
    sidecars = [path.stem + sidecar for sidecar in _SHAPEFILE_SIDECARS if suffix == ".shp"]
    with staged(path, sidecars=sidecars) as target, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "'crs' was not provided")
        try:
            if suffix == ".geojson":
                with target.open("w", encoding="utf-8") as file:
                    file.writelines(_geojson(grid, tables))
            else:
                layer = _write_with_gdal(target, grid, geometry_type, tables)
            if suffix == ".gpkg":
                _embed_style(target, layer, style())
            elif not path.with_suffix(".qml").exists():
                target.with_suffix(".qml").write_text(style(), encoding="utf-8")
        except (DataSourceError, DataLayerError) as error:
            raise RaftmapError(f"{path} could not be written: {first_line(error)}.") from error


def _place(geometries: np.ndarray, grid: Grid) -> np.ndarray:
    return shapely.transform(geometries, lambda points: apply_affine(grid.transform, points))


def _write_with_gdal(target: Path, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> str:
    is_shapefile = target.suffix.lower() == ".shp"
    # GeoPackage keeps such names for its own tables.
    layer = "features" if target.stem.lower().startswith(("gpkg", "sqlite_", "layer_styles")) else target.stem
    for index, (geometries, fields) in enumerate(tables):
        names = [_SHAPEFILE_NAMES.get(name, name) if is_shapefile else name for name in fields]
        pyogrio.raw.write(
            target, shapely.to_wkb(_place(geometries, grid)), list(fields.values()), names, layer=layer,
            geometry_type=geometry_type, crs=grid.crs.to_wkt() if grid.crs else None, encoding="UTF-8",
            append=index > 0,
            # Later versions add nothing that is used here, and older QGIS warns about them.
            dataset_options=None if is_shapefile or index else {"VERSION": "1.2"},
        )  # fmt: skip
    return layer


def _embed_style(target: Path, layer: str, style: str) -> None:
    texts = {
        "f_table_catalog": "", "f_table_schema": "", "f_table_name": layer, "f_geometry_column": "geom",
        "styleName": "raftmap", "styleQML": style, "styleSLD": "", "description": "", "owner": "", "ui": "",
    }  # fmt: skip
    columns = {name: np.array([text], dtype=object) for name, text in texts.items()}
    columns |= {"useAsDefault": np.array([True]), "update_time": np.array(["NaT"], "datetime64[ms]")}
    pyogrio.raw.write(target, None, list(columns.values()), list(columns), layer="layer_styles", append=True)


def _geojson(grid: Grid, tables: Iterable[Table]) -> Iterator[str]:
    """GDAL reads a GeoJSON file again for every batch that is appended, so the text is written here."""
    crs = pyproj.CRS(grid.crs) if grid.crs else None
    project = pyproj.Transformer.from_crs(crs, LONGITUDE_LATITUDE, always_xy=True) if crs and crs.geodetic_crs else None

    def features(geometries: np.ndarray, fields: dict[str, np.ndarray]) -> Iterator[str]:
        if project is None:
            placed = _place(geometries, grid)
        else:
            placed = _place(shapely.segmentize(geometries, SEGMENT_PX), grid)
            placed = shapely.transform(placed, lambda points: np.column_stack(project.transform(*points.T)).round(10))
        rows = zip(*(column.tolist() for column in fields.values()), strict=True)
        for geometry, row in zip(shapely.to_geojson(shapely.orient_polygons(placed)), rows, strict=True):
            properties = json.dumps(dict(zip(fields, row, strict=True)), ensure_ascii=False)
            yield f'{{"type": "Feature", "properties": {properties}, "geometry": {geometry}}}'

    yield '{"type": "FeatureCollection", "features": ['
    for index, feature in enumerate(chain.from_iterable(features(*table) for table in tables)):
        yield (",\n" if index else "\n") + feature
    yield "\n]}\n"
