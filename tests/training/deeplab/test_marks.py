"""From a few marks on a synthetic bay of bright boxes to its map."""

import json

import numpy as np
import pyogrio
import pytest
import shapely
from affine import Affine
from PIL import Image
from scipy import ndimage

import raftmap
from raftmap.bundle import Bundle
from tests.scenes import UTM, draw, in_float32, iou, read_band, write_raster

SIDE = 520
PIXELS, TRUTH, BOXES = draw(7, SIDE, SIDE)


def write_marks(path, marks, transform=UTM["transform"]):
    """Marks are (label, shape in pixels)."""
    shapes = [shapely.affinity.affine_transform(shape, transform.to_shapely()) for _, shape in marks]
    labels = [np.array([label for label, _ in marks], object)]
    pyogrio.raw.write(path, shapely.to_wkb(shapes), labels, ["label"], geometry_type="Unknown", crs=UTM["crs"])
    return path


def lone_boxes():
    others = shapely.STRtree(boxes := shapely.box(*np.transpose(BOXES)))
    return [box for box in boxes if len(others.query(box.buffer(6))) == 1 and min(box.bounds) > 8]


def on_water(count):
    places = np.argwhere(ndimage.distance_transform_edt(TRUTH == 0) > 12)
    return [shapely.Point(x + 0.5, y + 0.5) for y, x in np.random.default_rng(0).choice(places, count)]


def pasted(dataset):
    """How many pixels the dataset labels as each class."""
    return np.sum([dataset.pixels[split] for split in ("train", "val")], axis=0).tolist()


@pytest.fixture(scope="module")
def bay(tmp_path_factory):
    return write_raster(tmp_path_factory.mktemp("bay") / "bay.tif", PIXELS)


@pytest.fixture(scope="module")
def trained(bay, small_recipe):
    marks = [("raft", box) for box in lone_boxes()[:6]] + [("background", at.buffer(8)) for at in on_water(4)]
    marks = write_marks(bay.with_name("marks.gpkg"), marks)
    return raftmap.train_deeplab(marks, bay.with_name("model"), image=bay, recipe=small_recipe, steps=80)


def test_six_outlines_map_the_rafts_that_were_not_drawn(trained, bay, tmp_path):
    result = raftmap.predict(in_float32(trained.model), bay, tmp_path / "map.tif")
    mapped = read_band(tmp_path / "map.tif")
    assert iou(mapped, TRUTH) > 0.85
    assert mapped.sum() == pytest.approx(TRUTH.sum(), rel=0.08)
    assert "sample" in " ".join(result.to_json()["doubts"])


def test_scores_on_marks_do_not_pass_for_the_maps(trained):
    bundle = Bundle.load(trained.model)
    assert "marks" in trained.scored_on and bundle.validation is None
    assert "sample" in " ".join(trained.doubts)
    assert bundle.settings["rectangular_classes"] == [1]
    assert 16 * 16 // 6 <= bundle.speck_px[1] <= 33 * 33 // 6


def test_an_outline_says_only_what_it_covers_and_what_lies_just_outside(bay, tmp_path):
    left, top, right, bottom = map(int, (box := lone_boxes()[0]).bounds)
    marks = write_marks(tmp_path / "marks.gpkg", [("raft", box)])
    with raftmap.open_dataset(marks, image=bay) as dataset:
        water, raft = pasted(dataset)
    ring = 0.14 * box.area**0.5
    assert raft == (right - left) * (bottom - top)
    assert water == pytest.approx(box.length * ring + np.pi * ring**2, rel=0.2)


def test_an_area_of_interest_is_complete_and_marks_outside_it_are_not(bay, tmp_path):
    marks = [("raft", shapely.box(20, 20, 40, 50)), ("raft", shapely.Point(400.5, 400.5))]
    aoi = write_marks(tmp_path / "aoi.gpkg", [("done", shapely.box(0, 0, 100, 100))])
    with raftmap.open_dataset(write_marks(tmp_path / "marks.gpkg", marks), image=bay, aoi=aoi) as dataset:
        assert pasted(dataset) == [100 * 100 - 600, 600 + 9]


def test_one_mark_beside_complete_labels_does_not_cost_the_validation_split(bay, tmp_path):
    marks = [("raft", box) for box in lone_boxes() if box.bounds[2] < 500] + [("background", shapely.Point(515, 9))]
    aoi = write_marks(tmp_path / "aoi.gpkg", [("done", shapely.box(0, 0, 505, SIDE))])
    with raftmap.open_dataset(write_marks(tmp_path / "marks.gpkg", marks), image=bay, aoi=aoi) as dataset:
        assert dataset.counts["val"] > 0 and not dataset.marks.alone


def test_files_of_one_class_each_say_what_one_file_would(bay, tmp_path):
    aoi = write_marks(tmp_path / "aoi.gpkg", [("done", shapely.box(0, 0, 100, 100))])
    shapes = {"cage": shapely.box(10, 10, 30, 30), "raft": shapely.box(50, 50, 80, 60)}
    files = [write_marks(tmp_path / f"{name}.gpkg", [(name, shape)]) for name, shape in shapes.items()]
    with raftmap.open_dataset(files, image=bay, aoi=aoi) as dataset:
        assert pasted(dataset) == [9300, 400, 300]


def test_water_is_the_background_of_marks_under_a_class_list_too(bay, tmp_path):
    marks = [("raft", box) for box in lone_boxes()[:4]] + [("water", point) for point in on_water(3)]
    (listed := tmp_path / "classes.txt").write_text("raft\nwater\n")
    with raftmap.open_dataset(write_marks(tmp_path / "marks.gpkg", marks), image=bay, classes=listed) as dataset:
        assert (dataset.classes.names, dataset.classes.background_name) == (("raft", "water"), "water")
        assert pasted(dataset)[0] == sum(box.area for box in lone_boxes()[:4])


def test_labelme_chips_may_be_partial(tmp_path):
    Image.fromarray(PIXELS[:200, :200]).save(tmp_path / "chip.png")
    shapes = [{"label": "raft", "shape_type": "rectangle", "points": [[50, 50], [100, 100]]}]
    for flags, options, water in (({}, {}, 37_500), ({}, {"partial": True}, 1540), ({"partial": True}, {}, 1540)):
        (tmp_path / "chip.json").write_text(json.dumps({"imagePath": "chip.png", "shapes": shapes, "flags": flags}))
        with raftmap.open_dataset(tmp_path, **options) as dataset:
            assert pasted(dataset) == pytest.approx([water, 2500], rel=0.05)


def test_maximum_likelihood_learns_from_sample_polygons_and_invents_no_background(tmp_path):
    random, ids, grid = np.random.default_rng(0), np.zeros((300, 300), int), UTM["transform"] @ Affine.scale(20)
    ids[:, 180:], ids[40:260, 40:80] = 1, 2
    means = np.array([[300, 400, 200, 100], [400, 700, 500, 3000], [900, 1000, 1100, 1300]])
    drift = random.normal(0, 25, (30, 30, 4)).repeat(10, 0).repeat(10, 1)
    pixels = (means[ids] + drift + random.normal(0, 20, (300, 300, 4))).clip(1).astype("uint16")
    scene, covers = (
        write_raster(tmp_path / "scene.tif", pixels, transform=grid),
        {"water": 115, "forest": 225, "raft": 45},
    )
    files = [
        write_marks(tmp_path / f"{name}.gpkg", [(name, shapely.box(x, y, x + 20, y + 20)) for y in rows], grid)
        for name, x in covers.items()
        for rows in [(55, 115, 175, 225)]
    ]
    model = raftmap.train_mlc(files, tmp_path / "m", image=scene).model
    raftmap.predict(in_float32(model), scene, tmp_path / "map.tif")
    mapped = {name: area.pixels for name, area in raftmap.measure_area(tmp_path / "map.tif").classes.items()}
    assert "no background is marked" in " ".join(Bundle.load(model).settings["doubts"])
    assert mapped == {"water": 45_200, "forest": 36_000, "raft": 8_800}


def test_the_next_mark_is_where_the_imagery_is_unlike_anything_marked(trained, cli, tmp_path):
    pixels = PIXELS.copy()
    pixels[300:380, 100:180] = np.linspace([70, 90, 100], [150, 140, 120], 80)  # From nearly water to nearly raft.
    mosaic = write_raster(tmp_path / "bay.tif", np.hstack([PIXELS[:512, :512], pixels[:512, :512]]))
    output, chips = tmp_path / "next.gpkg", tmp_path / "chips"
    result = cli("suggest", trained.model, mosaic, "-o", output, "--chips", chips, "--count", 1, "--json").json
    (first,) = result["places"]
    assert 590 < first["column"] < 715 and 280 < first["row"] < 400
    point = shapely.from_wkb(pyogrio.raw.read(output)[2][0])
    assert (point.x, point.y) == pytest.approx(UTM["transform"] @ (first["column"], first["row"]))
    assert len(list(chips.glob("*.jpg"))) == 1


def test_a_model_adapts_to_another_date_without_marks(model, small_recipe, tmp_path):
    later = write_raster(tmp_path / "later.tif", (PIXELS * 0.6 + [60, 50, 20]).astype(np.uint8))
    adapted = raftmap.train_deeplab(None, tmp_path / "m", image=later, from_model=model, recipe=small_recipe, steps=30)
    raftmap.predict(in_float32(adapted.model), later, tmp_path / "map.tif")
    assert iou(read_band(tmp_path / "map.tif"), TRUTH) > 0.85
    assert "no accuracy" in " ".join(adapted.doubts)


def test_a_model_that_is_no_better_than_chance_is_not_saved(cli, tmp_path):
    random = np.random.default_rng(0)
    for folder, top in (("images", 256), ("masks", 2)):
        (tmp_path / "labels" / folder).mkdir(parents=True)
        for number in range(4):
            shape = (96, 96, 3) if top > 2 else (96, 96)
            Image.fromarray(random.integers(0, top, shape, np.uint8)).save(tmp_path / f"labels/{folder}/{number}.png")
    (tmp_path / "labels/class_names.txt").write_text("background\nraft\n")
    assert "no better than chance" in cli("train", "mlc", tmp_path / "labels", "-o", tmp_path / "m").error
    assert not (tmp_path / "m").exists()
