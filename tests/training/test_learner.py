from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from raftmap.backends.tensorflow import keras, tf
from raftmap.bundle import Scaling
from raftmap.networks.deeplab import build_deeplab
from raftmap.training.deeplab.loop import segmentation_loss
from raftmap.training.learner import Learner
from raftmap.training.recipe import load_recipe
from tests.scenes import draw, run_python

TWO_DEVICES = """
import sys
from functools import partial
import tensorflow as tf
(cpu,) = tf.config.list_physical_devices("CPU")
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
import numpy as np, raftmap
from raftmap.backends.tensorflow import keras
from raftmap.training import learner
from raftmap.training.recipe import load_recipe
strategy = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"])
learner.local_strategy = lambda: strategy

def line():
    return keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros")])

settings = load_recipe(optimiser="sgd", learning_rate=0.1, weight_decay=0.0, precision="float32").fitting
two = learner.Learner(line, lambda y, z: tf.reduce_mean((y - z) ** 2), settings)
print(two.step(np.float32([[1], [2]]), np.float32([[1], [4]]), 0.5), two.network.get_weights()[0].item())

print(raftmap.train_deeplab(sys.argv[1], sys.argv[2], recipe=sys.argv[3], steps=45).scores.classes["raft"].iou)
"""


def test_two_logical_devices_average_their_gradients_and_train_a_model(labels, small_recipe, tmp_path):
    (tiny := tmp_path / "tiny.toml").write_text(small_recipe.read_text() + "[network]\nblocks = 4\natrous_rates = [1]")
    process = run_python("-c", TWO_DEVICES, labels, tmp_path / "model", tiny)
    assert process.returncode == 0, process.stderr
    loss, weight, iou = map(float, process.stdout.split())
    # The mean of 1 and 16; and the mean of the gradients 2 and 16, at the rate for half of the budget.
    assert (loss, weight) == (8.5, pytest.approx(9 * 0.1 * 0.5**0.9))
    assert iou > 0.7


@pytest.mark.parametrize(("xla", "precision"), [(True, "bfloat16"), (False, "float16")])
def test_a_gpus_kinds_of_step_lower_the_loss(xla, precision):
    recipe = load_recipe(precision=precision)
    design = replace(recipe.network, blocks=4, atrous_rates=(1,))
    pixels, masks = (np.stack(parts) for parts in zip(*(draw(seed, 80, 64)[:2] for seed in range(2)), strict=True))
    build = partial(build_deeplab, design, Scaling([90] * 3, [50] * 3, [0] * 3, [255] * 3), 2)
    keras.utils.set_random_seed(0)
    learner = Learner(build, partial(segmentation_loss, dice_weight=2), recipe.fitting, xla=xla)
    losses = [learner.step(pixels.astype(np.float32), masks, 0.1) for _ in range(20)]
    assert losses[-1] < 0.7 * losses[0]
    assert learner.compiled == xla


def test_a_step_that_will_not_compile_runs_uncompiled():
    def loss(targets, outputs):
        return tf.reduce_mean((outputs - tf.strings.to_number(tf.strings.as_string(targets))) ** 2)

    line = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros")])
    settings = load_recipe(optimiser="sgd", learning_rate=0.1, weight_decay=0.0, precision="float32").fitting
    learner = Learner(lambda: line, loss, settings, xla=True)
    assert learner.step(np.float32([[1]]), np.float32([[3]]), 0.5) == 9
    assert (learner.compiled, line.get_weights()[0].item()) == (False, pytest.approx(6 * 0.1 * 0.5**0.9))


def test_frozen_norms_keep_the_statistics_that_they_were_calibrated_to():
    image = keras.Input((4, 4, 1))
    network = keras.Model(image, keras.layers.BatchNormalization()(image))
    learner = Learner(
        lambda: network, lambda _, z: tf.reduce_mean((z - 1) ** 2), load_recipe("paper", precision="float32").fitting
    )
    batch = np.random.default_rng(0).normal(5, 2, (8, 4, 4, 1)).astype(np.float32)
    learner.calibrate(batch)
    learner.step(batch[:1] + 9, batch[:1], 0.5)
    gamma, _, mean, variance = (values.item() for values in network.get_weights())
    assert (mean, variance) == pytest.approx((batch.mean(), batch.var(ddof=1)), rel=1e-4)
    assert gamma < 1


def test_batches_abreast_each_take_a_step_from_the_same_weights():
    line = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, use_bias=False, kernel_initializer="ones")])
    settings = load_recipe(optimiser="sgd", learning_rate=0.01, weight_decay=0.0, precision="float32").fitting
    learner = Learner(lambda: line, lambda y, z: keras.ops.sum((y - z) ** 2), settings, abreast=2)
    assert learner.step(np.float32([[1], [2]]), np.float32([[0], [0]]), 0.5) == (1 + 4) / 2
    # The gradients are 2 and 8, and momentum repeats nine tenths of the first.
    assert learner.network.get_weights()[0].item() == pytest.approx(1 - (2 + 1.8 + 8) * 0.01 * 0.5**0.9)
