import numpy as np
import pytest

from raftmap.backends.tensorflow import keras
from raftmap.inference.engines.openvino import CompiledGraph
from raftmap.networks.to_openvino import to_openvino

PIXELS = np.arange(24, dtype=np.float32).reshape(3, 4, 2)


def run(operation):
    image = keras.Input((None, None, 2))
    return CompiledGraph(to_openvino(keras.Model(image, operation(image)), "float32")).run(PIXELS)


def test_sums_and_differences_are_computed_and_not_passed_over():
    assert (run(lambda x: x + x + x - x) == 2 * PIXELS.transpose(2, 0, 1)).all()
    assert run(lambda x: keras.ops.sum(x[..., 0], 1)).tolist() == [24, 30, 36, 42]
    assert run(lambda x: keras.ops.cumsum(keras.ops.ones_like(x[..., 0]), 2))[0].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "operation",
    [
        lambda x: x + 1,
        lambda x: x[..., 1],
        lambda x: keras.ops.sum(x, 1),
        keras.ops.sin,
        lambda x: keras.layers.Conv2D(1, 1, activation="tanh")(x),
        lambda x: keras.layers.UpSampling2D()(x),
    ],
)
def test_what_has_no_translation_is_an_error(operation):
    with pytest.raises(NotImplementedError, match="no translation"):
        run(operation)
