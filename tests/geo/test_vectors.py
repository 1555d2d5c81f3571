import json
import zipfile

import numpy as np
import pyproj
import pytest
import shapely
from affine import Affine
from rasterio.crs import CRS
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.geo.placing import Region, read_features
from raftmap.geo.vectors import Layer
from raftmap.geo.windows import Grid
from tests.analysis.maps import save_features

UTM = "EPSG:32649"
GRID = Grid(100, 80, Affine(1, 0, 240_000, 0, -1, 2_410_000), CRS.from_string(UTM))
SQUARE = shapely.box(10, 20, 30, 50)


def placed(pixels, crs=UTM):
    project = pyproj.Transformer.from_crs(UTM, crs, always_xy=True)
    return shapely.transform(pixels, lambda x, y: project.transform(240_000 + x, 2_410_000 - y), interleaved=False)


def assert_is_square(features):
    (geometry,) = features.geometries
    assert geometry.symmetric_difference(SQUARE).area < 0.5


@pytest.mark.parametrize(
    ("name", "crs"), [("a.geojson", "EPSG:4326"), ("a.gpkg", "EPSG:3857"), ("a.shp", UTM), ("a.kml", "EPSG:4326")]
)
def test_every_format_lands_on_the_same_pixels(tmp_path, name, crs):
    options = {"driver": "KML"} if name == "a.kml" else {}
    path = save_features(tmp_path / name, [shapely.force_3d(placed(SQUARE, crs), 5)], crs, options, name=["钦南区"])
    features = read_features(path, GRID, field="NAME")
    assert_is_square(features)
    assert features.values == ["钦南区"]
    assert not features.geometries[0].has_z


@pytest.mark.parametrize("inner", ["", "a folder/"])
def test_zipped_shapefile(tmp_path, inner):
    save_features(tmp_path / "a.shp", [placed(SQUARE)], UTM, code=[3.0])
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        for part in tmp_path.glob("a.*"):
            archive.write(part, inner + part.name)
    features = read_features(tmp_path / "b.zip", GRID, field="code")
    assert_is_square(features)
    assert features.values == ["3"]


def test_shapefile_in_an_unstated_code_page(tmp_path):
    path = save_features(tmp_path / "a.shp", [placed(SQUARE)], UTM, {"encoding": "gbk"}, name=["钦南区"])
    (tmp_path / "a.cpg").unlink()
    with pytest.raises(RaftmapError, match="--encoding gbk"):
        read_features(path, GRID, field="name")
    assert read_features(path, GRID, field="name", encoding="gbk").values == ["钦南区"]
    assert Region.read(path, GRID).touches(Window(0, 0, 100, 80))


def test_shapefile_in_utf8_without_saying_so(tmp_path):
    path = save_features(tmp_path / "a.shp", [placed(SQUARE)], UTM, name=["钦南区"])
    (tmp_path / "a.cpg").unlink()
    assert read_features(path, GRID, field="name").values == ["钦南区"]


def test_broken_and_empty_features(tmp_path, caplog):
    bow_tie = shapely.Polygon([(0, 0), (10, 10), (10, 0), (0, 10)])
    geometries = [None, placed(bow_tie), shapely.Polygon(), placed(SQUARE)]
    features = read_features(save_features(tmp_path / "a.gpkg", geometries, UTM, n=list("abcd")), GRID, field="n")
    assert features.values == ["b", "d"]
    assert "2 features have an empty or unreadable shape" in caplog.text
    assert shapely.is_valid(features.geometries).all()
    assert shapely.area(features.geometries).tolist() == [50, 600]


def test_geojson_in_the_rasters_own_coordinates_with_an_open_ring(tmp_path):
    ring = shapely.get_coordinates(placed(SQUARE))[:-1].tolist()
    (tmp_path / "a.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    assert_is_square(read_features(tmp_path / "a.geojson", GRID))


def test_long_edges_follow_their_own_crs(tmp_path):
    _, latitude = placed(shapely.Point(50, 40), "EPSG:4326").coords[0]
    south = save_features(tmp_path / "a.geojson", [shapely.box(-180, -80, 180, latitude)], "EPSG:4326")
    assert Region.read(south, GRID).mask(Window(0, 0, 100, 80)).sum() == pytest.approx(4000, abs=5)


def test_one_of_several_layers_must_be_named(tmp_path):
    for layer, shape in [("coast", shapely.box(0, 0, 5, 5)), ("leases", SQUARE)]:
        save_features(tmp_path / "a.gpkg", [placed(shape)], UTM, {"layer": layer})
    with pytest.raises(RaftmapError, match="coast, leases"):
        read_features(tmp_path / "a.gpkg", GRID)
    assert_is_square(read_features(f"{tmp_path / 'a.gpkg'}|layername=leases", GRID))


def test_refusals_name_the_cause(tmp_path):
    far = save_features(tmp_path / "far.geojson", [shapely.box(10, 50, 11, 51)], "EPSG:4326", district=["a"])
    with pytest.raises(RaftmapError, match=r"x 10 to 11, y 50 to 51 .* x 240000 to 240100"):
        read_features(far, GRID)
    with pytest.raises(RaftmapError, match="fields are: district"):
        read_features(far, GRID, field="name")
    (tmp_path / "cut.geojson").write_bytes(far.read_bytes()[:200])
    for name in ("cut.geojson", "missing.gpkg"):
        with pytest.raises(RaftmapError, match=f"{name} cannot be read"):
            read_features(tmp_path / name, GRID)
    with pytest.raises(RaftmapError, match="no polygon"):
        Region.read(save_features(tmp_path / "point.gpkg", [placed(shapely.Point(5, 5))], UTM), GRID)


def test_region(tmp_path):
    region = Region.read(save_features(tmp_path / "a.gpkg", [placed(SQUARE)] * 2, UTM), GRID)
    assert region.mask(Window(10, 20, 20, 30)) is None
    assert not region.touches(Window(30, 20, 10, 10))
    assert not region.mask(Window(30, 20, 10, 10)).any()
    assert np.array_equal(region.mask(Window(28, 49, 3, 2)), [[True, True, False], [False, False, False]])
    assert region.digest == Region(SQUARE).digest != Region(SQUARE.buffer(1)).digest


@pytest.mark.parametrize("name", ["a.geojson", "a.gpkg"])
def test_a_named_code_page_does_not_garble_unicode_formats(tmp_path, name):
    path = save_features(tmp_path / name, [placed(SQUARE)], UTM, name=["钦州"])
    assert read_features(path, GRID, field="name", encoding="gbk").values == ["钦州"]


def test_the_label_field_is_the_only_customary_one_that_is_no_identifier():
    def field(**fields):
        return Layer("a.gpkg", np.empty(30), fields, None).label_field()

    kinds, numbers = ["raft", "cage"] * 15, list(map(str, range(30)))
    assert (field(TRUTH=kinds), field(reference=numbers), field(reference=numbers, label=kinds)) == (
        "TRUTH",
        None,
        "label",
    )
    with pytest.raises(RaftmapError, match="label or class could hold"):
        field(label=kinds, **{"class": kinds})
