"""Placing a vector file's features on a raster's grid."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyproj
import shapely
from rasterio.windows import Window

from raftmap.doubts import doubt
from raftmap.errors import NothingToMapError, RaftmapError
from raftmap.files.paths import PathLike, split_options
from raftmap.geo.datums import centre_degrees, find_transformer, turn_width
from raftmap.geo.spans import Outlines, Spans
from raftmap.geo.vectors import Layer, check_polygons, in_chunks, polygons_only, read_layer, repair
from raftmap.geo.windows import Grid, apply_affine

SEGMENT_PX = 128
"""A straight edge bends when it is reprojected; over this length it does so by far less than a pixel."""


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
        doubt(f"{layer.path}: the raster has no CRS, so these coordinates are taken to be the raster's own.")
    if crs is not None and crs is not layer.crs:
        doubt(f"{layer.path} states no CRS that fits its coordinates, so they are taken to be in the raster's.")
    turn, (west, _, east, _) = None, footprint(grid).bounds
    if crs is not None and (turn := turn_width(pyproj.CRS(grid.crs))) and east - west > turn / 4:
        turn = None  # A map of half the world has no near side and far side.
    beyond_seam = turn is not None and np.abs([west, east, *shapely.total_bounds(pixels)[::2]]).max() > 0.49 * turn
    if crs is not None and (beyond_seam or not crs.equals(grid.crs, ignore_axis_order=True)):
        file = split_options(layer.path)[0]
        remedy = (
            f'give the shift to WGS 84 in metres, as in "{file}|shift=DX,DY,DZ", or do without by "{file}|shift=none"'
        )
        try:
            project = find_transformer(crs, grid.crs, grid, file, remedy, _given_shift(layer.path))
            for chunk in in_chunks(pixels):
                chunk[:] = _near_raster(joined_at_seam(chunk, crs, grid), grid, project, turn_width(crs))
        except pyproj.exceptions.ProjError as error:
            raise RaftmapError(
                f"{layer.path}: {crs.name} cannot be converted to the raster's CRS; save the file in the raster's CRS."
            ) from error

    def convert(points: np.ndarray) -> np.ndarray:
        if project is not None:
            points = np.column_stack(project.transform(points[:, 0], points[:, 1]))
            if turn:
                points[:, 0] = nearest_turn(points[:, 0], (west + east) / 2, turn)
        # Rounding keeps an edge drawn along pixels where it was drawn.
        return apply_affine(~grid.transform, points).round(6)

    for chunk in in_chunks(pixels):
        chunk[:] = shapely.transform(chunk, convert)
    pixels[~np.isfinite(shapely.length(pixels) + shapely.bounds(pixels).sum(axis=1))] = shapely.Polygon()
    if not shapely.intersects(repair(pixels), shapely.box(0, 0, grid.width, grid.height)).any():
        raise NothingToMapError(
            f"{layer.path} does not overlap the raster: it covers {extent} and "
            f"the raster {describe_extent(footprint(grid), grid.crs)}; check the file and its CRS."
        )
    return pixels


def _given_shift(path: PathLike) -> tuple[float, ...] | None:
    if (text := split_options(path)[1].get("shift")) is None:
        return None
    if text == "none":
        return ()
    with suppress(ValueError):
        if len(shift := tuple(map(float, text.split(",")))) in (3, 7) and np.isfinite(shift).all():
            return shift
    raise RaftmapError(f"{path}: a shift is `none`, or 3 or 7 numbers as in PROJ's towgs84, such as 31.4,-144.3,-74.8.")


def nearest_turn(x: np.ndarray, middle: float, turn: float) -> np.ndarray:
    """Eastings or longitudes moved by whole turns round the Earth, to lie nearest to `middle`."""
    with np.errstate(invalid="ignore"):
        return x - turn * np.round((x - middle) / turn)


def _near_raster(geometries: np.ndarray, grid: Grid, project: pyproj.Transformer, turn: float | None) -> np.ndarray:
    """Cut off what is far away, where the raster's projection may fold over, and densify the rest.

    `turn` is the width of the Earth in the geometries' CRS, in which a place may then have several names.
    """
    margin_px = max(grid.width, grid.height) / 4 + SEGMENT_PX
    ring = shapely.get_coordinates(shapely.segmentize(outline := footprint(grid, margin_px), outline.length / 80))
    x, y = project.transform(ring[:, 0], ring[:, 1], direction="INVERSE")
    x = nearest_turn(x, x[0], turn) if turn else x
    if not np.isfinite([x, y]).all() or (turn and np.ptp(x) > turn / 2):
        return shapely.segmentize(geometries, shapely.length(geometries) / 1000 + 1e-9)
    offsets = (-turn, 0, turn) if turn else (0,)
    near = shapely.multipolygons(
        [shapely.box(x.min() + offset, y.min(), x.max() + offset, y.max()) for offset in offsets]
    )
    shapely.prepare(near)
    geometries, crossing = geometries.copy(), ~shapely.covers(near, geometries)
    geometries[crossing] = shapely.intersection(geometries[crossing], near)
    return shapely.segmentize(geometries, np.ptp(y) * SEGMENT_PX / (6 * margin_px))


def joined_at_seam(geometries: np.ndarray, crs: pyproj.CRS | None, grid: Grid) -> np.ndarray:
    """Near a raster at 180°, an edge from 179.9° to -179.9° crosses that line, and does not circle the Earth."""
    if not (crs and grid.crs and (turn := turn_width(crs)) and abs(centre_degrees(grid)[0]) > 170):
        return geometries
    joined = geometries.copy()
    for index, geometry in enumerate(geometries):
        rings = shapely.get_rings(shapely.get_parts(geometry))
        steps = np.abs(np.concatenate([[], *(np.diff(shapely.get_coordinates(ring)[:, 0]) for ring in rings)]))
        if ((steps > 0.9 * turn) & (steps < turn * (1 - 1e-9))).any():
            joined[index] = shapely.transform(geometry, lambda x, y: (x % turn, y), interleaved=False)
    return repair(joined)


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
    def read(cls, path: PathLike, grid: Grid) -> Region:
        """The union of a vector file's polygons."""
        # Only shapes are used, and Latin-1 takes any bytes that a Shapefile's fields may hold.
        layer = read_layer(path, encoding="ISO-8859-1")
        check_polygons(layer)
        union = shapely.union_all(polygons_only(to_pixels(layer, grid, in_place=True)))
        if not union.intersects(shapely.box(0, 0, grid.width, grid.height)):
            raise NothingToMapError(
                f"{path} has no polygon on the raster; draw the area as polygons, not points or lines."
            )
        return cls(union)

    def extent(self, grid: Grid) -> Window:
        """The least window of the grid that holds it."""
        left, top, right, bottom = np.clip(self.geometry.bounds, 0, (grid.width, grid.height) * 2)
        return Window.from_slices((int(top), int(np.ceil(bottom))), (int(left), int(np.ceil(right))))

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
