"""Files that a released raftmap wrote open whole. Never write `stored/` again: add a folder for each new format.

Its models were trained on the synthetic images of `tests.scenes`, `tests.photos` and `tests.coast`.
None had pretrained weights.
"""

import csv
import shutil

import numpy as np
import pytest
import rasterio

import raftmap
from raftmap.backends.tensorflow import tf
from tests import coast
from tests.photos import write_classes
from tests.scenes import ROOT, draw, iou

FORMAT_1, FORMAT_2 = ROOT / "tests/stored/format1", ROOT / "tests/stored/format2"


@pytest.mark.parametrize(
    ("name", "engine", "precision", "least_iou"),
    [
        ("deeplab", "openvino", "float32", 0.93),
        ("deeplab", "openvino", "int8", 0.93),
        ("deeplab", "tensorflow", "float32", 0.93),
        ("mlc", "openvino", "float32", 1),
        ("mlc", "tensorflow", "float32", 1),
    ],
)
def test_a_stored_model_finds_the_boxes(name, engine, precision, least_iou):
    pixels, truth, _ = draw(50, 200, 300)
    predictor = raftmap.Predictor(FORMAT_1 / name, engine, precision)
    assert predictor.bundle.classes.names == ("background", "raft")
    assert iou(predictor.predict_image(pixels), truth) >= least_iou


def test_a_stored_model_exports_and_adapts(labels, small_recipe, tmp_path):
    raftmap.export_model(FORMAT_1 / "deeplab", tmp_path / "saved")
    pixels, truth, _ = draw(51)
    served = tf.saved_model.load(str(tmp_path / "saved")).signatures["serving_default"](image=tf.constant(pixels[None]))
    assert iou(served["labels"].numpy()[0], truth) > 0.9
    adapted = raftmap.train_deeplab(
        labels, tmp_path / "m", recipe=small_recipe, steps=1, from_model=FORMAT_1 / "deeplab"
    )
    assert adapted.scores.classes["raft"].iou > 0.9


@pytest.mark.parametrize("engine", ["openvino", "tensorflow"])
def test_a_stored_classifier_names_new_photos(engine, tmp_path):
    photos = write_classes(tmp_path / "new", (2, 2, 2), 100)
    raftmap.predict(FORMAT_1 / "classifier", photos, tmp_path / "classes.csv", engine=engine)
    with (tmp_path / "classes.csv").open(encoding="utf-8-sig") as file:
        assert [row["class"] for row in csv.DictReader(file)] == ["'=water"] * 2 + ["kelp"] * 2 + ["raft"] * 2


@pytest.mark.parametrize(
    ("split", "site", "box"), [("train", "site0", np.s_[6:16, 4:24]), ("val", "site1", np.s_[2:30, 10:18])]
)
def test_a_stored_dataset_holds_its_pixels_and_labels(split, site, box):
    mask = np.zeros((32, 40), np.uint8)
    mask[box] = 1
    with raftmap.open_dataset(FORMAT_1 / "dataset") as dataset:
        (sample,) = dataset.samples(split)
    assert (dataset.classes.names, sample.site, dataset.source_bands) == (("background", "蚝排"), site, [])
    assert dataset.pixels[split] == [mask.size - mask.sum(), mask.sum()]
    assert (sample.mask == mask).all()
    assert (sample.image == np.where(mask[..., None], [190, 170, 130], [30, 60, 90])).all()


def test_a_stored_map_holds_its_classes_nodata_and_hectares():
    """It has 60 x 80 px of 0.5 m, a raft of 20 x 40, and 10 rows of nodata. UTM's scale there is 1.000436."""
    areas = raftmap.measure_area(FORMAT_1 / "map.tif")
    assert {name: area.pixels for name, area in areas.classes.items()} == {"background": 3200, "raft": 800}
    assert areas.classes["raft"].hectares == pytest.approx(0.02 / 1.000436**2, rel=1e-5)


def test_a_map_of_a_later_format_is_refused(cli, tmp_path):
    with rasterio.open(shutil.copy(FORMAT_1 / "map.tif", tmp_path), "r+", ignore_cog_layout_break="yes") as raster:
        raster.update_tags(RAFTMAP_FORMAT=2)
    assert "needs a newer raftmap" in cli("area", tmp_path / "map.tif").error


def test_a_stored_model_of_format_2_finds_its_bands_by_name_and_allows_for_an_offset(tmp_path):
    later = coast.write_stack(tmp_path / "a.tif", coast.VALUES[..., ::-1] + 1000, coast.NAMES[::-1], offset=-0.1)
    assert np.array_equal(coast.mapped(FORMAT_2 / "mlc", later, tmp_path), coast.RAFTS)


def test_a_stored_dataset_of_format_2_holds_its_bands_and_marks():
    """It has one outline of 40 x 20 px."""
    with raftmap.open_dataset(FORMAT_2 / "dataset") as dataset:
        (sample,) = dataset.samples("train")
    assert dataset.meaning.names == ("blue", "green", "red", "nir", "swir16")
    assert (dataset.meaning.scales, dataset.marks.outlines) == ((1e-4,) * 5, {"raft": 1})
    assert np.array_equal(sample.image, coast.VALUES[:70, :100])
    assert np.array_equal(sample.mask == 1, coast.RAFTS[:70, :100]) and sample.mask[0, 0] == 255
