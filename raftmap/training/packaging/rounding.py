"""Rounding a graph's weights so that its layers' outputs change least (Frantar et al. 2023).

Rounding each weight to the nearest level moves every outline a little, and by more on some water than on other. Here
each weight's error is made up for by the weights that are rounded after it, and what is left on average by a bias.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from raftmap.backends.openvino import core, ops, ov

_SIDE_PX = 384
_PLACES = 200
"""In each window, for each layer."""
_MAX_JOINT_WEIGHTS = 600
_DAMPING = 0.01


class _Inputs:
    """The moments of what one convolution's kernel meets, as [groups, weights] of those that are rounded jointly."""

    def __init__(self, layer: Any) -> None:
        self.kernel = np.array(layer.input_value(1).node.data, float)
        self._settings, self.depthwise = layer.get_attributes(), self.kernel.ndim == 5
        channels, taps = self.kernel.shape[0 if self.depthwise else 1], self.kernel[0, 0].size
        fitting = (count for count in range(1, channels + 1) if channels // count * taps <= _MAX_JOINT_WEIGHTS)
        self.groups = channels if self.depthwise else next(count for count in fitting if channels % count == 0)
        self.count, self.total, self.products = 0, np.zeros(()), np.zeros(())

    def add(self, features: np.ndarray, random: np.random.Generator) -> None:
        """Take in some places of features [channels, rows, columns]."""
        pads = zip(self._settings["pads_begin"], self._settings["pads_end"], strict=True)
        rate, size = self._settings["dilations"][0], np.array(self.kernel.shape[-2:])
        if size.max() > 1:
            features = np.pad(features, [(0, 0), *pads])
        patches = sliding_window_view(features, tuple((size - 1) * rate + 1), (1, 2))[..., ::rate, ::rate]
        rows, columns = (random.integers(side, size=_PLACES) for side in patches.shape[1:3])
        met = patches[:, rows, columns].swapaxes(0, 1).reshape(_PLACES, self.groups, -1).swapaxes(0, 1).astype(float)
        self.count += _PLACES
        self.total, self.products = self.total + met.sum(axis=1), self.products + met.mT @ met

    def grouped(self, kernel: np.ndarray) -> np.ndarray:
        """A kernel as [groups, outputs, weights]."""
        if self.depthwise:
            return kernel.reshape(self.groups, 1, -1)
        return kernel.reshape(len(kernel), self.groups, -1).swapaxes(0, 1)

    def ungrouped(self, weights: np.ndarray) -> np.ndarray:
        """The inverse of `grouped`."""
        return weights.swapaxes(0, 1).reshape(self.kernel.shape)


def round_weights(reduced: ov.Model, exact: ov.Model, windows: Sequence[np.ndarray], stride_px: int) -> None:
    """Choose the levels of the quantised convolutions again, in place, for these windows of raw pixels."""
    layers = {op.friendly_name: op for op in reduced.get_ordered_ops() if _is_quantised(op)}
    originals = [op for op in exact.get_ordered_ops() if op.friendly_name in layers]
    inputs, random = [_Inputs(op) for op in originals], np.random.default_rng(0)
    probe = ov.Model([ops.result(op.input_value(0)) for op in originals], exact.get_parameters())
    request = core().compile_model(probe, "CPU", {"INFERENCE_PRECISION_HINT": "f32"}).create_infer_request()
    for window in windows:
        side_px = max(_SIDE_PX // stride_px, 1) * stride_px
        top, left = (random.integers(max(side - side_px, 0) + 1) for side in window.shape[:2])
        planes = window[top : top + side_px, left : left + side_px].transpose(2, 0, 1)[None]
        request.infer([np.ascontiguousarray(planes, exact.input().element_type.to_dtype())], share_outputs=True)
        for own, tensor in zip(inputs, request.output_tensors, strict=True):
            own.add(tensor.data[0], random)
    for original, own in zip(originals, inputs, strict=True):
        _round_layer(layers[original.friendly_name], own)


def _is_quantised(layer: Any) -> bool:
    """Quantised weights are levels, converted and multiplied by a step."""
    return "Convolution" in layer.get_type_name() and layer.input_value(1).node.get_type_name() == "Multiply"


def _round_layer(layer: Any, inputs: _Inputs) -> None:
    converted, step = (value.node for value in layer.input_value(1).node.input_values())
    step, largest = step.data.astype(float), np.abs(converted.input_value(0).node.data.astype(int)).max()
    mean = inputs.total / inputs.count
    covariance = inputs.products / inputs.count - mean[:, :, None] * mean[:, None]
    levels = inputs.ungrouped(round_jointly(inputs.grouped(inputs.kernel / step), covariance, largest))
    converted.input(0).replace_source_output(ops.constant(levels.astype(np.int8)).output(0))
    lost = np.sum(inputs.grouped(inputs.kernel - levels * step) * mean[:, None], axis=2)
    takers = layer.output(0).get_target_inputs()
    corrected = ops.add(layer, np.float32(lost if inputs.depthwise else lost.sum(axis=0)).reshape(1, -1, 1, 1))
    for port in takers:
        port.replace_source_output(corrected.output(0))


def round_jointly(weights: np.ndarray, covariance: np.ndarray, largest: int) -> np.ndarray:
    """Whole numbers near weights [groups, outputs, count], for inputs of this covariance [groups, count, count]."""
    count = weights.shape[-1]
    damping = _DAMPING * np.trace(covariance, axis1=1, axis2=2) / count + 1e-9
    factor = np.linalg.cholesky(np.linalg.inv(covariance + damping[:, None, None] * np.eye(count)), upper=True)
    left = weights.copy()
    for index in range(count):
        whole = left[..., index].round().clip(-largest, largest)
        error = (left[..., index] - whole) / factor[:, None, index, index]
        left[..., index:] -= error[..., None] * factor[:, None, index, index:]
    return left.round()
