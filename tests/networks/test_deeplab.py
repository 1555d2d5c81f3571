from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.signal import correlate

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.errors import RaftmapError
from raftmap.inference.engines.openvino import OpenVinoEngine
from raftmap.networks.backbones import build_backbone
from raftmap.networks.deeplab import build_deeplab
from raftmap.networks.design import Backbone
from raftmap.networks.downloads import find_weights
from raftmap.networks.footprint import measure_footprint
from raftmap.networks.to_openvino import to_openvino
from raftmap.networks.weights import fit_bands, load_weights
from raftmap.training.recipe import load_recipe

DESIGNS = [load_recipe(name).network for name in ("default", "detail")]
DESIGNS.append(replace(DESIGNS[0], downscale=1, output_stride=16, blocks=9, atrous_rates=(2,)))
DESIGNS.append(replace(DESIGNS[0], downscale=1, backbone="resnet18", blocks=5, dilation=True))


@pytest.mark.parametrize("design", DESIGNS)
def test_the_margin_is_exactly_how_far_the_edge_of_a_window_is_felt(design):
    network = build_deeplab(design, Scaling([0], [1], [0], [1]), 2)
    footprint = measure_footprint(network)
    # With positive weights nothing cancels, and only the 1s beyond the window can make an output more than 0.
    for layer in network.layers:
        if hasattr(layer, "kernel"):
            layer.kernel.assign(np.full(layer.kernel.shape, 4 / np.prod(layer.kernel.shape[:2])))
        elif hasattr(layer, "gamma"):
            layer.gamma.assign(np.ones(layer.gamma.shape))
    image = np.ones((1, 32, 1024, 1), np.float32)
    image[:, :, 128:896] = 0
    untouched = np.flatnonzero(np.asarray(network(image))[0, 16, :, 0] == 0)
    assert footprint.margin_px == max(untouched[0] - 128, 895 - untouched[-1])


def test_openvino_agrees_with_keras_on_deep_pixels():
    random = np.random.default_rng(0)
    network = build_deeplab(DESIGNS[1], Scaling([900, 500, 700, 400], [200, 100, 90, 300], [0] * 4, [2047] * 4), 3)
    network.set_weights(
        [np.abs(w + random.normal(0, 0.1, w.shape)) if w.ndim == 1 else 3 * w for w in network.get_weights()]
    )
    pixels = random.integers(0, 2048, (64, 96, 4), np.uint16)
    probabilities = np.asarray(keras.ops.softmax(network(pixels[None].astype(np.float32))))[0]
    engine = OpenVinoEngine(to_openvino(network, "uint16"), measure_footprint(network).logit_px)
    labels, confidence = engine.label(pixels, True)
    assert confidence.std() > 1
    assert np.mean(labels == probabilities.argmax(axis=-1)) > 0.999
    assert np.abs(confidence - 100 * probabilities.max(axis=-1)).max() < 0.6


@pytest.fixture
def first_block():
    """The start of the backbone, and random tensors for it in PyTorch's layout."""
    random, image = np.random.default_rng(0), keras.Input((10, 12, 3))
    shapes = {"conv_stem": (32, 3, 3, 3), "blocks.0.0.conv_dw": (32, 1, 3, 3), "blocks.0.0.conv_pw": (16, 32, 1, 1)}
    tensors = {f"{name}.weight": random.normal(0, 1, shape) for name, shape in shapes.items()}
    for name, size in (("bn1", 32), ("blocks.0.0.bn1", 32), ("blocks.0.0.bn2", 16)):
        tensors |= {
            f"{name}.{part}": random.uniform(0.01, 1, size)
            for part in ("weight", "bias", "running_mean", "running_var")
        }
    return keras.Model(image, build_backbone("mobilenet_v2", image, 1)[2]), {
        k: v.astype(np.float32) for k, v in tensors.items()
    }


def test_ported_weights_compute_what_pytorch_defines(first_block, tmp_path):
    backbone, t = first_block
    save_file(t, tmp_path / "w.safetensors")
    load_weights(backbone, tmp_path / "w.safetensors")

    def norm(x, name):
        weight, bias, mean, var = (
            t[f"{name}.{p}"][:, None, None] for p in ("weight", "bias", "running_mean", "running_var")
        )
        return (x - mean) / np.sqrt(var + 1e-5) * weight + bias

    image = np.random.default_rng(1).normal(0, 1, (3, 10, 12))
    padded = np.pad(image, ((0, 0), (1, 1), (1, 1)))
    x = norm(np.array([correlate(padded, k, "valid")[0, ::2, ::2] for k in t["conv_stem.weight"]]), "bn1").clip(0, 6)
    x = np.array([correlate(plane, k[0], "same") for plane, k in zip(x, t["blocks.0.0.conv_dw.weight"], strict=True)])
    x = np.einsum("oi,ihw->ohw", t["blocks.0.0.conv_pw.weight"][..., 0, 0], norm(x, "blocks.0.0.bn1").clip(0, 6))
    found = np.asarray(backbone(image.transpose(1, 2, 0)[None]))[0].transpose(2, 0, 1)
    assert found == pytest.approx(norm(x, "blocks.0.0.bn2"), abs=1e-3)


def test_a_missing_tensor_or_a_cut_file_is_an_error(first_block, tmp_path):
    backbone, tensors = first_block
    del tensors["bn1.running_var"]
    save_file(tensors, path := tmp_path / "w.safetensors")
    with pytest.raises(RaftmapError, match=r"bn1\.running_var"):
        load_weights(backbone, path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(RaftmapError, match="not a whole safetensors"):
        load_weights(backbone, path)


@pytest.mark.parametrize("bands", [1, 2, 3, 4, 8])
def test_any_band_count_keeps_the_response_to_grey(bands):
    kernel = np.random.default_rng(0).normal(0, 1, (3, 3, 3, 5))
    fitted = fit_bands(kernel, bands)
    assert fitted.shape == (3, 3, bands, 5)
    assert fitted.sum(axis=2) == pytest.approx(kernel.sum(axis=2))


def test_no_way_to_download_is_an_error_with_a_remedy(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(RaftmapError, match=r"could not be downloaded.*--weights FILE"):
        find_weights("imagenet", Backbone("timm/not-in-the-cache"))
