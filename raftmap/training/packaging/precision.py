"""A network's int8 form, and whether reduced precision leaves its answers as they are."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from raftmap.backends.openvino import import_nncf, nncf_bars_hidden, ops, ov, processor
from raftmap.bundle import Bundle
from raftmap.data.records.dataset import Sample
from raftmap.inference.engines.base import Engine
from raftmap.inference.engines.openvino import OpenVinoEngine, cpu_precisions, read_graph
from raftmap.inference.evaluate import score_samples
from raftmap.inference.predictor import Predictor
from raftmap.metrics import Scores
from raftmap.training.packaging.area_bias import match_areas, sample_logits
from raftmap.training.packaging.rounding import round_weights
from raftmap.training.packaging.stem import first_convolution, fuse_stem

_RANGE_IMAGES = 100
MAX_IOU_CHANGE = 0.003
MAX_AREA_CHANGE = 0.005
_TIMED_PX = 1024


def quantise(bundle: Bundle, windows: Sequence[np.ndarray]) -> ov.Model:
    """Quantise the model's graph, calibrated on windows of training images."""
    nncf, exact = import_nncf(), read_graph(bundle, "float32")
    dtype, some = exact.input().element_type.to_dtype(), windows[:: -(-len(windows) // _RANGE_IMAGES)]
    settings = nncf.AdvancedQuantizationParameters(
        # 7-bit weights cannot overflow without VNNI, so the result is the same with and without it.
        overflow_fix=nncf.OverflowFix.ENABLE,
        disable_bias_correction=True,
        # One range for all of a layer's channels is faster, and as exact.
        activations_quantization_params=nncf.quantization.advanced_parameters.QuantizationParameters(per_channel=False),
        # The rare large values are the rafts themselves, so none is clipped.
        activations_range_estimator_params=nncf.quantization.range_estimator.RangeEstimatorParametersSet.MINMAX,
    )
    # Faint frames on dark water are a few grey levels deep, which 8 bits across the whole range would lose.
    in_float = ["downscale", "standardise", first_convolution(exact).friendly_name]
    with nncf_bars_hidden():
        reduced = nncf.quantize(
            read_graph(bundle, "float32"),
            nncf.Dataset(some, lambda pixels: pixels.transpose(2, 0, 1)[None].astype(dtype)),
            subset_size=len(some),
            preset=nncf.QuantizationPreset.MIXED,
            ignored_scope=nncf.Scope(names=in_float, validate=False),
            advanced_parameters=settings,
        )
    round_weights(reduced, read_graph(bundle, "float32"), some, bundle.footprint.stride_px)
    if bundle.dtype == "uint8":
        fuse_stem(reduced, bundle.scaling, bundle.settings["network"]["downscale"])
    # Rounding shifts outlines a little, all one way, which changes areas far more than it changes IoU.
    offsets = match_areas(sample_logits(exact, windows).argmax(axis=0), sample_logits(reduced, windows))
    logits = ops.add(reduced.get_results()[0].input_value(0), ops.constant(offsets.reshape(1, -1, 1, 1)))
    return ov.Model([logits], reduced.get_parameters(), exact.friendly_name)


def compare_scores(exact: Scores, reduced: Scores) -> dict[str, Any]:
    """The largest change of any class's IoU and of its mapped area, and whether both are within bounds."""
    iou = max(abs(reduced.classes[name].iou - scores.iou) for name, scores in exact.classes.items())
    before, after = np.sum(exact.confusion, axis=0), np.sum(reduced.confusion, axis=0)
    area = float(np.max(np.abs(after - before) / np.maximum(before, 1)))
    # A class that validation never shows is not shown to be safe.
    seen = bool(np.all(np.sum(exact.confusion, axis=1) > 0))
    return {
        "iou_change": iou,
        "area_change": area,
        "passed": seen and iou <= MAX_IOU_CHANGE and area <= MAX_AREA_CHANGE,
    }


def check_precisions(
    bundle: Bundle, samples: Callable[[], Iterable[Sample]], reduced: bool = True
) -> tuple[Scores, list[dict[str, Any]]]:
    """Scores in float32, and if `reduced` a check against them of each other precision that this machine has."""
    precisions = cpu_precisions(bundle) if reduced else ["float32"]
    on_cpu = (OpenVinoEngine(read_graph(bundle, name), bundle.footprint.logit_px, name) for name in precisions)
    exact, checks = _check(bundle, on_cpu, processor(), samples)
    if not reduced:
        return exact, checks
    from raftmap.backends.tensorflow import GPUS, accelerator, gpu_half_precision
    from raftmap.inference.engines.keras import KerasEngine

    if GPUS and (half := gpu_half_precision()):
        checks += _check(bundle, (KerasEngine(bundle, name) for name in ("float32", half)), accelerator(), samples)[1]
    return exact, checks


def _check(
    bundle: Bundle, engines: Iterable[Engine], hardware: list[str], samples: Callable[[], Iterable[Sample]]
) -> tuple[Scores, list[dict[str, Any]]]:
    """The first engine is the one in float32."""
    first, *others = engines
    exact = score_samples(Predictor(bundle, first), samples())
    exact_s = _seconds(first, bundle) if others else 0
    return exact, [
        {"precision": engine.setup.precision, "processor": hardware}
        | {"speedup": round(exact_s / _seconds(engine, bundle), 2)}
        | compare_scores(exact, score_samples(Predictor(bundle, engine), samples()))
        for engine in others
    ]


def _seconds(engine: Engine, bundle: Bundle) -> float:
    side = bundle.footprint.pooled_px or _TIMED_PX
    side += -side % bundle.footprint.stride_px
    window = np.zeros((bundle.bands, side, side), bundle.dtype).transpose(1, 2, 0)
    times = []
    for _ in range(5):
        started = time.perf_counter()
        engine.label(window, False)
        times.append(time.perf_counter() - started)
    return min(times)
