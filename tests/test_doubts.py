"""A doubt reaches the log, the JSON, the map and the report. What could mislead under defaults is mended or refused."""

import json
import re
import shutil

import numpy as np
import pytest
import rasterio
from affine import Affine

import raftmap
from tests.analysis.maps import blocks, box, save_features, save_map
from tests.data.samples import load, save, shape, write_pair, write_sites
from tests.photos import write_classes
from tests.scenes import ROOT, UTM, draw, write_raster


def test_a_doubt_travels_from_prediction_through_every_later_step(mlc, tmp_path, caplog):
    pixels = draw(1, 300, 300)[0]
    pixels[96:116, 96:116] = 0
    mapped = raftmap.predict(mlc, write_raster(tmp_path / "a.tif", pixels), tmp_path / "m.tif")
    (text,) = mapped.to_json()["doubts"]
    assert "solid black" in text
    with rasterio.open(mapped.output) as raster:
        assert json.loads(raster.tags()["RAFTMAP_PROVENANCE"])["doubts"] == [text]
    steps = (
        lambda: raftmap.measure_area(mapped.output).to_json()["notes"],
        lambda: raftmap.extract_polygons(mapped.output, tmp_path / "a.gpkg").to_json()["doubts"],
        lambda: raftmap.draw_sample(mapped.output, tmp_path / "p.gpkg").to_json()["doubts"],
        lambda: raftmap.assess_map(mapped.output, tmp_path / "a.gpkg").to_json()["notes"],
        lambda: raftmap.measure_change(mapped.output, mapped.output, tmp_path / "c.tif").to_json()["notes"],
        lambda: raftmap.measure_area(tmp_path / "c.tif").notes,
        lambda: raftmap.write_report(mapped.output, tmp_path / "a.html").to_json()["doubts"],
    )
    for step in steps:
        caplog.clear()
        assert text in step()[0]
        assert caplog.text.count(text) == 1
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count(text) == 1


def test_zones_without_a_crs_are_a_doubt_in_the_change_map_and_the_report(tmp_path):
    mapped = save_map(tmp_path / "m.tif", blocks((9, 9), (0, 0, 2, 2)))
    (zones := save_features(tmp_path / "z.shp", [box(0, 0, 5, 5)], name=["A"])).with_suffix(".prj").unlink()
    assert "states no CRS" in raftmap.measure_change(mapped, mapped, tmp_path / "c.tif", zones=zones).notes[0]
    assert "states no CRS" in raftmap.measure_area(tmp_path / "c.tif").notes[0]
    assert "states no CRS" in raftmap.write_report(mapped, tmp_path / "a.html", zones=zones).output.read_text("utf-8")


def test_much_undeclared_black_is_refused_with_the_work_kept(cli, mlc, tmp_path):
    pixels = draw(1, 300, 300)[0]
    pixels[100:200, 100:200] = 0
    command = "predict", mlc, write_raster(tmp_path / "a.tif", pixels), "-o", tmp_path / "m.tif", "--json"
    assert "declare 0 as nodata" in cli(*command).error
    assert "solid black" in cli(*command, "--force").json["doubts"][-1]


def test_scores_on_learnt_images_say_so(mlc, labels, tmp_path):
    result = raftmap.evaluate(mlc, labels).to_json()
    assert result["trained_images"] == 9
    assert "trained on 9 of these images" in result["doubts"][0]
    pixels, _, boxes = draw(77)
    fresh = write_pair(tmp_path / "new/a.json", [shape(points=(box[:2], box[2:])) for box in boxes], pixels)
    assert raftmap.evaluate(mlc, fresh).doubts == []
    raftmap.prepare_dataset(fresh, tmp_path / "dataset")
    assert "no validation split" in raftmap.evaluate(mlc, tmp_path / "dataset").doubts[0]
    assert "too few independent" in raftmap.train_mlc(tmp_path / "dataset", tmp_path / "model").to_json()["doubts"][0]


def test_a_classifier_says_so_too(tmp_path):
    photos = write_classes(tmp_path / "photos", (10, 10, 10))
    trained = raftmap.train_classifier(photos, tmp_path / "m", backbone="colour_histogram")
    assert raftmap.evaluate(trained.model, photos).trained_images == 30 - trained.details["images"]["scored"]


def test_copies_across_a_given_split_leave_the_training_side(tmp_path):
    write_sites(tmp_path / "labels", {"a": 3, "b": 2})
    shutil.copy(tmp_path / "labels/b/0.png", tmp_path / "labels/a/1.png")
    prepared = raftmap.prepare_dataset(tmp_path / "labels", tmp_path / "dataset", validation=["b"])
    assert sorted(sample.name for sample in prepared.dataset.samples("train")) == ["a/0", "a/2"]
    assert (prepared.dataset.counts["val"], list(prepared.left_out.values())) == (2, [["a/1"]])


def test_labels_of_mixed_pixel_sizes_are_resampled_to_one(tmp_path):
    for part in ("images", "masks"):
        (tmp_path / part).mkdir()
    for seed, size in enumerate((0.5, 0.5, 1)):
        pixels, mask, _ = draw(seed)
        write_raster(tmp_path / f"images/{seed}.tif", pixels, transform=UTM["transform"] @ Affine.scale(2 * size))
        save(tmp_path / f"masks/{seed}.png", mask * 255)
    dataset, samples = load(tmp_path)
    assert dataset.pixel_size_m == pytest.approx(0.5, rel=0.001)
    assert np.array_equal(samples["2"].mask, mask.repeat(2, 0).repeat(2, 1))
    assert np.array_equal(samples["2"].image[..., 0] > 110, samples["2"].mask == 1)
    assert np.array_equal(samples["0"].image, draw(0)[0])


def test_a_name_is_one_class_however_it_is_typed_and_a_total_is_none(tmp_path):
    write_pair(tmp_path / "a/a.json", [shape(name) for name in ("räft", "ra\u0308ft", "ｒａ\u0308ｆｔ")])
    assert len(load(tmp_path / "a")[0].classes) == 2
    for listed in ("background\nräft\nTotal\n", "background,0\nräft,1\nTotal,2\n\n"):
        (tmp_path / "classes.txt").write_text(listed, encoding="utf-8")
        assert load(tmp_path / "a", classes=tmp_path / "classes.txt")[0].classes.names == ("background", "räft")


def test_options_that_would_be_ignored_are_refused(cli, mlc, tmp_path):
    assert "does not write that format" in cli("export", mlc, "-o", tmp_path / "m.tflite").error
    assert "--top is for" in cli("predict", mlc, "a.tif", "-o", tmp_path / "m.tif", "--top", 2).error
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("Failed to allocate 9 bytes of memory")])
def test_running_out_of_memory_is_one_line(cli, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr("raftmap.analysis.area.PreparedMap", fail)
    assert "ran out of memory" in cli("area", "map.tif").error


def test_the_manuals_commands_keep_dask_on_loopback_and_let_an_empty_chip_be_saved():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    for program, option in (
        ("dask (?:worker|scheduler)", "--dashboard-address 127.0.0.1:0"),
        ("^labelme", "--flags checked"),
    ):
        lines = re.findall(f"{program} .*", manual.replace("\\\n", ""), re.MULTILINE)
        assert lines
        assert all(option in line for line in lines)
    assert "Intel Macs" in (ROOT / "README.md").read_text(encoding="utf-8")
