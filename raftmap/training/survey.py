"""What training needs to know of a dataset before it starts."""

import hashlib
import json
from dataclasses import dataclass
from itertools import islice

import numpy as np

from raftmap.bundle import Scaling
from raftmap.classes import IGNORE
from raftmap.data.dataset import Dataset
from raftmap.errors import RaftmapError
from raftmap.progress import log

_IMAGES = 300
_PIXELS_PER_IMAGE = 4000


@dataclass(frozen=True)
class Survey:
    """Statistics of the first training images, in which the sites are mixed."""

    scaling: Scaling
    presence: np.ndarray
    """For each class, the share of images that hold it."""


def survey_dataset(dataset: Dataset, source: object) -> Survey:
    """Look at the training split, and refuse one from which nothing could be learnt."""
    names, counts = dataset.classes.names, dataset.pixels["train"]
    if np.count_nonzero(counts) < 2:
        found = next((name for name, count in zip(names, counts, strict=True) if count), "ignored")
        raise RaftmapError(f"{source}: every training pixel is {found}; label at least two classes.")
    for name in (name for name, count in zip(names, counts, strict=True) if not count):
        log.warning("no training pixel is %s, so that class cannot be learnt", name)
    pixels, present = [], []
    for sample in islice(dataset.samples("train"), _IMAGES):
        labelled = np.flatnonzero(sample.mask != IGNORE)
        rows, columns = np.divmod(labelled[:: len(labelled) // _PIXELS_PER_IMAGE + 1], sample.mask.shape[1])
        pixels.append(sample.image[rows, columns])
        present.append(np.bincount(sample.mask.ravel(), minlength=len(names))[: len(names)] > 0)
    return Survey(Scaling.fit(np.concatenate(pixels)), np.mean(present, axis=0))


def dataset_digest(dataset: Dataset) -> str:
    """Changes with any pixel or label."""
    digest = hashlib.sha256(json.dumps(dataset.to_json()).encode())
    for shard in (shard for shards in dataset.shards.values() for shard in shards):
        with (dataset.path / shard).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
