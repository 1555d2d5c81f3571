"""The sizes of labelled objects."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from scipy import ndimage

from raftmap.classes import IGNORE, ClassTable

_KNOWN_SHARE = 0.6
_SMALLEST_PERCENTILE = 3
_SPECK_SHARE = 1 / 6
_LEAST_OBJECTS = 3
MAX_SPECK_PX = 1000
"""A speck must fit well within a window's margin."""


def measure_objects(masks: Iterable[np.ndarray], classes: ClassTable) -> dict[int, np.ndarray]:
    """For each class but the background, the pixels of each object that lies whole within labelled ground."""
    found = defaultdict(list)
    for mask in masks:
        present = np.flatnonzero(np.bincount(mask.ravel())[:IGNORE])
        for class_id in (target for target in classes.targets if target in present):
            numbers, _ = ndimage.label(mask == class_id)
            for number, box in enumerate(ndimage.find_objects(numbers), 1):
                if all(side.start > 0 and side.stop < length for side, length in zip(box, mask.shape, strict=True)):
                    near = tuple(slice(side.start - 1, side.stop + 1) for side in box)
                    own = numbers[near] == number
                    if (mask[near][ndimage.binary_dilation(own) & ~own] != IGNORE).mean() > _KNOWN_SHARE:
                        found[class_id].append(np.count_nonzero(own))
    return {class_id: np.array(sizes) for class_id, sizes in found.items() if len(sizes) >= _LEAST_OBJECTS}


def speck_sizes(sizes: dict[int, np.ndarray], classes: ClassTable) -> list[int]:
    """For each class, the pixels below which a patch is far smaller than its objects."""
    smallest = [np.percentile(sizes[c], _SMALLEST_PERCENTILE) if c in sizes else 0 for c in range(len(classes))]
    return [min(int(_SPECK_SHARE * size), MAX_SPECK_PX) for size in smallest]
