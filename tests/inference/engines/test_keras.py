import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import raftmap
from raftmap.backends import devices
from raftmap.backends.tensorflow import tf
from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.inference.engines import keras as keras_engine
from raftmap.inference.engines.base import Setup
from raftmap.inference.engines.keras import KerasEngine
from raftmap.inference.tiling import DeviceTiles
from tests.scenes import draw, read_band, run_python, write_raster


@given(st.integers(1, 40), st.integers(0, 20), st.integers(0, 200), st.integers(0, 2))
def test_stitching_takes_each_pixel_from_a_window_that_holds_its_margin(step, margin, beyond, spare):
    slicing = DeviceTiles(step, margin)
    side = slicing.window_px + beyond
    spread, places = slicing.indexes(side, slicing.count(side) + spare)
    assert spread.max() < side
    assert (spread[places[:side]] == np.arange(side)).all()
    within = places[:side] % slicing.window_px
    assert (within >= np.minimum(margin, np.arange(side))).all()
    assert (slicing.window_px - 1 - within >= np.minimum(margin, side - 1 - np.arange(side))).all()


@pytest.mark.parametrize(("size", "tile"), [((1013, 1567), 500), ((777, 1290), 300), ((130, 1001), 500)])
def test_the_device_function_gives_the_openvino_map_with_one_trace(model, size, tile):
    pixels = draw(3, *size)[0]
    predictor = raftmap.Predictor(model, "tensorflow", "float32", tile)
    expected = raftmap.Predictor(model, "openvino", "float32").predict_image(pixels)
    assert np.mean(predictor.predict_image(pixels) == expected) >= 0.9999
    assert 0.05 < expected.mean() < 0.3
    assert [function.experimental_get_tracing_count() for function in predictor.engine._functions.values()] == [1]


def test_the_device_function_compiles_with_xla_in_half_precision(mlc, monkeypatch):
    monkeypatch.setattr(keras_engine, "_XLA", True)
    pixels, truth, _ = draw(3, 150, 170)
    labels, confidence = KerasEngine(Bundle.load(mlc), "bfloat16", 60).label(pixels, True)
    assert (labels == truth).all()
    assert (labels.dtype, confidence.min()) == (np.uint8, 100)


@pytest.mark.parametrize("room", [3, 0])
def test_the_batch_shrinks_until_it_fits_in_memory(mlc, monkeypatch, room):
    label, seen = KerasEngine._label_windows, []

    def cramped(engine, with_confidence, planes):
        seen.append(planes.shape[0])
        if planes.shape[0] > room:
            raise tf.errors.ResourceExhaustedError(None, None, "OOM")
        return label(engine, with_confidence, planes)

    monkeypatch.setattr(KerasEngine, "_label_windows", cramped)
    pixels, truth, _ = draw(3, 150, 170)
    engine = KerasEngine(Bundle.load(mlc), "float32", 60)
    if room:
        assert (engine.label(pixels, False)[0] == truth).all()
        assert (seen[0], seen[-1]) == (9, 3)
    else:
        with pytest.raises(RaftmapError, match="too little free memory"):
            engine.label(pixels, False)


def test_the_first_batch_follows_the_free_memory(model, monkeypatch):
    monkeypatch.setattr(keras_engine, "GPUS", ["card"])
    sizes = []
    for free in (1 << 20, 400 << 20, 80 << 30):
        monkeypatch.setattr(keras_engine, "free_gpu_bytes", lambda free=free: free)
        sizes.append(KerasEngine(Bundle.load(model), "float32").batch_size)
    assert 1 == sizes[0] < sizes[1] < 9 <= sizes[2]


def test_a_gpus_parallel_readers_give_the_same_map(mlc, tmp_path, monkeypatch):
    monkeypatch.setattr(keras_engine, "Setup", lambda name, _, precision: Setup(name, "GPU", precision))
    pixels, truth, _ = draw(4, 700, 410)
    result = raftmap.predict(
        mlc, write_raster(tmp_path / "a.tif", pixels), tmp_path / "map.tif", tile=50, engine="tensorflow"
    )
    assert result.device == "GPU"
    assert (read_band(result.output) == truth).all()


def test_a_card_that_tensorflow_cannot_use_is_reported_with_the_fix(monkeypatch, caplog):
    monkeypatch.setattr(devices, "nvidia_cards", lambda: ["GPU-1"])
    monkeypatch.setattr("raftmap.backends.tensorflow.GPUS", [])
    assert not devices.has_gpu.__wrapped__()
    assert "gpu extra" in caplog.text


def test_jax_gives_the_openvino_map_without_tensorflow(model, tmp_path, monkeypatch):
    scene = write_raster(tmp_path / "scene.tif", draw(3, 520, 600)[0])
    expected = read_band(raftmap.predict(model, scene, tmp_path / "expected.tif").output)
    monkeypatch.setenv("KERAS_BACKEND", "jax")
    monkeypatch.setenv("JAX_PLATFORMS", "cpu")
    script = "import sys; sys.modules['tensorflow'] = None; import raftmap\n"
    script += "print(raftmap.predict(*sys.argv[1:], engine='tensorflow', tile=100).engine)"
    process = run_python("-c", script, model, scene, tmp_path / "map.tif")
    assert process.stdout.split() == ["jax"], process.stderr
    assert np.mean(read_band(tmp_path / "map.tif") == expected) >= 0.9999
    assert 0.05 < expected.mean() < 0.3
