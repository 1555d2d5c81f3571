"""Reading labels without building a dataset, which is quicker."""

import numpy as np

from raftmap.data.labels.items import ReadOptions
from raftmap.data.labels.sources import read_labels


def read(path, **options):
    """What was found, and each image's mask by name."""
    labels = read_labels([path], ReadOptions(**options))
    return labels, {item.name: item.read(labels.classes)[1] for item in labels.items}


def count(path, **options):
    """The pixels of each class, by name."""
    labels, masks = read(path, **options)
    totals = sum(np.bincount(mask.ravel(), minlength=256) for mask in masks.values())
    return dict(zip(labels.classes.names, totals.tolist(), strict=False))


def splits(labels):
    return {item.name: item.split for item in labels.items}
