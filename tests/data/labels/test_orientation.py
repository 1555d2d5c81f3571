"""Labels lie on the pixels that the labelling program showed."""

import base64

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.data.samples import box_mask, embed, only_sample, save, shape, write_labels, write_pair

XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="3"/></x:xmpmeta>'
BRIGHT_BOX = np.repeat(box_mask(value=200)[..., None] + np.uint8(20), 3, axis=2)


def tagged(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


def assert_on_the_box(labels):
    sample = only_sample(labels)
    assert sample.mask.sum() == 100
    assert np.array_equal(sample.image[..., 0] > 120, sample.mask == 1)


def test_labelme_takes_no_notice_of_xmp_alone(tmp_path):
    save(tmp_path / "a.jpg", BRIGHT_BOX, xmp=XMP, quality=95)
    assert_on_the_box(write_labels(tmp_path / "a.json", [shape()], imagePath="a.jpg"))


@pytest.mark.parametrize("suffix", [".tif", ".jpg"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_labelme_turns_a_picture_by_its_tag(tmp_path, suffix, orientation):
    path = save(tmp_path / f"a{suffix}", BRIGHT_BOX, exif=tagged(orientation))
    with Image.open(path) as image:
        rows, columns = np.nonzero(np.asarray(ImageOps.exif_transpose(image))[..., 0] > 120)
    drawn = shape(points=[(int(columns.min()), int(rows.min())), (int(columns.max()) + 1, int(rows.max()) + 1)])
    assert_on_the_box(write_labels(tmp_path / "a.json", [drawn], imagePath=path.name))


@pytest.mark.parametrize("embedded", [False, True])
@pytest.mark.parametrize("orientation", [3, 6])
def test_x_anylabeling_shows_a_picture_as_it_is_stored(tmp_path, orientation, embedded):
    path = save(tmp_path / "a.jpg", BRIGHT_BOX, exif=tagged(orientation), quality=95)
    data = base64.b64encode(path.read_bytes()).decode() if embedded else None
    assert_on_the_box(
        write_labels(tmp_path / "a.json", [shape(difficult=False)], imagePath="a.jpg", version="3.2.1", imageData=data)
    )


def test_a_mask_shape_is_placed_at_its_rounded_corner(tmp_path):
    drawn = shape(points=[(10.8, 2.7), (13.8, 4.7)], kind="mask", mask=embed(np.ones((3, 4), np.uint8)))
    assert np.array_equal(only_sample(write_pair(tmp_path / "a.json", [drawn])).mask, box_mask(3, 6, 11, 15))


def test_a_cuboid_is_its_outline(tmp_path):
    front = [(2, 4), (10, 4), (10, 12), (2, 12)]
    drawn = shape(points=front + [(x + 6, y) for x, y in front], kind="cuboid")
    assert np.array_equal(only_sample(write_pair(tmp_path / "a.json", [drawn])).mask, box_mask(4, 12, 2, 16))
