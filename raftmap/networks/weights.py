"""Pretrained weights, loaded by name from safetensors files in PyTorch's layout."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from raftmap.backends.tensorflow import keras
from raftmap.errors import RaftmapError, first_line
from raftmap.networks.backbones.dinov2 import PATCHES, transformer_weights
from raftmap.networks.layers import layers

_PARTS = ("weight", "bias", "running_mean", "running_var")


def load_weights(backbone: keras.Model, path: Path) -> None:
    """Give every layer of the backbone the tensors of its name. Any that is missing or misshapen is an error."""
    try:
        tensors = load_file(path)
    except (SafetensorError, OSError, TypeError) as error:
        raise RaftmapError(f"{path} is not a whole safetensors file ({first_line(error)}); fetch it again.") from error
    for index, layer in enumerate(layer for layer in backbone.layers if layer.weights):
        try:
            values = _values(layer, tensors)
            if index == 0:
                values[0] = fit_bands(values[0], layer.weights[0].shape[2])
            layer.set_weights(values)
        except (KeyError, ValueError, IndexError) as error:
            name = error.args[0] if isinstance(error, KeyError) else layer.name
            raise RaftmapError(
                f"{path} has no tensor {name} of the right shape; use this backbone's model.safetensors."
            ) from error


def _values(layer: keras.Layer, tensors: Mapping[str, np.ndarray]) -> list[np.ndarray]:
    if isinstance(layer, layers.MultiHeadAttention | layers.EinsumDense) or layer.name == PATCHES:
        return transformer_weights(layer, tensors)
    first, *others = (tensors[f"{layer.name}.{part}"] for part in _PARTS[: len(layer.weights)])
    if first.ndim < 4:
        return [first.T, *others]
    return [first.transpose((2, 3, 0, 1) if isinstance(layer, layers.DepthwiseConv2D) else (2, 3, 1, 0)), *others]


def fit_bands(kernel: np.ndarray, bands: int) -> np.ndarray:
    """An RGB kernel [height, width, 3, filters] for any number of bands, with the same response to grey."""
    grey = kernel.sum(axis=2, keepdims=True) / bands
    if bands < 3:
        return grey.repeat(bands, axis=2)
    return np.concatenate([kernel * (3 / bands), grey.repeat(bands - 3, axis=2)], axis=2)
