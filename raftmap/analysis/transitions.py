"""What became of each pixel between two maps."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from raftmap.analysis.matching import Legend, match_classes
from raftmap.classes import IGNORE, MAX_CLASSES, ClassTable, Colour, default_colour
from raftmap.errors import RaftmapError
from raftmap.geo.alignment import same_grid
from raftmap.geo.maps.classmap import Batch, ClassMap, find_runs, paired_strips
from raftmap.geo.maps.dilation import disc, pack, unpack, with_surroundings

MAX_COMPARED_CLASSES = 60
MOVED, _OTHER = "moved", "other change"
# Blue and red stay apart for colour-blind readers, and both stand out beside the classes' own colours.
_GAIN: Colour = (0, 200, 255)
_LOSS: Colour = (255, 40, 70)
_MOVED: Colour = (235, 235, 235)


class Comparison:
    """Two maps on the first one's grid. A run's tag is its transition: `[before, after, moved]` as a flat index."""

    def __init__(self, before: ClassMap, after: ClassMap, tolerance_m: float) -> None:
        self.before, self.after, self.tolerance_m = before, after, tolerance_m
        self.resampled = not same_grid(after.path, after.grid, before.grid)
        if tolerance_m:
            before.require_size("--tolerance")
        self._reach = disc(tolerance_m, before.ground, "--tolerance")
        self.legend = match_classes(before, after)
        if len(self.legend.names) > MAX_COMPARED_CLASSES:
            raise RaftmapError(
                f"{before.path} and {after.path} have {len(self.legend.names)} classes between them, and the limit "
                f"for a comparison is {MAX_COMPARED_CLASSES}; merge some classes."
            )
        self.shape = (self.legend.nodata + 1, self.legend.nodata + 1, 2)
        colours = {index: before.colour(value) for value, index in self.legend.indices[0].items()}
        self.classes, self.codes = _change_classes(self.legend, colours, with_moves=tolerance_m > 0)
        """The classes of the change map, and each transition's class."""

    def batches(self) -> Iterator[Batch]:
        """Runs that cover every pixel."""
        for top, *strips in self._strips():
            for batch, (old, new, *far) in find_runs(top, *strips):
                old, new = self.legend.index(0, old), self.legend.index(1, new)
                moved = (old != new) & ~far[0] if far else 0
                yield Batch(batch.top, batch.bottom, batch.runs.tagged((old * self.shape[1] + new) * 2 + moved))

    def _strips(self) -> Iterator[tuple]:
        """Both dates and, with a tolerance, where a class at one date has none of its kind nearby at the other."""
        grid = self.before.grid
        dates = paired_strips(self.before, self.after)
        targets = [index for index in range(self.legend.nodata) if index != self.legend.background]
        if not (self.tolerance_m and targets):
            yield from dates
            return
        values = [{index: value for value, index in indices.items()} for indices in self.legend.indices]

        def sets(strips: tuple) -> list[np.ndarray]:
            return [
                pack(strip == own[target] if target in own else np.zeros(strip.shape, bool))
                for target in targets
                for strip, own in zip(strips[1:], values, strict=True)
            ]

        for strips, present, near in with_surroundings(((strips, sets(strips)) for strips in dates), self._reach):
            far = np.zeros_like(present[0])
            for index, bits in enumerate(present):
                far |= bits & ~near[index ^ 1]
            yield *strips, unpack(far, grid.width)


@lru_cache(4)
def flows(names: tuple[str, ...]) -> dict[str, np.ndarray]:
    """For the classes of a change map: by original class, +1 for those that add to it and -1 for those that take away.

    For any other map it is empty.
    """
    result = {}
    for name in names:
        others = [other for other in names if other != name]
        gains, losses = (
            [f"{name} gain", *(f"{o} to {name}" for o in others)],
            [f"{name} loss", *(f"{name} to {o}" for o in others)],
        )
        if np.isin(gains, names).any() and np.isin(losses, names).any() and _OTHER not in names:
            result[name] = np.isin(names, gains).astype(int) - np.isin(names, losses)
    return result


def moved_value(class_map: ClassMap) -> int | None:
    """The value of a change map's class `moved`, which no point can be labelled as."""
    values = {class_map.name(value): value for value in class_map.values}
    return values.get(MOVED) if flows(tuple(values)) or _OTHER in values else None


def _change_classes(legend: Legend, colours: dict[int, Colour], *, with_moves: bool) -> tuple[ClassTable, np.ndarray]:
    """The change map's classes, and the class of each transition. Unchanged pixels keep their class's name."""
    count, background = legend.nodata, legend.background
    targets = [index for index in range(count) if index != background]
    table = {name: colours.get(index, default_colour(index)) for index, name in enumerate(legend.names)}
    codes = np.full((count + 1, count + 1, 2), IGNORE, np.uint8)
    codes[range(count), range(count)] = np.arange(count)[:, None]

    def add(name: str, colour: Colour | None = None) -> int:
        # A map that is itself a change map may hold the name already.
        while name in table:
            name += " (new)"
        table[name] = colour or default_colour(len(table) + 8)
        return len(table) - 1

    if background is not None:
        for target in targets:
            first = target == targets[0]
            codes[background, target] = add(f"{legend.names[target]} gain", _GAIN if first else None)
            codes[target, background] = add(f"{legend.names[target]} loss", _LOSS if first else None)
    pairs = [(old, new) for old in targets for new in targets if old != new]
    other = add(_OTHER) if len(table) + len(pairs) >= MAX_CLASSES else None
    for old, new in pairs:
        codes[old, new] = other or add(f"{legend.names[old]} to {legend.names[new]}")
    if with_moves:
        codes[:count, :count, 1][~np.eye(count, dtype=bool)] = add(MOVED, _MOVED)
    return ClassTable(tuple(table), tuple(table.values()), background), codes.ravel()
