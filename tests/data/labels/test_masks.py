import numpy as np
import pytest
from PIL import Image

from raftmap.classes import ClassTable
from raftmap.data.prepare.prepare import read_samples
from raftmap.errors import RaftmapError
from tests.data.samples import box_mask, load, noise, only_sample, save, write_pair, write_raster

IDS = box_mask() + box_mask(15, 18, 0, 5, 2) + box_mask(0, 1, 20, 30, 255)


def paletted(ids):
    image = Image.fromarray(ids)
    image.putpalette(bytes(range(256))[::-1] * 3)
    return image


def write_set(root, mask, classes=None):
    save(root / "images/a.png", noise())
    save(root / "masks/a.png", mask)
    if classes is not None:
        (root / "class_names.txt").write_text(classes)
    return root


@pytest.mark.parametrize("mask", [paletted(IDS), IDS, IDS.astype(np.uint16), np.dstack([IDS] * 3)])
def test_a_class_list_gives_the_ids_and_nothing_is_inserted(tmp_path, mask):
    dataset, samples = load(write_set(tmp_path, mask, "land\nwater\nroad\n"))
    assert dataset.classes.names == ("land", "water", "road")
    assert np.array_equal(samples["a"].mask, IDS)


def test_palette_indices_without_a_list_are_numbered(tmp_path):
    dataset, samples = load(write_set(tmp_path, paletted(IDS)))
    assert dataset.classes.names == ("background", "class_1", "class_2")
    assert np.array_equal(samples["a"].mask, IDS)


@pytest.mark.parametrize("mask", [box_mask(value=255), box_mask() > 0, np.dstack([box_mask(value=255)] * 3)])
def test_0_and_255_are_background_and_target(tmp_path, mask):
    dataset, samples = load(write_set(tmp_path, mask))
    assert dataset.classes.names == ("background", "target")
    assert np.array_equal(samples["a"].mask, box_mask())
    assert np.array_equal(next(read_samples(tmp_path, ClassTable.from_names(["background", "raft"]))).mask, box_mask())


def test_0_and_255_with_a_plain_list_are_ambiguous(tmp_path):
    with pytest.raises(RaftmapError, match="raft,255"):
        load(write_set(tmp_path, box_mask(value=255), "background\nraft"))
    assert np.array_equal(only_sample(write_set(tmp_path, box_mask(value=255), "sea,0\nraft,255")).mask, box_mask())


@pytest.mark.parametrize(
    ("mask", "listed", "classes"),
    [
        (box_mask(value=128), "0, 128", "sea,0\nraft,128"),
        (
            np.dstack([box_mask(value=255), box_mask(value=176), box_mask(value=0)]),
            "#ffb000",
            "sea,#000000\nraft,#ffb000",
        ),
    ],
)
def test_other_levels_and_colours_need_a_list(tmp_path, mask, listed, classes):
    for known in (None, "sea\nraft"):
        with pytest.raises(RaftmapError, match=listed if known is None else listed.split()[-1]):
            load(write_set(tmp_path, mask, known))
    assert np.array_equal(only_sample(write_set(tmp_path, mask, classes)).mask, box_mask())


def test_a_geotiff_masks_nodata_value_is_still_background(tmp_path):
    write_raster(tmp_path / "images/a.tif", noise(bands=4, dtype="float32"))
    write_raster(tmp_path / "masks/a.tif", box_mask()[..., None].astype("float32"), nodata=0)
    (tmp_path / "list.txt").write_text("sea\nraft")
    assert np.array_equal(only_sample(tmp_path, classes=tmp_path / "list.txt").mask, box_mask())


def test_pairs_go_by_name_not_by_order(tmp_path):
    for number in (1, 2, 10):
        save(tmp_path / f"images/bay/{number}.png", noise(number))
    save(tmp_path / "masks/bay/2.PNG", box_mask(0, 2, value=255))
    save(tmp_path / "masks/bay/10_mask.png", box_mask(0, 10, value=255))
    _, samples = load(tmp_path)
    assert {name: sample.mask.sum() for name, sample in samples.items()} == {"bay/2": 20, "bay/10": 100}
    assert np.array_equal(samples["bay/10"].image, noise(10))
    save(tmp_path / "masks/bay/3.png", box_mask(value=255))
    with pytest.raises(RaftmapError, match=r"3\.png has no image"):
        load(tmp_path)


def test_a_mask_of_another_size_is_refused(tmp_path):
    with pytest.raises(RaftmapError, match="mask is 20 x 30 px, but its image is 30 x 20"):
        load(write_set(tmp_path, box_mask(value=255, size=(30, 20))))


def test_a_voc_tree_keeps_its_own_split(tmp_path):
    for number, name in enumerate("abcd"):
        save(tmp_path / f"JPEGImages/{name}.jpg", noise(number))
        save(tmp_path / f"SegmentationClass/{name}.png", paletted(IDS))
    (tmp_path / "class_names.txt").write_text("_background_\nraft\ncage")
    (sets := tmp_path / "ImageSets/Segmentation").mkdir(parents=True)
    (sets / "val.txt").write_bytes(b"\xef\xbb\xbfb\r\nc \r\n")
    (sets / "test.txt").write_text("d\n")
    dataset, samples = load(tmp_path)
    assert dataset.labelled_counts == {"train": 1, "val": 2}
    assert dataset.classes.names == ("background", "raft", "cage")
    assert sorted(samples) == ["a", "b", "c"]


def test_sources_are_joined_by_class_name(tmp_path):
    write_set(tmp_path / "one", IDS, "background\ncage\nraft")
    write_set(tmp_path / "two", IDS, "background\nRaft\ncage")
    write_pair(tmp_path / "three/a.json")
    dataset, samples = load([tmp_path / name for name in ("one", "two", "three")])
    assert dataset.classes.names == ("background", "cage", "raft")
    assert [samples[f"{name}/a"].mask[5, 5] for name in ("one", "two", "three")] == [1, 2, 2]
