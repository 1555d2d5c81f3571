"""The OpenVINO graphs of `parameters`, built without Keras. They take and give what those of `to_openvino` do."""

from typing import Any

import numpy as np

from raftmap.backends.openvino import ops, ov
from raftmap.bundle import Scaling
from raftmap.networks.parameters import Head, Quadratic

Node = Any


def quadratic_graph(quadratic: Quadratic, scaling: Scaling, dtype: str) -> ov.Model:
    """Raw pixels [1, bands, height, width] to logits of the same size."""
    image = ops.parameter([1, len(scaling.mean), -1, -1], np.uint8 if dtype == "uint8" else np.float32)
    mean, std, maps = np.array(scaling.mean), np.array(scaling.std), quadratic.linear_maps()
    whitened = _linear(affine(ops.convert(image, "f32"), 1 / std, -mean / std), *maps[:2])
    return ov.Model([_linear(ops.multiply(whitened, whitened), *maps[2:])], [image], "maximum_likelihood")


def classifier_graph(extractor: ov.Model, head: Head) -> ov.Model:
    """Raw pixels to logits [1, classes]. The graph shares the extractor's nodes."""
    x = affine(extractor.get_results()[0].input_value(0).get_node(), head.scale, -head.mean * head.scale)
    if head.support is not None:
        x = ops.exp(_linear(ops.normalize_l2(x, np.array([1]), 1e-24, "max"), *head.similarity()))
    return ov.Model([_linear(x, head.kernel, head.bias)], extractor.get_parameters(), "classifier")


def affine(x: Node, scale: Any, offset: Any) -> Node:
    """Scale and shift each channel of an image, or each value of a vector."""
    return ops.add(ops.multiply(x, _by_channel(scale, x)), _by_channel(offset, x))


def _linear(x: Node, kernel: np.ndarray, bias: np.ndarray) -> Node:
    """Of a vector, or of each pixel of an image."""
    rows = np.ascontiguousarray(kernel.T, np.float32)
    if len(x.get_output_partial_shape(0)) == 2:
        product = ops.matmul(x, ops.constant(rows), False, True)
    else:
        product = ops.convolution(x, ops.constant(rows[..., None, None]), [1, 1], [0, 0], [0, 0], [1, 1])
    return ops.add(product, _by_channel(bias, x))


def _by_channel(values: Any, like: Node) -> Node:
    return ops.constant(np.array(values, np.float32).reshape((1, -1, 1, 1)[: len(like.get_output_partial_shape(0))]))
