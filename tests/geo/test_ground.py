import numpy as np
import pyproj
import pytest
import shapely
from affine import Affine
from rasterio.crs import CRS

from raftmap.geo.ground import Ground, pixel_size_m
from raftmap.geo.spans import ROW, Spans
from raftmap.geo.windows import Grid


def geodesic_m2(grid, left, top, right, bottom):
    x, y = shapely.get_coordinates(shapely.box(left, top, right, bottom).segmentize((right - left) / 500)).T
    longitude, latitude = pyproj.Transformer.from_crs(grid.crs, 4326, always_xy=True).transform(
        *grid.transform @ (x, y)
    )
    return abs(pyproj.Geod(ellps="WGS84").polygon_area_perimeter(longitude, latitude)[0])


@pytest.mark.parametrize(
    ("epsg", "transform"),
    [
        (32649, Affine(0.5, 0, 240_000, 0, -0.5, 2_410_000)),
        (32649, Affine(100, 0, 200_000, 0, -100, 2_600_000)),
        (32649, Affine.translation(240_000, 2_410_000) @ Affine.rotation(30) @ Affine.scale(2, 0.5)),
        (3857, Affine(30, 0, 12_090_000, 0, -30, 9_000_000)),
        (4326, Affine(5e-6, 0, 108.6, 0, -5e-6, 21.7)),
        (4326, Affine(0.01, 0, 170, 0, 0.01, 30)),
        (2263, Affine(3, 0, 990_000, 0, -3, 200_000)),
        (3031, Affine(10, 0, -15_000, 0, -10, 10_000)),
    ],
    ids=["UTM", "300 km", "rotated", "Web Mercator", "degrees", "south-up across 180", "feet", "pole"],
)
@pytest.mark.parametrize("part", [(0, 0, 3000, 2000), (2950, 3, 2987, 40)], ids=["whole", "corner"])
def test_area_is_geodesic(epsg, transform, part):
    grid = Grid(3000, 2000, transform, CRS.from_epsg(epsg))
    left, top, right, bottom = part
    rows = np.arange(top, bottom) * ROW
    area_m2 = Ground(grid).area_m2(Spans(rows + left, rows + right, rows)).sum()
    assert area_m2 == pytest.approx(geodesic_m2(grid, *part), rel=2e-5)


def test_pixel_size_is_on_the_ground():
    mercator_at_60_north = Grid(10, 10, Affine(2, 0, 0, 0, -2, 8_399_738), CRS.from_epsg(3857))
    assert pixel_size_m(mercator_at_60_north) == pytest.approx((1, 1), rel=0.003)


@pytest.mark.parametrize(
    ("transform", "crs"),
    [
        (Affine.identity(), None),
        (Affine.scale(2, -2), None),
        (Affine.identity(), CRS.from_epsg(4326)),
        (Affine.scale(2, -2), CRS.from_wkt('LOCAL_CS["site",UNIT["metre",1]]')),
        (Affine(0.5, 0, 240_000, 0, -0.5, 2_410_000), CRS.from_epsg(4326)),
    ],
)
def test_no_size_is_made_up_without_usable_georeferencing(transform, crs):
    assert pixel_size_m(Grid(10, 10, transform, crs)) is None
