"""A network's answers for one window that is shown to it turned and flipped."""

from collections.abc import Iterable

import numpy as np

from raftmap.bundle import Bundle
from raftmap.inference.engines.openvino import CompiledGraph
from raftmap.inference.predictor import fill_gaps

_FLIPS = ((), (0, 1), (0,), (1,))


def view_logits(
    graph: CompiledGraph, bundle: Bundle, pixels: np.ndarray, observed: np.ndarray | None, views: Iterable[int]
) -> list[np.ndarray]:
    """Coarse logits [classes, rows, columns] for each view from 0 to 3, turned back. View 0 is the window as it is."""
    window, found = fill_gaps(pixels, observed, bundle.fill, bundle.footprint), []
    for view in views:
        shown = np.flip(window, _FLIPS[view])
        logits = graph.run(shown.swapaxes(0, 1)).swapaxes(1, 2) if view else graph.run(shown)
        found.append(np.flip(logits, tuple(axis + 1 for axis in _FLIPS[view])))
    return found
