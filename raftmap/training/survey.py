"""What training needs to know of a dataset before it starts."""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import ndimage

from raftmap.bundle import Scaling
from raftmap.classes import BACKGROUND_SHARE, IGNORE
from raftmap.data.records.dataset import Dataset, Sample
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.windows import cover

CLUTTER_PX = 16
_RARE_SHARE = 0.25
_IMAGES = 300
_PIXELS_PER_IMAGE = 4000


@dataclass(frozen=True)
class Survey:
    """Statistics of the first training images, in which the sites are mixed."""

    scaling: Scaling
    presence: np.ndarray
    """For each class, the share of images that hold it."""
    rare: list[int]
    """The classes that have some pixels, but under a quarter of them."""
    clutter: float
    """The mean over images of the sum of `find_clutter`, divided by the mean side of an image."""


def parts(samples: Iterable[Sample], side_px: int, each: int) -> Iterator[Sample]:
    """Up to `each` random parts of every image that hold labels. No part is over `side_px` a side."""
    random = np.random.default_rng(0)
    for sample in samples:
        height, width = sample.mask.shape
        windows = list(cover(width, height, *(math.ceil(side / math.ceil(side / side_px)) for side in (width, height))))
        shuffled = (sample.part(*windows[index].toslices()) for index in random.permutation(len(windows)))
        yield from islice((part for part in shuffled if (part.mask != IGNORE).any()), each)


def on_one_background(dataset: Dataset) -> bool:
    """Whether the labels are objects on a background, and not land cover."""
    counts, background = dataset.pixels["train"], dataset.classes.background
    if background is None or not counts[background]:
        return False
    return bool(
        np.count_nonzero(counts) <= 2 or dataset.marks.alone or counts[background] > BACKGROUND_SHARE * sum(counts)
    )


def find_clutter(sample: Sample, rare: list[int]) -> np.ndarray:
    """For each cell of `CLUTTER_PX`, how busy it is: its variance, or 0 in and beside rare classes and ignored pixels.

    Shores, piers and boats are a small part of a bay, and the source of nearly all false alarms.
    """
    rows, columns = (side // CLUTTER_PX for side in sample.mask.shape)
    part, cells = (
        np.s_[: rows * CLUTTER_PX : 4, : columns * CLUTTER_PX : 4],
        (rows, CLUTTER_PX // 4, columns, CLUTTER_PX // 4),
    )
    barred = np.isin(sample.mask[part], [*rare, IGNORE])
    grey = np.where(barred[..., None], 0, sample.image[part]).mean(axis=2)
    beside = ndimage.maximum_filter(barred.reshape(cells).any(axis=(1, 3)), 3)
    return np.where(beside, 0, grey.reshape(cells).var(axis=(1, 3)))


def survey_dataset(dataset: Dataset, source: object) -> Survey:
    """Look at the training split, and refuse one from which nothing could be learnt."""
    names, counts = dataset.classes.names, dataset.pixels["train"]
    if np.count_nonzero(counts) < 2:
        found = next((name for name, count in zip(names, counts, strict=True) if count), "ignored")
        raise RaftmapError(
            f"{source}: every training pixel is {found}; label at least two classes, such as rafts and water."
        )
    for name in (name for name, count in zip(names, counts, strict=True) if not count):
        doubt(f"no training pixel is {name}, so that class cannot be learnt")
    return survey_images(dataset)


def survey_images(dataset: Dataset) -> Survey:
    """The statistics alone."""
    names, counts = dataset.classes.names, dataset.pixels["train"]
    rare = [class_id for class_id, count in enumerate(counts) if 0 < count < _RARE_SHARE * sum(counts)]
    pixels, present, clutter, sides = [], [], 0.0, 0.0
    for sample in islice(dataset.samples("train"), _IMAGES):
        # Marks cover too little to stand for the imagery.
        seen = np.ones(sample.mask.shape, bool) if sample.observed is None else sample.observed
        labelled = np.flatnonzero(seen if dataset.marks else sample.mask != IGNORE)
        rows, columns = np.divmod(labelled[:: len(labelled) // _PIXELS_PER_IMAGE + 1], sample.mask.shape[1])
        pixels.append(sample.image[rows, columns])
        present.append(np.bincount(sample.mask.ravel(), minlength=len(names))[: len(names)] > 0)
        clutter, sides = clutter + find_clutter(sample, rare).sum(), sides + sample.mask.size**0.5
    return Survey(Scaling.fit(np.concatenate(pixels)), np.mean(present, axis=0), rare, clutter / sides)


def dataset_digest(dataset: Dataset) -> str:
    """Changes with any pixel or label."""
    digest = hashlib.sha256(json.dumps(dataset.to_json()).encode())
    for shard in (shard for shards in dataset.shards.values() for shard in shards):
        with (dataset.path / shard).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
