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
from tests.analysis.maps import TEN_METRES, blocks, box, class_arrays, load_features, save_features, save_map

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


@pytest.mark.parametrize("name", ["p.gpkg", "p.shp", "p.kml", "p.csv"])
def test_each_raft_gets_its_zone_place_and_confidence(tmp_path, name):
    path = save_map(tmp_path / "map.tif", pixels := blocks((12, 12), (0, 0, 2, 8), (5, 2, 9, 4), (10, 9, 12, 11)))
    chances = np.where(pixels, 90, 100).astype(np.uint8)
    chances[:2, :2] = 50
    sure = save_map(tmp_path / "sure.tif", chances, None, tags={"RAFTMAP_FORMAT": 1})
    fields = {"name": ["007", "<b>&"], "licence holder": ["=Li", "王"], "licence held": ["a", "b"], "class": ["x", "y"]}
    zones = save_features(tmp_path / "z.gpkg", [box(0, 0, 3, 12), box(3, 0, 8, 12)], **fields)
    extract_polygons(path, tmp_path / name, zones=zones, probabilities=sure)
    _, found, _ = load_features(tmp_path / name)
    order = np.argsort(found["lon"].astype(float))
    text = "'" * (name == "p.csv")
    assert found["zone"][order].tolist() == [f"{text}007", "<b>&", "(outside every zone)"]
    holder, share = ("licence_ho", "out_share") if name == "p.shp" else ("licence holder", "outside_share")
    holder = holder if name != "p.kml" else "licence_holder"  # As GDAL reads it.
    assert found[holder][order][:2].tolist() == [f"{text}=Li", "王"]
    assert (found["class"][0], found["zone_class"][order][0]) == ("raft", "x")
    numbers = np.array([found[key][order] for key in (share, "confidence", "lat")], float)
    assert numbers == pytest.approx(
        np.array([[0, 0.25, 1], [0.8, 0.9, 0.9], 21.7 - np.array([40, 30, 100]) / 110_725]), abs=1e-6
    )


def test_probabilities_must_be_the_maps_own(cli, tmp_path):
    path = save_map(tmp_path / "map.tif", [[0, 1]])
    assert (
        "does not hold the probabilities"
        in cli("polygons", path, "-o", tmp_path / "p.csv", "--probabilities", path).error
    )


@pytest.mark.parametrize(("outlines", "most_corners"), [("simple", 12), ("rectangles", 4)])
def test_simple_outlines_keep_the_area(tmp_path, outlines, most_corners):
    raft = affinity.rotate(box(20, 30, 80, 50), 30)
    pixels = rasterize([raft, box(0, 0, 1, 1)], (80, 100), transform=TEN_METRES, dtype="uint8")
    extract_polygons(save_map(tmp_path / "map.tif", pixels), tmp_path / "p.gpkg", outlines=outlines)
    shapes, fields, _ = load_features(tmp_path / "p.gpkg")
    assert shapely.area(shapes) == pytest.approx(fields["area_m2"])
    assert shapely.get_num_coordinates(shapes).max() - 1 <= most_corners
    assert (shapes[1] & raft).area / raft.area > 0.95  # One pixel of its width.
