"""An int8 form of a network that maps the same areas as its float32 form."""

import io
from collections.abc import Sequence
from contextlib import redirect_stdout

import numpy as np

from raftmap.backends.openvino import import_nncf, ops, ov
from raftmap.bundle import Bundle
from raftmap.inference.engines.openvino import read_graph
from raftmap.training.packaging.area_bias import match_areas, sample_logits

_RANGE_IMAGES = 100


def quantise(bundle: Bundle, windows: Sequence[np.ndarray]) -> ov.Model:
    """Quantise the model's graph, calibrated on windows of training images."""
    nncf, exact = import_nncf(), read_graph(bundle, "float32")
    dtype = exact.input().element_type.to_dtype()
    # Faint frames on dark water are a few grey levels deep, which 8 bits across the whole range would lose.
    convolutions = (op.friendly_name for op in exact.get_ordered_ops() if op.get_type_name() == "Convolution")
    in_float = ["downscale", "standardise", next(name for name in convolutions if name != "downscale")]
    with redirect_stdout(io.StringIO()):  # NNCF draws its progress bars there.
        reduced = nncf.quantize(
            read_graph(bundle, "float32"),
            nncf.Dataset(windows, lambda pixels: pixels.transpose(2, 0, 1)[None].astype(dtype)),
            subset_size=min(len(windows), _RANGE_IMAGES),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.Scope(names=in_float, validate=False),
            # 7-bit weights cannot overflow without VNNI, so the result is the same with and without it.
            advanced_parameters=nncf.AdvancedQuantizationParameters(overflow_fix=nncf.OverflowFix.ENABLE),
        )
    # Rounding shifts outlines a little, all one way, which changes areas far more than it changes IoU.
    offsets = match_areas(sample_logits(exact, windows).argmax(axis=0), sample_logits(reduced, windows))
    logits = ops.add(reduced.get_results()[0].input_value(0), ops.constant(offsets.reshape(1, -1, 1, 1)))
    return ov.Model([logits], reduced.get_parameters(), exact.friendly_name)
