"""DINOv2-small (Oquab et al. 2023), a vision transformer. It only classifies. Layers are named as in transformers."""

import math
from collections.abc import Mapping

import numpy as np

from raftmap.framework import keras
from raftmap.networks.layers import Tensor, layers

PATCH_PX = 14
_WIDTH, _HEADS, _BLOCKS, _EPSILON = 384, 6, 12, 1e-6
_LEVELS = (6, 9)


def dinov2_small(x: Tensor) -> dict[int, Tensor]:
    """Tokens [batch, 1 + patches, width] after blocks 6, 9 and 12, for square images. The first is the class token."""
    x = layers.Conv2D(_WIDTH, PATCH_PX, PATCH_PX, name="embeddings.patch_embeddings.projection")(x)
    x = layers.Reshape((x.shape[1] * x.shape[2], _WIDTH), name="embeddings.tokens")(x)
    x = layers.ZeroPadding1D((1, 0), name="embeddings.pad")(x)
    x = _scale(x, "embeddings.positions", bias_axes="tc")
    levels = {}
    for number in range(_BLOCKS):
        name = f"encoder.layer.{number}"
        y = layers.LayerNormalization(epsilon=_EPSILON, name=f"{name}.norm1")(x)
        y = layers.MultiHeadAttention(_HEADS, _WIDTH // _HEADS, name=f"{name}.attention")(y, y)
        x = layers.Add(name=f"{name}.add1")([x, _scale(y, f"{name}.layer_scale1")])
        y = layers.LayerNormalization(epsilon=_EPSILON, name=f"{name}.norm2")(x)
        y = layers.Dense(4 * _WIDTH, "gelu", name=f"{name}.mlp.fc1")(y)
        y = layers.Dense(_WIDTH, name=f"{name}.mlp.fc2")(y)
        x = layers.Add(name=f"{name}.add2")([x, _scale(y, f"{name}.layer_scale2")])
        if number + 1 in _LEVELS:
            levels[number + 1] = layers.LayerNormalization(epsilon=_EPSILON, center=False, scale=False)(x)
    return levels | {_BLOCKS: layers.LayerNormalization(epsilon=_EPSILON, name="layernorm")(x)}


def _scale(x: Tensor, name: str, bias_axes: str | None = None) -> Tensor:
    """A factor for each channel. Its bias is the one stock way to hold the class token and the positions."""
    return layers.EinsumDense("btc,c->btc", x.shape[1:], bias_axes=bias_axes, kernel_initializer="ones", name=name)(x)


def transformer_weights(layer: keras.Layer, tensors: Mapping[str, np.ndarray]) -> list[np.ndarray]:
    """The values for an attention or scaling layer, from tensors in the layout of `facebook/dinov2-small`."""
    name = layer.name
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
