"""Writing vector files a batch of features at a time."""

import html
import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from raftmap.files.tables import write_table
from raftmap.geo import geopackage
from raftmap.geo.datums import LONGITUDE_LATITUDE, centre_degrees, find_transformer
from raftmap.geo.placing import SEGMENT_PX, nearest_turn
from raftmap.geo.vectors import check_gdal_path, polygons_only
from raftmap.geo.windows import Grid, apply_affine

Table = tuple[np.ndarray, dict[str, np.ndarray]]
"""Geometries in pixel coordinates, and their fields."""

GIS_FORMATS = (".gpkg", ".geojson", ".shp")
_SHAPEFILE_NAMES = {"orientation_deg": "orient_deg", "outside_share": "out_share"}
_SHAPEFILE_NAME_BYTES = 10
_CHECKED_FEATURES = 20_000
_KEEP_CRS = "write a .gpkg, which keeps the map's own CRS"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def layer_output(
    path: PathLike, *, overwrite: bool, inputs: Iterable[PathLike | None], formats: Sequence[str] = ()
) -> LayerOutput:
    """The output of features, in the format that its name gives. That may be limited to some `formats`."""
    file, options = split_options(path)
    kinds = {".gpkg": _GeoPackage, ".geojson": _GeoJson, ".shp": _Shapefile, ".kml": _Kml, ".csv": _Csv}
    kinds = {suffix: kinds[suffix] for suffix in formats or kinds}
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
    is_for_the_field = False
    """Whether the format is read without a GIS, so that features need numbers and coordinates."""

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

    def _write_with_gdal(self, grid: Grid, geometry_type: str, tables: Iterable[Table], **options: str) -> int:
        count = 0
        for index, (geometries, fields) in enumerate(tables):
            pyogrio.raw.write(
                self.draft, shapely.to_wkb(_place(geometries, grid)), list(fields.values()),
                list(fields), layer=self.layer, geometry_type=geometry_type,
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
        count = self._write_with_gdal(grid, geometry_type, map(_with_short_names, tables))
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
        self._count = self._write_with_gdal(grid, geometry_type, tables, VERSION="1.2")

    def _write_style(self, style: str) -> None:
        geopackage.set_style(self.draft, self.layer, style)

    def _sign(self) -> None:
        geopackage.sign(self.draft, self.layer, self._count)


class _GeoJson(LayerOutput):
    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        """GDAL reads a GeoJSON file again for every batch that is appended, so the text is written here."""
        in_pixels = grid.transform.is_identity and not has_degrees(grid)
        degrees = None if in_pixels else Degrees(grid, self.path, _KEEP_CRS)

        def features(geometries: np.ndarray, fields: dict[str, np.ndarray]) -> Iterator[str]:
            placed = geometries if degrees is None else degrees.of_shapes(geometries)
            rows = _rows(fields)
            for geometry, row in zip(shapely.to_geojson(shapely.orient_polygons(placed)), rows, strict=True):
                properties = json.dumps(dict(zip(fields, row, strict=True)), ensure_ascii=False)
                yield f'{{"type": "Feature", "properties": {properties}, "geometry": {geometry}}}'

        with self.draft.open("w", encoding="utf-8") as file:
            file.write('{"type": "FeatureCollection", "features": [')
            for index, feature in enumerate(chain.from_iterable(features(*table) for table in tables)):
                file.write((",\n" if index else "\n") + feature)
            file.write("\n]}\n")


class _Unstyled(LayerOutput):
    is_for_the_field = True

    def _write_style(self, style: str) -> None:
        pass


class _Csv(_Unstyled):
    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        columns = (fields for _, fields in tables)
        first = next(columns)
        write_table(self.draft, list(first), chain.from_iterable(map(_rows, chain([first], columns))))


class _Kml(_Unstyled):
    def _write_features(self, grid: Grid, geometry_type: str, tables: Iterable[Table]) -> None:
        """GDAL holds a whole KML file in memory, so the text is written here."""
        degrees = Degrees(grid, self.path, _KEEP_CRS)
        with self.draft.open("w", encoding="utf-8") as file:
            file.write(
                '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>'
                f'<name>{_xml(self.layer)}</name>\n<Style id="object"><LineStyle><color>ff00c8ff</color>'
                "<width>2</width></LineStyle><PolyStyle><color>4000c8ff</color></PolyStyle></Style>\n"
            )
            for geometries, fields in tables:
                for shape, row in zip(
                    shapely.orient_polygons(degrees.of_shapes(geometries)), _rows(fields), strict=True
                ):
                    values = {name: "" if value is None else value for name, value in zip(fields, row, strict=True)}
                    data = "".join(f'<Data name="{_xml(k)}"><value>{_xml(v)}</value></Data>' for k, v in values.items())
                    file.write(
                        f"<Placemark><name>{_xml(values['class'])} {values['id']}</name><styleUrl>#object</styleUrl>"
                        f"<ExtendedData>{data}</ExtendedData>{_kml_shape(shape)}</Placemark>\n"
                    )
            file.write("</Document></kml>\n")


def _xml(value: object) -> str:
    return html.escape(_NOT_XML.sub(" ", str(value)))


def _kml_shape(shape: shapely.Geometry) -> str:
    if not isinstance(shape, shapely.Polygon):
        return f"<MultiGeometry>{''.join(map(_kml_shape, shape.geoms))}</MultiGeometry>"
    rings = [
        f"<{side}><LinearRing><coordinates>{' '.join(f'{x:.8f},{y:.8f}' for x, y in ring.coords)}</coordinates>"
        f"</LinearRing></{side}>"
        for side, ring in [("outerBoundaryIs", shape.exterior), *(("innerBoundaryIs", own) for own in shape.interiors)]
    ]
    return f"<Polygon>{''.join(rings)}</Polygon>"


def _rows(fields: dict[str, np.ndarray]) -> Iterator[tuple]:
    """NaN is None."""
    columns = (
        np.where(np.isnan(own), np.array(None), own) if own.dtype.kind == "f" else own for own in fields.values()
    )
    return zip(*(column.tolist() for column in columns), strict=True)


def _with_short_names(table: Table) -> Table:
    """A Shapefile's field names are short. GDAL would cut them too, and then lose them when it appends."""
    fields: dict[str, np.ndarray] = {}
    for name, column in table[1].items():
        for number in range(len(table[1])):
            ending, whole = f"_{number}" * bool(number), re.sub(r"\W", "_", _SHAPEFILE_NAMES.get(name, name)).encode()
            short = whole[: _SHAPEFILE_NAME_BYTES - len(ending)].decode(errors="ignore") + ending
            if short.casefold() not in map(str.casefold, fields):
                break
        fields[short] = column
    return table[0], fields


def has_degrees(grid: Grid) -> bool:
    """Whether the grid's CRS says where on the Earth it lies."""
    return bool(grid.crs and pyproj.CRS(grid.crs).geodetic_crs)


class Degrees:
    """From a grid's pixels to longitude and latitude. `subject` and `remedy` are for the error if that is not known."""

    def __init__(self, grid: Grid, subject: PathLike, remedy: str) -> None:
        if not has_degrees(grid):
            raise RaftmapError(
                f"{subject}: this format is in degrees, and the map has no CRS to convert from; put a .prj beside the "
                "map, or write a .gpkg."
            )
        self._grid, self._project = grid, find_transformer(grid.crs, LONGITUDE_LATITUDE, grid, subject, remedy)

    def of_points(self, points: np.ndarray) -> np.ndarray:
        """[n, 2] places."""
        longitude, latitude = self._project.transform(*apply_affine(self._grid.transform, points).T)
        return np.column_stack([nearest_turn(longitude, 0, 360), latitude])

    def of_shapes(self, geometries: np.ndarray) -> np.ndarray:
        """Geometries, cut in two where they cross 180°."""
        placed = _place(shapely.segmentize(geometries, SEGMENT_PX), self._grid)
        return _in_degrees(placed, self._project, centre_degrees(self._grid)[0])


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
