"""Objects as features of a vector file: their outlines, their shapes, their places and their zones."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from scipy import sparse

from raftmap.analysis import OUTLINES, Outline
from raftmap.analysis.zones import OUTSIDE, Zones, main_groups
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.ground import Ground
from raftmap.geo.outlines import centres, with_area_of
from raftmap.geo.vector_output import Degrees, Table, has_degrees
from raftmap.geo.windows import apply_affine

Fields = dict[str, np.ndarray]
_TABLE_POINTS = 400_000
_SIMPLE_SHARE, _SIMPLE_PX = 0.05, (1.0, 3.0)
"""A simple outline strays by this share of the object's side, and within these limits."""


class Describer:
    """Works out the fields that `polygons` and `series` share, from polygons in pixel coordinates."""

    def __init__(self, ground: Ground, zones: Zones | None, outlines: Outline, *, with_places: bool) -> None:
        if outlines not in OUTLINES:
            raise RaftmapError(f"--outlines {outlines} is not known; choose one of {', '.join(OUTLINES)}.")
        self._ground, self._zones, self._outlines, self._with_places = ground, zones, outlines, with_places
        self._degrees = None
        if with_places and has_degrees(ground.grid):
            try:
                self._degrees = Degrees(ground.grid, "The map", "")
            except RaftmapError:
                doubt("No shift from the map's datum to WGS 84 is known, so places are in the map's own coordinates.")

    def shape(self, polygons: np.ndarray) -> tuple[np.ndarray, Fields]:
        """The outlines to write, and each object's length, width and the long side's bearing from true north."""
        sides, axes = _rectangle_sides(polygons, self._ground)
        lengths = np.hypot(sides[..., 0], sides[..., 1])
        long_side = sides[np.arange(len(sides)), lengths.argmax(axis=1)]
        # Without a pixel size these are pixels, and must not pass for metres.
        unit = "m" if self._ground.known else "px"
        fields = {
            f"length_{unit}": lengths.max(axis=1).round(3),
            f"width_{unit}": lengths.min(axis=1).round(3),
            "orientation_deg": (np.degrees(np.arctan2(long_side[:, 0], long_side[:, 1])) % 180).round(1) % 180,
        }
        if self._outlines == "pixels" or not len(polygons):
            return polygons, fields
        if self._outlines == "simple":
            drawn = shapely.simplify(polygons, np.clip(_SIMPLE_SHARE * np.sqrt(shapely.area(polygons)), *_SIMPLE_PX))
        else:
            in_pixels = np.linalg.solve(axes, sides.transpose(0, 2, 1)).transpose(0, 2, 1)
            drawn = shapely.polygons(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2 @ in_pixels)
        drawn = with_area_of(drawn, polygons)
        # Rounding can make rings cross where they only touched.
        return np.where(shapely.is_valid(drawn), drawn, polygons), fields

    def place(self, polygons: np.ndarray) -> Fields:
        """A point on each object: its centre, unless that is outside it."""
        if not self._with_places:
            return {}
        points = centres(polygons)
        off = ~shapely.contains_xy(polygons, *points.T)
        points[off] = shapely.get_coordinates(shapely.point_on_surface(polygons[off]))
        if self._degrees is None:
            return dict(zip("xy", apply_affine(self._ground.grid.transform, points).round(7).T, strict=True))
        return dict(zip(("lon", "lat"), self._degrees.of_points(points).round(7).T, strict=True))

    def with_zones(self, fields: Fields, shared: sparse.csr_array | None, pixels: np.ndarray) -> Fields:
        """The fields, then each object's zone and that zone's own fields, from pixels as [object, group]."""
        if self._zones is None or shared is None:
            return fields
        group, outside = main_groups(shared), shared[:, [-1]].toarray()[:, 0]
        fields = fields | {
            "zone": np.array([*self._zones.names, OUTSIDE], object)[group],
            "outside_share": (outside / pixels).round(4),
        }
        for name, texts in self._zones.fields.items():
            while name.casefold() in {*map(str.casefold, fields), "fid", "geom", "name", "description"}:
                name = f"zone_{name}"
            fields[name] = np.array([*texts, ""], object)[group]
        return fields


def in_large_tables(empty: Table, tables: Iterable[Table]) -> Iterator[Table]:
    """Features in tables of a size that is quick to write. The last may be `empty`."""
    waiting, points = [empty], 0
    for table in tables:
        waiting.append(table)
        points += shapely.get_num_coordinates(table[0]).sum()
        if points >= _TABLE_POINTS:
            yield _concatenate(waiting)
            waiting, points = [empty], 0
    yield _concatenate(waiting)


def _concatenate(tables: list[Table]) -> Table:
    fields = {name: np.concatenate([table[1][name] for table in tables]) for name in tables[0][1]}
    return np.concatenate([table[0] for table in tables]), fields


def _rectangle_sides(polygons: np.ndarray, ground: Ground) -> tuple[np.ndarray, np.ndarray]:
    """Two sides of the smallest rectangle round each polygon, in metres, and the ground's axes there."""
    bounds = shapely.bounds(polygons)
    axes = ground.axes((bounds[:, :2] + bounds[:, 2:]) / 2)
    # Sides as [polygon, side, east and north]. An upright rectangle, as most specks are, is its own answer.
    sides = axes.transpose(0, 2, 1) * (bounds[:, 2:] - bounds[:, :2])[:, :, None]
    other = np.flatnonzero(shapely.get_num_coordinates(polygons) > 5)
    if len(other):
        points, owner = shapely.get_coordinates(shapely.get_exterior_ring(polygons[other]), return_index=True)
        local, turn = points - bounds[other, :2][owner], axes[other][owner]
        metres = turn[:, :, 0] * local[:, :1] + turn[:, :, 1] * local[:, 1:]
        rectangles = shapely.oriented_envelope(shapely.linestrings(metres, indices=owner))
        sides[other] = np.diff(shapely.get_coordinates(rectangles).reshape(-1, 5, 2)[:, :3], axis=1)
    return sides, axes
