"""One picture of labels over their images, to catch by eye what no check can."""

from itertools import islice
from pathlib import Path

import numpy as np

from raftmap.classes import IGNORE
from raftmap.data.records.dataset import Dataset
from raftmap.data.records.examples import decode_example, example_name
from raftmap.files.contact_sheets import draw_sheet, fit_cell
from raftmap.geo.imagery.display import Stretch, overlay

_STRETCH_IMAGES = 32


def fit_stretch(dataset: Dataset) -> Stretch:
    """One stretch for a whole dataset."""
    if dataset.dtype == "uint8":
        return Stretch.fit(np.zeros((1, dataset.bands), np.uint8))
    valid = (sample.image[sample.mask != IGNORE] for sample in islice(dataset.samples("train"), _STRETCH_IMAGES))
    return Stretch.fit(np.concatenate([pixels[:: len(pixels) // 10_000 + 1].copy() for pixels in valid]))


def draw_contact_sheet(dataset: Dataset, examples: dict[str, list[int]], path: Path) -> None:
    """Draw the images at the given positions of each split, under a legend."""
    cells, stretch = [], fit_stretch(dataset)
    for split, positions in examples.items():
        for position, features in enumerate(islice(dataset.records(split), max(positions, default=-1) + 1)):
            if position in positions:
                picture, mask = decode_example(features, str(dataset.path))
                drawn = overlay(fit_cell(stretch.apply(picture.pixels)), fit_cell(mask, labels=True), dataset.classes)
                cells.append((drawn, [f"{example_name(features)[0]} ({split})"]))
    legend = [*zip(dataset.classes.names, dataset.classes.colours, strict=True), ("ignored", (128, 128, 128))]
    draw_sheet(path, cells, legend[1:])
