"""The sizes and shapes of labelled objects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from rasterio import features
from scipy import ndimage
from shapely.geometry import shape

from raftmap.classes import IGNORE, ClassTable
from raftmap.geo.outlines import fit_rectangles

_TRACED = 200
_RECTANGULAR_IOU = 0.86
_SPECKS_AREA_SHARE = 0.02
_KNOWN_SHARE = 0.6
_SMALLEST_PERCENTILE = 3
_SPECK_SHARE = 1 / 6
_LEAST_OBJECTS = 3
MAX_SPECK_PX = 1000
"""A speck must fit well within a window's margin."""


def _whole_objects(masks: Iterable[np.ndarray], classes: ClassTable) -> Iterator[tuple[int, np.ndarray]]:
    """The class and a small mask of each object that lies whole within labelled ground."""
    for mask in masks:
        present = np.flatnonzero(np.bincount(mask.ravel())[:IGNORE])
        for class_id in (target for target in classes.targets if target in present):
            numbers, _ = ndimage.label(mask == class_id)
            for number, box in enumerate(ndimage.find_objects(numbers), 1):
                if all(side.start > 0 and side.stop < length for side, length in zip(box, mask.shape, strict=True)):
                    near = tuple(slice(side.start - 1, side.stop + 1) for side in box)
                    own = numbers[near] == number
                    if (mask[near][ndimage.binary_dilation(own) & ~own] != IGNORE).mean() > _KNOWN_SHARE:
                        yield class_id, own


@dataclass(frozen=True)
class Objects:
    """What the labels show of each class but the background, where they hold a few whole objects of it."""

    sizes: dict[int, np.ndarray]
    """The pixels of each object."""
    rectangular: list[int]
    """The classes whose usual object is a rectangle."""

    @classmethod
    def measure(cls, masks: Iterable[np.ndarray], classes: ClassTable) -> Objects:
        """From masks of class ids."""
        sizes, outlines = defaultdict(list), defaultdict[int, list](list)
        for class_id, own in _whole_objects(masks, classes):
            sizes[class_id].append(np.count_nonzero(own))
            if len(outlines[class_id]) < _TRACED:
                outlines[class_id].append(shape(next(features.shapes(own.view(np.uint8), own))[0]))
        known = {class_id: np.array(own) for class_id, own in sizes.items() if len(own) >= _LEAST_OBJECTS}
        fits = {class_id: np.median(fit_rectangles(np.array(outlines[class_id]))[1]) for class_id in known}
        return cls(known, sorted(class_id for class_id, fit in fits.items() if fit > _RECTANGULAR_IOU))


def without_specks(sizes: np.ndarray) -> np.ndarray:
    """Of a model's own patches, those that hold nearly all of their area."""
    ordered = np.sort(sizes)
    return ordered[np.cumsum(ordered) > _SPECKS_AREA_SHARE * ordered.sum()]


def speck_sizes(sizes: dict[int, np.ndarray], classes: ClassTable) -> list[int]:
    """For each class, the pixels below which a patch is far smaller than its objects."""
    smallest = [np.percentile(sizes[c], _SMALLEST_PERCENTILE) if c in sizes else 0 for c in range(len(classes))]
    return [min(int(_SPECK_SHARE * size), MAX_SPECK_PX) for size in smallest]
