"""The pictures in a classifier's model folder."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from raftmap.data.labels.photos import to_square
from raftmap.files.contact_sheets import Cell, draw_sheet, save_figure
from raftmap.metrics import Scores
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.synthetic import Synthetic

_MAX_NUMBERED, _MAX_NAME = 30, 24
_EXAMPLES, _EXAMPLE_PX = 18, 160


def draw_confusion(scores: Scores, path: Path) -> None:
    """Counts by labelled and predicted class, shaded by their share of the row."""
    counts, names = np.array(scores.confusion), [name[:_MAX_NAME] for name in scores.classes]
    shares, side = counts / counts.sum(axis=1, keepdims=True).clip(1), min(3.2 + 0.36 * len(names), 24)
    figure = Figure(figsize=(side, side), layout="constrained")
    axes, size = figure.subplots(), min(10, 1200 / len(names))
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor", size=size)
    axes.set_yticks(range(len(names)), names, size=size)
    axes.set(
        xlabel="predicted", ylabel="labelled", title=f"Accuracy {scores.accuracy:.1%}, macro F1 {scores.macro_f1:.3f}"
    )
    for row, column in np.argwhere(counts) if len(names) <= _MAX_NUMBERED else ():
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, size=9)
    save_figure(figure, path)


def draw_synthetic(synthetic: Synthetic, images: Collection, counts: dict[str, Any], path: Path) -> None:
    """Original, neighbour and synthetic image side by side, for each class in turn, with its count before and after."""
    ranks = np.arange(len(synthetic.labels)) - np.searchsorted(synthetic.labels, synthetic.labels)
    cells: list[Cell] = []
    for index in np.argsort(ranks, kind="stable")[:_EXAMPLES]:
        name = images.classes.names[synthetic.labels[index]]
        original, neighbour = (images.photos[position].read(_EXAMPLE_PX) for position in synthetic.parents[index])
        cells += [
            (original, [name, "original"]),
            (neighbour, ["{before} images, then {after}".format(**counts[name]), "neighbour"]),
            (to_square(synthetic.values[index], _EXAMPLE_PX), ["", "synthetic"]),
        ]
    draw_sheet(path, cells, columns=9)
