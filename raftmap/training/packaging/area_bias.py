"""Offsets to each class's logit, so that it is mapped as often as it should be."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from raftmap.backends.openvino import ov
from raftmap.bundle import Bundle
from raftmap.classes import IGNORE
from raftmap.data.records.dataset import Sample
from raftmap.inference.engines.openvino import CompiledGraph
from raftmap.inference.predictor import fill_gaps
from raftmap.progress import tracked
from raftmap.training.survey import parts

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras

_IMAGES = 600
_SIDE_PX = 1024
_TOTAL_PX = 50_000_000
_MAX_OFFSET = 1.0


def sample_windows(bundle: Bundle, samples: Iterable[Sample], count: int) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Parts of the first of `count` images, with nodata and padding filled as in prediction, and their masks."""
    side, windows, masks = bundle.footprint.pooled_px or _SIDE_PX, [], []
    for part in parts(islice(samples, _IMAGES), side, max(_TOTAL_PX // (count * side**2), 1)):
        windows.append(fill_gaps(part.image.copy(), part.observed, bundle.fill, bundle.footprint))
        padding = [(0, padded - length) for padded, length in zip(windows[-1].shape, part.mask.shape, strict=False)]
        masks.append(np.pad(part.mask, padding, constant_values=IGNORE))
        if sum(mask.size for mask in masks) > _TOTAL_PX:
            break
    return windows, masks


def remove_area_bias(
    network: keras.Model, bundle: Bundle, windows: Sequence[np.ndarray], masks: Sequence[np.ndarray]
) -> None:
    """Shift the network's logits so that it maps as much of each class in training windows as is labelled there.

    Crops favour rare classes, which makes the network map about 5% too much of them.
    """
    from raftmap.networks.layers import LOGITS
    from raftmap.networks.to_openvino import to_openvino

    truth = np.concatenate([mask[np.ix_(*_lattice(mask, len(bundle.classes)))].ravel() for mask in masks])
    logits = sample_logits(to_openvino(network, bundle.dtype), windows)
    offsets = match_areas(truth[truth != IGNORE], logits[:, truth != IGNORE])
    # A larger shift would invent a class that was not learnt, with a plausible area.
    network.get_layer(LOGITS).bias.assign_add(np.clip(offsets - np.median(offsets), -_MAX_OFFSET, _MAX_OFFSET))


def match_areas(labels: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """Offsets for logits [classes, pixels] with which each class wins as many pixels as it has in `labels`."""
    counts = np.bincount(labels, minlength=len(logits))
    offsets = np.zeros(len(logits), np.float32)
    for class_id in [*np.flatnonzero((counts > 0) & (counts < counts.sum()))] * 3:
        rivals = np.delete(logits + offsets[:, None], class_id, axis=0).max(axis=0)
        offsets[class_id] = np.quantile(rivals - logits[class_id], counts[class_id] / counts.sum())
    return offsets


def sample_logits(graph: ov.Model, windows: Sequence[np.ndarray]) -> np.ndarray:
    """The graph's logits as [classes, pixels], on a lattice.

    They are upsampled as in prediction: where an outline falls between two logits decides the area.
    """
    compiled, sampled = CompiledGraph(graph), []
    for window in tracked(windows, "Matching areas", len(windows)):
        logits = compiled.run(window)
        for axis, pixels in enumerate(_lattice(window, len(logits)), 1):
            places = np.maximum((pixels + 0.5) * logits.shape[axis] / window.shape[axis - 1] - 0.5, 0)
            before, after = (logits.take(places.astype(int) + step, axis, mode="clip") for step in (0, 1))
            logits = before + (after - before) * np.float32(places % 1).reshape(-1, *[1] * (2 - axis))
        sampled.append(logits.reshape(len(logits), -1))
    return np.concatenate(sampled, axis=1)


def _lattice(window: np.ndarray, class_count: int) -> list[np.ndarray]:
    """Some rows and columns: fewer with more classes, and at an odd step, so that they meet every phase of a cell."""
    step = 2 * math.isqrt(class_count) + 1
    return [np.arange(0, side, step) for side in window.shape[:2]]
