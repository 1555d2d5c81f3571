import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from raftmap.errors import RaftmapError
from tests.data.labels.reading import count, read, splits
from tests.data.samples import box_mask, noise, save

# Columns 3 to 15 and rows 2 to 12 of a 30 x 20 px image.
OUTLINE = "0.1 0.1 0.5 0.1 0.5 0.6 0.1 0.6"


def write_yolo(root, text=f"0 {OUTLINE}\n", layout="{}/a"):
    save(root / f"{layout.format('images')}.png", noise())
    (path := root / f"{layout.format('labels')}.txt").parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return root


@pytest.mark.parametrize(
    ("layout", "description"),
    [
        ("{split}/{{}}/a", "train: ../train/images\nval: ../valid/images\nnames: [cage, no]"),
        ("{{}}/{split}/a", "path: /elsewhere\ntrain: images/train\nnames:\n  0: cage\n  1: no"),
    ],
)
def test_the_layouts_of_roboflow_and_ultralytics(tmp_path, layout, description):
    for split in ("train", "valid", "test"):
        write_yolo(tmp_path, f"1 {OUTLINE}\r\n\r\n", layout.format(split=split))
    (tmp_path / "data.yaml").write_text(description)
    for path in (tmp_path, tmp_path / "data.yaml"):
        labels, masks = read(path)
        assert labels.classes.names == ("background", "no")
        assert [(item.split, item.site) for item in labels.items] == [("train", "."), ("val", ".")]
        assert all(np.array_equal(mask, box_mask(2, 12, 3, 15)) for mask in masks.values())


def test_one_split_takes_its_names_from_the_folder_above(tmp_path):
    (write_yolo(tmp_path, layout="test/{}/a") / "data.yaml").write_text("names: [raft]")
    assert count(tmp_path / "test") == {"background": 480, "raft": 120}


def test_lists_give_the_split_and_only_an_empty_file_is_background(tmp_path):
    write_yolo(write_yolo(tmp_path), "", "{}/b")
    save(tmp_path / "images" / "c.png", noise())
    (tmp_path / "data.yaml").write_text("train: one.txt\nval: two.txt\nnames: [raft]")
    (tmp_path / "one.txt").write_text("./images/a.png\n")
    (tmp_path / "two.txt").write_text("D:\\data\\images\\b.png\n")
    labels, masks = read(tmp_path)
    assert splits(labels) == {"images/a": "train", "images/b": "val"}
    assert not masks["images/b"].any()
    assert len(labels.left_out["images without labels"]) == 1


def test_names_from_a_list_or_none(tmp_path):
    root = write_yolo(tmp_path / "set", f"0 {OUTLINE}\n0 0.8 0.5 0.2 0.2", "a")
    assert count(root) == {"background": 600 - 120 - 24, "target": 120}
    (listed := tmp_path / "list.txt").write_text("background\nraft")
    with pytest.raises(RaftmapError, match="starts with background"):
        read(root, classes=listed)
    (root / "classes.txt").write_text("raft")
    assert count(root, classes=listed)["raft"] == 120


@pytest.mark.parametrize(
    ("text", "description", "message"),
    [
        ("0 0.5 0.5 0.2 0.2", "names: [raft]", "only boxes"),
        (f"1 {OUTLINE}", "names: [raft]", "has the class 1"),
        (f"0 {OUTLINE} 0.93", "names: [raft]", "line 1 is not"),
        ("0 3 2 15 2 15 12", "names: [raft]", "from 0 to 1"),
        (f"0 {OUTLINE}", "names: [raft]\nkpt_shape: [2, 2]", "key points"),
        (f"0 {OUTLINE}", "names: [raft", "not valid YAML"),
        (f"0 {OUTLINE}", "names: raft", "no list of classes"),
    ],
)
def test_refusals(tmp_path, text, description, message):
    (write_yolo(tmp_path, text) / "data.yaml").write_text(description)
    with pytest.raises(RaftmapError, match=message):
        read(tmp_path)


def test_labels_without_an_image_are_refused(tmp_path):
    (write_yolo(tmp_path) / "labels" / "b.txt").write_text("")
    with pytest.raises(RaftmapError, match=r"b\.txt has no image"):
        read(tmp_path)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["0", "1", "0.25", "0.75", "-1", "nan", "inf", "1e99", "x", "\n"]), max_size=9))
def test_any_text_is_read_or_refused_in_one_line(tmp_path_factory, words):
    try:
        outcome = str(count(write_yolo(tmp_path_factory.mktemp("yolo"), " ".join(words))))
    except RaftmapError as error:
        outcome = str(error)
    assert "\n" not in outcome
