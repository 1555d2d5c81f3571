import json

import numpy as np
import pytest
import rasterio
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from rasterio.enums import ColorInterp

import raftmap
from raftmap.bands.conversion import plan_conversion
from raftmap.bands.meaning import Bands, Example, Wanted
from raftmap.bands.names import common_names
from raftmap.geo.imagery.mosaic import Mosaic
from tests.coast import GRID, RAFTS, VALUES, mapped, train, write_stack
from tests.scenes import ROOT, draw, write_raster

REFLECTANCE = (VALUES / 10_000).astype(np.float32)
STORAGES = {
    "with the offset of 2022": {"values": VALUES + 1000, "offset": -0.1},
    "with that offset undeclared": {"values": VALUES + 1000, "scale": 1},
    "with nothing declared": {"scale": 1, "names": None},
    "as reflectance": {"values": REFLECTANCE, "scale": 1},
    "as floats": {"values": VALUES.astype(np.float32)},
    "as Landsat's": {"values": ((REFLECTANCE + 0.2) / 2.75e-5).astype(np.uint16), "scale": 2.75e-5, "offset": -0.2},
    "in another order": {"values": VALUES[..., ::-1], "names": ("SWIR 1", "NIR", "Red", "green", "Blue")},
    "among other bands": {
        "values": VALUES[..., [0, 0, 1, 2, 3, 3, 4]],
        "names": ["B1", "B2", "B3", "B4", "B8", "B8A", "B11"],
    },
}


@pytest.mark.parametrize("storage", STORAGES)
def test_the_same_ground_gives_the_same_map(storage, coast_model, tmp_path):
    assert (mapped(coast_model, write_stack(tmp_path / "a.tif", **STORAGES[storage]), tmp_path) == RAFTS).all()


def test_a_missing_band_is_named(cli, coast_model, tmp_path):
    other = write_stack(tmp_path / "a.tif", names=("B02", "B03", "B04", "B05", "B12"))
    assert "rededge1, swir22, but" in cli("predict", coast_model, other, "-o", tmp_path / "map.tif").error


def test_colour_tags_order_the_bands_but_not_for_a_model_of_format_1(mlc, tmp_path):
    pixels, truth, _ = draw(3)
    with rasterio.open(scene := write_raster(tmp_path / "bgr.tif", pixels[..., ::-1]), "r+") as raster:
        raster.colorinterp = ColorInterp.blue, ColorInterp.green, ColorInterp.red
    assert (mapped(mlc, scene, tmp_path) == truth).all()
    untagged, old = write_raster(tmp_path / "plain.tif", pixels[..., ::-1]), ROOT / "tests/stored/format1/mlc"
    assert (mapped(old, scene, tmp_path, force=True) == mapped(old, untagged, tmp_path, force=True)).all()


def test_eight_bit_values_are_taken_in_any_type_but_never_as_reflectance(cli, mlc, coast_model, tmp_path):
    pixels, truth, _ = draw(3)
    assert (mapped(mlc, write_raster(tmp_path / "a.tif", pixels.astype(np.float32)), tmp_path) == truth).all()
    assert (raftmap.Predictor(mlc).predict_image(pixels.astype(np.uint16)) == truth).all()
    picture = write_stack(tmp_path / "b.tif", (VALUES // 4).astype(np.uint8), scale=1)
    assert "uint8 values" in cli("predict", coast_model, picture, "-o", tmp_path / "b-map.tif").error


def test_training_and_scoring_join_dates_that_are_stored_differently(coast_model, tmp_path):
    for folder in ("images", "masks"):
        (tmp_path / folder).mkdir()
    for name in ("as floats", "in another order", "with the offset of 2022"):
        write_stack(tmp_path / "images" / f"{name}.tif", **STORAGES[name])
        Image.fromarray(RAFTS).save(tmp_path / "masks" / f"{name}.png")
    (tmp_path / "class_names.txt").write_text("background\nraft\n")
    with raftmap.open_dataset(tmp_path, val_share=0) as dataset:
        assert dataset.meaning == Bands(("blue", "green", "red", "nir", "swir16"), (1e-4,) * 5, (0,) * 5)
        assert [np.allclose(sample.image, VALUES) for sample in dataset.samples("train")] == [True] * 3
    assert raftmap.evaluate(coast_model, tmp_path).accuracy == 1


def test_bands_are_chosen_by_name_and_recorded(tmp_path):
    model = train(tmp_path, write_stack(tmp_path / "a.tif"), bands=["B08", "red"])
    assert json.loads((model / "model.json").read_text())["meaning"]["names"] == ["nir", "red"]
    assert (mapped(model, write_stack(tmp_path / "b.tif", **STORAGES["in another order"]), tmp_path) == RAFTS).all()


@pytest.mark.parametrize("names", [("VV", "VH"), None])
def test_radar_is_the_same_in_power_and_in_decibels(names, tmp_path):
    decibels = np.where(RAFTS[..., None], [-9, -17], [-21, -28]) + np.random.default_rng(0).normal(0, 1, (200, 200, 2))
    forms = {"db": decibels, "power": 10 ** (decibels / 10)}
    files = {form: write_stack(tmp_path / f"{form}.tif", forms[form].astype(np.float32), names, 1) for form in forms}
    model = train(tmp_path, files["power" if names else "db"])
    assert all((mapped(model, file, tmp_path) == RAFTS).all() for file in files.values())


def test_scenes_from_before_and_after_the_offset_are_one_mosaic(tmp_path):
    beside = GRID["transform"] @ rasterio.Affine.translation(200, 0)
    write_stack(tmp_path / "a.tif")
    write_stack(tmp_path / "b.tif", VALUES + 1000, offset=-0.1, transform=beside)
    with Mosaic.open(tmp_path) as mosaic:
        assert (mosaic.read(mosaic.grid.window)[0] == np.hstack([VALUES, VALUES])).all()


def test_chips_show_true_colour_and_dark_imagery_gains_contrast(tmp_path):
    raftmap.slice_mosaic(write_stack(tmp_path / "a.tif"), tmp_path / "chips")
    chip = np.asarray(Image.open(next((tmp_path / "chips").glob("*.jpg"))))
    assert chip[50, 60, 0] > 200 > 60 > chip[50, 60, 2]  # A raft is red, and water blue.
    dark = np.where(RAFTS[..., None], [60, 70, 80], [20, 30, 40]).astype(np.uint8)
    raftmap.slice_mosaic(write_raster(tmp_path / "dark.tif", dark), tmp_path / "dark")
    chip = np.asarray(Image.open(next((tmp_path / "dark").glob("*.jpg"))))
    assert chip[50, 60] == pytest.approx([170, 212, 255], abs=3)
    assert chip[10, 10] == pytest.approx([0, 42, 85], abs=3)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ("B04 red Red", "red red red"),
        ("SR_B4 SR_B5 QA_PIXEL", "red nir qa_pixel"),
        ("B4 B5 B8A SCL", "red rededge1 nir08 scl"),
        ("Sigma0_VV_db Band_2", "vv "),
        ("B1 B2 B3", "  "),
    ],
)
def test_spellings_of_bands(labels, names):
    assert common_names(labels.split()) == tuple(names.split(" "))


@given(st.floats(1e-5, 1e-3), st.floats(-0.09, 0), st.integers(1000, 9000))
def test_conversion_keeps_the_physical_value(scale, offset, stored):
    like = Example(Bands(("red",), (1e-4,), (-0.1,)), "float32", (0,), (1,))
    values = np.array([[stored]], np.uint16)
    conversion = plan_conversion(Bands(("red",), (scale,), (offset,)), "uint16", Wanted(like=like), "", lambda: values)
    assert conversion.apply(values).item() * 1e-4 - 0.1 == pytest.approx(stored * scale + offset, abs=1e-4)
