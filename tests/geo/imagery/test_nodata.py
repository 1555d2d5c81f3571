"""Not observed and not labelled are told apart all the way to training."""

import numpy as np
import pytest
from PIL import Image

import raftmap
from raftmap.data.records.tfrecord import decode_example, encode_example
from raftmap.geo.imagery.pictures import Picture
from tests.scenes import write_raster


def test_a_dataset_keeps_plausible_nodata_apart_from_black_that_is_only_unlabelled(tmp_path):
    pixels, mask = np.full((40, 40, 3), 90, np.uint8), np.zeros((40, 40), np.uint8)
    pixels[:5], pixels[20:25], mask[20:25], mask[30:] = 77, 0, 255, 1
    for part in ("images", "masks"):
        (tmp_path / "in" / part).mkdir(parents=True)
    write_raster(tmp_path / "in/images/a.tif", pixels, nodata=77)
    Image.fromarray(mask).save(tmp_path / "in/masks/a.png")
    (tmp_path / "in/class_names.txt").write_text("water\nraft\n")
    first = raftmap.prepare_dataset(tmp_path / "in", tmp_path / "first").dataset
    for dataset in (first, raftmap.prepare_dataset(first.path, tmp_path / "again").dataset):
        (sample,) = dataset.samples("train")
        assert np.flatnonzero(~sample.observed[:, 0]).tolist() == [*range(5)]
        assert np.flatnonzero(sample.mask[:, 0] == 255).tolist() == [*range(5), *range(20, 25)]


@pytest.mark.parametrize(
    ("dtype", "fill"), [("uint8", 0), ("uint16", 65535), ("int16", -32768), ("float32", np.nan), ("float32", 3.4e38)]
)
def test_in_an_earlier_record_nodata_is_what_is_ignored_and_has_a_fill_value(dtype, fill):
    pixels = np.array([fill, 255, 255, 0], dtype).reshape(1, 4, 1).repeat(3, axis=2)
    features = encode_example("a", ".", Picture(pixels), np.uint8([[255, 255, 0, 0]]))
    assert decode_example(features, "")[0].valid is None
    del features["image/observed/encoded"]
    assert decode_example(features, "")[0].valid.tolist() == [[False, True, True, True]]
