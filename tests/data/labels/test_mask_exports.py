import itertools
import json

import numpy as np
import pytest
from affine import Affine

from raftmap.data.prepare.prepare import open_dataset
from raftmap.errors import RaftmapError
from tests.data.labels.reading import count, read, splits
from tests.data.samples import UTM, box_mask, noise, save, write_pair, write_raster


def write_tiles(root, names, value=1, places=((0, 0),), mode="Classified_Tiles"):
    for number, place in enumerate(places):
        name, transform = f"{number:012}.tif", UTM @ Affine.translation(*place)
        write_raster(root / "images" / name, noise(number), transform)
        write_raster(root / "labels" / name, box_mask(value=value)[..., None], transform, nodata=0)
    classes = [{"Value": value, "Name": name} for value, name in names.items()]
    (root / "esri_model_definition.emd").write_text(json.dumps({"MetaDataMode": mode, "Classes": classes}))
    (root / "esri_accumulated_stats.json").write_text("{}")
    return root


def test_arcgis_tiles_take_their_names_and_lie_on_background(tmp_path):
    assert count(write_tiles(tmp_path, {3: "cage", 20: "raft"}, 20)) == {"background": 500, "cage": 0, "raft": 100}
    assert count(write_tiles(tmp_path, {1: "raft", 2: "water"})) == {"raft": 100, "water": 0}
    with pytest.raises(RaftmapError, match="RCNN_Masks; export again"):
        read(write_tiles(tmp_path, {1: "raft"}, mode="RCNN_Masks"))


def test_tiles_at_half_a_stride_share_no_ground_across_the_split(tmp_path):
    with open_dataset(write_tiles(tmp_path, {1: "raft"}, places=[(15 * step, 0) for step in range(12)])) as dataset:
        train, val = ([int(sample.name) for sample in dataset.samples(split)] for split in ("train", "val"))
    assert min(abs(one - other) for one, other in itertools.product(train, val)) == 2


def test_roboflow_masks_beside_their_images(tmp_path):
    for split, names in (("train", "cage\n2, raft"), ("valid", "raft\n2, cage"), ("test", "raft")):
        stem = f"{split}_jpg.rf.{'a' * 32}"
        save(tmp_path / split / f"{stem}.jpg", noise())
        save(tmp_path / split / f"{stem}_mask.png", box_mask(value=2 if split == "train" else 1))
        (tmp_path / split / "_classes.csv").write_text(f"Pixel Value, Class\n0, background\n1, {names}")
    assert count(tmp_path) == {"background": 1000, "cage": 0, "raft": 200}
    assert list(splits(read(tmp_path)[0]).values()) == ["train", "val"]


@pytest.mark.parametrize(
    ("image", "mask"),
    [
        ("images/2020_r00{}", "masks/2020_mask_r00{}"),
        ("2020_r00{}", "2020_mask_r00{}"),
        ("images/image_{}", "labels/label_{}"),
        ("train/images/{}", "train/masks/{}"),
        ("images/gt_{}", "masks/gt_{}_gt"),
    ],
)
def test_masks_pair_by_name(tmp_path, image, mask):
    for number in (1, 2):
        write_raster(tmp_path / f"{image.format(number)}.tif", noise(number))
        write_raster(tmp_path / f"{mask.format(number)}.tif", box_mask(bottom=3 + number, value=255)[..., None])
    assert {name[-1]: np.count_nonzero(mask) for name, mask in read(tmp_path)[1].items()} == {"1": 10, "2": 20}
    (tmp_path / f"{image.format(2)}.tif").unlink()
    with pytest.raises(RaftmapError, match="has no image"):
        read(tmp_path)


def test_labelme_files_come_before_masks_made_from_them(tmp_path):
    write_pair(tmp_path / "a.json")
    save(tmp_path / "a_mask.png", box_mask(bottom=14, value=255))
    assert count(tmp_path) == {"background": 500, "raft": 100}
