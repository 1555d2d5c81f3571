"""What `prepare` tells the user: counts, doubts, and a picture of labels over their images."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations, islice
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.classes import IGNORE, class_key
from raftmap.data.records.dataset import SPLITS, Dataset
from raftmap.data.records.tfrecord import decode_example, example_name
from raftmap.files.contact_sheets import draw_sheet, fit_cell
from raftmap.geo.imagery.display import Stretch, overlay
from raftmap.metrics import Scores
from raftmap.results import Result

_ALIKE = 0.85
_STRETCH_IMAGES = 32


@dataclass(frozen=True)
class PreparedDataset(Result):
    """The result of `prepare_dataset`."""

    dataset: Dataset
    split_by: str
    """What was kept together: site folders, spatial blocks or single images; or whose split was taken over."""
    sites: dict[str, list[str]]
    """The site folders of each split."""
    left_out: dict[str, list[str]]
    """For each reason, the files that it applies to, once for each thing left out."""
    warnings: list[str]
    examples: dict[str, list[int]] = field(repr=False)
    """The positions in each split of the images on the contact sheet."""
    contact_sheet: Path | None = None

    @property
    def _plainest(self) -> int:
        background = self.dataset.classes.background
        return int(np.argmax(self.dataset.pixels["train"])) if background is None else background

    @property
    def baseline(self) -> Scores:
        """What a model that calls everything background would score on validation, or on training if there is none."""
        pixels = self.dataset.pixels["val" if self.dataset.counts["val"] else "train"]
        confusion = np.zeros((len(pixels), len(pixels)), np.int64)
        confusion[:, self._plainest] = pixels
        return Scores.from_confusion(confusion, self.dataset.classes.names)

    def describe_baseline(self) -> str:
        """The baseline as a sentence."""
        return (
            f"A model that maps everything as {self.dataset.classes.names[self._plainest]} would score accuracy "
            f"{self.baseline.accuracy:.3f} and mean IoU {self.baseline.mean_iou:.3f}"
        )

    def written(self) -> Path:
        """The dataset's folder."""
        return self.dataset.path

    def to_json(self) -> dict[str, Any]:
        """The result as `raftmap prepare --json` prints it."""
        dataset, baseline = self.dataset, self.baseline
        totals = np.sum([dataset.pixels[split] for split in SPLITS], axis=0).tolist()
        classes = {
            name: {"id": i, "pixels": totals[i], "share": totals[i] / sum(totals)}
            | {f"{split}_pixels": dataset.pixels[split][i] for split in SPLITS}
            for i, name in enumerate(dataset.classes.names)
        }
        return {
            "output": str(dataset.path),
            "images": dataset.labelled_counts,
            "marks": vars(dataset.marks),
            "classes": classes,
            "background": dataset.classes.background_name,
            "bands": dataset.bands,
            "band_names": dataset.meaning and list(dataset.meaning.names),
            "dtype": dataset.dtype,
            "pixel_size_m": dataset.pixel_size_m,
            "split_by": self.split_by,
            "sites": self.sites,
            "all_background": {"accuracy": baseline.accuracy, "mean_iou": baseline.mean_iou},
            "left_out": {reason: {"count": len(files), "files": files} for reason, files in self.left_out.items()},
            "warnings": self.warnings,
            "contact_sheet": self.contact_sheet and str(self.contact_sheet),
        }


def check_classes(dataset: Dataset) -> list[str]:
    """Warnings about names that look like slips, and about classes that a split lacks."""
    names = dataset.classes.names
    warnings = [
        f"the classes '{one}' and '{other}' have nearly the same name; if they are one class, correct the labels"
        for one, other in combinations(names, 2)
        if _alike(one, other)
    ]
    train, val = (np.array(dataset.pixels[split]) > 0 for split in SPLITS)
    for lacking, problem in (
        (~train & ~val, "no pixels at all"),
        (~train & val, "no training pixels, so cannot be learnt"),
        (train & ~val & val.any(), "no validation pixels, so will not be scored"),
    ):
        if lacking.any():
            warnings.append(f"classes with {problem}: {', '.join(names[i] for i in np.flatnonzero(lacking))}")
    if dataset.marks and dataset.classes.background is None:
        warnings.append(
            f"no background is marked, so all ground will be mapped as one of {', '.join(names):.200}; if those do "
            "not cover it all, add marks called background"
        )
    return warnings


def _alike(one: str, other: str) -> bool:
    one, other = (re.sub(r"[\W_]", "", class_key(name)) for name in (one, other))
    if re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other):
        # A numbered series is meant to be one.
        return one == other
    changed = sum(map(str.__ne__, one, other, strict=True)) if len(one) == len(other) > 3 else 0
    mistyped = changed == 1 or (changed == 2 and sorted(one) == sorted(other))
    return mistyped or SequenceMatcher(None, one[:100], other[:100]).ratio() >= _ALIKE


def fit_stretch(dataset: Dataset) -> Stretch:
    """One stretch for a whole dataset."""
    if dataset.dtype == "uint8":
        return Stretch.fit(np.zeros((1, dataset.bands), np.uint8), dataset.meaning)
    valid = (sample.image[sample.mask != IGNORE] for sample in islice(dataset.samples("train"), _STRETCH_IMAGES))
    return Stretch.fit(
        np.concatenate([pixels[:: len(pixels) // 10_000 + 1].copy() for pixels in valid]), dataset.meaning
    )


def draw_contact_sheet(dataset: Dataset, examples: dict[str, list[int]], path: Path) -> None:
    """Draw the images at the given positions of each split, under a legend."""
    cells, stretch = [], fit_stretch(dataset)
    for split, positions in examples.items():
        for position, features in enumerate(islice(dataset.records(split), max(positions, default=-1) + 1)):
            if position in positions:
                picture, mask = decode_example(features, str(dataset.path))
                drawn = overlay(fit_cell(stretch.apply(picture.pixels)), fit_cell(mask, labels=True), dataset.classes)
                cells.append((drawn, [f"{example_name(features)[0]} ({split})"]))
    legend = [(dataset.classes.names[target], dataset.classes.colours[target]) for target in dataset.classes.targets]
    draw_sheet(path, cells, [*legend, ("ignored", (128, 128, 128))])
