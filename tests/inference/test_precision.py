from dataclasses import replace

import numpy as np
import pytest

from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.inference import engines
from raftmap.metrics import Scores
from raftmap.training.precisions import compare_scores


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
    monkeypatch.setattr(engines, "processor", lambda: ["BF16", "FP32"])
    check = {"precision": "bfloat16", "processor": ["BF16", "FP32"], "speedup": 1.5, "passed": True} | change
    bundle = replace(Bundle.load(mlc), precision_checks=[check])
    assert engines.open_engine(bundle, "openvino", "auto").precision == chosen


def test_a_precision_that_the_processor_lacks_is_refused(mlc, monkeypatch):
    monkeypatch.setattr(engines, "processor", lambda: ["FP32"])
    with pytest.raises(RaftmapError, match="cannot run in bfloat16"):
        engines.open_engine(Bundle.load(mlc), "openvino", "bfloat16")
