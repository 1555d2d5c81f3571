"""One list of classes for two rasters."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from raftmap.classes import IGNORE, class_key
from raftmap.errors import RaftmapError
from raftmap.geo.maps.classmap import ClassMap, distinct

MASK_VALUE = 255
"""The target of a black and white mask."""


@dataclass(frozen=True)
class Legend:
    """Class names, and for each of two rasters the index into them of every pixel value."""

    names: list[str]
    indices: tuple[dict[int, int], dict[int, int]]
    background: int | None
    notes: list[str]
    """What had to be assumed."""

    @property
    def nodata(self) -> int:
        """The index that stands for nodata."""
        return len(self.names)

    def index(self, raster: int, values: np.ndarray) -> np.ndarray:
        """The class of each pixel value of raster 0 or 1."""
        found, position = distinct(values)
        return np.array([self.indices[raster].get(value, self.nodata) for value in found], np.int64)[position]


def match_classes(first: ClassMap, second: ClassMap) -> Legend:
    """Match classes by name, or by pixel value where a raster has no names. The first raster's come first."""
    rasters, values = (first, second), [list(first.values), list(second.values)]
    targets = [[value for value in raster.values if value != raster.background] for raster in rasters]
    notes: list[str] = []
    same = _match_values(first, second, targets, notes)
    if all(targets) and not any(value in same for value in targets[1]) and (first.named or second.named):
        ours, theirs = (", ".join(map(raster.name, raster.values)) for raster in rasters)
        raise RaftmapError(
            f"{second.path} has the classes {theirs}, and {first.path} has {ours}; "
            "they share none but the background, so give them the same class names."
        )
    for raster, classes, matched in zip(rasters, values, (set(same.values()), set(same)), strict=True):
        if IGNORE in classes and IGNORE not in matched and (first.named or second.named):
            classes.remove(IGNORE)
            notes.append(f"The value {IGNORE} in {Path(raster.path).name} is taken as nodata.")
        notes += raster.doubts(classes, comparing=True)
    names = [first.name(value) for value in values[0]]
    own = {value: index for index, value in enumerate(values[0])}
    other = {value: own[match] for value, match in same.items()}
    for value in values[1]:
        if value not in other:
            other[value] = len(names)
            names.append(second.name(value))
    return Legend(names, (own, other), own.get(first.background, other.get(second.background)), notes)


def _match_values(first: ClassMap, second: ClassMap, targets: list[list[int]], notes: list[str]) -> dict[int, int]:
    """For pixel values of the second raster, the first one's value of the same class."""
    by_name = {class_key(first.name(value)): value for value in first.values}
    same = {value: by_name[key] for value in second.values if (key := class_key(second.name(value))) in by_name}
    # Labels with numeric codes give classes such as '10' and '20', which are another raster's values 10 and 20.
    codes, matched = (targets[1], set(same)) if first.named else (targets[0], set(same.values()))
    by_code = first.named != second.named and set() < set(codes) - {IGNORE} <= matched
    if (first.named and second.named) or by_code:
        has_backgrounds = first.background in first.values and second.background in second.values
        if has_backgrounds and second.background not in same and first.background not in same.values():
            same[second.background] = first.background
            notes.append(
                f"'{first.name(first.background)}' and '{second.name(second.background)}' are taken as one class."
            )
        return same
    same = {value: value for value in second.values if value in first.values}
    if all(len(values) == 1 for values in targets) and [targets[0][0], targets[1][0]].count(MASK_VALUE) == 1:
        same[targets[1][0]] = targets[0][0]
        notes.append(f"The value {MASK_VALUE} of a black and white mask is taken as the other raster's one target.")
    elif first.named or second.named:
        notes.append("One raster has no class names, so classes are matched by pixel value.")
    return same
