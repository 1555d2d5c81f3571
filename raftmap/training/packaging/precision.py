"""Whether reduced precision leaves a model's answers as they are."""

import time
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from raftmap.backends.openvino import processor
from raftmap.backends.tensorflow import GPUS, accelerator, gpu_half_precision
from raftmap.bundle import Bundle
from raftmap.data.prepare.dataset import Sample
from raftmap.inference.engines.keras import KerasEngine
from raftmap.inference.engines.openvino import OpenVinoEngine, cpu_precisions, read_graph
from raftmap.inference.engines.selection import Engine
from raftmap.inference.evaluate import score_samples
from raftmap.inference.predictor import Predictor
from raftmap.metrics import Scores

MAX_IOU_CHANGE = 0.003
MAX_AREA_CHANGE = 0.005
_TIMED_PX = 1024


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
    if reduced and GPUS and (half := gpu_half_precision()):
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
