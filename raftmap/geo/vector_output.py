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
from shapely import affinity

from raftmap.errors import RaftmapError, first_line
from raftmap.files.checksums import is_as_written
from raftmap.files.outputs import Output
from raftmap.files.paths import PathLike, split_options
from raftmap.geo import geopackage
from raftmap.geo.datums import LONGITUDE_LATITUDE, centre_degrees, find_transformer
from raftmap.geo.placing import SEGMENT_PX, nearest_turn
from raftmap.geo.vectors import check_gdal_path, polygons_only
from raftmap.geo.windows import Grid, apply_affine

Table = tuple[np.ndarray, dict[str, np.ndarray]]
"""Geometries in pixel coordinates, and their fields."""

_SHAPEFILE_NAMES = {"orientation_deg": "orient_deg"}
"""A Shapefile's field names have at most 10 letters."""
_CHECKED_FEATURES = 20_000


def layer_output(path: PathLike, *, overwrite: bool, inputs: Iterable[PathLike | None]) -> "LayerOutput":
    """The output of features, in the format that its name gives."""
    file, options = split_options(path)
    kinds = {".gpkg": _GeoPackage, ".geojson": _GeoJson, ".shp": _Shapefile}
    if (kind := kinds.get(Path(file).suffix.lower())) is None:
        raise RaftmapError(f"{path}: the format is chosen by the name; end it with one of {', '.join(kinds)}.")
    if options.keys() - ({"layername"} if kind is _GeoPackage else set()):
        raise RaftmapError(f"{path}: only a GeoPackage takes an option after its name, and only |layername=NAME.")
    check_gdal_path(Path(file).absolute())
    output = kind(file, overwrite=overwrite, inputs=inputs)
    output.layer = options.get("layername") or Path(file).stem
    return output


class LayerOutput(Output):
    """Features on their way to a file."""

    layer: str

    def write(self, grid: Grid, geometry_type: str, tables: Iterable[Table], style: Callable[[], str]) -> None:
        """Write features, and read them back.

        Args:
            grid: The grid that the coordinates refer to.
            geometry_type: `Point` or `Polygon`.
            tables: At least one, which may be empty.
            style: Gives a QGIS style once the tables have ended.
        """
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "'crs' was not provided")
            try:
                self._write_features(grid, geometry_type, tables)
                self._write_style(style())
            except (DataSourceError, DataLayerError) as error:
                raise OSError(first_line(error)) from error

    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        raise NotImplementedError

    def _write_style(self, style: str) -> None:
        """Beside the file, unless the user has a style of their own there."""
        place = self._place.with_suffix(".qml")
        if not place.exists() or (is_as_written(place, {}) and (self.overwrite or not self._place.exists())):
            self.draft.with_suffix(".qml").write_text(style, encoding="utf-8")

    def _check_replacing(self, place: Path) -> None:
        if place.suffix != ".qml":  # Our own style, which a deleted file has left behind, needs no --overwrite.
            super()._check_replacing(place)

    def _write_with_gdal(
        self, grid: Grid, geometry_type: str, tables: Iterable[Table], names: dict[str, str], **options: str
    ) -> int:
        count = 0
        for index, (geometries, fields) in enumerate(tables):
            pyogrio.raw.write(
                self.draft, shapely.to_wkb(_place(geometries, grid)), list(fields.values()),
                [names.get(name, name) for name in fields], layer=self.layer, geometry_type=geometry_type,
                crs=grid.crs.to_wkt() if grid.crs else None, encoding="UTF-8", append=index > 0,
                dataset_options=None if self.draft.exists() else options,
            )  # fmt: skip
            count += len(geometries)
        return count


class _Shapefile(LayerOutput):
    def parts(self) -> list[Path]:
        return self._in_any_case(".shp", ".shx", ".dbf", ".prj", ".cpg")

    def caches(self) -> list[Path]:
        return self._in_any_case(".qix", ".sbn", ".sbx")

    def _in_any_case(self, *suffixes: str) -> list[Path]:
        return [f for f in self._place.parent.iterdir() if f.stem == self._place.stem and f.suffix.lower() in suffixes]

    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        # The driver gives every part a suffix in lower case.
        named, self.draft = self.draft, self.draft.with_suffix(".shp")
        count = self._write_with_gdal(grid, geometry_type, tables, _SHAPEFILE_NAMES)
        # It writes the index and the last records as it closes, where a full disk raises nothing.
        for start in range(0, count + 1, _CHECKED_FEATURES):
            meta, _, shapes, columns = pyogrio.raw.read(self.draft, skip_features=start, max_features=_CHECKED_FEATURES)
            whole = len(shapes) == min(count - start, _CHECKED_FEATURES) and all(shapes) and len(columns)
            if not whole or bool(meta["crs"]) != bool(grid.crs):
                raise OSError("it reads back incomplete")
        self.draft = self.draft.replace(named)


class _GeoPackage(LayerOutput):
    """A layer of a file whose other layers stay. The layer holds its own checksum."""

    _copied: tuple[int, int] | None = None

    def _check(self, names: list[str]) -> list[Path]:
        if geopackage.is_reserved(self.layer):
            self.layer = "features"
        # SQLite would apply the old file's log to the new one.
        for log in (Path(f"{self.path}-wal"), Path(f"{self.path}-journal")):
            if log.exists():
                raise RaftmapError(
                    f"{self.path} is open in a GIS, or one left {log.name} behind; close it, or choose another name."
                )
        if names and self._copied != self._stamp():
            raise RaftmapError(f"{self.path} was changed while this run was writing it, and is left as it is.")
        return super()._check(names)

    def _may_replace(self, file: Path, listed: dict[Path, str]) -> bool:
        return geopackage.may_write(file, self.layer)

    def _stamp(self) -> tuple[int, int] | None:
        return (self._place.stat().st_size, self._place.stat().st_mtime_ns) if self._place.exists() else None

    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        self._copied = self._stamp()
        if self._copied:
            self.layer = geopackage.copy(self._place, self.draft, self.layer)
        # Later versions add nothing that is used here, and older QGIS warns about them.
        self._count = self._write_with_gdal(grid, geometry_type, tables, {}, VERSION="1.2")

    def _write_style(self, style: str) -> None:
        geopackage.set_style(self.draft, self.layer, style)

    def _sign(self) -> None:
        geopackage.sign(self.draft, self.layer, self._count)


class _GeoJson(LayerOutput):
    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        """GDAL reads a GeoJSON file again for every batch that is appended, so the text is written here."""
        project = None
        if grid.crs and pyproj.CRS(grid.crs).geodetic_crs:
            remedy = "write a .gpkg, which keeps the map's own CRS"
            project, middle = (
                find_transformer(grid.crs, LONGITUDE_LATITUDE, grid, self.path, remedy),
                centre_degrees(grid)[0],
            )
        elif not grid.transform.is_identity:
            raise RaftmapError(
                f"{self.path}: GeoJSON is in degrees, and the map has coordinates but no CRS to convert them from; "
                "put a .prj beside the map, or write a .gpkg."
            )

        def features(geometries: np.ndarray, fields: dict[str, np.ndarray]) -> Iterator[str]:
            if project is None:
                placed = _place(geometries, grid)
            else:
                placed = _in_degrees(_place(shapely.segmentize(geometries, SEGMENT_PX), grid), project, middle)
            rows = zip(*(column.tolist() for column in fields.values()), strict=True)
            for geometry, row in zip(shapely.to_geojson(shapely.orient_polygons(placed)), rows, strict=True):
                properties = json.dumps(dict(zip(fields, row, strict=True)), ensure_ascii=False)
                yield f'{{"type": "Feature", "properties": {properties}, "geometry": {geometry}}}'

        with self.draft.open("w", encoding="utf-8") as file:
            file.write('{"type": "FeatureCollection", "features": [')
            for index, feature in enumerate(chain.from_iterable(features(*table) for table in tables)):
                file.write((",\n" if index else "\n") + feature)
            file.write("\n]}\n")


def _place(geometries: np.ndarray, grid: Grid) -> np.ndarray:
    return shapely.transform(geometries, lambda points: apply_affine(grid.transform, points))


def _in_degrees(geometries: np.ndarray, project: pyproj.Transformer, middle: float) -> np.ndarray:
    """Within -180° to 180°, and cut in two where they cross that line, as GeoJSON's standard asks."""

    def convert(points: np.ndarray) -> np.ndarray:
        longitude, latitude = project.transform(*points.T)
        return np.column_stack([nearest_turn(longitude, middle, 360), latitude]).round(10)

    placed = shapely.transform(geometries, convert)
    west, _, east, _ = shapely.bounds(placed).T
    for index in np.flatnonzero((west < -180) | (east > 180)):
        moved = np.array([affinity.translate(placed[index], x) for x in (-360, 0, 360)])
        parts = shapely.intersection(moved, shapely.box(-180, -90, 180, 90))
        placed[index] = shapely.union_all(polygons_only(parts) if placed[index].area else parts)
    return placed
