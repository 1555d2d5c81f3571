"""Convolution blocks of stock layers, padded and normalised as PyTorch does, so that ported weights fit."""

from collections.abc import Callable
from typing import Any

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling

Tensor = Any
Size = int | tuple[int, int]
layers = keras.layers

LOGITS = "logits"
"""The layer that gives class scores before the last upsampling."""


def standardise(x: Tensor, scaling: Scaling) -> Tensor:
    """Raw values to zero mean and unit spread."""
    offset = [-mean / std for mean, std in zip(scaling.mean, scaling.std, strict=True)]
    return layers.Rescaling([1 / std for std in scaling.std], offset, name="standardise")(x)


def convolve(
    x: Tensor,
    filters: int | None,
    name: str,
    size: Size = 1,
    stride: int = 1,
    rate: int = 1,
    pad: bool = True,
    bias: bool = False,
) -> Tensor:
    """A convolution with symmetric padding, or without `pad` none; depthwise if `filters` is None."""
    if pad and stride > 1 and isinstance(size, int) and size > 1:
        # "same" would pad only the bottom and the right.
        x = layers.ZeroPadding2D(size // 2, name=f"{name}.pad")(x)
    options = {"strides": stride, "padding": "same" if pad and stride == 1 else "valid", "use_bias": bias}
    options["dilation_rate"] = 1 if size == 1 else rate
    if filters is None:
        return layers.DepthwiseConv2D(size, name=name, **options)(x)
    return layers.Conv2D(filters, size, name=name, **options)(x)


def normalise(x: Tensor, name: str, epsilon: float = 1e-5, residual: bool = False) -> Tensor:
    """Batch norm. One that ends a `residual` branch starts at zero, so that a deep random network learns."""
    # Keras's momentum of 0.99 leaves the statistics far behind the weights in a short run.
    gamma = "zeros" if residual else "ones"
    return layers.BatchNormalization(epsilon=epsilon, momentum=0.9, gamma_initializer=gamma, name=name)(x)


def relu(x: Tensor) -> Tensor:
    """ReLU."""
    return layers.ReLU()(x)


def relu6(x: Tensor) -> Tensor:
    """ReLU, capped at 6."""
    return layers.ReLU(6.0)(x)


def max_pool(x: Tensor, name: str, stride: int, pad: bool = True) -> Tensor:
    """The maximum over 3 x 3 cells of features that are never negative."""
    return layers.MaxPooling2D(3, stride, name=name)(layers.ZeroPadding2D(1, name=f"{name}.pad")(x) if pad else x)


def enlarge(x: Tensor, factor: int, name: str) -> Tensor:
    """Bilinear upsampling between pixel centres."""
    return layers.UpSampling2D(factor, interpolation="bilinear", name=name)(x)


def walk[Value](network: keras.Model, start: Value, visit: Callable[[Any, list[Value]], Value]) -> dict[str, Value]:
    """Pass `start` through the layers and operations, with `visit` standing in for each. Returns their values."""
    values, by_tensor = {}, {id(network.inputs[0]): start}
    for step in network.operations[1:]:
        inputs = [by_tensor[id(tensor)] for tensor in keras.tree.flatten(step.input)]
        values[step.name] = by_tensor[id(step.output)] = visit(step, inputs)
    return values
