"""A map as it is measured: without its specks, and moved onto another date."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from affine import Affine

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.alignment import pixel_offset, same_grid
from raftmap.geo.ground import Ground
from raftmap.geo.maps.classmap import READERS, Batch, ClassMap, Strip, find_runs, strip_windows
from raftmap.geo.maps.objects import ObjectFinder
from raftmap.geo.maps.shifts import Shift
from raftmap.geo.spans import Spans, column, expand
from raftmap.geo.windows import Grid

_BLOCK_PX = 128
"""A shift that varies is rounded to whole pixels in blocks of this size."""


class MinimumSize:
    """The rule of `--min-area`."""

    def __init__(self, area_m2: float, class_map: ClassMap) -> None:
        if not (math.isfinite(area_m2) and area_m2 >= 0):
            raise RaftmapError(f"--min-area {area_m2:g} is not an area; give square metres, 0 or more.")
        if area_m2:
            class_map.require_size("--min-area")
        self.area_m2 = area_m2
        # A projection's scale error must not drop an object of exactly that many pixels.
        self._least_m2 = area_m2 - min(0.003 * area_m2, math.prod(class_map.ground.pixel_size) / 2)

    def passes(self, area_m2: np.ndarray) -> np.ndarray:
        """Which objects are large enough."""
        return area_m2 >= self._least_m2


class PreparedMap(ClassMap):
    """A map whose objects under `min_area_m2` are read as background."""

    shift: Shift | None = None
    """What to remove when the map is read on another date's grid."""

    def __init__(self, path: PathLike, pixel_size_m: float | Ground | None = None, min_area_m2: float = 0) -> None:
        super().__init__(path, pixel_size_m)
        self.minimum = MinimumSize(min_area_m2, self)
        if min_area_m2 and self.background is None:
            raise RaftmapError(f"{path} has no background for small objects to become; drop --min-area.")

    def strips(self, description: str | None, onto: Grid | None = None, readers: int = READERS) -> Iterator[Strip]:
        """As `ClassMap.strips`."""
        if onto is None or self.shift is None:
            return self._sieved(super().strips(description, onto, readers), onto or self.grid)
        moved, removed = self.source_grid(onto)
        if len(self.shift.offsets) == 1:
            return self._sieved(super().strips(description, moved, readers), moved)
        margin = math.ceil(np.abs(self.shift.offsets - removed).max()) + 1
        corner = moved.transform @ Affine.translation(-margin, -margin)
        wider = Grid(moved.width + 2 * margin, moved.height + 2 * margin, corner, moved.crs)
        strips = self._sieved(super().strips(description, wider, readers), wider)
        return _displace(strips, onto, self.shift, margin - removed, 2 * margin)

    def source_grid(self, onto: Grid) -> tuple[Grid, np.ndarray]:
        """Where the pixels of another date's grid lie in this map's coordinates, and the shift that this removes."""
        if self.shift is None:
            return onto, np.zeros(2)
        grid, removed = self.grid if same_grid(self.path, self.grid, onto) else onto, self.shift.mean
        if (offset := pixel_offset(self.grid, grid)) is not None:
            removed = np.floor(offset + removed + 0.5) - offset
        return Grid(grid.width, grid.height, grid.transform @ Affine.translation(*removed), grid.crs), removed

    def _sieved(self, strips: Iterator[Strip], grid: Grid) -> Iterator[Strip]:
        return self._sieve(strips, grid) if self.minimum.area_m2 else strips

    def _sieve(self, strips: Iterator[Strip], grid: Grid) -> Iterator[Strip]:
        """A strip waits until each of its objects has ended or grown large enough."""
        finder, ground = ObjectFinder(grid.height), Ground(grid, self.ground.pixel_size[0])
        waiting: deque[Strip] = deque()
        held, held_m2 = Spans.empty(), np.zeros(0)
        for top, strip in strips:
            waiting.append((top, strip))
            for batch, (values,) in find_runs(top, strip):
                new = batch.runs.tagged(values)[self.observed(values) & self.is_object(values)]
                labels = finder.label(Batch(batch.top, batch.bottom, new))
                area_m2 = np.bincount(np.r_[labels.of_carried, labels.of_run], np.r_[held_m2, ground.area_m2(new)])
                runs = Spans.join([held.tagged(labels.of_carried[held.tag]), new.tagged(labels.of_run)])
                runs = runs[~self.minimum.passes(area_m2)[runs.tag]]
                held, specks = runs[labels.is_open[runs.tag]], runs[~labels.is_open[runs.tag]]
                held, held_m2 = held.tagged(labels.carried_as[held.tag]), area_m2[labels.is_open]
                for first, rows in waiting:
                    own = specks[(specks.row >= first) & (specks.row < first + len(rows))]
                    pixels = expand((own.row - first) * grid.width + column(own.start), own.length)[1]
                    rows.reshape(-1)[pixels] = self.background
            while waiting and waiting[0][0] + len(waiting[0][1]) <= held.row.min(initial=grid.height):
                yield waiting.popleft()


def _displace(strips: Iterator[Strip], grid: Grid, shift: Shift, origin: np.ndarray, extra: int) -> Iterator[Strip]:
    """Strips of `grid`, whose pixels lie at `origin` plus the shift in strips that are `extra` wider and taller."""
    held: list[Strip] = []
    lefts = np.arange(0, grid.width, _BLOCK_PX)
    for window in strip_windows(grid):
        top, bottom = window.row_off, window.row_off + window.height
        held = [(first, rows) for first, rows in held if first + len(rows) > top]
        while not held or held[-1][0] + len(held[-1][1]) < bottom + extra:
            held.append(next(strips))
        source = np.concatenate([rows[max(top - first, 0) : bottom + extra - first] for first, rows in held])
        strip = np.empty((window.height, grid.width), source.dtype)
        for row in range(0, window.height, _BLOCK_PX):
            block_top = (top + row) // _BLOCK_PX * _BLOCK_PX
            middles = np.column_stack([lefts, np.full(len(lefts), block_top)]) + _BLOCK_PX / 2
            steps = np.floor(shift.at(middles) + origin + 0.5).astype(int)
            changes = np.flatnonzero(np.diff(steps, axis=0).any(axis=1)) + 1
            for first, end in pairwise([0, *changes, len(lefts)]):
                block, (x, y) = strip[row : row + _BLOCK_PX, first * _BLOCK_PX : end * _BLOCK_PX], steps[first]
                block[:] = source[row + y :, first * _BLOCK_PX + x :][: block.shape[0], : block.shape[1]]
        yield top, strip
    deque(strips, 0)
