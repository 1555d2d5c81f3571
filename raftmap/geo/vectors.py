"""Reading vector files, and placing their features on a raster's grid."""

import hashlib
import warnings
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyogrio
import pyproj
import shapely
from affine import Affine
from pyogrio.errors import DataLayerError, DataSourceError
from rasterio.windows import Window

from raftmap.classes import class_key
from raftmap.errors import NothingToMapError, RaftmapError, first_line
from raftmap.files.paths import PathLike
from raftmap.geo.spans import Outlines, Spans
from raftmap.geo.windows import Grid
from raftmap.progress import log

VECTOR_SUFFIXES = (".geojson", ".gpkg", ".shp", ".zip", ".kml", ".kmz", ".fgb", ".gml", ".sqlite")
LAYER_MARK = "|layername="
"""Picks one layer of a file that has several, as in QGIS: `sites.gpkg|layername=leases`."""
LONGITUDE_LATITUDE = "EPSG:4326"
_LABEL_FIELDS = ("label", "reference", "truth", "class")
_MANY_FEATURES = 20
SEGMENT_PX = 128
"""A straight edge bends when it is reprojected; over this length it does so by far less than a pixel."""


@dataclass(frozen=True)
class Layer:
    """A vector file's features in its own coordinates: valid, 2D and not empty. Fields are text, and null is ''."""

    path: PathLike
    geometries: np.ndarray
    fields: dict[str, list[str]]
    crs: pyproj.CRS | None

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
        return self.fields[found]

    @property
    def field_list(self) -> str:
        """The fields' names, for a message."""
        return ", ".join(self.fields) or "none"


@dataclass(frozen=True)
class Features:
    """Valid 2D geometries in pixel coordinates (x = column, y = row), in the file's order, and a value for each."""

    geometries: np.ndarray
    values: list[str] | None


def read_features(path: PathLike, grid: Grid, *, field: str | None = None, encoding: str | None = None) -> Features:
    """Read a vector file in any CRS onto a grid. What lies far from the raster is cut off or left out.

    Args:
        path: GeoJSON, GeoPackage, Shapefile (also zipped), KML or another format that GDAL reads.
        grid: The raster's grid.
        field: The field that gives `values`. Null is the empty string, and 3.0 is `3`.
        encoding: The text encoding of a Shapefile that does not state its own.
    """
    layer = read_layer(path, encoding=encoding)
    values = None if field is None else layer.values(field)
    geometries = to_pixels(layer, grid, in_place=True)
    kept = np.flatnonzero(~shapely.is_empty(geometries))
    return Features(geometries[kept], None if values is None else [values[index] for index in kept])


def read_layer(path: PathLike, *, encoding: str | None = None) -> Layer:
    """Read a vector file. The folders of a KML file are read as one layer."""
    try:
        with warnings.catch_warnings():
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

    fields: dict[str, list[str]] = {name: [] for meta, *_ in tables for name in meta["fields"]}
    geometries: list[shapely.Geometry] = []
    for meta, _, shapes, columns in tables:
        for chunk in _chunks(shapes):
            with np.errstate(invalid="ignore"):
                chunk[:] = shapely.from_wkb(chunk, on_invalid="fix")
            if not np.isfinite(shapely.get_coordinates(chunk)).all():
                raise RaftmapError(f"{path} has coordinates that are not numbers; repair or redraw those features.")
        kept = ~(shapely.is_missing(_repair(shapes)) | shapely.is_empty(shapes))
        if not kept.all():
            log.warning(
                "%s: %d features have an empty or unreadable shape and were left out; the first is number %d.",
                path, (~kept).sum(), kept.argmin() + 1,
            )  # fmt: skip
        geometries.extend(shapes[kept])
        own = dict(zip(meta["fields"], columns, strict=True))
        for name, texts in fields.items():
            texts.extend(map(_text, own[name][kept]) if name in own else [""] * kept.sum())
    if not geometries:
        raise RaftmapError(f"{path} holds no features with a shape; check that the layer was saved.")
    crs = tables[0][0]["crs"]
    return Layer(path, np.array(geometries, dtype=object), fields, pyproj.CRS(crs) if crs else None)


def _chunks(features: np.ndarray) -> list[np.ndarray]:
    """Views to convert in place, one at a time, so that millions of vertices are never held twice."""
    return np.array_split(features, len(features) // 2000 + 1)


def _read_table(source: str, layer: str, encoding: str | None) -> tuple:
    if not source.lower().endswith(".shp"):
        # The other formats are Unicode, whatever encoding was named for a file that goes with them.
        encoding = None
    elif encoding is None and pyogrio.read_info(source)["encoding"] != "UTF-8":
        # A Shapefile that states no encoding would be read as Latin-1, which turns Chinese names to nonsense unnoticed.
        encoding = "UTF-8"
    return pyogrio.raw.read(source, layer=layer, encoding=encoding, force_2d=True, datetime_as_string=True)


def check_gdal_path(path: PathLike) -> None:
    """pyogrio reads a path as a URI, in which `!` ends an archive's name, and would then open another file."""
    if "!" in str(path) or ";" in Path(path).name:
        raise RaftmapError(f"{path}: a vector file's path cannot hold '!', nor its name ';'; rename it.")


def _find_layers(path: PathLike) -> list[tuple[str, str]]:
    file, _, wanted = str(path).partition(LAYER_MARK)
    check_gdal_path(file)
    sources, suffix = [file], Path(file).suffix.lower()
    if suffix == ".zip" and Path(file).is_file():
        # GDAL looks only at an archive's top level, and people zip the folder.
        with zipfile.ZipFile(file) as archive:
            inner = [name for name in archive.namelist() if name.lower().endswith(".shp") and "__MACOSX" not in name]
        sources = [f"/vsizip/{file}/{name}" for name in inner] or sources
    layers = [(source, name) for source in sources for name, kind in pyogrio.list_layers(source) if kind is not None]
    chosen = [layer for layer in layers if wanted in ("", layer[1])]
    if layers and (not chosen or (len(chosen) > 1 and suffix not in (".kml", ".kmz"))):
        names = ", ".join(name for _, name in layers)
        raise RaftmapError(f'{file} has the layers {names}; name one, as in "{file}{LAYER_MARK}{layers[0][1]}".')
    return chosen


def _text(value: object) -> str:
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else str(int(value) if value.is_integer() else value)
    return "" if value is None else str(value).strip()


def _repair(geometries: np.ndarray) -> np.ndarray:
    broken = ~shapely.is_valid(geometries)
    geometries[broken] = shapely.make_valid(geometries[broken], method="structure", keep_collapsed=False)
    return geometries


def polygons_only(geometries: np.ndarray) -> np.ndarray:
    """Each geometry's polygons as one geometry, which is empty for points and lines."""
    result, kind = geometries.copy(), shapely.get_type_id(geometries)
    for index in np.flatnonzero(~np.isin(kind, [shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON])):
        mixed = kind[index] == shapely.GeometryType.GEOMETRYCOLLECTION
        parts = list(polygons_only(shapely.get_parts(geometries[index]))) if mixed else []
        result[index] = shapely.union_all([shapely.Polygon(), *parts])
    return result


def apply_affine(transform: Affine, points: np.ndarray) -> np.ndarray:
    """An affine transform of points given as [n, 2]."""
    x, y = points[:, 0], points[:, 1]
    a, b, c, d, e, f = transform[:6]
    return np.column_stack([a * x + b * y + c, d * x + e * y + f])


def footprint(grid: Grid, margin_px: float = 0) -> shapely.Polygon:
    """The raster's outline in its own coordinates."""
    box = shapely.box(-margin_px, -margin_px, grid.width + margin_px, grid.height + margin_px)
    return shapely.transform(box, lambda points: apply_affine(grid.transform, points))


def layer_crs(layer: Layer, grid: Grid) -> pyproj.CRS | None:
    """The CRS that a layer's coordinates are taken to be in: its own, or the raster's where it has none."""
    if grid.crs is None:
        return None
    # GeoJSON without a CRS counts as longitude and latitude, even when its numbers cannot be.
    beyond_degrees = (np.abs(shapely.total_bounds(layer.geometries)) > 361).any()
    if layer.crs is None or layer.crs.is_engineering or (layer.crs.is_geographic and beyond_degrees):
        return pyproj.CRS(grid.crs)
    return layer.crs


def to_pixels(layer: Layer, grid: Grid, *, in_place: bool = False) -> np.ndarray:
    """Each feature in pixel coordinates. One that lies far from the raster is cut short or comes back empty.

    `in_place` saves memory by replacing the layer's own geometries.
    """
    pixels = layer.geometries if in_place else layer.geometries.copy()
    crs, project, extent = layer_crs(layer, grid), None, describe_extent(pixels, layer.crs)
    if crs is None and layer.crs is not None:
        # GeoJSON in pixel coordinates also claims to be in degrees. Real degrees would fall within one pixel.
        size = np.ptp(shapely.total_bounds(pixels).reshape(2, 2), axis=0).max()
        if grid.transform.is_identity and layer.crs.is_geographic and 0 < size < 1:
            raise RaftmapError(f"{layer.path} is in degrees, and the raster has no georeferencing; georeference it.")
        log.warning("%s: the raster has no CRS, so these coordinates are taken to be the raster's own.", layer.path)
    if crs is not None and crs is not layer.crs:
        log.warning("%s states no CRS that fits its coordinates; taking them to be in the raster's.", layer.path)
    if crs is not None and not crs.equals(grid.crs, ignore_axis_order=True):
        try:
            project = pyproj.Transformer.from_crs(crs, grid.crs, always_xy=True)
            for chunk in _chunks(pixels):
                chunk[:] = _near_raster(chunk, grid, project)
        except pyproj.exceptions.ProjError as error:
            raise RaftmapError(
                f"{layer.path}: {crs.name} cannot be converted to the raster's CRS; save the file in the raster's CRS."
            ) from error

    def convert(points: np.ndarray) -> np.ndarray:
        if project is not None:
            points = np.column_stack(project.transform(points[:, 0], points[:, 1]))
        # Rounding keeps an edge drawn along pixels where it was drawn.
        return apply_affine(~grid.transform, points).round(6)

    for chunk in _chunks(pixels):
        chunk[:] = shapely.transform(chunk, convert)
    pixels[~np.isfinite(shapely.length(pixels) + shapely.bounds(pixels).sum(axis=1))] = shapely.Polygon()
    if not shapely.intersects(_repair(pixels), shapely.box(0, 0, grid.width, grid.height)).any():
        raise NothingToMapError(
            f"{layer.path} does not overlap the raster: it covers {extent} and "
            f"the raster {describe_extent(footprint(grid), grid.crs)}; check the file and its CRS."
        )
    return pixels


def _near_raster(geometries: np.ndarray, grid: Grid, project: pyproj.Transformer) -> np.ndarray:
    """Cut off what is far away, where the raster's projection may fold over, and densify the rest."""
    margin_px = max(grid.width, grid.height) / 4 + SEGMENT_PX
    left, bottom, right, top = footprint(grid, margin_px).bounds
    west, south, east, north = project.transform_bounds(left, bottom, right, top, direction="INVERSE")
    if not np.isfinite([west, south, east, north]).all():
        return shapely.segmentize(geometries, shapely.length(geometries) / 1000 + 1e-9)
    across_antimeridian = [(west, 180.0), (-180.0, east)]
    near = shapely.union_all(
        [shapely.box(a, south, b, north) for a, b in ([(west, east)] if west < east else across_antimeridian)]
    )
    shapely.prepare(near)
    geometries, crossing = geometries.copy(), ~shapely.covers(near, geometries)
    geometries[crossing] = shapely.intersection(geometries[crossing], near)
    return shapely.segmentize(geometries, (north - south) * SEGMENT_PX / (6 * margin_px))


def describe_extent(geometries: np.ndarray | shapely.Geometry, crs: object) -> str:
    """Bounds and CRS, for a message."""
    west, south, east, north = shapely.total_bounds(geometries)
    name = pyproj.CRS(crs).name if crs else "no CRS"
    return f"x {west:.9g} to {east:.9g}, y {south:.9g} to {north:.9g} ({name})"


class Region:
    """An area of interest on a grid. A pixel is inside when its centre is. It may be shared between threads."""

    def __init__(self, geometry: shapely.Geometry) -> None:
        self.geometry = geometry
        """The polygons, in pixel coordinates."""
        self.digest = hashlib.sha256(shapely.to_wkb(shapely.normalize(geometry))).hexdigest()
        """Changes when the geometry does."""
        self._outlines = Outlines([geometry])

    @classmethod
    def read(cls, path: PathLike, grid: Grid) -> "Region":
        """The union of a vector file's polygons."""
        # Only shapes are used, and Latin-1 takes any bytes that a Shapefile's fields may hold.
        union = shapely.union_all(polygons_only(read_features(path, grid, encoding="ISO-8859-1").geometries))
        if not union.intersects(shapely.box(0, 0, grid.width, grid.height)):
            raise NothingToMapError(
                f"{path} has no polygon on the raster; draw the area as polygons, not points or lines."
            )
        return cls(union)

    def spans(self, window: Window) -> Spans:
        """The pixels of the window that are inside, with columns counted from the window's left edge."""
        top = int(window.row_off)
        return self._outlines.fill(top, top + int(window.height), int(window.width), int(window.col_off))

    def touches(self, window: Window) -> bool:
        """Whether any pixel of the window is inside."""
        return len(self.spans(window)) > 0

    def mask(self, window: Window) -> np.ndarray | None:
        """True for the window's pixels that are inside, or None when all of them are."""
        spans, top = self.spans(window), int(window.row_off)
        if spans.length.sum() == window.width * window.height:
            return None
        return spans.tagged(1).paint(top, top + int(window.height), int(window.width), np.False_)

    def restrict(self, window: Window, valid: np.ndarray | None) -> np.ndarray | None:
        """The window's valid pixels that are inside. None stands for all of them."""
        inside = self.mask(window)
        return valid if inside is None else inside if valid is None else valid & inside
