"""A Keras network as an OpenVINO graph: raw pixels [1, bands, height, width] in, coarse logits out.

The graph is built layer by layer, in milliseconds, which lets training validate on the engine that will predict.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from raftmap.framework import keras
from raftmap.networks.layers import LOGITS, layers, walk
from raftmap.runtime import ops, ov

Node = Any


def to_openvino(network: keras.Model, dtype: str) -> ov.Model:
    """The graph of a network that was trained on `dtype`. It takes 8-bit pixels as they are, and others as float32."""
    image = ops.parameter([1, network.input_shape[-1], -1, -1], np.uint8 if dtype == "uint8" else np.float32)
    nodes = walk(network, ops.convert(image, "f32"), lambda layer, inputs: _BUILDERS[type(layer)](layer, *inputs))
    for name, node in nodes.items():
        node.set_friendly_name(name)
    return ov.Model([nodes[LOGITS]], [image], network.name)


def _constant(values: Any) -> Node:
    return ops.constant(np.ascontiguousarray(values, np.float32))


def _affine(x: Node, scale: Any, offset: Any) -> Node:
    scale, offset = (_constant(np.reshape(values, (1, -1, 1, 1))) for values in (scale, offset))
    return ops.add(ops.multiply(x, scale), offset)


def _convolution(layer: Any, x: Node) -> Node:
    kernel, *bias = layer.get_weights()
    pads = [(layer.kernel_size[0] - 1) * layer.dilation_rate[0] // 2 if layer.padding == "same" else 0] * 2
    geometry = list(layer.strides), pads, pads, list(layer.dilation_rate)
    if isinstance(layer, layers.DepthwiseConv2D):
        y = ops.group_convolution(x, _constant(kernel.transpose(2, 3, 0, 1)[:, :, None]), *geometry)
    else:
        y = ops.convolution(x, _constant(kernel.transpose(3, 2, 0, 1)), *geometry)
    return ops.add(y, _constant(bias[0].reshape(1, -1, 1, 1))) if bias else y


def _batch_norm(layer: Any, x: Node) -> Node:
    gamma, beta, mean, variance = (
        np.asarray(v) for v in (layer.gamma, layer.beta, layer.moving_mean, layer.moving_variance)
    )
    scale = gamma / np.sqrt(variance + layer.epsilon)
    return _affine(x, scale, beta - mean * scale)


def _pad(layer: Any, x: Node) -> Node:
    before, after = (ops.constant(np.array([0, 0, *sides], np.int64)) for sides in zip(*layer.padding, strict=True))
    return ops.pad(x, before, after, "constant")


def _upsample(layer: Any, x: Node) -> Node:
    return ops.interpolate(x, _constant(layer.size), "linear_onnx", "scales", axes=ops.constant(np.array([2, 3])))


def _average(layer: Any, x: Node) -> Node:
    # As a convolution, which absorbs the scaling after it. OpenVINO's pooling of so few bands took a fifth of the time.
    kernel = np.eye(layer.input.shape[-1])[..., None, None] * np.ones(layer.pool_size) / np.prod(layer.pool_size)
    return ops.convolution(x, _constant(kernel), list(layer.strides), [0, 0], [0, 0], [1, 1])


_BUILDERS: dict[type, Callable[..., Node]] = {
    layers.Add: lambda _, first, second: ops.add(first, second),
    layers.AveragePooling2D: _average,
    layers.BatchNormalization: _batch_norm,
    layers.Concatenate: lambda _, *inputs: ops.concat(list(inputs), 1),
    layers.Conv2D: _convolution,
    layers.DepthwiseConv2D: _convolution,
    layers.Multiply: lambda _, first, second: ops.multiply(first, second),
    layers.ReLU: lambda layer, x: ops.relu(x) if layer.max_value is None else ops.clamp(x, 0, layer.max_value),
    layers.Rescaling: lambda layer, x: _affine(x, layer.scale, layer.offset),
    layers.UpSampling2D: _upsample,
    layers.ZeroPadding2D: _pad,
}
