import shutil

import numpy as np
import pytest
from affine import Affine
from PIL import Image
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import raftmap
from raftmap.bundle import Scaling
from raftmap.data.records.dataset import Sample
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.inference import tiling
from raftmap.training.mlc import Gaussian, advise, fit_gaussians, jeffries_matusita, transformed_divergence
from tests.scenes import draw, write_raster


def write_pair(folder, pixels, mask, names):
    for part in ("images", "masks"):
        (folder / part).mkdir(parents=True)
    write_raster(folder / "images" / "a.tif", pixels)
    Image.fromarray(mask).save(folder / "masks" / "a.png")
    (folder / "class_names.txt").write_text("\n".join(names))
    return folder


@pytest.mark.parametrize(("variance", "distance", "divergence"), [(1, 0.786939, 0.786939), (4, 0.535410, 0.728723)])
def test_separability_has_the_known_answers(variance, distance, divergence):
    pair = Gaussian(np.zeros(1), np.eye(1)), Gaussian(np.full(1, 2.0), variance * np.eye(1))
    assert jeffries_matusita(*pair) == pytest.approx(distance, abs=1e-6)
    assert transformed_divergence(*pair) == pytest.approx(divergence, abs=1e-6)


def test_advice():
    assert [advise(v) for v in (0.9, 1.7, 1.85, 1.95)] == [
        "merge the classes",
        "redraw the samples",
        "acceptable",
        "good",
    ]


@pytest.mark.parametrize("priors", ["equal", "labels"])
def test_labels_are_those_of_quadratic_discriminant_analysis(tmp_path, priors):
    random = np.random.default_rng(0)
    mask = random.choice(np.uint8([0, 1, 2, 255]), (150, 200), p=[0.6, 0.2, 0.1, 0.1])
    mixing, means = random.normal(0, 60, (3, 4, 4)), random.normal(1000, 60, (3, 4))
    pixels = (
        np.einsum("hwij,hwj->hwi", mixing[mask % 3], random.normal(0, 1, (150, 200, 4))) + means[mask % 3]
    ).astype("u2")
    model = raftmap.train_mlc(write_pair(tmp_path / "data", pixels, mask, "abc"), tmp_path / "m", priors=priors).model
    peer = QuadraticDiscriminantAnalysis(priors=[1 / 3] * 3 if priors == "equal" else None)
    expected = peer.fit(pixels[mask != 255], mask[mask != 255]).predict(pixels.reshape(-1, 4))
    assert 0.3 < np.mean(expected == mask.ravel()) < 0.89
    for engine in ("openvino", "tensorflow"):
        assert np.mean(raftmap.Predictor(model, engine).predict_image(pixels).ravel() == expected) > 0.9995


@pytest.mark.parametrize("engine", ["openvino", "tensorflow"])
def test_windows_shrink_with_classes_and_bands_and_the_map_stays_the_same(mlc, engine, monkeypatch):
    monkeypatch.setattr(tiling, "_MAX_BLOCK_VALUES", 12 * 70**2)
    pixels, truth, _ = draw(3, 150, 170)
    predictor = raftmap.Predictor(mlc, engine)
    assert predictor.block_px(None) == 70 >= predictor.engine.least_px
    assert (predictor.predict_image(pixels) == truth).all()


def test_an_image_gives_the_same_gaussians_in_any_number_of_parts(monkeypatch):
    monkeypatch.setattr("raftmap.training.mlc._CHUNK_VALUES", 2000)
    pixels, mask, _ = draw(3)
    found = fit_gaussians([Sample("a", "", pixels, mask)], Scaling([10] * 3, [2] * 3, [], []))[1]
    values = (pixels[mask == 1] - 10.0) / 2
    assert found.mean == pytest.approx(values.mean(axis=0))
    assert found.covariance == pytest.approx(np.cov(values.T), abs=1e-5)


def test_damaged_parameters_are_refused(mlc, tmp_path, cli):
    model = shutil.copytree(mlc, tmp_path / "m")
    assert cli("export", model, "-o", tmp_path / "whole.keras", "--json").json["format"] == "keras"
    assert "named .keras" in cli("export", model, "-o", tmp_path / "whole", "--format", "keras").error
    (model / "parameters.npz").write_bytes(b"")
    assert "parameters.npz is missing, damaged" in cli("export", model, "-o", tmp_path / "m.keras").error


def test_a_singular_covariance_and_a_class_without_pixels_are_coped_with(tmp_path, cli):
    pixels, mask, _ = draw(3)
    pixels[..., 1], pixels[..., 2] = pixels[..., 0], 77
    pixels[mask == 1, :2] = 200
    data = write_pair(tmp_path / "data", pixels, mask, ["water", "raft", "unseen"])
    result = cli("train", "mlc", data, "-o", tmp_path / "m", "--json").json
    assert (result["accuracy"], result["scored_on"]) == (1, "train")
    assert [(pair["classes"], pair["advice"]) for pair in result["separability"]] == [(["water", "raft"], "good")]


def test_imagery_like_the_training_imagery_is_not_resampled_though_its_pixels_are_oblong(tmp_path):
    pixels, mask, _ = draw(3)
    far_north = {"crs": "EPSG:4326", "transform": Affine(5e-6, 0, 5, 0, -5e-6, 60)}
    data = write_pair(tmp_path / "data", pixels, mask, ["water", "raft"])
    scene = write_raster(data / "images" / "a.tif", pixels, **far_north)
    predictor = raftmap.Predictor(raftmap.train_mlc(data, tmp_path / "m").model)
    assert predictor.zoom(scene, Mosaic.open(scene).grid) is None
    utm = Mosaic.open(write_raster(tmp_path / "utm.tif", pixels)).grid
    assert predictor.zoom("utm", utm) == pytest.approx((0.5 / 0.279, 0.5 / 0.557), rel=0.01)
