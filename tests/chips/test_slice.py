import json
import shutil

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from rasterio.features import rasterize
from shapely import affinity

from raftmap.chips.slice import slice_mosaic
from raftmap.chips.suggestions import trace_polygons
from raftmap.classes import ClassTable
from raftmap.data.labels.chip_index import INDEX
from raftmap.data.labels.shapes import Shape, draw_shapes
from raftmap.errors import RaftmapError
from tests.data.labels.test_gis import write_features
from tests.data.samples import UTM, box_mask, load, noise, shape, write_labels, write_raster

CLASSES = ClassTable.from_names(["background", "raft", "cage"])


def label_all(chips):
    for chip in chips.glob("*.jpg"):
        write_labels(chip.with_suffix(".json"), [shape()], imagePath=chip.name)


def corners(result):
    return [(chip.window.col_off, chip.window.row_off) for chip in result.chips]


def test_default_chips_cover_the_mosaic_once(tmp_path, cli):
    mosaic = write_raster(tmp_path / "钦州 bay.tif", np.full((1000, 700, 3), 90, np.uint8))
    assert cli("slice", mosaic, "-o", tmp_path / "chips", "--json").json["chips"] == 4
    assert {path.name: Image.open(path).size for path in (tmp_path / "chips").glob("*.jpg")} == {
        "钦州_bay_y000000_x000000.jpg": (621, 922),
        "钦州_bay_y000000_x000621.jpg": (79, 922),
        "钦州_bay_y000922_x000000.jpg": (621, 78),
        "钦州_bay_y000922_x000621.jpg": (79, 78),
    }


def test_one_stretch_and_no_chips_of_nodata_or_outside_the_aoi(tmp_path):
    levels = np.repeat([0, 200, 600, 1000, 30_000], 32).astype(np.uint16)
    mosaic = write_raster(tmp_path / "bay.tif", np.tile(levels[:, None], (32, 1, 4)), nodata=0)
    aoi = write_features(tmp_path / "sea.geojson", [(shapely.box(0, 0, 100, 32), "")])
    result = slice_mosaic(mosaic, tmp_path / "chips", size=(32, 32), aoi=aoi)
    assert corners(result) == [(32, 0), (64, 0), (96, 0)]
    chips = [Image.open(path) for path in sorted((tmp_path / "chips").glob("*.jpg"))]
    assert {chip.mode for chip in chips} == {"RGB"}
    assert [np.mean(chip) for chip in chips] == pytest.approx([0, 127.5, 255], abs=1.5)


def test_a_varied_set_finds_the_few_chips_that_are_not_open_water(tmp_path):
    pixels = 40 + noise(0, 640, 640) // 32
    pixels[70:82, 200:220] = pixels[400:410, 530:545] = 150
    pixels[576:, :64] = noise(1, 64, 64)
    mosaic = write_raster(tmp_path / "bay.tif", pixels)
    first = corners(slice_mosaic(mosaic, tmp_path / "first", size=(64, 64), count=5))
    assert len(set(first)) == 5 and {(192, 64), (512, 384), (0, 576)} < set(first)
    rest = corners(slice_mosaic(mosaic, tmp_path / "rest", size=(64, 64), count=500, skip=[tmp_path / "first"]))
    assert len(rest) == 95 and not set(rest) & set(first)


def test_prepare_goes_back_to_the_source_pixels_and_splits_by_block(tmp_path):
    pixels = noise(0, 120, 180, 5, "int16")
    pixels[0, 0] = -9999
    slice_mosaic(write_raster(tmp_path / "bay.tif", pixels, nodata=-9999), tmp_path / "chips", size=(30, 20))
    label_all(tmp_path / "chips")
    dataset, samples = load(tmp_path / "chips")
    assert (dataset.bands, dataset.dtype) == (5, "int16")
    assert dataset.pixel_size_m == pytest.approx(0.5, rel=1e-3)
    assert np.array_equal(samples["bay_y000040_x000090"].image, pixels[40:60, 90:120])
    assert np.array_equal(samples["bay_y000000_x000000"].mask, box_mask() + box_mask(0, 1, 0, 1, 255))
    held_out = [[int(part[1:]) for part in name.split("_")[1:]] for name in list(samples)[dataset.counts["train"] :]]
    assert len(held_out) == 4 and len({(top // 40, left // 60) for top, left in held_out}) == 1


def test_a_moved_mosaic_is_followed_and_another_date_is_refused(tmp_path):
    pixels = noise(0, 20, 30, 4, "uint16")
    slice_mosaic(write_raster(tmp_path / "old/bay.tif", pixels), tmp_path / "old/chips")
    label_all(tmp_path / "old/chips")
    chips = (tmp_path / "old").rename(tmp_path / "new") / "chips"
    (chips / "done").mkdir()
    for file in list(chips.glob("bay*")):
        shutil.move(file, chips / "done")
    assert load(chips / "done")[0].bands == 4
    moved = (tmp_path / "new/bay.tif").rename(tmp_path / "archive.tif")
    with pytest.raises(RaftmapError, match=r"is missing.*--image"):
        load(chips)
    assert load(chips, image=moved)[0].bands == 4
    for other, transform in ((pixels // 2, UTM), (pixels, UTM @ UTM.translation(5, 0))):
        with pytest.raises(RaftmapError, match="not the mosaic"):
            load(chips, image=write_raster(tmp_path / "other.tif", other, transform))
    (chips / INDEX).write_text(json.dumps(json.loads((chips / INDEX).read_text()) | {"format": 2}))
    with pytest.raises(RaftmapError, match="upgrade"):
        load(chips)
    (chips / INDEX).unlink()
    assert (load(chips)[0].bands, load(chips)[0].dtype) == (3, "uint8")


def test_refusals(tmp_path, cli):
    mosaic, chips = write_raster(tmp_path / "bay.tif", noise()), tmp_path / "chips"
    blank = write_raster(tmp_path / "blank.tif", noise() * 0, nodata=0)
    assert "only nodata" in cli("slice", blank, "-o", chips).error
    assert "621x922" in cli("slice", mosaic, "-o", chips, "--size", "big").error
    assert "out of range" in cli("slice", mosaic, "-o", chips, "--size", "0x50").error
    assert "no chips" in cli("slice", mosaic, "-o", chips, "--count", 0).error
    assert not chips.exists()
    for _ in range(2):
        assert cli("slice", mosaic, "-o", chips, "--overwrite").status == 0
    label_all(chips)
    assert "not as raftmap wrote it" in cli("slice", mosaic, "-o", chips, "--overwrite").error


def redraw(polygons, size):
    values = [CLASSES.find(name.strip("_")) for name, _ in polygons]
    return draw_shapes([Shape(name, "polygon", points) for name, points in polygons], values, size, None)


def test_traced_holes_islands_and_borders_draw_back_exactly():
    labels = box_mask(0, 40, 0, 40, 1, (50, 60))
    labels[5:35, 5:35], labels[10:30, 10:30], labels[15:25, 15:25], labels[44:, 50:] = 0, 2, 1, 2
    specked = labels.copy()
    specked[45, 5], specked[48:, :9] = 1, 255
    polygons = trace_polygons(specked, CLASSES)
    assert [name for name, _ in polygons] == ["raft", "_background_", "cage", "raft", "cage"]
    assert np.array_equal(redraw(polygons, labels.shape), labels)


@given(st.floats(0, 180), st.floats(8, 20), st.floats(0, 30), st.booleans())
def test_traced_polygons_keep_their_area_with_few_corners(angle, half_width, x, round_):
    outline = shapely.Point(0, 0).buffer(half_width) if round_ else shapely.box(-half_width, -20, half_width, 20)
    labels = rasterize([affinity.translate(affinity.rotate(outline, angle), x, 30.3)], (60, 60), dtype="uint8")
    ((_, points),) = trace_polygons(labels, CLASSES)
    assert shapely.Polygon(points).area == pytest.approx(labels.sum(), rel=0.003)
    assert len(points) <= 24 and points.min() >= 0 and points.max() <= 60


@given(st.floats(0, 180))
def test_a_ragged_raft_becomes_a_rectangle_where_the_labels_are_rectangles(angle):
    box = affinity.rotate(shapely.box(25, 15, 55, 65), angle)
    bumps = shapely.buffer(shapely.line_interpolate_point(box.exterior, [12, 25, 38, 65, 92, 105, 118, 145]), 2)
    labels = rasterize([box.buffer(-5).buffer(5), *bumps], (80, 80), dtype="uint8")
    ((_, points),) = trace_polygons(labels, CLASSES, [1])
    assert len(points) == 4
    assert shapely.Polygon(points).area == pytest.approx(labels.sum(), rel=0.003)
    assert (shapely.Polygon(points) & box).area > 0.93 * box.area
