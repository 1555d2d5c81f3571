"""A faster view of a network for training."""

from typing import Any

from raftmap.backends.tensorflow import keras, tf


def with_fused_norms(network: keras.Model, momentum: Any) -> keras.Model:
    """A model on the same weights whose batch norms each run as one TensorFlow operation.

    Keras 3 spells batch norm out in elementary operations, which then take half of a training step on a CPU.

    Args:
        network: The model to share weights with.
        momentum: The share of their statistics that norms keep at each step, as a number or a variable. With None they
            use those statistics in training too, and only their scale and offset learn.
    """

    def swap(layer: keras.Layer) -> keras.Layer:
        return _FusedNorm(layer, momentum) if isinstance(layer, keras.layers.BatchNormalization) else layer

    return keras.models.clone_model(network, clone_function=swap)


class _FusedNorm(keras.Layer):
    def __init__(self, norm: keras.layers.BatchNormalization, momentum: Any) -> None:
        super().__init__(name=norm.name, dtype=norm.dtype_policy, autocast=False)
        self.norm, self.momentum, self.built = norm, momentum, True

    def compute_output_spec(self, x: Any, training: bool = False) -> Any:
        return keras.KerasTensor(x.shape, x.dtype)

    def call(self, x: Any, training: bool = False) -> Any:
        norm, fused = self.norm, tf.compat.v1.nn.fused_batch_norm
        stored = norm.moving_mean, norm.moving_variance
        if self.momentum is None or not (training and norm.trainable):
            return fused(x, norm.gamma, norm.beta, *stored, epsilon=norm.epsilon, is_training=False)[0]
        y, *statistics = fused(x, norm.gamma, norm.beta, epsilon=norm.epsilon)
        for moving, seen in zip(stored, statistics, strict=True):
            moving.assign(moving * self.momentum + seen * (1 - self.momentum))
        return y
