"""Zones keep their exact names, and lie where they were drawn."""

import csv
import json

import numpy as np
import pyogrio
import pyproj
import pytest
import shapely
from affine import Affine

import raftmap
from tests.analysis.maps import EQUAL_AREA, blocks, box, load_features, save_features, save_map

IDS = [450603200100100001, 450603200100100002]


@pytest.fixture
def bay(tmp_path):
    return save_map(tmp_path / "bay.tif", blocks((10, 10), (0, 0, 2, 2), (5, 0, 8, 2)))


def rafts_by_zone(*arguments, **options):
    areas = raftmap.measure_area(*arguments, **options)
    return {name: own["raft"].pixels for name, own in (areas.zones | {None: areas.outside_zones}).items()}


@pytest.mark.parametrize("name", ["z.gpkg", "z.shp", "z.geojson"])
def test_long_numbers_beside_a_null_stay_apart(bay, tmp_path, name):
    shapes = shapely.to_wkb([box(0, 5, 9, 9), box(0, 0, 4, 4), box(4, 0, 9, 4)])
    pyogrio.raw.write(
        tmp_path / name, shapes, [np.array([0, *IDS])], ["code"], field_mask=[np.array([True, False, False])],
        crs=None if name == "z.geojson" else EQUAL_AREA, geometry_type="Polygon",
    )  # fmt: skip
    if name == "z.geojson":
        bay = save_map(bay, blocks((10, 10), (0, 0, 2, 2), (5, 0, 8, 2)), crs=None)
    assert rafts_by_zone(bay, zones=tmp_path / name) == {"(no name)": 0, str(IDS[0]): 4, str(IDS[1]): 6, None: 0}


def test_long_numbers_that_are_stored_as_floats_are_refused(cli, bay, tmp_path):
    zones = save_features(tmp_path / "z.gpkg", [box(0, 0, 4, 4), box(4, 0, 9, 4)], code=list(map(float, IDS)))
    assert "lose their last digits" in cli("area", bay, "--zones", zones).error


def test_codes_that_a_spreadsheet_would_retype_stay_text(bay, tmp_path):
    retyped, plain = ["007", "3-1", "1E5", "1.10", "MAR-1", str(IDS[0])], ["7", "1.5", "A-1", "3 Mile Bay", "450603"]
    zones = save_features(tmp_path / "z.gpkg", [box(0, 0, 4, 4)] * 11, code=retyped + plain)
    assert list(raftmap.measure_area(bay, tmp_path / "a.csv", zones=zones).zones) == retyped + plain
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert [row["zone"] for row in csv.DictReader(file)][:22:2] == [f"'{code}" for code in retyped] + plain


@pytest.mark.parametrize(("language", "page"), [(0x4D, None), (0x57, None), (0, None), (0, "936"), (0x4D, "OEM")])
def test_a_shapefile_in_gbk_is_read_rightly_or_its_encoding_is_asked_for(cli, bay, tmp_path, language, page):
    zones = save_features(tmp_path / "z.shp", [box(0, 0, 4, 4)], options={"encoding": "gbk"}, name=["钦南区"])
    with (tmp_path / "z.dbf").open("r+b") as table:
        table.seek(29), table.write(bytes([language]))
    (tmp_path / "z.cpg").write_text(page) if page else (tmp_path / "z.cpg").unlink()
    stated = (language, page) in ((0x4D, None), (0, "936"))
    if not stated:
        assert "--encoding gbk" in cli("area", bay, "--zones", zones).error
    assert rafts_by_zone(bay, zones=zones, encoding=None if stated else "gbk") == {"钦南区": 4, None: 6}


@pytest.mark.parametrize(
    "shape", [None, shapely.Polygon(), shapely.Polygon([(0, 0), (9, 0), (5, 0)]), box(4, 0, 9, 4).exterior]
)
def test_a_zone_without_an_inside_is_refused(cli, bay, tmp_path, shape):
    zones = save_features(tmp_path / "z.gpkg", [box(0, 0, 4, 4), shape], name=["A", "B"])
    assert "feature 2" in cli("area", bay, "--zones", zones).error


def test_a_picture_in_a_kml_file_is_no_polygon(bay, tmp_path):
    to_degrees = pyproj.Transformer.from_crs(EQUAL_AREA, 4326, always_xy=True).transform
    ring = " ".join("{},{}".format(*to_degrees(*point)) for point in box(0, 0, 4, 4).exterior.coords)
    (path := tmp_path / "a.kml").write_text(
        '<kml xmlns="http://www.opengis.net/kml/2.2"><Document><GroundOverlay><name>chart</name><Icon><href>a.png</href>'
        "</Icon><LatLonBox><north>22</north><south>21</south><east>109</east><west>108</west></LatLonBox></GroundOverlay>"
        f"<Placemark><name>A</name><Polygon><outerBoundaryIs><LinearRing><coordinates>{ring}</coordinates></LinearRing>"
        "</outerBoundaryIs></Polygon></Placemark></Document></kml>"
    )
    assert rafts_by_zone(bay, zones=path) == {"A": 4, None: 6}
    assert raftmap.measure_area(bay, aoi=path).classes["raft"].pixels == 4


FUJIAN = Affine(2, 0, 780_000, 0, -2, 2_950_000)


def lease(path, crs, *steps):
    """A lease that reaches 10 m beyond the raft, moved from longitude and latitude by these steps."""
    to_degrees = pyproj.Transformer.from_crs(32650, 4326, always_xy=True).transform
    outline = shapely.box(780_110, 2_949_670, 780_210, 2_949_770)
    for step in (to_degrees, *steps):
        outline = shapely.transform(outline, step, interleaved=False)
    return save_features(path, [outline], crs, name=["A"])


@pytest.fixture
def coast(tmp_path):
    return save_map(tmp_path / "coast.tif", blocks((300, 300), (60, 120, 100, 160)), crs="EPSG:32650", transform=FUJIAN)


@pytest.mark.parametrize(("geographic", "projected"), [(4214, 21460), (4610, 2384)])
def test_an_unknown_datum_shift_is_asked_for(cli, coast, tmp_path, geographic, projected):
    ellipsoid = pyproj.CRS(geographic).ellipsoid
    there = f"+a={ellipsoid.semi_major_metre} +rf={ellipsoid.inverse_flattening}"
    shift = "+proj=pipeline +step +proj=cart +ellps=WGS84 +step +proj=helmert +x=-31.4 +y=144.3 +z=74.8"
    shift += f" +step +inv +proj=cart {there}"
    steps = pyproj.Transformer.from_pipeline(shift), pyproj.Transformer.from_crs(geographic, projected, always_xy=True)
    zones = lease(tmp_path / "leases.shp", f"EPSG:{projected}", *(step.transform for step in steps))
    assert "shift=DX,DY,DZ" in cli("area", coast, "--zones", zones).error
    assert rafts_by_zone(coast, zones=f"{zones}|shift=31.4,-144.3,-74.8") == {"A": 1600, None: 0}
    unshifted = raftmap.measure_area(coast, zones=f"{zones}|shift=none")
    assert unshifted.outside_zones["raft"].pixels > 500
    assert "may be far off" in unshifted.notes[0]
    assert "3 or 7 numbers" in cli("area", coast, "--zones", f"{zones}|shift=31.4").error


def test_a_map_on_an_unknown_datum_is_not_moved_either(cli, coast, tmp_path):
    transform = Affine(2, 0, 780_100, 0, -2, 2_951_200)
    old = save_map(tmp_path / "old.tif", blocks((300, 300), (60, 120, 100, 160)), crs="EPSG:21460", transform=transform)
    assert "no shift from" in cli("change", coast, old, "-o", tmp_path / "c.tif").error
    assert "no shift from" in cli("polygons", old, "-o", tmp_path / "a.geojson").error
    assert cli("polygons", old, "-o", tmp_path / "a.gpkg").status == 0


@pytest.mark.parametrize("crs", [4490, 4258, 4269, 7844, 4549])
def test_modern_datums_pass(coast, tmp_path, crs):
    step = pyproj.Transformer.from_crs(pyproj.CRS(crs).geodetic_crs, crs, always_xy=True).transform
    zones = lease(tmp_path / "leases.gpkg", f"EPSG:{crs}", step)
    assert rafts_by_zone(coast, zones=zones) == {"A": 1600, None: 0}


def across_the_seam(path, crs):
    """A raft of 20 x 10 px, with 180° through its middle."""
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(180, -16.8)
    side = 0.0001 if crs == 4326 else 10
    transform = Affine(side, 0, x - 20 * side, 0, -side, y + 20 * side)
    return save_map(path, blocks((40, 40), (10, 10, 30, 20)), crs=f"EPSG:{crs}", transform=transform)


@pytest.mark.parametrize("crs", [4326, 3857, 32760])
@pytest.mark.parametrize(
    "zone",
    [
        shapely.MultiPolygon([shapely.box(179.9, -17, 180, -16), shapely.box(-180, -17, -179.9, -16)]),
        shapely.box(179.9, -17, 180.1, -16),
        shapely.box(-180.1, -17, -179.9, -16),
        shapely.box(-179.9, -17, 179.9, -16),
    ],
)
def test_a_zone_across_180_degrees_holds_all_of_its_rafts(tmp_path, crs, zone):
    zones = save_features(tmp_path / "z.gpkg", [zone], "EPSG:4326", name=["Fiji"])
    areas = raftmap.measure_area(across_the_seam(tmp_path / "a.tif", crs), zones=zones)
    assert areas.zones["Fiji"]["raft"].pixels == 200
    assert areas.zone_coverage["Fiji"].hectares == pytest.approx(21.35 * 110.66 * 100, rel=0.01)


@pytest.mark.parametrize("crs", [4326, 3857, 32760])
def test_geojson_is_cut_at_180_degrees(tmp_path, crs):
    mapped = across_the_seam(tmp_path / "a.tif", crs)
    hectares = raftmap.extract_polygons(mapped, rafts := tmp_path / "a.geojson").classes["raft"].hectares
    (shape,), *_ = load_features(rafts)
    assert json.loads(rafts.read_text())["features"][0]["geometry"]["type"] == "MultiPolygon"
    assert shape.bounds[::2] == (-180, 180)
    assert pyproj.Geod(ellps="WGS84").geometry_area_perimeter(shape)[0] / 10_000 == pytest.approx(hectares, rel=1e-4)
    assert raftmap.assess_map(mapped, rafts).accuracy == 1
    other = across_the_seam(tmp_path / "b.tif", 3857 if crs == 4326 else 4326)
    after = raftmap.measure_change(mapped, other, tmp_path / "c.tif").classes["raft"].after_hectares
    assert after == pytest.approx(raftmap.measure_area(other).classes["raft"].hectares, rel=0.1)
