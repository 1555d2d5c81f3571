import contextlib
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from raftmap.data.labels import labelme
from raftmap.data.labels.items import ReadOptions
from raftmap.data.labels.sources import read_labels
from raftmap.errors import RaftmapError
from raftmap.geo.imagery import pictures
from tests.data.samples import (
    box_mask,
    embed,
    load,
    noise,
    only_sample,
    save,
    shape,
    write_labels,
    write_pair,
    write_raster,
)  # fmt: skip


def test_the_oldest_files_have_no_version_type_or_size(tmp_path):
    save(tmp_path / "a.png", noise())
    old = {"shapes": [{"label": "raft", "points": [[2, 3], [12, 3], [12, 13], [2, 13]]}], "imagePath": "a.png"}
    (tmp_path / "a.json").write_text(json.dumps(old))
    assert np.array_equal(only_sample(tmp_path).mask, box_mask())


@pytest.mark.parametrize("stated", [{}, {"imageHeight": 20, "imageWidth": 30}])
def test_the_original_is_preferred_to_the_embedded_copy_while_it_fits(tmp_path, stated):
    write_labels(tmp_path / "a.json", [shape()], imageData=embed(noise(1)), **stated)
    assert np.array_equal(only_sample(tmp_path).image, noise(1))
    save(tmp_path / "a.png", noise(2))
    assert np.array_equal(only_sample(tmp_path).image, noise(2))
    save(tmp_path / "a.png", noise(2, 10, 15))
    assert np.array_equal(only_sample(tmp_path).image, noise(1))


def test_a_resized_image_is_refused(tmp_path):
    write_pair(tmp_path / "a.json", imageHeight=40, imageWidth=60)
    with pytest.raises(RaftmapError, match=r"60 x 40 px, but .*a\.png is 30 x 20"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("written", "actual"),
    [
        ("..\\images\\b.png", "images/b.png"),
        ("../images/b.png", "images/b.png"),
        ("D:\\survey\\2019\\b.png", "labels/b.png"),
        ("/home/someone/b.png", "labels/b.png"),
        ("B.PNG", "labels/b.png"),
        ("before renaming.png", "labels/a.png"),
    ],
)
def test_image_paths_from_other_machines(tmp_path, written, actual):
    save(tmp_path / actual, noise(5))
    write_labels(tmp_path / "labels/a.json", [shape()], imagePath=written)
    assert np.array_equal(only_sample(tmp_path / "labels").image, noise(5))


def test_an_exported_mask_is_not_taken_for_the_missing_image(tmp_path):
    write_pair(tmp_path / "a.json", imagePath="a.jpg")
    with pytest.raises(RaftmapError, match=r"a\.json: its image 'a\.jpg' is missing"):
        load(tmp_path)


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
def test_coordinates_refer_to_the_upright_image(tmp_path, suffix):
    upright = np.dstack([box_mask(value=250)] * 3)
    exif = Image.Exif()
    exif[274] = 6
    (tmp_path / f"a{suffix}.aux.xml").write_text("<PAMDataset/>")
    save(tmp_path / f"a{suffix}", np.rot90(upright), exif=exif, quality=100)
    write_labels(tmp_path / "a.json", [shape()], imagePath=f"a{suffix}", imageHeight=20, imageWidth=30)
    sample = only_sample(tmp_path)
    assert np.array_equal(sample.image[..., 0] > 128, sample.mask)


def test_what_is_left_out_is_counted_and_named(tmp_path, cli):
    write_pair(tmp_path / "in/a.json", [shape(), shape("raft", [(1, 1), (9, 9)], "polygon")])
    write_pair(tmp_path / "in/empty.json", [], noise(1))
    save(tmp_path / "in/unlabelled.png", noise(2))
    (tmp_path / "in/settings.json").write_text('{"theme": "dark"}')
    (tmp_path / "in/._a.json").write_bytes(b"\x00\x05\x16\x07")
    run = cli("prepare", tmp_path / "in", "-o", tmp_path / "out", "--json")
    assert run.json["images"] == {"train": 2, "val": 0}
    assert {name: entry["pixels"] for name, entry in run.json["classes"].items()} == {"background": 1100, "raft": 100}
    assert {reason: entry["count"] for reason, entry in run.json["left_out"].items()} == {
        "shapes with too few points": 1,
        "JSON files that are not Labelme's": 1,
        "images without labels": 1,
    }
    assert all(text in run.err for text in ("settings.json", "unlabelled.png", "too few independent"))


def test_one_class_table_for_all_files_and_spellings(tmp_path):
    for name, label in zip("abcde", ["Raft", "raft ", "raft", "cage", "ＣＡＧＥ"], strict=True):
        write_pair(tmp_path / f"{name}.json", [shape(label)])
    dataset, samples = load(tmp_path)
    assert dataset.classes.names[:3] == ("background", "cage", "raft")
    assert [samples[name].mask.max() for name in "abcd"] == [2, 2, 2, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_with_any_mark_and_crlf(tmp_path, encoding):
    path = write_pair(tmp_path / "蚝排 1.json", [shape("蚝排")])
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    dataset, samples = load(tmp_path)
    assert dataset.classes.names == ("background", "蚝排")
    assert np.array_equal(samples["蚝排 1"].mask, box_mask())


def test_a_windows_code_page_must_be_named(tmp_path, cli):
    path = write_pair(tmp_path / "in/a.json", [shape("蚝排")])
    path.write_bytes(path.read_text(encoding="utf-8").encode("gbk"))
    command = ("prepare", tmp_path / "in", "-o", tmp_path / "out", "--json")
    assert all(text in cli(*command).error for text in ("a.json", "--encoding gbk"))
    assert "not a text encoding" in cli(*command, "--encoding", "klingon").error
    assert list(cli(*command, "--encoding", "gbk").json["classes"]) == ["background", "蚝排"]


def test_transparent_pixels_are_ignored(tmp_path):
    pixels = noise(bands=4)
    pixels[..., 3] = 255 - box_mask(0, 20, 25, 30, 255)
    sample = only_sample(write_pair(tmp_path / "a.json", pixels=pixels))
    assert np.array_equal(sample.image, pixels[..., :3])
    assert np.array_equal(sample.mask, box_mask() + box_mask(0, 20, 25, 30, 255))


@pytest.mark.parametrize(("name", "driver", "bands"), [("a.tif", "GTiff", 5), ("a.png", "PNG", 3)])
def test_deep_images_keep_their_depth_and_pixel_size(tmp_path, name, driver, bands):
    pixels = noise(bands=bands, dtype="uint16")
    write_raster(tmp_path / name, pixels, driver=driver)
    sample = only_sample(write_labels(tmp_path / "a.json", [shape()], imagePath=name))
    assert sample.image.dtype == np.uint16 and np.array_equal(sample.image, pixels)
    assert sample.pixel_size_m == pytest.approx(0.5, rel=1e-3)


def test_limits(tmp_path, monkeypatch):
    path = tmp_path / "a.json"
    write_pair(path, [shape("raft", [(1, 1)] * 100_001, "polygon")])
    with pytest.raises(RaftmapError, match="limit of 100,000"):
        load(path)
    write_pair(path, [shape(f"class {number}") for number in range(255)])
    with pytest.raises(RaftmapError, match="limit of 255"):
        load(path)
    path.write_text("[" * 200_000)
    with pytest.raises(RaftmapError, match="nests deeper"):
        load(path)
    with path.open("wb") as file:
        file.truncate(labelme.MAX_JSON_BYTES + 1)
    with pytest.raises(RaftmapError, match="limit of 256 MB"):
        load(path)
    monkeypatch.setattr(pictures, "MAX_PICTURE_PX", 599)
    with pytest.raises(RaftmapError, match="30 x 20 px, beyond the limit"):
        load(write_pair(path))


def _read_or_refuse(path):
    with contextlib.suppress(RaftmapError):
        labels = read_labels([path], ReadOptions())
        picture, mask = labels.items[0].read(labels.classes)
        assert mask.shape == picture.pixels.shape[:2]


_DOCUMENT = {
    "version": "5.5.0", "flags": {}, "imagePath": "a.png", "imageData": embed(noise(0, 4, 4)),
    "imageHeight": 4, "imageWidth": 4,
}  # fmt: skip
_NUMBERS = st.floats() | st.integers() | st.floats(-5, 9) | st.sampled_from([1e7, -1e7, 10**400])
_TEXTS = st.text(max_size=5) | st.sampled_from(["\x00.png", "\ud800", "x" * 5000, "..", "C:", "=", "QUJD"])
_VALUES = st.recursive(
    st.none() | st.booleans() | _NUMBERS | _TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=6,
)


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(labelme.FEWEST_POINTS)),
    st.lists(st.tuples(*[st.floats(-5, 9) | st.sampled_from([0, 1e7, -1e7])] * 2), max_size=5),
    st.dictionaries(st.sampled_from(["label", "points", "shape_type", "mask"]), _VALUES, max_size=1),
    st.dictionaries(st.sampled_from([*_DOCUMENT, "shapes"]), _VALUES, max_size=2),
)
def test_fuzzed_values_give_only_our_errors(tmp_path_factory, kind, points, in_shape, in_document):
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    drawn = shape("raft", points, kind, mask=embed(np.ones((2, 2), np.uint8))) | in_shape
    path.write_text(json.dumps(_DOCUMENT | {"shapes": [drawn]} | in_document))
    _read_or_refuse(path)


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_fuzzed_bytes_give_only_our_errors(tmp_path, format):
    whole = json.dumps(_DOCUMENT | {"shapes": [shape()], "imageData": embed(noise(0, 4, 4), format)}).encode()
    random = np.random.default_rng(0)
    for _ in range(300):
        start = random.integers(len(whole))
        patch = bytes(random.choice([*b'AZz09/"[]{},:-e\\', 0, 255], random.integers(3)).tolist())
        (tmp_path / "a.json").write_bytes(whole[:start] + patch + whole[start + random.choice([1, 2, 9999]) :])
        _read_or_refuse(tmp_path / "a.json")
