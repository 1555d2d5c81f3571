"""DeepLab on DINOv2, whose attention stays within windows that are fixed to the raster."""

from dataclasses import replace

import numpy as np
import pytest

import raftmap
from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.networks.backbones.dinov2 import PATCHES, dinov2_windows
from raftmap.networks.deeplab import backbone_layers, build_deeplab
from raftmap.networks.storage import with_precision
from raftmap.training.learner import Learner
from raftmap.training.recipe import load_recipe
from tests.networks.test_backbones import agreement
from tests.scenes import draw, iou


def test_each_window_is_seen_alone_and_keeps_its_place():
    image = keras.Input((None, None, 3))
    network = keras.Model(image, dinov2_windows(image, 1))
    pixels = np.random.default_rng(0).normal(size=(2, 192, 384, 3)).astype(np.float32)
    whole = np.asarray(network(pixels))
    assert whole[1:, :, 12:] == pytest.approx(np.asarray(network(pixels[1:, :, 192:])), abs=1e-4)
    pixels[0, 32:48, 272:288] *= -9
    assert np.unravel_index(np.abs(network(pixels) - whole).sum(axis=3).argmax(), (2, 12, 24)) == (0, 2, 17)
    assert agreement(network, 384) < 1e-3


def test_it_trains_and_its_map_depends_on_neither_tile_nor_engine(labels, tmp_path):
    recipe = tmp_path / "small.toml"
    recipe.write_text(
        '[network]\nbackbone = "dinov2_small"\nblocks = 1\ndownscale = 1\ndecoder_stride = 4\n'
        '[fitting]\nweights = "none"\nsteps = 45\nbatch_size = 2\nprecision = "float32"\n'
    )
    model = raftmap.train_deeplab(labels, tmp_path / "model", recipe=recipe).model
    pixels, truth, _ = draw(50, 250, 700)
    whole = raftmap.Predictor(model, precision="float32").predict_image(pixels)
    assert iou(whole, truth) > 0.6
    assert np.mean(raftmap.Predictor(model, precision="float32", tile_px=90).predict_image(pixels) == whole) > 0.9999
    assert np.mean(raftmap.Predictor(model, "tensorflow", "float32").predict_image(pixels) == whole) > 0.9999


def test_it_runs_in_half_precision_and_names_its_pretrained_layers():
    network = build_deeplab(replace(load_recipe("accurate").network, blocks=1), Scaling([0], [1], [0], [1]), 2)
    assert [layer.name for layer in backbone_layers(network)][::9] == [PATCHES, "layernorm"]
    pixels = np.random.default_rng(0).normal(size=(1, 192, 192, 1)).astype(np.float32)
    exact = np.asarray(network(pixels))
    assert np.abs(with_precision(network, "bfloat16")(pixels) - exact).max() < 0.2 * np.abs(exact).max()


def test_layers_learn_at_their_own_share_of_the_rate():
    chain = [keras.layers.Dense(1, use_bias=False, kernel_initializer="ones", name=name) for name in "abc"]
    settings = load_recipe(optimiser="sgd", learning_rate=0.1, weight_decay=0.0, precision="float32").fitting
    network = keras.Sequential([keras.Input((1,)), *chain])
    learner = Learner(lambda: network, lambda _, z: z[0, 0] ** 2 / 2, settings, rates={"a": 0, "b": 0.25})
    learner.step(np.float32([[1]]), np.float32([[0]]), 0.5)
    step = 0.1 * 0.5**0.9
    assert [1 - weight.item() for weight in network.get_weights()] == pytest.approx([0, step / 4, step], rel=0.06)
