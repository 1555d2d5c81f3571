import shutil
from dataclasses import replace

import numpy as np
import pytest

import raftmap
from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.inference.engines import openvino as openvino_engine
from raftmap.inference.engines import selection
from raftmap.metrics import Scores
from raftmap.training.packaging.area_bias import match_areas
from raftmap.training.packaging.precision import compare_scores


def scores(missed, false):
    return Scores.from_confusion(np.array([[100_000 - false, false], [missed, 10_000 - missed]]), "ab")


@pytest.mark.parametrize(
    ("missed", "false", "passed"),
    [(500, 500, True), (485, 525, True), (470, 530, False), (520, 520, False)],
    ids=["same", "area +0.4%", "area +0.6%", "IoU -0.4 points"],
)
def test_a_precision_passes_only_within_both_bounds(missed, false, passed):
    assert compare_scores(scores(500, 500), scores(missed, false))["passed"] is passed


@pytest.mark.parametrize(
    ("change", "chosen"),
    [({}, "bfloat16"), ({"passed": False}, "float32"), ({"speedup": 0.9}, "float32"), ({"processor": []}, "float32")],
)
def test_auto_takes_only_what_passed_on_this_kind_of_processor(mlc, monkeypatch, change, chosen):
    monkeypatch.setattr(openvino_engine, "processor", lambda: ["BF16", "FP32"])
    check = {"precision": "bfloat16", "processor": ["BF16", "FP32"], "speedup": 1.5, "passed": True} | change
    bundle = replace(Bundle.load(mlc), precision_checks=[check])
    assert selection.open_engine(bundle, "openvino", "auto").setup.precision == chosen


def test_a_precision_that_the_processor_lacks_is_refused(mlc, monkeypatch):
    monkeypatch.setattr(openvino_engine, "processor", lambda: ["FP32"])
    with pytest.raises(RaftmapError, match="cannot run in bfloat16"):
        selection.open_engine(Bundle.load(mlc), "openvino", "bfloat16")


def test_offsets_give_each_class_its_float32_area():
    random = np.random.default_rng(0)
    exact = random.normal([[2], [0], [-1]], 2, (3, 200_000))
    reduced = exact + random.normal([[0], [0.3], [-0.2]], 0.2, exact.shape)
    areas = [
        np.bincount(x.argmax(axis=0))
        for x in (exact, reduced, reduced + match_areas(exact.argmax(axis=0), reduced)[:, None])
    ]
    assert areas[1] != pytest.approx(areas[0], rel=0.1)
    assert areas[2] == pytest.approx(areas[0], rel=0.002)


def test_the_recorded_check_is_what_evaluate_measures(model, labels, tmp_path):
    dataset = raftmap.prepare_dataset(labels, tmp_path / "dataset").dataset.path
    # The check is of the network that predicts, which `evaluate` keeps away from the images that it has learnt.
    model = replace(Bundle.load(shutil.copytree(model, tmp_path / "model")), held_out=[]).save().path
    exact, reduced = (raftmap.evaluate(model, dataset, precision=precision) for precision in ("float32", "int8"))
    check = next(check for check in Bundle.load(model).precision_checks if check["precision"] == "int8")
    assert check["iou_change"] == pytest.approx(abs(exact.classes["raft"].iou - reduced.classes["raft"].iou))
    assert check["iou_change"] < 0.02
