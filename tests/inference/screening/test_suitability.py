"""The check of whether a model can map some imagery."""

import json

import numpy as np
import pytest
import rasterio
from affine import Affine
from PIL import Image

import raftmap
from raftmap.bundle import Bundle
from raftmap.inference.engines.base import Setup
from raftmap.inference.screening.spots import Spot
from raftmap.inference.screening.suitability import check_suitability
from tests.scenes import ROOT, UTM, draw, read_band, write_raster

PIXELS, TRUTH, _ = draw(7, 600, 800)
# The water is then nearer to the boxes' colour than to its own.
PALE = (PIXELS * 0.5 + [120, 100, 70]).astype(np.uint8)
SEA = np.random.default_rng(0).normal([30, 60, 90], 6, PIXELS.shape).clip(1, 255).astype(np.uint8)
STORED = ROOT / "tests/stored/format1"


@pytest.fixture(params=["mlc", "model", "stored mlc", "stored deeplab"])
def any_model(request):
    stored, _, name = request.param.rpartition(" ")
    return STORED / name if stored else request.getfixturevalue(name)


def test_colours_that_mislead_a_model_are_refused_before_anything_is_written(any_model, tmp_path, cli):
    scene = write_raster(tmp_path / "pale.tif", PALE)
    error = cli("predict", any_model, scene, "-o", tmp_path / "map.tif").error
    assert all(words in error for words in ("colours mislead", "train", "--force"))
    assert list(tmp_path.iterdir()) == [scene]


def test_its_own_imagery_an_empty_sea_and_a_bay_that_lost_most_rafts_pass(any_model, tmp_path):
    emptied = np.concatenate([PIXELS[:100], SEA[100:]])
    for name, pixels in (("own", PIXELS), ("sea", SEA), ("emptied", emptied), ("dark sea", SEA // 2)):
        result = raftmap.predict(
            any_model, write_raster(tmp_path / f"{name}.tif", pixels), tmp_path / f"{name}-map.tif"
        )
        assert (result.check["verdict"], result.doubts) == ("passed", []), name


def test_a_forced_map_carries_its_doubt_into_every_figure(mlc, tmp_path, cli):
    good = raftmap.predict(mlc, write_raster(tmp_path / "a.tif", PIXELS), tmp_path / "good.tif").output
    forced = tmp_path / "forced.tif"
    result = cli("predict", mlc, write_raster(tmp_path / "b.tif", PALE), "-o", forced, "--force", "--json").json
    (doubt,) = result["doubts"]
    assert min(result["check"]["area_shift"], read_band(forced).sum() / TRUTH.sum() - 1) > 5
    with rasterio.open(forced) as raster:
        provenance = json.loads(raster.tags()["RAFTMAP_PROVENANCE"])
    assert (provenance["check"]["verdict"], provenance["doubts"]) == ("forced", [doubt])

    named = f"forced.tif: {doubt}"
    assert (raftmap.measure_area(forced).notes, raftmap.measure_area(good).notes) == ([named], [])
    assert named in cli("area", forced).err
    assert named in cli("polygons", forced, "-o", tmp_path / "rafts.gpkg").err
    assert named in cli("change", good, forced, "-o", tmp_path / "change.tif", "--json").json["notes"]
    assert f"change.tif: {named}" in raftmap.measure_area(tmp_path / "change.tif").notes
    page = raftmap.write_report(good, tmp_path / "report.html", later_map=forced).output.read_text(encoding="utf-8")
    assert page.index("hectares are probably wrong") < page.index('class="headlines"')


def test_one_bad_scene_of_a_mosaic_and_a_folder_of_bad_chips_are_refused(mlc, tmp_path, cli):
    for folder in ("scenes", "chips"):
        (tmp_path / folder).mkdir()
    for index, pixels in enumerate((PIXELS, PIXELS, PALE)):
        place = UTM["transform"] @ Affine.translation(800 * index, 0)
        write_raster(tmp_path / "scenes" / f"{index}.tif", pixels, transform=place)
    for index in range(8):
        Image.fromarray(PALE[:100, 100 * index :][:, :100]).save(tmp_path / "chips" / f"{index}.png")
    assert "colours mislead" in cli("predict", mlc, tmp_path / "scenes", "-o", tmp_path / "map.tif").error
    assert "colours mislead" in cli("predict", mlc, tmp_path / "chips", "-o", tmp_path / "out").error
    raftmap.predict(mlc, tmp_path / "chips", tmp_path / "out", force=True)
    assert "probably wrong" in json.loads((tmp_path / "out/raftmap-predictions.json").read_text())["doubts"][0]


def test_only_the_ground_that_is_mapped_is_judged(mlc, tmp_path):
    scene = write_raster(tmp_path / "a.tif", np.concatenate([PIXELS[:200], PALE[200:]]))
    mask = write_raster(tmp_path / "mask.tif", np.uint8(np.arange(600) >= 200)[:, None, None].repeat(800, axis=1))
    assert raftmap.predict(mlc, scene, tmp_path / "map.tif", mask=mask).check["verdict"] == "passed"


class AboveTheWater:
    """Stands in for a network that finds what is 40 levels redder than its window, whatever the colours."""

    setup, least_px = Setup("openvino", "CPU", "float32"), 0

    def label(self, pixels, _):
        return np.uint8(pixels[..., 0] > np.median(pixels[..., 0]) + 40), None


@pytest.mark.parametrize(("gain", "verdict"), [(0.5, "passed"), (0.25, "forced")])
def test_a_model_that_bears_other_colours_passes_until_its_objects_are_too_faint(model, gain, verdict):
    predictor = raftmap.Predictor(Bundle.load(model), AboveTheWater())
    spots = [Spot((draw(seed, 256, 256)[0] * gain + 100).astype(np.uint8), None) for seed in range(4)]
    found = check_suitability(predictor, spots, "the scene", force=True)
    assert found.verdict == verdict
    assert found.area_shift == pytest.approx(0 if verdict == "passed" else -0.55, abs=0.15)
