import contextlib
import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from raftmap.data.labels.run_lengths import read_runs
from raftmap.errors import RaftmapError
from tests.data.labels.reading import count, read, splits
from tests.data.samples import box_mask, load, noise, save

SQUARE = [2, 3, 12, 3, 12, 13, 2, 13]
# The same square down the columns of a 20 x 30 px image. The text is what pycocotools writes for it.
RUNS = [43, *[10] * 19, 367]
TEXT = "[1::00000000000000000U;"
# Roboflow's category 0 is the parent of the others, and is never drawn.
CATEGORIES = [
    {"id": 0, "name": "farms", "supercategory": "none"},
    {"id": 1, "name": "raft", "supercategory": "farms"},
    {"id": 7, "name": "cage", "supercategory": "farms"},
]


def thing(segmentation=(SQUARE,), category=1, image=0, **more):
    return {"image_id": image, "category_id": category, "segmentation": segmentation} | more


def write_coco(path, annotations, names=("a.png",), folder=None, seed=0, **changes):
    images = [{"id": number, "file_name": name, "height": 20, "width": 30} for number, name in enumerate(names)]
    for number, name in enumerate(names):
        save((folder or path.parent) / name.split("\\")[-1], noise(seed + number))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"images": images, "annotations": annotations, "categories": CATEGORIES} | changes))
    return path


@pytest.mark.parametrize(
    "segmentation",
    [
        [SQUARE],
        SQUARE,
        [[2, 3, 9, 3, 9, 13, 2, 13], [5, 3, 12, 3, 12, 13, 5, 13], [1, 1]],
        {"size": [20, 30], "counts": RUNS},
        {"size": [20, 30], "counts": TEXT},
    ],
)
def test_every_form_of_outline_gives_the_same_square(tmp_path, segmentation):
    labels, masks = read(write_coco(tmp_path / "a.json", [thing(segmentation, iscrowd=1)]))
    assert labels.classes.names == ("background", "raft")
    assert np.array_equal(masks["a"], box_mask())


def test_category_0_is_a_class_and_the_smaller_object_wins(tmp_path):
    objects = [thing([[4, 4, 6, 4, 6, 6, 4, 6]], 7), thing(category=0), thing([[20, 0, 25, 0, 25, 2, 20, 2]], ignore=1)]
    assert count(write_coco(tmp_path / "a.json", objects)) == {"background": 490, "cage": 4, "farms": 96}


def test_boxes_are_ignored_and_refused_alone(tmp_path):
    box = thing([], bbox=[20, 2, 5, 4])
    assert np.array_equal(
        read(write_coco(tmp_path / "a.json", [thing(), box]))[1]["a"], box_mask() + box_mask(2, 6, 20, 25, 255)
    )
    with pytest.raises(RaftmapError, match="only boxes"):
        read(write_coco(tmp_path / "a.json", [box]))


def test_roboflow_keeps_its_split_without_test_images_or_augmented_copies(tmp_path):
    def name(original, copy):
        return f"{original}_png.rf.{copy:032x}.png"

    folders = {"train": [name("a", 1), name("a", 2), name("b", 3)], "valid": [name("b", 4)], "test": [name("c", 5)]}
    for seed, (split, names) in enumerate(folders.items()):
        write_coco(tmp_path / split / "_annotations.coco.json", [thing()], names, seed=10 * seed)
    dataset, _ = load(tmp_path)
    assert dataset.pixels == {"train": [1100, 100], "val": [500, 100]}
    assert count(tmp_path / "test") == {"background": 500, "raft": 100}


def test_a_drawn_split_keeps_augmented_copies_together(tmp_path):
    names = [f"{original}_png.rf.{3 * original + copy:032x}.png" for original in range(4) for copy in range(3)]
    write_coco(tmp_path / "train" / "a.json", [thing(image=number) for number in range(12)], names)
    dataset, _ = load(tmp_path)
    assert dataset.labelled_counts == {"train": 9, "val": 3}


@pytest.mark.parametrize("folder", ["{}2017", "images/{}2017"])
def test_images_are_found_from_an_annotations_folder(tmp_path, folder):
    for split in ("train", "val"):
        file = tmp_path / "annotations" / f"instances_{split}2017.json"
        write_coco(file, [thing()], ["D:\\work\\a.png"], tmp_path / folder.format(split))
    save(tmp_path / "b.png", noise())
    labels, _ = read(tmp_path)
    assert splits(labels) == {f"{folder.format(split)}/a": split for split in ("train", "val")}
    assert labels.left_out == {"images without labels": [str(tmp_path / "b.png")]}
    assert list(read(file)[1]) == [f"{folder.format('val')}/a"]


def test_the_stated_size_tells_whether_a_photo_was_turned(tmp_path):
    path, exif = write_coco(tmp_path / "a.json", [thing()], ["a.jpg"]), Image.Exif()
    exif[274] = 6
    for size in ((20, 30), (30, 20)):
        save(tmp_path / "a.jpg", noise(0, *size), exif=exif)
        assert np.array_equal(read(path)[1]["a"], box_mask())
    save(tmp_path / "a.jpg", noise(0, 40, 60))
    with pytest.raises(RaftmapError, match="drawn on an image of 30 x 20 px"):
        read(path)


@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        (thing(category=3), "category is not listed"),
        (thing(image=3), "image is not listed"),
        (thing([SQUARE[:-1]]), "not pairs of numbers"),
        (thing({"size": [30, 20], "counts": RUNS}), "another size"),
        (thing({"size": [20, 30], "counts": RUNS[:-1]}), "do not add up"),
        ({"image_id": 0}, "'category_id' is missing"),
        ({"segments_info": []}, "panoptic"),
    ],
)
def test_refusals(tmp_path, annotation, message):
    with pytest.raises(RaftmapError, match=f"annotation 1 .*{message}"):
        read(write_coco(tmp_path / "a.json", [annotation]))


def test_an_image_in_two_files_is_refused(tmp_path):
    for name in ("all", "train"):
        write_coco(tmp_path / f"{name}.json", [thing()])
    with pytest.raises(RaftmapError, match="and again in"):
        read(tmp_path)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 10**7), min_size=1, max_size=12), st.text("019:OPQ_`no~é", max_size=12))
def test_compressed_runs_come_back_and_any_text_is_read_or_refused(lengths, junk):
    text = ""
    for index, length in enumerate(lengths):
        number = length - (lengths[index - 2] if index > 2 else 0)
        while not -16 <= number < 16:
            number, low = divmod(number, 32)
            text += chr(80 + low)
        text += chr(48 + number % 32)
    ends = list(itertools.accumulate(lengths))
    assert read_runs(text, ends[-1]).ravel().tolist() == ends[: len(ends) // 2 * 2]
    with contextlib.suppress(ValueError):
        assert (np.diff(read_runs(junk, 10).ravel(), prepend=0, append=10) >= 0).all()
