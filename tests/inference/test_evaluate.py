import numpy as np
import pytest
from PIL import Image

import raftmap
from raftmap.classes import ClassTable
from raftmap.data.records.dataset import Sample
from raftmap.inference.evaluate import Diagnosis
from tests.scenes import draw


def ids(*rows):
    return np.uint8([[{".": 0, "#": 1, "?": 255}[cell] for cell in row] for row in rows])


def test_areas_objects_and_sites_match_a_count_by_hand():
    diagnosis, image = Diagnosis(ClassTable.from_names(["water", "raft"])), np.zeros((3, 10, 3), np.uint8)
    truth = ids("##..##..??", "##..##..??", "..........")
    mapped = ids("###.#...##", "##........", ".......##.")
    diagnosis.add(Sample("a", "north", image, truth, None, None), mapped)
    diagnosis.add(Sample("b", "south", image, truth, None, None), truth % 255)
    result = diagnosis.result().to_json()
    raft = result["classes"]["raft"]
    # In the north one raft is found, and a quarter of one; there is a false one, and one on ignored pixels.
    assert raft["objects"] == {"mapped": 5, "real": 4, "labelled": 4, "found": 3}
    assert (raft["object_precision"], raft["object_recall"], raft["area_bias"]) == (0.8, 0.75, 0)
    assert [site["classes"]["raft"]["iou"] for site in result["sites"].values()] == [pytest.approx(5 / 11), 1]


def test_evaluate_scores_each_site_and_draws_the_worst_images(model, labels, tmp_path, cli):
    result = cli("evaluate", model, labels, "--sheet", tmp_path / "worst.png", "--json").json
    assert (np.sum([site["confusion"] for site in result["sites"].values()], axis=0) == result["confusion"]).all()
    (_, false), (missed, hit) = result["confusion"]
    assert result["classes"]["raft"]["area_bias"] == pytest.approx((false - missed) / (missed + hit))
    assert abs(result["classes"]["raft"]["area_bias"]) < 0.04
    assert Image.open(tmp_path / "worst.png").size[0] > 1200
    assert "site3" in cli("evaluate", model, labels).out


def test_evaluate_takes_the_class_list_of_grey_masks(mlc, tmp_path):
    pixels, mask, _ = draw(4)
    for part, values in (("images", pixels), ("masks", 40 + 90 * mask)):
        (tmp_path / part).mkdir()
        Image.fromarray(values).save(tmp_path / part / "a.png")
    (tmp_path / "list.txt").write_text("background,40\nraft,130\n")
    assert raftmap.evaluate(mlc, tmp_path, classes=tmp_path / "list.txt").classes["raft"].iou == 1
