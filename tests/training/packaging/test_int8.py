import numpy as np
import pytest

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Bundle, Scaling
from raftmap.inference.engines.openvino import CompiledGraph, read_graph
from raftmap.networks.layers import LOGITS, convolve, standardise
from raftmap.networks.to_openvino import to_openvino
from raftmap.training.packaging.rounding import round_jointly
from raftmap.training.packaging.stem import fuse_stem
from tests.scenes import draw


def test_a_weights_error_is_made_up_for_by_one_that_meets_the_same_values():
    weights = np.array([[[0.4, 0.4, 9.0]]])
    alike = np.array([[[1.0, 1, 0], [1, 1, 0], [0, 0, 1]]])
    assert round_jointly(weights, np.eye(3)[None], 7).tolist() == [[[0, 0, 7]]]
    assert round_jointly(weights, alike, 7).tolist() == [[[0, 1, 7]]]


@pytest.mark.parametrize(("downscale", "size", "stride"), [(2, 3, 2), (1, 7, 2), (2, 3, 1)])
def test_the_fused_stem_is_the_first_convolution_up_to_the_edges(downscale, size, stride):
    keras.utils.set_random_seed(0)
    scaling = Scaling([50.2, 80.0, 120.4], [10.0, 20.0, 30.0], [0] * 3, [255] * 3)
    x = image = keras.Input((None, None, 3))
    x = keras.layers.AveragePooling2D(2, name="downscale")(x) if downscale > 1 else x
    network = keras.Model(image, convolve(standardise(x, scaling), 8, LOGITS, size, stride))
    pixels = np.random.default_rng(0).integers(0, 256, (32, 48, 3), np.uint8)
    expected = np.asarray(network(np.float32(pixels[None])))[0].transpose(2, 0, 1)
    fuse_stem(graph := to_openvino(network, "uint8"), scaling, downscale)
    assert np.abs(CompiledGraph(graph).run(pixels) - expected).max() < 0.12 * expected.std()


def test_int8_logits_are_close_to_those_in_float32_and_unbiased(model):
    bundle, pixels = Bundle.load(model), draw(77, 256, 256)[0]
    exact, reduced = (
        np.diff(CompiledGraph(read_graph(bundle, name), name).run(pixels), axis=0) for name in ("float32", "int8")
    )
    assert np.std(reduced - exact) < 0.05 * exact.std()
    assert abs(np.mean(reduced - exact)) < 0.03 * exact.std()
