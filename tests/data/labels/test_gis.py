import json
import zipfile

import numpy as np
import pyogrio
import pytest
import shapely
from pyproj import Transformer

from tests.data.samples import UTM, UTM_CRS, box_mask, load, noise, write_raster

SIZE = (300, 520)
BOW_TIE = shapely.Polygon([(400, 200.1), (440, 240.1), (440, 200.2), (400, 240.2)])


def write_features(path, features, crs="EPSG:4326", driver="GeoJSON"):
    """Features given in pixels, with a Z value."""
    convert = Transformer.from_crs(UTM_CRS, crs, always_xy=True).transform
    shapes = shapely.transform([shape for shape, _ in features], lambda p: np.column_stack(convert(*UTM @ p.T)))
    values = [np.array([value for _, value in features], object)]
    field = "Name" if driver == "KML" else "kind"
    wkb = shapely.to_wkb(shapely.force_3d(shapes, 5))
    kind = "MultiPolygon Z" if driver == "ESRI Shapefile" else "Unknown"
    pyogrio.raw.write(path, wkb, values, [field], crs=crs, driver=driver, geometry_type=kind)
    return path


def stitch(samples):
    mask = np.full(SIZE, 254, np.uint8)
    for name, sample in samples.items():
        top, left = (int(part[1:]) for part in name.split("_")[-2:])
        mask[top : top + sample.mask.shape[0], left : left + sample.mask.shape[1]] = sample.mask
    return mask


@pytest.fixture
def mosaic(tmp_path):
    pixels = noise(0, *SIZE, 4, "float32")
    pixels[:5, :5] = np.nan
    return write_raster(tmp_path / "bay.tif", pixels)


@pytest.mark.parametrize(
    ("name", "driver", "crs"),
    [
        ("a.geojson", "GeoJSON", "EPSG:4326"),
        ("a.json", "GeoJSON", "EPSG:4326"),
        ("a.gpkg", "GPKG", "EPSG:3857"),
        ("a.shp", "ESRI Shapefile", UTM_CRS),
        ("a.zip", "ESRI Shapefile", "EPSG:32648"),
        ("a.kml", "KML", "EPSG:4326"),
    ],
)
def test_formats_and_coordinate_systems_give_one_mask(tmp_path, mosaic, name, driver, crs):
    ring = shapely.box(150, 100, 200, 180) - shapely.box(160, 110, 170, 120)
    features = [
        (ring | shapely.box(10, 10, 20, 20), "Raft"),
        (BOW_TIE, "raft "),
        (shapely.box(190, 100, 210, 110), "cage"),
    ]
    path = write_features(tmp_path / name.replace(".zip", ".shp"), features, crs, driver)
    if name == "a.zip":
        with zipfile.ZipFile(path := tmp_path / name, "w") as archive:
            for suffix in ("shp", "shx", "dbf", "prj"):
                archive.write(tmp_path / f"a.{suffix}", f"labels/a.{suffix}")
    aoi = write_features(tmp_path / "aoi.geojson", [(shapely.box(0, 0, 500, 300), "")])
    dataset, samples = load(path, image=mosaic, label_field="name" if driver == "KML" else "kind", aoi=aoi)

    y, x = np.mgrid[: SIZE[0], : SIZE[1]] + 0.5
    lobes = (abs(x - 420) < 20) & ((y - 200.1 - (x - 400)) * (y - 240.2 + (x - 400)) < 0)
    expected = box_mask(100, 180, 150, 200, 2, SIZE) + lobes * np.uint8(2)
    expected[110:120, 160:170], expected[10:20, 10:20], expected[100:110, 190:210] = 0, 2, 1
    expected[:5, :5] = expected[:, 500:] = 255
    assert np.array_equal(stitch(samples), expected)
    assert (dataset.bands, dataset.dtype, len(dataset.classes)) == (4, "float32", 3)
    assert dataset.pixel_size_m == pytest.approx(0.5, rel=1e-3)


def test_without_an_aoi_only_tiles_with_labels_are_used(tmp_path, mosaic, cli):
    path = write_features(tmp_path / "a.geojson", [(shapely.box(10, 10, 20, 20), "x")])
    document = json.loads(path.read_text())
    document["features"].append({"type": "Feature", "properties": {}, "geometry": None})
    path.write_text(json.dumps(document))
    (tmp_path / "classes.txt").write_text("raft")
    run = cli(
        "prepare", path, "--image", mosaic, "-o", tmp_path / "out", "--classes", tmp_path / "classes.txt", "--json"
    )
    assert run.json["images"] == {"train": 1, "val": 0}
    assert run.json["classes"]["raft"]["pixels"] == 100
    assert "1 outline(s) of raft. The ground between them is taken as unknown" in run.err


def test_refusals(tmp_path, mosaic, cli):
    near = write_features(tmp_path / "a.geojson", [(shapely.box(10, 10, 20, 20), "raft"), (BOW_TIE, None)])
    far = write_features(tmp_path / "far.geojson", [(shapely.box(9000, 10, 9100, 20), "raft")])
    output = ("-o", tmp_path / "out")
    assert "--image" in cli("prepare", near, *output).error
    assert "kind" in cli("prepare", near, "--image", mosaic, "--label-field", "type", *output).error
    assert "1 features have no value" in cli("prepare", near, "--image", mosaic, "--label-field", "kind", *output).error
    assert all(text in cli("prepare", far, "--image", mosaic, *output).error for text in ("x 108.", "x 250000"))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("listed", ["background\nraft\ncage", "raft,1\ncage,2"])
def test_a_class_list_names_numbered_features(tmp_path, mosaic, listed):
    path = write_features(
        tmp_path / "a.geojson", [(shapely.box(10, 10, 20, 20), "2"), (shapely.box(30, 10, 35, 20), "1")]
    )
    (tmp_path / "classes.txt").write_text(listed)
    dataset, _ = load(path, image=mosaic, label_field="kind", classes=tmp_path / "classes.txt")
    assert (dataset.classes.names, dataset.pixels["train"][1:]) == (("background", "raft", "cage"), [50, 100])
