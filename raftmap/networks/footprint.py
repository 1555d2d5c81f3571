"""How much context a network uses, worked out from its layers."""

from dataclasses import dataclass

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Footprint
from raftmap.networks.layers import LOGITS, layers, walk

_SIDE_PX = 3 << 15


@dataclass(frozen=True)
class _Line:
    """One row of a feature map: `first` to `last` are the cells that do not feel the window's edge."""

    length: int
    first: int
    last: int


def measure_footprint(network: keras.Model) -> Footprint:
    """The stride, and the least margin at which a tile's labels are those of the whole image, image pooling apart."""
    lines = walk(network, _Line(_SIDE_PX, 0, _SIDE_PX - 1), _through)
    output = lines[network.layers[-1].name]
    return Footprint(
        stride_px=round(_SIDE_PX / min(line.length for line in lines.values())),
        margin_px=max(output.first, _SIDE_PX - 1 - output.last),
        logit_px=_SIDE_PX // lines[LOGITS].length,
    )


def _through(layer: keras.Layer, inputs: list[_Line]) -> _Line:
    length, first, last = inputs[0].length, max(line.first for line in inputs), min(line.last for line in inputs)
    if isinstance(layer, layers.ZeroPadding2D):
        before, after = layer.padding[0]
        return _Line(length + before + after, first + before, last + before)
    if isinstance(layer, layers.UpSampling2D):
        factor = layer.size[0]
        return _Line(length * factor, first * factor + factor // 2, last * factor + factor // 2 - 1)
    if (kind := type(layer).__name__) == "SpaceToDepth":
        return _Line(length // layer.block_size, -(-first // layer.block_size), (last + 1) // layer.block_size - 1)
    if kind == "DepthToSpace":
        return _Line(length * layer.block_size, first * layer.block_size, (last + 1) * layer.block_size - 1)
    if isinstance(layer, layers.AveragePooling2D | layers.MaxPooling2D):
        reach = layer.pool_size[0] - 1
    elif isinstance(layer, layers.Conv2D | layers.DepthwiseConv2D):
        reach = (layer.kernel_size[0] - 1) * layer.dilation_rate[0]
    else:
        return _Line(length, first, last)
    stride, pad = layer.strides[0], reach // 2 if layer.padding == "same" else 0
    return _Line(
        (length + 2 * pad - reach - 1) // stride + 1, -(-(first + pad) // stride), (last + pad - reach) // stride
    )
