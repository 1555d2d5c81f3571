import numpy as np
import pytest

import raftmap
from raftmap.analysis.accuracy import wall_to_wall
from raftmap.classes import ClassTable
from raftmap.data.records.dataset import Sample
from raftmap.inference.evaluate import Diagnosis
from tests.analysis.maps import blocks, box, save_features, save_map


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


@pytest.mark.usefixtures("many_seams")
@pytest.mark.parametrize("many_points", [0, 10, 1000])
def test_each_polygon_lies_on_those_before_it_however_many_points_it_has(tmp_path, monkeypatch, many_points):
    monkeypatch.setattr(wall_to_wall, "_MANY_POINTS", many_points)
    sea = box(0, 0, 12, 12).difference(box(1, 1, 3, 3))
    polygons = [box(0, 0, 4, 4), sea, box(4, 2, 10, 10), box(6, 4, 8, 6), box(7, 5, 9, 7)]
    labels = ["raft", "background", "raft", "background", "raft"]
    mapped = save_map(tmp_path / "a.tif", blocks((12, 12), (1, 1, 3, 3), (4, 2, 10, 10)))
    result = raftmap.assess_map(mapped, save_features(tmp_path / "a.gpkg", polygons, label=labels))
    assert result.confusion == [[92, 3], [0, 49]]
