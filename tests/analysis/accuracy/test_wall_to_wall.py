import numpy as np

import raftmap
from raftmap.classes import ClassTable
from raftmap.data.records.dataset import Sample
from raftmap.inference.evaluate import Diagnosis
from tests.analysis.maps import box, save_features, save_map


def test_evaluate_and_assess_find_the_same_objects_and_the_same_false_alarms(tmp_path):
    """Of three rafts, one is mapped by exactly half, one is brushed by a blob, and one is mapped whole."""
    truth, mapped = np.zeros((2, 20, 60), np.uint8)
    truth[:10, :10] = truth[:10, 20:30] = truth[:10, 40:50] = 1
    mapped[:5, :10] = mapped[9:, 20:30] = mapped[:10, 40:50] = 1
    diagnosis = Diagnosis(ClassTable.from_names(["background", "raft"]))
    diagnosis.add(Sample("a", ".", np.zeros((20, 60, 3), np.uint8), truth), mapped)
    scored = diagnosis.result().objects["raft"]
    reference = save_features(tmp_path / "a.gpkg", [box(left, 0, left + 10, 10) for left in (0, 20, 40)])
    assessed = raftmap.assess_map(save_map(tmp_path / "a.tif", mapped), reference).objects["raft"]
    assert (scored.found, scored.mapped - scored.real) == (assessed.found, assessed.false_alarms) == (2, 1)
