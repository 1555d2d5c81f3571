"""Convolution blocks of stock layers, padded and normalised as PyTorch does, so that ported weights fit."""

from collections.abc import Callable
from typing import Any, TypeVar

from raftmap.bundle import Scaling
from raftmap.framework import keras

Tensor = Any
Value = TypeVar("Value")
layers = keras.layers

LOGITS = "logits"
"""The layer that gives class scores before the last upsampling."""


def standardise(x: Tensor, scaling: Scaling) -> Tensor:
    """Raw values to zero mean and unit spread."""
    offset = [-mean / std for mean, std in zip(scaling.mean, scaling.std, strict=True)]
    return layers.Rescaling([1 / std for std in scaling.std], offset, name="standardise")(x)


def convolve(
    x: Tensor, filters: int | None, name: str, size: int = 1, stride: int = 1, rate: int = 1, bias: bool = False
) -> Tensor:
    """A convolution with symmetric padding; depthwise if `filters` is None."""
    if stride > 1 and size > 1:
        # "same" would pad only the bottom and the right.
        x = layers.ZeroPadding2D(size // 2, name=f"{name}.pad")(x)
    options = {"strides": stride, "padding": "valid" if stride > 1 else "same", "dilation_rate": rate}
    if filters is None:
        return layers.DepthwiseConv2D(size, use_bias=bias, name=name, **options)(x)
    return layers.Conv2D(filters, size, use_bias=bias, name=name, **options)(x)


def normalise(x: Tensor, name: str, activate: bool = True) -> Tensor:
    """Batch norm, then ReLU6."""
    # Keras's momentum of 0.99 leaves the statistics far behind the weights in a short run.
    x = layers.BatchNormalization(epsilon=1e-5, momentum=0.9, name=name)(x)
    return layers.ReLU(6.0, name=f"{name}.relu")(x) if activate else x


def pointwise(x: Tensor, filters: int, name: str, activate: bool = True) -> Tensor:
    """A 1 x 1 convolution with batch norm."""
    return normalise(convolve(x, filters, name), f"{name}.bn", activate)


def separable(x: Tensor, filters: int, name: str, rate: int = 1) -> Tensor:
    """A depthwise 3 x 3 and a pointwise convolution, each with batch norm."""
    x = normalise(convolve(x, None, f"{name}.dw", 3, rate=rate), f"{name}.dw.bn")
    return pointwise(x, filters, f"{name}.pw")


def enlarge(x: Tensor, factor: int, name: str) -> Tensor:
    """Bilinear upsampling between pixel centres."""
    return layers.UpSampling2D(factor, interpolation="bilinear", name=name)(x)


def walk(network: keras.Model, start: Value, visit: Callable[[keras.Layer, list[Value]], Value]) -> dict[str, Value]:
    """Pass `start` through the layers in order, with `visit` standing in for each. Returns every layer's value."""
    values, by_tensor = {}, {id(network.inputs[0]): start}
    for layer in network.layers[1:]:
        inputs = [by_tensor[id(tensor)] for tensor in keras.tree.flatten(layer.input)]
        values[layer.name] = by_tensor[id(layer.output)] = visit(layer, inputs)
    return values
