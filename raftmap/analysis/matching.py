"""One list of classes for two rasters."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from raftmap.classes import IGNORE, class_key
from raftmap.errors import RaftmapError
from raftmap.geo.classmap import ClassMap, distinct

_MASK_VALUE = 255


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
    names = [first.name(value) for value in first.values]
    own = {value: index for index, value in enumerate(first.values)}
    targets = [[value for value in raster.values if value != raster.background] for raster in (first, second)]
    notes = []
    if first.named and second.named:
        by_name = {class_key(name): index for index, name in enumerate(names)}
        other = {value: by_name[key] for value in second.values if (key := class_key(second.name(value))) in by_name}
        has_backgrounds = first.background in own and second.background in second.values
        if has_backgrounds and second.background not in other and own[first.background] not in other.values():
            other[second.background] = own[first.background]
            notes.append(
                f"'{first.name(first.background)}' and '{second.name(second.background)}' are taken as one class."
            )
    else:
        other = {value: own[value] for value in second.values if value in own}
        if all(len(values) == 1 for values in targets) and [targets[0][0], targets[1][0]].count(_MASK_VALUE) == 1:
            other[targets[1][0]] = own[targets[0][0]]
            notes.append(
                f"The value {_MASK_VALUE} of a black and white mask is taken as the other raster's one target."
            )
        elif first.named or second.named:
            notes.append("One raster has no class names, so classes are matched by pixel value.")
    if all(targets) and not any(value in other for value in targets[1]) and (first.named or second.named):
        theirs = ", ".join(map(second.name, second.values))
        raise RaftmapError(
            f"{second.path} has the classes {theirs}, and {first.path} has {', '.join(names)}; "
            "they share none but the background, so give them the same class names."
        )
    for value in second.values:
        if value == IGNORE and value not in other and first.named and not second.named:
            notes.append(f"The value {IGNORE} in {Path(second.path).name} is taken as nodata.")
        elif value not in other:
            other[value] = len(names)
            names.append(second.name(value))
    return Legend(names, (own, other), own.get(first.background, other.get(second.background)), notes)
