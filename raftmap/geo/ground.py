"""True sizes on the ellipsoid. Every area measured on a map comes from `Ground.area_m2`."""

import math
from functools import cached_property

import numpy as np
import pyproj
import shapely

from raftmap.errors import RaftmapError
from raftmap.geo.spans import Spans, column
from raftmap.geo.windows import Grid, apply_affine

M2_PER_HECTARE = 10_000
_CELL_M = 1000
"""Pixel area is worked out this far apart. Between such points it changes by parts in a million."""
_MAX_CELLS = 512


class Ground:
    """The ground size of a grid's pixels.

    Without georeferencing, pixels are squares of `pixel_size_m`. Without that too, `known` is False and every
    size is in pixels.
    """

    def __init__(self, grid: Grid, pixel_size_m: float | None = None) -> None:
        self.grid = grid
        self._side_m = pixel_size_m or 1.0
        crs = pyproj.CRS(grid.crs) if grid.crs and not grid.transform.is_identity else None
        self._geodetic = crs.geodetic_crs if crs else None
        if self._geodetic is not None:
            self._to_angles = pyproj.Transformer.from_crs(crs, self._geodetic, always_xy=True)
            if not np.isfinite(self.centre_axes()).all():
                self._geodetic = None
        self.georeferenced = self._geodetic is not None
        self.known = self.georeferenced or pixel_size_m is not None

    def axes(self, points: np.ndarray) -> np.ndarray:
        """At [n, 2] pixel positions, metres [n, east and north, per column and per row]."""
        if self._geodetic is None or (ellipsoid := self._geodetic.ellipsoid) is None:
            return np.broadcast_to(np.diag([self._side_m, -self._side_m]), (len(points), 2, 2))
        around = points[:, None] + np.array([[0.5, 0], [0, 0.5], [-0.5, 0], [0, -0.5]])
        angles = self._to_angles.transform(*apply_affine(self.grid.transform, around.reshape(-1, 2)).T)
        longitude, latitude = np.reshape(angles, (2, -1, 4)) * self._geodetic.axis_info[0].unit_conversion_factor
        with np.errstate(invalid="ignore"):
            latitude[np.abs(latitude) > np.pi / 2 + 1e-9] = np.nan
            middle = latitude.mean(axis=1, keepdims=True)
            eccentricity2 = 1 - (ellipsoid.semi_minor_metre / ellipsoid.semi_major_metre) ** 2
            flatness = 1 - eccentricity2 * np.sin(middle) ** 2
            normal_radius = ellipsoid.semi_major_metre / np.sqrt(flatness)
            turn = (longitude[:, :2] - longitude[:, 2:] + np.pi) % (2 * np.pi) - np.pi
            east = turn * normal_radius * np.cos(middle)
            north = (latitude[:, :2] - latitude[:, 2:]) * normal_radius * (1 - eccentricity2) / flatness
        return np.stack([east, north], axis=1)

    def centre_axes(self) -> np.ndarray:
        """`axes` at the grid's centre, as [2, 2]."""
        return self.axes(np.array([[self.grid.width / 2, self.grid.height / 2]]))[0]

    @cached_property
    def pixel_size(self) -> tuple[float, float]:
        """Metres per pixel across and down at the grid's centre."""
        across, down = np.hypot(*self.centre_axes())
        return float(across), float(down)

    def area_m2(self, spans: Spans) -> np.ndarray:
        """Each span's ground area. Areas add up: cutting a span in two never changes the total."""
        if not (self.georeferenced and len(spans)):
            return spans.length * self._side_m**2
        shift, lattice_rows, lattice = self._lattice
        row = spans.row
        top = row.min()
        place = np.interp(np.arange(top, row.max() + 1), lattice_rows, np.arange(len(lattice_rows)))
        above = np.minimum(place.astype(int), len(lattice_rows) - 2)
        pixel = lattice[above] + (lattice[above + 1] - lattice[above]) * (place - above)[:, None]
        # Within a cell, the area left of column x is `offset + x * pixel`.
        offset = (np.cumsum(pixel, axis=1) - pixel * np.arange(1, pixel.shape[1] + 1)) * (1 << shift)
        first_cell = (row - top) * pixel.shape[1]

        def left_of(position: np.ndarray) -> np.ndarray:
            x = column(position)
            cell = first_cell + (x >> shift)
            return offset.take(cell) + x * pixel.take(cell)

        return left_of(spans.end) - left_of(spans.start)

    def hectares(self, area_m2: float) -> float | None:
        """An area from `area_m2` in hectares, or None when the size of a pixel is not known."""
        return float(area_m2) / M2_PER_HECTARE if self.known else None

    @cached_property
    def _lattice(self) -> tuple[int, np.ndarray, np.ndarray]:
        """Pixel area on some rows, in the middle of cells that are `1 << shift` columns wide."""
        width, height = self.grid.width, self.grid.height
        across, down = self.pixel_size
        shift = math.ceil(math.log2(max(min(_CELL_M / across, width / 8), width / _MAX_CELLS, 1)))
        edges = np.minimum(np.arange((width >> shift) + 2) << shift, width)
        x = np.minimum((edges[:-1] + edges[1:]) / 2, width - 0.5)
        rows = np.linspace(0, height - 1, int(np.clip(height * down / _CELL_M + 2, 2, _MAX_CELLS)))
        points = np.stack(np.meshgrid(x, rows + 0.5), axis=-1).reshape(-1, 2)
        axes = self.axes(points)
        area = np.abs(axes[:, 0, 0] * axes[:, 1, 1] - axes[:, 0, 1] * axes[:, 1, 0])
        if not np.isfinite(area).all():
            raise RaftmapError("The map reaches beyond the Earth in its CRS; check the CRS, or crop the map.")
        return shift, rows, area.reshape(len(rows), len(x))


def pixel_size_m(grid: Grid) -> tuple[float, float] | None:
    """Ground metres per pixel across and down at the grid's centre, or None without usable georeferencing."""
    ground = Ground(grid)
    return ground.pixel_size if ground.georeferenced else None


def outline_areas_m2(polygons: np.ndarray, crs: pyproj.CRS) -> np.ndarray:
    """The ground areas of polygons in `crs`, for shapes that reach beyond a map's pixels."""
    geodetic = crs.geodetic_crs
    if geodetic is None or (ellipsoid := crs.get_geod()) is None:
        return np.full(len(polygons), np.nan)
    to_angles = pyproj.Transformer.from_crs(crs, geodetic, always_xy=True)
    degrees = math.degrees(geodetic.axis_info[0].unit_conversion_factor)
    # Edges are straight in the polygon's own CRS, and would otherwise be taken for geodesics.
    dense = shapely.segmentize(shapely.orient_polygons(polygons), shapely.length(polygons) / 200)
    angles = shapely.transform(dense, lambda points: np.column_stack(to_angles.transform(*points.T)) * degrees)
    return np.abs([ellipsoid.geometry_area_perimeter(polygon)[0] for polygon in angles])
