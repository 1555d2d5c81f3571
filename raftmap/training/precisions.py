"""Whether reduced precision leaves a model's answers as they are."""

import time
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from raftmap.bundle import Bundle
from raftmap.data.dataset import Sample
from raftmap.inference.engines import OpenVinoEngine, cpu_precisions, read_graph
from raftmap.inference.evaluation import score_samples
from raftmap.inference.predictor import Predictor
from raftmap.metrics import Scores
from raftmap.runtime import processor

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
    """Scores in float32, and if `reduced` a check against them of each other precision that this processor has."""
    measured = {}
    for precision in cpu_precisions(bundle) if reduced else ["float32"]:
        engine = OpenVinoEngine(read_graph(bundle, precision), bundle.footprint.logit_px, precision)
        measured[precision] = score_samples(Predictor(bundle, engine), samples()), _seconds(engine, bundle)
    exact, exact_s = measured.pop("float32")
    return exact, [
        {"precision": precision, "processor": processor(), "speedup": round(exact_s / seconds, 2)}
        | compare_scores(exact, scores)
        for precision, (scores, seconds) in measured.items()
    ]


def _seconds(engine: OpenVinoEngine, bundle: Bundle) -> float:
    window = np.zeros((bundle.bands, _TIMED_PX, _TIMED_PX), bundle.dtype).transpose(1, 2, 0)
    times = []
    for _ in range(5):
        started = time.perf_counter()
        engine.label(window, False)
        times.append(time.perf_counter() - started)
    return min(times)
