"""Thick cloud and `--mask`."""

import json

import numpy as np
import pytest
from affine import Affine
from PIL import Image
from rasterio.warp import transform_geom

import raftmap
from tests.scenes import ROOT, UTM, clouded, draw, read_band, write_raster
from tests.training.deeplab.test_train import write_masked

PIXELS, TRUTH, _ = draw(8, 700, 900)
CLOUDY, COVER = clouded(PIXELS, 250, 600, 170)
PIXEL_HA = 0.25 / 10_000 / 1.000436**2
MASKED = np.s_[40:200, 100:360]


@pytest.fixture
def scene(tmp_path):
    return write_raster(tmp_path / "scene.tif", PIXELS)


@pytest.mark.parametrize("stored", [False, True])
def test_cloud_is_nodata_at_any_tile_and_is_no_loss(mlc, scene, tmp_path, cli, stored):
    model, later = ROOT / "tests/stored/format1/mlc" if stored else mlc, write_raster(tmp_path / "later.tif", CLOUDY)
    result = cli("predict", model, later, "-o", tmp_path / "after.tif", "--json").json
    labels = read_band(tmp_path / "after.tif")
    hidden = labels == 255
    assert hidden[COVER > 0].all()
    assert hidden.sum() < 2.5 * np.count_nonzero(COVER)
    assert (labels == TRUTH)[~hidden].all()
    assert (result["unobserved"]["cloud_pixels"], result["pixels"]) == (hidden.sum(), (~hidden).sum())
    assert result["unobserved"]["cloud_hectares"] == pytest.approx(hidden.sum() * PIXEL_HA, rel=1e-4)
    assert (read_band(raftmap.predict(model, later, tmp_path / "small.tif", tile=37).output) == labels).all()

    before = raftmap.predict(model, scene, tmp_path / "before.tif").output
    change = raftmap.measure_change(before, tmp_path / "after.tif", tmp_path / "change.tif")
    assert change.classes["raft"].loss_hectares == 0
    assert change.unobserved_hectares == pytest.approx(result["unobserved"]["cloud_hectares"])


def test_cloud_is_found_in_plain_pictures_and_is_kept_on_request(mlc, tmp_path, cli):
    Image.fromarray(CLOUDY).save(picture := tmp_path / "a.png")
    assert "as thick cloud" in cli("predict", mlc, picture, "-o", tmp_path / "out").out
    assert (np.asarray(Image.open(tmp_path / "out/masks/a.png"))[COVER > 0] == 255).all()
    assert raftmap.predict(mlc, picture, tmp_path / "kept", keep_cloud=True, force=True).pixels == TRUTH.size


def test_a_scene_of_nothing_but_cloud_is_not_an_empty_sea(mlc, tmp_path, cli):
    white = write_raster(tmp_path / "white.tif", np.full((300, 300, 3), 240, np.uint8))
    assert "wholly under thick cloud" in cli("predict", mlc, white, "-o", tmp_path / "map.tif").error


@pytest.mark.parametrize(("dtype", "scale"), [("uint8", 1), ("uint16", 8)])
def test_a_class_that_is_white_and_smooth_is_no_cloud_but_what_is_brighter_is(tmp_path, dtype, scale):
    def salt_pan(seed, size):
        mask = np.zeros((size, size), np.uint8)
        mask[20:110, 30 + seed : 130] = 1
        noise = np.random.default_rng(seed).normal(0, 1, (size, size, 3))
        return ((np.where(mask[..., None], 215, 50) + noise) * scale).astype(dtype), mask

    data = write_masked(tmp_path / "data", [salt_pan(seed, 256) for seed in range(4)])
    pixels, truth = salt_pan(5, 700)
    pixels[400:600, 400:600] = 250 if dtype == "uint8" else 6000
    model = raftmap.train_mlc(data, tmp_path / "model").model
    labels = read_band(raftmap.predict(model, write_raster(tmp_path / "a.tif", pixels), tmp_path / "map.tif").output)
    assert (labels[:250] == truth[:250]).all()
    assert (labels[400:600, 400:600] == 255).all()


def write_mask(kind, folder):
    if kind == "polygons":
        corners = [UTM["transform"] @ xy for xy in ((100, 40), (360, 40), (360, 200), (100, 200), (100, 40))]
        shape = transform_geom(UTM["crs"], "EPSG:4326", {"type": "Polygon", "coordinates": [corners]})
        (folder / "云.geojson").write_text(json.dumps(shape))
        return folder / "云.geojson"
    outside, inside, nodata, dtype = {
        "0 and 1": (0, 1, None, "uint8"),
        "0 as nodata": (0, 7, 0, "uint8"),
        "nodata round polygons": (255, 1, 255, "uint8"),
        "NaN round polygons": (np.nan, 1, np.nan, "float32"),
        "nodata as the mask": (0, 255, 255, "uint8"),
    }[kind.removeprefix("coarse, ")]
    values = np.full((700, 900, 1), outside, dtype)
    values[MASKED] = inside
    if not kind.startswith("coarse"):
        return write_raster(folder / "mask.tif", values, nodata=nodata)
    part = UTM["transform"] @ Affine.translation(20, 20) @ Affine.scale(20)
    return write_raster(folder / "mask.tif", values[20:400:20, 20:500:20], nodata=nodata, transform=part)


KINDS = ["0 and 1", "0 as nodata", "nodata round polygons", "NaN round polygons", "nodata as the mask"]


@pytest.mark.parametrize("kind", ["polygons", *KINDS, *(f"coarse, {kind}" for kind in KINDS)])
def test_every_kind_of_mask_hides_the_same_hectares(mlc, scene, tmp_path, kind):
    result = raftmap.predict(mlc, scene, tmp_path / "map.tif", mask=write_mask(kind, tmp_path), tile=100)
    expected = TRUTH.copy()
    expected[MASKED] = 255
    assert (read_band(result.output) == expected).all()
    assert result.unobserved.masked_hectares == pytest.approx(160 * 260 * PIXEL_HA, rel=1e-4)


def test_a_mask_need_not_reach_every_scene_but_must_reach_one(mlc, scene, tmp_path, cli):
    far = write_raster(tmp_path / "far.tif", PIXELS, transform=UTM["transform"] @ Affine.translation(5000, 0))
    mask = write_mask("0 and 1", tmp_path)
    assert raftmap.predict(mlc, [scene, far], tmp_path / "out", mask=mask).pixels == 2 * TRUTH.size - 160 * 260
    for output in ("map.tif", "folder"):
        assert "does not overlap" in cli("predict", mlc, far, "-o", tmp_path / output, "--mask", mask).error
    assert "has 3 bands" in cli("predict", mlc, far, "-o", tmp_path / "map.tif", "--mask", scene).error
    assert cli("predict", mlc, scene, "-o", mask, "--mask", mask, "--overwrite").error
    assert read_band(mask).sum() == 160 * 260
