"""Whether reduced precision leaves a classifier's answers as they are."""

import time
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np

from raftmap.backends.devices import core_count, has_gpu
from raftmap.backends.openvino import processor
from raftmap.bundle import Bundle
from raftmap.inference.engines.classifier import ImageRunner, softmax
from raftmap.inference.engines.openvino import cpu_precisions, read_graph
from raftmap.parallel import map_ahead
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.fitter import score
from raftmap.training.packaging.precision import MAX_AREA_CHANGE, compare_scores

_IMAGES = 128


def check_precisions(bundle: Bundle, images: Collection, held_out: np.ndarray) -> list[dict[str, Any]]:
    """A check against float32 of each other precision that this machine has, on held-out images of every class."""
    shuffled = np.random.default_rng(0).permutation(held_out)
    each = max(_IMAGES // len(images.classes), 1)
    chosen = np.concatenate([shuffled[images.labels[shuffled] == c][:each] for c in range(len(images.classes))])

    @cache
    def pixels(side_px: int) -> list[np.ndarray]:
        return list(map_ahead(lambda position: images.photos[position].read(side_px), chosen, core_count()))

    checks = []
    if len(precisions := cpu_precisions(bundle)) > 1:
        runners = (ImageRunner.on_openvino(read_graph(bundle, name), name) for name in precisions)
        checks += _check(runners, processor(), images, chosen, pixels)
    if has_gpu():
        from raftmap.backends.tensorflow import accelerator, gpu_half_precision
        from raftmap.networks.storage import load_network

        if half := gpu_half_precision():
            network = load_network(bundle)
            runners = (ImageRunner.on_keras(network, name) for name in ("float32", half))
            checks += _check(runners, accelerator(), images, chosen, pixels)
    return checks


def _check(
    runners: Iterable[ImageRunner],
    hardware: list[str],
    images: Collection,
    chosen: np.ndarray,
    read: Callable[[int], list[np.ndarray]],
) -> list[dict[str, Any]]:
    """The first runner is the one in float32. `read` gives the chosen images at a side."""

    def run(runner: ImageRunner) -> tuple[str, np.ndarray, float]:
        pixels = read(runner.side_px)
        runner.run(pixels[:1])
        started = time.perf_counter()
        logits = np.array([vector for _, vector in runner.map(np.asarray, pixels)])
        return runner.setup.precision, logits, time.perf_counter() - started

    (_, exact, exact_s), *others = map(run, runners)
    checks = []
    for precision, logits, seconds in others:
        check = compare_scores(score(images, chosen, exact), score(images, chosen, logits))
        # So few images could all keep their class by luck. This is the share of answers that can be expected to change.
        moved = float(np.abs(softmax(logits) - softmax(exact)).sum(axis=1).mean() / 2)
        check |= {"probability_change": moved, "passed": check["passed"] and moved <= MAX_AREA_CHANGE}
        checks.append({"precision": precision, "processor": hardware, "speedup": round(exact_s / seconds, 2)} | check)
    return checks
