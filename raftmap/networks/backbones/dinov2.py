"""DINOv2-small (Oquab et al. 2023), a vision transformer. Layers are named as in transformers."""

import math
from collections.abc import Mapping

import numpy as np

from raftmap.backends.tensorflow import keras
from raftmap.networks.design import WINDOW_PX
from raftmap.networks.layers import Tensor, layers

ops = keras.ops

PATCH_PX = 14
PATCHES = "embeddings.patch_embeddings.projection"
TOKEN_PX = 16
"""The side of a patch in segmentation, where strides must be powers of two."""
_WIDTH, _HEADS, _BLOCKS, _EPSILON = 384, 6, 12, 1e-6
_LEVELS = (6, 9)


def dinov2_small(x: Tensor) -> dict[int, Tensor]:
    """Tokens [batch, 1 + patches, width] after blocks 6, 9 and 12, for square images. The first is the class token."""
    x = layers.Conv2D(_WIDTH, PATCH_PX, PATCH_PX, name=PATCHES)(x)
    x = layers.Reshape((x.shape[1] * x.shape[2], _WIDTH), name="embeddings.tokens")(x)
    *outputs, last = _encode(x, _BLOCKS)
    levels = {
        n: layers.LayerNormalization(epsilon=_EPSILON, center=False, scale=False)(outputs[n - 1]) for n in _LEVELS
    }
    return levels | {_BLOCKS: _normalise(last, "layernorm")}


def dinov2_windows(x: Tensor, blocks: int) -> Tensor:
    """Features at a stride of `TOKEN_PX`, for sides that are multiples of `WINDOW_PX`.

    Attention stays within each window of that side. The windows are fixed to the raster and not to a tile, so the map
    does not depend on the tile grid, and the work grows only with the area.
    """
    side = WINDOW_PX // TOKEN_PX
    windows = ops.space_to_depth(layers.Conv2D(_WIDTH, TOKEN_PX, TOKEN_PX, name=PATCHES)(x), side)
    x = _encode(ops.reshape(windows, (-1, side**2, _WIDTH)), blocks)[-1]
    x = layers.Cropping1D((1, 0), name="patches")(_normalise(x, "layernorm"))
    # Keras's reshape takes only one axis of unknown length, so each window is put back in place by its number.
    x = ops.take(ops.reshape(x, (-1, side**2 * _WIDTH)), _numbers(windows[..., 0]), axis=0)
    return ops.depth_to_space(x, side)


def _numbers(like: Tensor) -> Tensor:
    """0, 1, 2... in the shape of a tensor [batch, rows, columns]."""
    counts, numbers = ops.ones_like(like, "int32"), []
    for axis in (2, 1, 0):
        numbers.append(ops.cumsum(counts, axis) - counts)
        counts = ops.sum(counts, axis, keepdims=True)
    return numbers[0] + numbers[1] + numbers[2]


def _encode(x: Tensor, blocks: int) -> list[Tensor]:
    """The output of each block for patches [batch, patches, width], with the class token first."""
    x = layers.ZeroPadding1D((1, 0), name="embeddings.pad")(x)
    x, outputs = _scale(x, "embeddings.positions", bias_axes="tc"), []
    for number in range(min(blocks, _BLOCKS)):
        name = f"encoder.layer.{number}"
        y = _normalise(x, f"{name}.norm1")
        y = layers.MultiHeadAttention(_HEADS, _WIDTH // _HEADS, name=f"{name}.attention")(y, y)
        x = layers.Add(name=f"{name}.add1")([x, _scale(y, f"{name}.layer_scale1")])
        y = layers.Dense(4 * _WIDTH, "gelu", name=f"{name}.mlp.fc1")(_normalise(x, f"{name}.norm2"))
        y = layers.Dense(_WIDTH, name=f"{name}.mlp.fc2")(y)
        outputs.append(x := layers.Add(name=f"{name}.add2")([x, _scale(y, f"{name}.layer_scale2")]))
    return outputs


def _normalise(x: Tensor, name: str) -> Tensor:
    return layers.LayerNormalization(epsilon=_EPSILON, name=name)(x)


def _scale(x: Tensor, name: str, bias_axes: str | None = None) -> Tensor:
    """A factor for each channel. Its bias is the one stock way to hold the class token and the positions."""
    return layers.EinsumDense("btc,c->btc", x.shape[1:], bias_axes=bias_axes, kernel_initializer="ones", name=name)(x)


def transformer_weights(layer: keras.Layer, tensors: Mapping[str, np.ndarray]) -> list[np.ndarray]:
    """The values for the patches, attention or scaling, from tensors in the layout of `facebook/dinov2-small`."""
    name = layer.name
    if name == PATCHES:
        # The same as shrinking each patch to the size that it had in pretraining.
        resize = _bicubic(layer.kernel_size[0], PATCH_PX)
        kernel = np.einsum("ya,xb,fcyx->abcf", resize, resize, tensors[f"{name}.weight"], optimize=True)
        return [kernel, tensors[f"{name}.bias"]]
    if isinstance(layer, layers.MultiHeadAttention):
        parts = "attention.query", "attention.key", "attention.value", "output.dense"
        values = [tensors[f"{name}.{part}.{kind}"].T for part in parts for kind in ("weight", "bias")]
        return [value.reshape(variable.shape) for value, variable in zip(values, layer.weights, strict=True)]
    if layer.bias is None:
        return [tensors[f"{name}.lambda1"]]
    positions = tensors["embeddings.position_embeddings"][0]
    old, new = math.isqrt(len(positions) - 1), math.isqrt(layer.bias.shape[0] - 1)
    resize = _bicubic(old, new)
    patches = np.einsum("ay,bx,yxc->abc", resize, resize, positions[1:].reshape(old, old, -1), optimize=True)
    first = positions[:1] + tensors["embeddings.cls_token"][0]
    return [np.ones(_WIDTH), np.concatenate([first, patches.reshape(new * new, -1)])]


def _bicubic(old: int, new: int) -> np.ndarray:
    """The matrix [new, old] of PyTorch's bicubic resizing, whose kernel differs from Pillow's and TensorFlow's."""
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    distance = np.abs(taps - centres[:, None])
    weights = np.where(
        distance <= 1, np.polyval([1.25, -2.25, 0, 1], distance), np.polyval([-0.75, 3.75, -6, 3], distance)
    )
    matrix = np.zeros((new, old))
    np.add.at(matrix, (np.arange(new)[:, None], taps.clip(0, old - 1)), weights)
    return matrix
