"""A Keras network as an OpenVINO graph: raw pixels [1, bands, height, width] in, coarse logits out.

The graph is built layer by layer, in milliseconds, which lets training validate on the engine that will predict.
Images are [1, channels, height, width] throughout; tokens and vectors keep their channels last.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from raftmap.backends.openvino import ops, opset1, ov
from raftmap.backends.tensorflow import keras
from raftmap.networks.graphs import affine
from raftmap.networks.layers import LOGITS, layers, walk

Node = Any


def to_openvino(network: keras.Model, dtype: str) -> ov.Model:
    """The graph of a network that was trained on `dtype`. It takes 8-bit pixels as they are, and others as float32."""
    _, height, width, bands = network.input_shape
    image = ops.parameter([1, bands, height or -1, width or -1], np.uint8 if dtype == "uint8" else np.float32)
    nodes = walk(network, ops.convert(image, "f32"), _build)
    for name, node in nodes.items():
        node.set_friendly_name(name)
    return ov.Model([nodes[LOGITS if LOGITS in nodes else network.operations[-1].name]], [image], network.name)


def _build(step: Any, inputs: list[Node]) -> Node:
    build = _BUILDERS.get(type(step)) if isinstance(step, keras.Layer) else _OPERATIONS.get(type(step).__name__)
    _require(step, build is not None)
    return build(step, *inputs)  # type: ignore[misc]


def _require(step: Any, translated: bool) -> None:
    """Passing over anything would give a plausible wrong map."""
    if not translated:
        raise NotImplementedError(f"{step.name}: this {type(step).__name__} has no translation to OpenVINO.")


def _constant(values: Any) -> Node:
    return ops.constant(np.ascontiguousarray(values, np.float32))


def _whole(*values: int) -> Node:
    return ops.constant(np.array(values, np.int64))


def _pads(layer: Any, size: tuple[int, int], rate: int = 1) -> list[int]:
    return [(side - 1) * rate // 2 if layer.padding == "same" else 0 for side in size]


def _convolution(layer: Any, x: Node) -> Node:
    _require(layer, layer.activation.__name__ == "linear")
    kernel, *bias = layer.get_weights()
    pads = _pads(layer, layer.kernel_size, layer.dilation_rate[0])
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
    return affine(x, scale, beta - mean * scale)


def _pad(layer: Any, x: Node) -> Node:
    before, after = (_whole(0, 0, *sides) for sides in zip(*layer.padding, strict=True))
    return ops.pad(x, before, after, "constant")


def _upsample(layer: Any, x: Node) -> Node:
    _require(layer, layer.interpolation == "bilinear")
    return ops.interpolate(x, _constant(layer.size), "linear_onnx", "scales", axes=_whole(2, 3))


def _maximum(layer: Any, x: Node) -> Node:
    pads = _pads(layer, layer.pool_size)
    return opset1.max_pool(x, list(layer.strides), pads, pads, list(layer.pool_size))


def _average(layer: Any, x: Node) -> Node:
    if layer.strides != layer.pool_size:
        return ops.avg_pool(x, list(layer.strides), [0, 0], [0, 0], list(layer.pool_size), True)
    # As a convolution, which absorbs the scaling after it. OpenVINO's pooling of so few bands took a fifth of the time.
    kernel = np.eye(layer.input.shape[-1])[..., None, None] * np.ones(layer.pool_size) / np.prod(layer.pool_size)
    return ops.convolution(x, _constant(kernel), list(layer.strides), [0, 0], [0, 0], [1, 1])


def _linear(x: Node, kernel: np.ndarray, bias: np.ndarray) -> Node:
    product = ops.matmul(x, _constant(kernel.reshape(-1, bias.size).T), False, True)
    return ops.add(product, _constant(bias.ravel()))


def _dense(layer: Any, x: Node) -> Node:
    activations = {"linear": lambda y: y, "gelu": lambda y: ops.gelu(y, "erf"), "exponential": ops.exp}
    return activations[layer.activation.__name__](_linear(x, *layer.get_weights()))


def _scale_tokens(layer: Any, x: Node) -> Node:
    for apply, values in zip((ops.multiply, ops.add), layer.get_weights(), strict=False):
        x = apply(x, _constant(values))
    return x


def _layer_norm(layer: Any, x: Node) -> Node:
    return _scale_tokens(layer, ops.mvn(x, _whole(-1), True, layer.epsilon, "inside_sqrt"))


def _attention(layer: Any, x: Node, _: Node) -> Node:
    weights, swap = layer.get_weights(), _whole(0, 2, 1, 3)
    heads = [
        ops.transpose(ops.reshape(_linear(x, kernel, bias), _whole(0, 0, *bias.shape), True), swap)
        for kernel, bias in zip(weights[0:6:2], weights[1:6:2], strict=True)
    ]
    joined = ops.reshape(ops.transpose(ops.scaled_dot_product_attention(*heads), swap), _whole(0, 0, -1), True)
    return _linear(joined, *weights[6:])


def _crop_tokens(layer: Any, x: Node) -> Node:
    before, after = layer.cropping
    return ops.slice(x, _whole(before), _whole(layer.input.shape[1] - after), _whole(1), _whole(1))


def _reshape(step: Any, x: Node) -> Node:
    channels_last = ops.transpose(x, _whole(0, 2, 3, 1)) if len(step.input.shape) == 4 else x
    return ops.reshape(channels_last, _whole(*step.newshape), False)


def _first_channel(step: Any, x: Node) -> Node:
    _require(step, len(step.input.shape) == 4 and step._inbound_nodes[0].arguments.args[1] == (..., 0))
    return ops.gather(x, ops.constant(0), 1)


def _ones(step: Any, x: Node) -> Node:
    # OpenVINO bounds these sides just under 2**63, which upsampling would overflow. In 32 bits they cannot.
    return ops.broadcast(ops.constant(np.ones((), step.output.dtype)), ops.shape_of(x, "i32"))


def _axis(step: Any) -> Node:
    _require(step, len(step.input.shape) < 4 and step.axis is not None)
    return ops.constant(np.array(step.axis, np.int64))


def _pairwise(operation: Callable[[Node, Node], Node]) -> Callable[..., Node]:
    def build(step: Any, *inputs: Node) -> Node:
        _require(step, len(inputs) == 2)
        return operation(*inputs)

    return build


def _take_rows(step: Any, *inputs: Node) -> Node:
    """Rows [count, channels] by numbers [1, height, width], as an image."""
    _require(step, step.axis == 0 and [len(tensor.shape) for tensor in keras.tree.flatten(step.input)] == [2, 3])
    return ops.transpose(ops.gather(*inputs, 0), _whole(0, 3, 1, 2))


# Those of `keras.ops` that the transformer's windows use. Keras has no public classes for them.
_OPERATIONS: dict[str, Any] = {
    "Add": _pairwise(ops.add),
    "Cumsum": lambda step, x: ops.cum_sum(x, _axis(step)),
    "DepthToSpace": lambda step, x: ops.depth_to_space(x, "blocks_first", step.block_size),
    "GetItem": _first_channel,
    "OnesLike": _ones,
    "Reshape": _reshape,
    "SpaceToDepth": lambda step, x: ops.space_to_depth(x, "blocks_first", step.block_size),
    "Subtract": _pairwise(ops.subtract),
    "Sum": lambda step, x: ops.reduce_sum(x, _axis(step), step.keepdims),
    "Take": _take_rows,
}

_BUILDERS: dict[type, Callable[..., Node]] = {
    layers.Add: _pairwise(ops.add),
    layers.AveragePooling2D: _average,
    layers.BatchNormalization: _batch_norm,
    layers.Concatenate: lambda _, *inputs: ops.concat(list(inputs), 1),
    layers.Conv2D: _convolution,
    layers.Cropping1D: _crop_tokens,
    layers.Dense: _dense,
    layers.DepthwiseConv2D: _convolution,
    layers.Dropout: lambda _, x: x,
    layers.EinsumDense: _scale_tokens,
    layers.GlobalAveragePooling1D: lambda _, x: ops.reduce_mean(x, _whole(1)),
    layers.GlobalAveragePooling2D: lambda layer, x: ops.reduce_mean(x, _whole(2, 3), layer.keepdims),
    layers.GlobalMaxPooling1D: lambda _, x: ops.reduce_max(x, _whole(1)),
    layers.LayerNormalization: _layer_norm,
    layers.MaxPooling2D: _maximum,
    layers.MultiHeadAttention: _attention,
    layers.Multiply: _pairwise(ops.multiply),
    layers.ReLU: lambda layer, x: ops.relu(x) if layer.max_value is None else ops.clamp(x, 0, layer.max_value),
    layers.Rescaling: lambda layer, x: affine(x, layer.scale, layer.offset),
    layers.Reshape: lambda _, x: ops.transpose(ops.reshape(x, _whole(0, 0, -1), True), _whole(0, 2, 1)),
    layers.Softmax: lambda _, x: ops.softmax(x, 1),
    layers.UnitNormalization: lambda _, x: ops.normalize_l2(x, _whole(1), 1e-24, "max"),
    layers.UpSampling2D: _upsample,
    layers.ZeroPadding1D: lambda layer, x: ops.pad(x, *(_whole(0, side, 0) for side in layer.padding), "constant"),
    layers.ZeroPadding2D: _pad,
}
