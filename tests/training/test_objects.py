import numpy as np
import shapely
from rasterio.features import rasterize
from shapely import affinity

from raftmap.classes import IGNORE, ClassTable
from raftmap.training.objects import Objects, speck_sizes, without_specks

CLASSES = ClassTable.from_names(["background", "raft", "cage"])


def test_turned_boxes_are_rectangles_and_round_cages_are_not():
    rafts = [(affinity.rotate(shapely.box(x, 15, x + 20, 55), x), 1) for x in (20, 80, 140)]
    cages = [(shapely.Point(x, 100).buffer(15), 2) for x in (20, 80, 140)]
    assert Objects.measure([rasterize(rafts + cages, (130, 200), dtype="uint8")], CLASSES).rectangular == [1]


def test_only_whole_objects_give_the_size_of_a_speck():
    mask = np.zeros((60, 200), np.uint8)
    for left in (10, 50, 90):
        mask[10:30, left : left + 30] = 1
    mask[:2, 150:153] = 1  # Cut by the edge.
    mask[40:], mask[50:53, 20:23] = IGNORE, 1  # A point.
    sizes = Objects.measure([mask], CLASSES).sizes
    assert sizes[1].tolist() == [600] * 3
    assert speck_sizes(sizes, CLASSES) == [0, 100, 0]


def test_a_models_own_specks_do_not_count_as_objects():
    assert without_specks(np.array([900, 3, 5, 700, 4, 2, 1])).tolist() == [700, 900]
