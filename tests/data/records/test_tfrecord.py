import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from raftmap.data.labels.items import count_values
from raftmap.data.prepare import build
from raftmap.data.prepare.prepare import prepare_dataset
from raftmap.errors import RaftmapError
from raftmap.files.png import encode_png
from tests.data.samples import box_mask, load, noise, save, shape, write_labels, write_pair, write_sites

TEXT_KEYS = (
    "image/encoded", "image/filename", "image/format", "image/segmentation/class/encoded",
    "image/segmentation/class/format",
)  # fmt: skip
NUMBER_KEYS = ("image/height", "image/width", "image/channels")


@pytest.fixture(scope="module")
def tf():
    from raftmap.backends.tensorflow import tf

    return tf


def test_tensorflow_parses_our_records_with_the_official_keys(tmp_path, tf):
    write_pair(tmp_path / "in/a.json")
    jpeg = save(tmp_path / "in/b.jpg", noise(1))
    write_labels(tmp_path / "in/b.json", [shape()], imagePath="b.jpg")
    prepare_dataset(tmp_path / "in", tmp_path / "out")
    keys = {key: tf.io.FixedLenFeature((), tf.string) for key in TEXT_KEYS}
    keys |= {key: tf.io.FixedLenFeature((), tf.int64) for key in NUMBER_KEYS}
    records = tf.data.TFRecordDataset([str(path) for path in (tmp_path / "out").glob("train-*")])
    parsed = {(r := tf.io.parse_single_example(record, keys))["image/filename"].numpy(): r for record in records}
    assert [parsed[name]["image/format"].numpy() for name in (b"a", b"b")] == [b"png", b"jpeg"]
    assert np.array_equal(tf.io.decode_png(parsed[b"a"]["image/encoded"]), noise())
    assert parsed[b"b"]["image/encoded"].numpy() == jpeg.read_bytes()
    for record in parsed.values():
        assert [int(record[key]) for key in NUMBER_KEYS] == [20, 30, 3]
        assert np.array_equal(tf.io.decode_png(record[TEXT_KEYS[3]]), box_mask()[..., None])


def test_records_that_tensorflow_wrote(tmp_path, tf):
    mask = box_mask() + box_mask(0, 1, 0, 30, 255)
    for split, seeds in {"train": [0, 1], "val": [2], "trainval": [0, 1, 2]}.items():
        with tf.io.TFRecordWriter(str(tmp_path / f"{split}-00000-of-00001.tfrecord")) as writer:
            for seed in seeds:
                image, ids = (tf.io.encode_png(array).numpy() for array in (noise(seed), mask[..., None]))
                texts = zip(TEXT_KEYS, [image, b"%d" % seed, b"png", ids, b"png"], strict=True)
                features = {key: {"bytes_list": {"value": [value]}} for key, value in texts}
                features |= {k: {"int64_list": {"value": [v]}} for k, v in zip(NUMBER_KEYS, (20, 30, 3), strict=True)}
                features["weight"] = {"float_list": {"value": [0.5]}}
                writer.write(tf.train.Example(features={"feature": features}).SerializeToString())
    dataset, samples = load(tmp_path)
    assert (dataset.labelled_counts, dataset.classes.names) == ({"train": 2, "val": 1}, ("background", "class_1"))
    assert np.array_equal(samples["2"].image, noise(2)) and np.array_equal(samples["2"].mask, mask)
    (tmp_path / "class_names.txt").write_text("sea\nraft")
    assert load(tmp_path)[0].classes.names == ("sea", "raft")
    (tmp_path / "val-00000-of-00001.tfrecord").rename(tmp_path / "val-00000-of-00002.tfrecord")
    with pytest.raises(RaftmapError, match="1 of the 2 val shards"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:], "damaged"),
        (lambda data: b"", "holds 0 of its 3"),
    ],
)
def test_damaged_shards_are_refused(tmp_path, damage, cause):
    prepare_dataset(write_sites(tmp_path / "in", {"a": 3}), tmp_path / "out")
    (shard,) = (tmp_path / "out").glob("*.tfrecord")
    shard.write_bytes(damage(shard.read_bytes()))
    with pytest.raises(RaftmapError, match=cause):
        load(tmp_path / "out")


def test_shards_hold_every_image_once_with_sites_mixed(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_SHARD_BYTES", 10_000)
    dataset = prepare_dataset(write_sites(tmp_path / "in", {"a": 9, "b": 9}), tmp_path / "out", val_share=0).dataset
    samples = list(dataset.samples("train"))
    assert len(dataset.shards["train"]) > 2
    assert sorted(sample.name for sample in samples) == [f"{site}/{number}" for site in "ab" for number in range(9)]
    assert {sample.site for sample in samples[:6]} == {"a", "b"}


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2)), st.booleans())
def test_png_and_counts_agree_with_the_libraries(plane, colour):
    array = np.dstack([plane, ~plane, plane // 2]) if colour else plane
    assert np.array_equal(Image.open(io.BytesIO(encode_png(array))), array)
    assert np.array_equal(count_values(plane), np.bincount(plane.ravel(), minlength=256))
