import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import raftmap
from raftmap.bundle import Bundle
from raftmap.networks.storage import load_network
from raftmap.training.recipe import RECIPES
from tests.scenes import draw, iou, read_band, write_raster


def test_an_adapted_model_starts_where_its_parent_ended_with_classes_matched_by_name(
    model, labels, small_recipe, tmp_path, cli
):
    data, names = shutil.copytree(labels, tmp_path / "labels"), tmp_path / "names.txt"
    names.write_text("background\nboat\nraft\n")
    command = "train", "deeplab", data, "-o", tmp_path / "new", "--from", model, "--classes", names, "--json"
    assert "leave out --backbone" in cli(*command, "--backbone", "resnet18").error
    result = cli(*command, "--recipe", small_recipe, "--steps", 2).json
    assert result["classes"]["raft"]["iou"] > 0.7
    start = json.loads((tmp_path / "new" / "history.json").read_text())["validation"][0]
    parent, child = Bundle.load(model), Bundle.load(tmp_path / "new")
    unheld = replace(parent, path=shutil.copytree(model, tmp_path / "old"), held_out=[]).save().path
    dataset = raftmap.prepare_dataset(labels, tmp_path / "dataset").dataset.path
    assert (start["step"], child.scaling.mean) == (0, parent.scaling.mean)
    assert start["iou"]["raft"] == pytest.approx(raftmap.evaluate(unheld, dataset).classes["raft"].iou, abs=0.005)
    assert "so the scores flatter" in result["doubts"][-1]
    assert parent.digest in child.settings["fitting"]["weights"]


def test_the_papers_recipe_on_a_small_backbone_trains_at_batch_1_and_keeps_its_tile(labels, tmp_path, cli):
    text = (RECIPES / "paper.toml").read_text()
    for old, new in (
        ('"xception65"', '"resnet18"'),
        ("blocks = 21", "blocks = 3"),
        ("256", "16"),
        ("500", "52"),
        ("513", "65"),
        ("1e-4", '5e-3\nprecision = "float32"'),
    ):
        text = text.replace(old, new)
    (tmp_path / "small.toml").write_text(text)
    model = raftmap.train_deeplab(
        labels, tmp_path / "m", recipe=tmp_path / "small.toml", weights="none", steps=200
    ).model
    assert load_network(Bundle.load(model)).get_layer("aspp.pool")
    pixels, truth, _ = draw(60, 170, 230)
    scene = write_raster(tmp_path / "a.tif", pixels)
    fast, exact = (
        read_band(raftmap.predict(model, scene, tmp_path / f"{engine}.tif", engine=engine, precision="float32").output)
        for engine in ("openvino", "tensorflow")
    )
    assert iou(fast, truth) > 0.7
    assert np.count_nonzero(fast != exact) <= 2
    assert "pools over 52 px tiles" in cli("predict", model, scene, "-o", tmp_path / "b.tif", "--tile", 500).error


def test_the_parents_bands_are_read_again(model, labels, small_recipe, tmp_path):
    parent = replace(
        Bundle.load(model), path=shutil.copytree(model, tmp_path / "parent"), source_bands=[3, 2, 1]
    ).save()
    adapted = raftmap.train_deeplab(labels, tmp_path / "child", recipe=small_recipe, steps=30, from_model=parent.path)
    assert Bundle.load(adapted.model).source_bands == [3, 2, 1]
