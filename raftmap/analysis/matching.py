"""One list of classes for two rasters."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np

from raftmap.classes import IGNORE, class_key
from raftmap.doubts import doubt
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
    same = _match_values(first, second, targets)
    if all(targets) and not any(value in same for value in targets[1]) and (first.named or second.named):
        ours, theirs = (", ".join(map(raster.name, raster.values)) for raster in rasters)
        raise RaftmapError(
            f"{second.path} has the classes {theirs}, and {first.path} has {ours}; "
            "they share none but the background, so give them the same class names."
        )
    for raster, classes, matched in zip(rasters, values, (set(same.values()), set(same)), strict=True):
        if (
            IGNORE in classes
            and IGNORE not in matched
            and (first.named or second.named)
            and not raster.has_name(IGNORE)
        ):
            classes.remove(IGNORE)
            raster.take_as_nodata(IGNORE)
            doubt(f"The value {IGNORE} in {Path(raster.path).name} is taken as nodata.")
        raster.raise_doubts(classes, comparing=True)
    names = [first.name(value) for value in values[0]]
    own = {value: index for index, value in enumerate(values[0])}
    other = {value: own[match] for value, match in same.items()}
    for value in values[1]:
        if value not in other:
            other[value] = len(names)
            names.append(second.name(value))
    backgrounds = (
        ids[raster.background] for ids, raster in zip((own, other), rasters, strict=True) if raster.background in ids
    )
    background = next(backgrounds, None)
    return Legend(names, (own, other), background)


def _match_values(first: ClassMap, second: ClassMap, targets: list[list[int]]) -> dict[int, int]:
    """For pixel values of the second raster, the first one's value of the same class."""
    by_name = {class_key(first.name(value)): value for value in first.values}
    same = {value: by_name[key] for value in second.values if (key := class_key(second.name(value))) in by_name}
    # Labels with numeric codes give classes such as '10' and '20', which are another raster's values 10 and 20.
    codes, matched = (targets[1], set(same)) if first.named else (targets[0], set(same.values()))
    by_code = first.named != second.named and set() < set(codes) - {IGNORE} <= matched
    if (first.named and second.named) or by_code:
        ours, theirs = first.background, second.background
        if ours in set(first.values) - set(same.values()) and theirs in set(second.values) - set(same):
            same[cast(int, theirs)] = cast(int, ours)
            doubt(f"'{first.background_name}' and '{second.background_name}' are taken as one class.")
        return same
    if first.named != second.named and (named := first if first.named else second).background not in (0, None):
        # By value, a mask's empty ground would be the named map's first class of objects.
        plain = second if first.named else first
        if set(plain.values) == {0, MASK_VALUE} and all(len(values) == 1 for values in targets):
            doubt(f"The value {MASK_VALUE} of a black and white mask is taken as the other raster's one target.")
            return {cast(int, second.background): cast(int, first.background), targets[1][0]: targets[0][0]}
        if plain.commonest != named.background:
            raise RaftmapError(
                f"{plain.path} has no class names, and its values are not those of {named.path}, whose background is "
                f"{named.background}; renumber it, or name its classes in a CLASS_NAMES tag."
            )
    same = {value: value for value in second.values if value in first.values}
    if all(len(values) == 1 for values in targets) and [targets[0][0], targets[1][0]].count(MASK_VALUE) == 1:
        same[targets[1][0]] = targets[0][0]
        doubt(f"The value {MASK_VALUE} of a black and white mask is taken as the other raster's one target.")
    elif first.named or second.named:
        doubt("One raster has no class names, so classes are matched by pixel value.")
    return same
