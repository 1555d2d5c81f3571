"""The loss, and one step of optimisation."""

from typing import Any

import numpy as np

from raftmap.framework import GPUS, keras, tf
from raftmap.networks.storage import with_precision
from raftmap.runtime import processor
from raftmap.training.fused import with_fused_norms
from raftmap.training.recipe import Fitting

_WARM_UP = 0.03


def segmentation_loss(mask: Any, logits: Any, dice_weight: float) -> Any:
    """Cross-entropy plus soft Dice, over labelled pixels. Dice weighs each class in the batch alike, however rare."""
    classes = logits.shape[-1]
    # Classes first: reductions along a last axis of two are slow on a CPU.
    logits = tf.transpose(tf.reshape(logits, (-1, classes)))
    truth = tf.one_hot(tf.reshape(mask, (-1,)), classes, axis=0)  # All zero where the mask is 255.
    log_p = logits - tf.reduce_logsumexp(logits, axis=0, keepdims=True)
    p = tf.exp(log_p) * tf.reduce_sum(truth, axis=0, keepdims=True)
    counts = tf.reduce_sum(truth, axis=1)
    cross_entropy = -tf.reduce_sum(truth * log_p) / tf.maximum(tf.reduce_sum(counts), 1)
    dice = (2 * tf.reduce_sum(p * truth, axis=1) + 1) / (tf.reduce_sum(p, axis=1) + counts + 1)
    present = tf.cast(counts > 0, tf.float32)
    return cross_entropy + dice_weight * tf.reduce_sum((1 - dice) * present) / tf.maximum(tf.reduce_sum(present), 1)


def fastest_precision() -> str:
    """bfloat16 where the hardware computes it natively. It has float32's range, so the loss needs no scaling."""
    if GPUS:
        capability = tf.config.experimental.get_device_details(GPUS[0]).get("compute_capability", (0, 0))
        return "bfloat16" if capability >= (8, 0) else "float32"
    # WINOGRAD stands for AVX-512. Processors that have bfloat16 without it have it for inference only.
    return "bfloat16" if {"BF16", "WINOGRAD"} <= set(processor()) else "float32"


class Learner:
    """A network and its optimiser."""

    def __init__(self, network: keras.Model, settings: Fitting) -> None:
        self.settings = settings
        self.precision = fastest_precision() if settings.precision == "auto" else settings.precision
        self.network = with_precision(network, self.precision)
        self._fused = with_fused_norms(self.network)
        self._optimiser = keras.optimizers.AdamW(settings.learning_rate, settings.weight_decay, beta_2=0.99)
        self._optimiser.exclude_from_weight_decay(var_names=["gamma", "beta", "bias"])
        self._optimiser.build(self.network.trainable_variables)
        self._step = tf.function(self._optimise, autograph=False)

    def step(self, pixels: Any, mask: Any, done: float) -> float:
        """Learn from one batch at the rate for `done`, the share of the budget that is spent. Returns the loss."""
        warmth = min(0.02 + done / _WARM_UP, 1)
        self._optimiser.learning_rate = self.settings.learning_rate * warmth * max(1 - done, 0) ** 0.9
        return float(self._step(pixels, mask))

    def state(self) -> list[np.ndarray]:
        """Everything that the next step depends on."""
        return [variable.numpy() for variable in (*self.network.weights, *self._optimiser.variables)]

    def restore(self, state: list[np.ndarray]) -> None:
        """The inverse of `state`."""
        for variable, value in zip((*self.network.weights, *self._optimiser.variables), state, strict=True):
            variable.assign(value)

    def _optimise(self, pixels: Any, mask: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = segmentation_loss(mask, self._fused(pixels, training=True), self.settings.dice_weight)
        variables = self.network.trainable_variables
        self._optimiser.apply(tape.gradient(loss, variables), variables)
        return loss
