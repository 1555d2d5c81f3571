"""An int8 form of a network that maps the same areas as its float32 form."""

import io
from collections.abc import Iterable
from contextlib import redirect_stdout
from itertools import islice

import numpy as np

from raftmap.bundle import Bundle
from raftmap.classes import IGNORE
from raftmap.data.dataset import Sample
from raftmap.inference.engines import read_graph
from raftmap.inference.predictor import fill_gaps
from raftmap.runtime import core, import_nncf, ops, ov

_IMAGES = 300
_RANGE_IMAGES = 100
_SIDE_PX = 384
# Faint frames on dark water are a few grey levels deep, which 8 bits across the whole range would lose.
_FLOAT_LAYERS = ["downscale", "standardise", "conv_stem"]


def quantise(bundle: Bundle, samples: Iterable[Sample]) -> ov.Model:
    """Quantise the model's graph, calibrated on training images."""
    nncf, exact = import_nncf(), read_graph(bundle, "float32")
    random, dtype = np.random.default_rng(0), exact.input().element_type.to_dtype()
    windows = [_window(sample, bundle, random).astype(dtype) for sample in islice(samples, _IMAGES)]
    with redirect_stdout(io.StringIO()):  # NNCF draws its progress bars there.
        reduced = nncf.quantize(
            read_graph(bundle, "float32"),
            nncf.Dataset(windows),
            subset_size=min(len(windows), _RANGE_IMAGES),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.IgnoredScope(names=_FLOAT_LAYERS, validate=False),
            # 7-bit weights cannot overflow without VNNI, so the result is the same with and without it.
            advanced_parameters=nncf.AdvancedQuantizationParameters(overflow_fix=nncf.OverflowFix.ENABLE),
        )
    offsets = match_areas(_logits(exact, windows), _logits(reduced, windows))
    logits = ops.add(reduced.get_results()[0].input_value(0), ops.constant(offsets.reshape(1, -1, 1, 1)))
    return ov.Model([logits], reduced.get_parameters(), exact.friendly_name)


def match_areas(exact: np.ndarray, reduced: np.ndarray) -> np.ndarray:
    """Offsets for `reduced` logits [classes, pixels] with which each class wins as many pixels as in `exact`.

    Rounding shifts outlines a little, all one way, which changes areas far more than it changes IoU.
    """
    counts = np.bincount(exact.argmax(axis=0), minlength=len(exact))
    offsets = np.zeros(len(exact), np.float32)
    for class_id in [*np.flatnonzero((counts > 0) & (counts < counts.sum()))] * 3:
        rivals = np.delete(reduced + offsets[:, None], class_id, axis=0).max(axis=0)
        offsets[class_id] = np.quantile(rivals - reduced[class_id], counts[class_id] / counts.sum())
    return offsets


def _window(sample: Sample, bundle: Bundle, random: np.random.Generator) -> np.ndarray:
    """A part of the image as [1, bands, height, width], with nodata and padding filled as in prediction."""
    top, left = (random.integers(max(side - _SIDE_PX, 0) + 1) for side in sample.mask.shape)
    part = np.s_[top : top + _SIDE_PX, left : left + _SIDE_PX]
    observed = bundle.scaling.observed(sample.image[part], sample.mask[part] == IGNORE)
    return fill_gaps(sample.image[part], observed, bundle.fill, bundle.footprint.stride_px).transpose(2, 0, 1)[None]


def _logits(graph: ov.Model, windows: list[np.ndarray]) -> np.ndarray:
    compiled = core().compile_model(graph, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    outputs = (compiled(np.ascontiguousarray(window))[0][0] for window in windows)
    return np.concatenate([logits.reshape(len(logits), -1)[:, :: len(logits) // 2] for logits in outputs], axis=1)
