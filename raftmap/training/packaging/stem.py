"""A graph's first convolution on 8-bit pixels as they are.

Averaging, standardising and that convolution are all linear, so together they are one larger convolution of the raw
pixels. It runs in int8 with no rounding of its input.
"""

from typing import Any

import numpy as np

from raftmap.backends.openvino import ops, ov
from raftmap.bundle import Scaling

_LARGEST_WEIGHT = 62
"""Two products of such a weight and a pixel cannot overflow 16 bits."""


def first_convolution(graph: ov.Model) -> Any:
    """The first that has learnt weights."""
    return next(
        op for op in graph.get_ordered_ops() if op.get_type_name() == "Convolution" and op.friendly_name != "downscale"
    )


def fuse_stem(graph: ov.Model, scaling: Scaling, downscale: int) -> None:
    """Replace all from the pixels to the end of the first convolution, in place."""
    stem, (pixels,) = first_convolution(graph), graph.get_parameters()
    before, pads = stem.input_value(0).node, [stem.get_pads_begin(), stem.get_pads_end()]
    if before.get_type_name() == "Pad":
        pads = [before.input_value(side).node.data[2:] for side in (1, 2)]
    mean, std = (np.reshape(values, (1, -1, 1, 1)) for values in (scaling.mean, scaling.std))
    kernel = (stem.input_value(1).node.data / std).repeat(downscale, 2).repeat(downscale, 3) / downscale**2
    step = np.abs(kernel).max(axis=(1, 2, 3), keepdims=True).clip(1e-30) / _LARGEST_WEIGHT
    # Each tap makes up for the rounding of those before it, so that flat water of any colour gives what it should.
    totals = np.cumsum((kernel / step).reshape(*kernel.shape[:2], -1), axis=2).round()
    whole = np.diff(totals, prepend=0).reshape(kernel.shape)

    def exact(values: np.ndarray, dtype: type) -> Any:
        return ops.convert(ops.constant(values.astype(dtype)), "f32")

    # Padding is 0 once the mean has been taken away.
    centred = ops.subtract(ops.convert(pixels, "f32"), exact(mean.round(), np.uint8))
    fused = ops.convolution(
        ops.multiply(centred, np.float32(0.5)),
        ops.multiply(exact(whole, np.int8), np.float32(2 * step)),
        *([int(downscale * value) for value in pair] for pair in (stem.get_strides(), *pads)),
        [1, 1],
    )
    bias = np.sum(kernel * (mean.round() - mean), axis=(1, 2, 3)).reshape(1, -1, 1, 1)
    stem.output(0).replace(ops.add(fused, np.float32(bias)).output(0))
