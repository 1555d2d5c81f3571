"""ImageNet weights, loaded by name from safetensors files in timm's layout."""

from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from raftmap.errors import RaftmapError, first_line
from raftmap.framework import keras


def load_weights(backbone: keras.Model, path: Path) -> None:
    """Give every layer of the backbone the tensors of its name. Any that is missing or misshapen is an error."""
    try:
        tensors = load_file(path)
    except (SafetensorError, OSError, TypeError) as error:
        raise RaftmapError(f"{path} is not a whole safetensors file ({first_line(error)}); fetch it again.") from error
    first = True
    for layer in backbone.layers:
        if not layer.weights:
            continue
        normalises = isinstance(layer, keras.layers.BatchNormalization)
        parts = ("weight", "bias", "running_mean", "running_var") if normalises else ("weight", "bias")
        for variable, part in zip(layer.weights, parts, strict=False):
            value = tensors.get(f"{layer.name}.{part}")
            if value is not None and value.ndim == 4:
                depthwise = isinstance(layer, keras.layers.DepthwiseConv2D)
                value = value.transpose((2, 3, 0, 1) if depthwise else (2, 3, 1, 0))
                value = fit_bands(value, variable.shape[2]) if first else value
            if value is None or value.shape != variable.shape:
                raise RaftmapError(
                    f"{path} has no tensor {layer.name}.{part} of the right shape; use timm weights of this backbone."
                )
            variable.assign(value)
        first = False


def fit_bands(kernel: np.ndarray, bands: int) -> np.ndarray:
    """An RGB kernel [height, width, 3, filters] for any number of bands, with the same response to grey."""
    grey = kernel.sum(axis=2, keepdims=True) / bands
    if bands < 3:
        return grey.repeat(bands, axis=2)
    return np.concatenate([kernel * (3 / bands), grey.repeat(bands - 3, axis=2)], axis=2)
