from xml.etree import ElementTree

import numpy as np
import pyogrio
import pyproj
import pytest
import shapely
from affine import Affine
from hypothesis import example, given
from rasterio.features import rasterize
from scipy import ndimage
from shapely import affinity

from raftmap.analysis import polygons
from raftmap.analysis.polygons import extract_polygons
from tests.analysis.maps import blocks, box, class_arrays, load_features, save_map

pytestmark = pytest.mark.usefixtures("many_seams")


@given(class_arrays())
@example(np.array([[1, 1, 1, 0], [1, 0, 1, 1], [1, 1, 0, 1], [0, 1, 1, 0]], np.uint8))
@example(np.random.default_rng(0).choice(np.uint8([0, 1, 1]), (30, 30)))
@example(np.zeros((2, 2), np.uint8))
def test_each_object_is_one_valid_polygon_of_exactly_its_pixels(folder, pixels):
    extract_polygons(save_map(folder / "map.tif", pixels, names=None), folder / "p.gpkg", overwrite=True)
    shapes, fields, _ = load_features(folder / "p.gpkg")
    assert shapely.is_valid(shapes).all()
    assert fields["area_m2"] == pytest.approx(shapely.area(shapes), rel=1e-6)
    for value in (1, 2):
        labels, count = ndimage.label(pixels == value)
        found = shapes[fields["class"] == str(value)]
        assert len(found) == count
        for label in range(1, count + 1):
            expected = shapely.union_all([box(x, y, x + 1, y + 1) for y, x in np.argwhere(labels == label)])
            assert shapely.equals(found, expected).sum() == 1


def test_min_area_judges_whole_objects(cli, tmp_path):
    path = save_map(tmp_path / "map.tif", blocks((20, 10), (0, 0, 1, 10), (3, 3, 6, 6)))
    result = cli("polygons", path, "-o", tmp_path / "p.gpkg", "--min-area", 1000, "--json").json
    expected = {"objects": 1, "hectares": 0.1, "dropped_objects": 1, "dropped_hectares": 0.09}
    assert result["classes"] == {"raft": pytest.approx(expected)}
    assert load_features(tmp_path / "p.gpkg")[0][0].equals(box(0, 0, 1, 10))


@pytest.mark.parametrize("name", ["p.gpkg", "p.shp", "p.geojson", "it's \u6d77.GPKG"])
def test_shape_is_measured_on_the_ground_in_every_format(tmp_path, name):
    """At 60 degrees north a pixel in degrees is twice as tall as it is wide."""
    to_degrees = pyproj.Transformer.from_crs("+proj=laea +lat_0=60 +lon_0=5", 4326, always_xy=True).transform
    raft = shapely.transform(affinity.rotate(shapely.box(-5, -20, 5, 20), -30), to_degrees, interleaved=False)
    transform = Affine(3e-6, 0, 4.9997, 0, -3e-6, 60.0002)
    pixels = rasterize([raft], (140, 200), transform=transform, dtype="uint8")
    path = save_map(tmp_path / "map.tif", pixels, ["background", "蚝排"], "EPSG:4326", transform)
    extract_polygons(path, tmp_path / name)
    (shape,), fields, crs = load_features(tmp_path / name)
    assert crs == "EPSG:4326"
    assert shape.contains(raft.centroid)
    label, area_m2, length, width, orientation = (column[0] for column in fields.values())
    assert (label, area_m2) == ("蚝排", pytest.approx(400, rel=0.005))
    assert (length, width, orientation) == pytest.approx((40, 10, 30), abs=0.5)


def test_style_keeps_names_as_text(tmp_path):
    path = save_map(tmp_path / "map.tif", [[0, 1]], ["background", '<a href="&">'])
    extract_polygons(path, tmp_path / "p.gpkg")
    extract_polygons(path, tmp_path / "p.shp")
    _, _, _, (table, style) = pyogrio.raw.read(
        tmp_path / "p.gpkg", layer="layer_styles", columns=["f_table_name", "styleQML"]
    )
    assert table[0] == "p"
    assert (tmp_path / "p.qml").read_text(encoding="utf-8").startswith(style[0])
    assert ElementTree.fromstring(style[0]).find(".//category").get("value") == '<a href="&">'


def test_classes_can_be_chosen_and_sizes_in_pixels_are_named_so(cli, tmp_path):
    path = save_map(tmp_path / "map.tif", blocks((3, 3), (1, 1, 2, 2)), crs=None, transform=None)
    assert cli("polygons", path, "-o", tmp_path / "p.gpkg", "--class", "Background").status == 0
    (shape,), fields, _ = load_features(tmp_path / "p.gpkg")
    assert (len(shape.interiors), fields["area_px"][0]) == (1, 8)
    assert "--pixel-size" in cli("polygons", path, "-o", tmp_path / "q.gpkg", "--min-area", 1).error


def test_refusals_leave_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(polygons, "MAX_OPEN_RUNS", 10)
    path = save_map(tmp_path / "map.tif", np.ones((30, 3), np.uint8))
    assert "'raft' near row" in cli("polygons", path, "-o", tmp_path / "p.gpkg").error
    assert ".gpkg" in cli("polygons", path, "-o", tmp_path / "p.dxf").error
    assert "background, raft" in cli("polygons", path, "-o", tmp_path / "p.gpkg", "--class", "cage").error
    assert "not an area" in cli("polygons", path, "-o", tmp_path / "p.gpkg", "--min-area", "nan").error
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("name", "cause"), [("x!leases.shp", "cannot hold '!'"), ("open.gpkg", "is open in a GIS")])
def test_an_output_that_would_be_read_as_another_file_is_refused(cli, tmp_path, name, cause):
    (tmp_path / "open.gpkg-wal").touch()
    assert cause in cli("polygons", save_map(tmp_path / "map.tif", [[0, 1]]), "-o", tmp_path / name).error
