"""A faster view of a network for training."""

from typing import Any

from raftmap.framework import keras, tf


def with_fused_norms(network: keras.Model) -> keras.Model:
    """A model on the same weights whose batch norms each run as one TensorFlow operation.

    Keras 3 spells batch norm out in elementary operations, which then take half of a training step on a CPU.
    """

    def swap(layer: keras.Layer) -> keras.Layer:
        learns = isinstance(layer, keras.layers.BatchNormalization) and layer.trainable
        return _FusedNorm(layer) if learns else layer

    return keras.models.clone_model(network, clone_function=swap)


class _FusedNorm(keras.Layer):
    def __init__(self, norm: keras.layers.BatchNormalization) -> None:
        super().__init__(name=norm.name, dtype=norm.dtype_policy, autocast=False)
        self.norm, self.built = norm, True

    def compute_output_spec(self, x: Any, training: bool = False) -> Any:
        return keras.KerasTensor(x.shape, x.dtype)

    def call(self, x: Any, training: bool = False) -> Any:
        norm = self.norm
        if not training:
            return norm(x)
        y, *statistics = tf.compat.v1.nn.fused_batch_norm(x, norm.gamma, norm.beta, epsilon=norm.epsilon)
        for moving, seen in zip((norm.moving_mean, norm.moving_variance), statistics, strict=True):
            moving.assign(moving * norm.momentum + seen * (1 - norm.momentum))
        return y
