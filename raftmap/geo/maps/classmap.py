"""Reading class rasters, ours or another tool's, a strip of rows at a time."""

import math
import operator
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.windows import Window

from raftmap.classes import IGNORE, MAX_CLASSES, Colour, choose_background, class_key, default_colour
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.files.text import check_format
from raftmap.geo.alignment import aligned, pixel_offset, same_grid
from raftmap.geo.ground import Ground
from raftmap.geo.maps.cog import BACKGROUND_TAG, CLASSES_TAG, FORMAT_TAG, MAP_FORMAT, PROVENANCE_TAG
from raftmap.geo.maps.names import class_names, json_tag
from raftmap.geo.maps.parts import MapParts, check_is_map, holds_probabilities, is_in_parts
from raftmap.geo.maps.reblocking import BLOCK_COLUMNS, StripReader
from raftmap.geo.placing import Region
from raftmap.geo.rasters import STRICT_READING, open_raster, reading
from raftmap.geo.sources import RasterFiles
from raftmap.geo.spans import ROW, Spans, clip
from raftmap.geo.windows import Grid, cover, overlap, within
from raftmap.progress import progress

STRIP_ROWS = 512
_STRIP_PX = 1 << 26
BATCH_RUNS = 1 << 18
"""Speckle makes a run of nearly every pixel. Batches of about this many runs keep memory level."""
_BATCH_PX = 1 << 23
_CHUNK_PX = 1 << 19
"""Pixels compared at a time, few enough to stay in the processor's cache."""
READERS = 2
_USUAL_NODATA = (IGNORE, 65535)
_ALWAYS_NODATA = (-9999, -32768)

Strip = tuple[int, np.ndarray]
"""The first row's number, and rows of the whole width."""


@dataclass(frozen=True)
class Batch:
    """The runs of rows `top` up to `bottom`, disjoint and in reading order."""

    top: int
    bottom: int
    runs: Spans

    def extent(self, region: Region | None, width: int) -> Spans:
        """The pixels of these rows that are in the region, or all of them without one."""
        if region is None:
            return Spans.empty().complement(self.top, self.bottom, width)
        return region.spans(Window(0, self.top, width, self.bottom - self.top)).union()

    def within(self, region: Region | None, width: int) -> Batch:
        """The batch without what lies outside the region."""
        return self if region is None else Batch(self.top, self.bottom, clip(self.runs, self.extent(region, width)))


class ClassMap:
    """A one-band raster of whole numbers, or a folder of its parts. Classes without names are named by their values.

    `pixel_size_m` is for a map without georeferencing. Another date's `Ground` lends its size if the map needs one.
    """

    def __init__(self, path: PathLike, pixel_size_m: float | Ground | None = None) -> None:
        self.path = path
        self._parts = MapParts(Path(path)) if is_in_parts(path) else None
        self._source = self._parts.name if self._parts else path
        with open_raster(self._source) as raster:
            check_is_map(path, raster)
            check_format(path, json_tag(raster, FORMAT_TAG, int), MAP_FORMAT)
            self.grid = Grid.of(raster)
            self._files = self._parts.files if self._parts else [RasterFiles(raster)]
            self._names = self._parts.names if self._parts else class_names(raster)
            if holds_probabilities(raster):
                raise RaftmapError(f"{path} holds probabilities, not classes; give the map that was written with it.")
            self._tags = raster.tags()
            self.provenance: dict[str, Any] = json_tag(raster, PROVENANCE_TAG, dict)
            self._colours = raster.colormap(1) if self._names and raster.colorinterp[0] == ColorInterp.palette else {}
            self._tiled = raster.block_shapes[0][1] < raster.width
            flags = raster.mask_flag_enums[0]
            self._has_mask = flags not in ([MaskFlags.all_valid], [MaskFlags.nodata])
            self._wide_type = np.dtype(np.int16 if np.dtype(raster.dtypes[0]).itemsize == 1 else np.int32)
            """Holds every class, and as its lowest value the nodata that the file's own type has no value for."""
            self._wide_nodata = -(1 << 8 * self._wide_type.itemsize - 1)
            self._is_float = np.dtype(raster.dtypes[0]).kind not in "iu"
            self._file_nodata = raster.nodata if MaskFlags.all_valid not in flags else None
        # People declare the background nodata to see through it. It is then no class, whatever the names say.
        self._lost_background = int(self._file_nodata or 0) if self._file_nodata in self._names else None
        self._names = {value: name for value, name in self._names.items() if value != self._file_nodata}
        self._undeclared: set[int] = set()
        first: dict[str, int] = {}
        same = {value: first.setdefault(class_key(name), value) for value, name in self._names.items()}
        self._repeats = {value: original for value, original in same.items() if value != original}
        """Values whose class an earlier value has already. They are read as that one."""
        self._names = {value: self._names[value] for value in first.values()}
        if isinstance(lender := pixel_size_m, Ground):
            self.ground = Ground(self.grid, math.sqrt(math.prod(lender.pixel_size)))
            return
        self.ground = Ground(self.grid, lender)
        if lender is not None and not (math.isfinite(lender) and lender > 0):
            raise RaftmapError(f"--pixel-size {lender:g} is not a size; give a number of metres above 0.")
        if pixel_size_m is not None and self.ground.georeferenced:
            raise RaftmapError(f"{path} is georeferenced, which fixes the size of its pixels; drop --pixel-size.")

    @property
    def named(self) -> bool:
        """Whether the file names its classes."""
        return bool(self._names)

    def has_name(self, value: int) -> bool:
        """Whether the file names this pixel value."""
        return value in self._names

    @cached_property
    def background(self) -> int | None:
        """The value of the class that holds no objects, if there is one. Without names, it is 0 by convention."""
        if not self.named or self._lost_background is not None:
            return self._lost_background or 0
        if (recorded := self._tags.get(BACKGROUND_TAG)) is not None and (recorded.isdigit() or recorded == "null"):
            return None if recorded == "null" else self._repeats.get(int(recorded), int(recorded))
        if 0 not in self._names and CLASSES_TAG not in self._tags and self._pixels[0]:
            return 0  # Attribute tables often name only the objects.
        values = list(self._names)
        chosen = choose_background(list(self._names.values()), lambda: [self._pixels[value] for value in values])
        return None if chosen is None else values[chosen]

    @property
    def background_name(self) -> str | None:
        """The background's name."""
        return None if self.background is None else self.name(self.background)

    def is_object(self, values: np.ndarray) -> np.ndarray:
        """Which of these pixel values are not the background."""
        return np.ones(values.shape, bool) if self.background is None else values != self.background

    def name(self, value: int) -> str:
        """The name of the class with this pixel value."""
        return self._names.get(value) or f"{'value ' * (str(value) in self._names.values())}{value}"

    def colour(self, value: int) -> Colour:
        """The colour of the class with this pixel value."""
        return self._colours[value][:3] if value in self._colours else default_colour(value % MAX_CLASSES or value)

    def require_size(self, purpose: str) -> None:
        """Refuse to go on without knowing the size of a pixel."""
        if not self.ground.known:
            raise RaftmapError(
                f"{self.path} has no georeferencing, which {purpose} needs; give --pixel-size in metres."
            )

    def with_named(self, found: Iterable[int]) -> list[int]:
        """Pixel values and those of the named classes, ascending. Too many mean that this is not a map."""
        values = sorted({*found, *self._names})
        if len(values) > MAX_CLASSES:
            raise RaftmapError(
                f"{self.path} holds more than {MAX_CLASSES} different values, which is the limit for classes; "
                "give a map of class numbers, not imagery or measurements."
            )
        return values

    @cached_property
    def values(self) -> list[int]:
        """Every class's pixel value, ascending. Finding them reads the whole map."""
        return self.with_named(self._pixels)

    @property
    def commonest(self) -> int | None:
        """The value with the most pixels."""
        return max(self._pixels, key=self._pixels.__getitem__, default=None)

    @cached_property
    def _pixels(self) -> Counter[int]:
        pixels: Counter[int] = Counter()
        for batch in self._batches(ClassMap.strips(self, "Listing classes")):
            found, index = distinct(batch.runs.tag)
            self.with_named([*pixels, *found])
            pixels.update(dict(zip(found, np.bincount(index, batch.runs.length).tolist(), strict=True)))
        return pixels

    def repeat_doubts(self) -> None:
        """Repeat the doubts that the map was made with, as every figure from it must."""
        recorded = self.provenance.get("doubts")
        for text in recorded if isinstance(recorded, list) else ():
            doubt(f"{Path(self.path).name}: {text}")

    def raise_doubts(self, classes: Sequence[int], *, comparing: bool = False) -> None:
        """Say all that belongs beside a figure from this map, in which these classes were found.

        Without its background a map shows no gain, loss or error, so such a map is refused for `comparing`.
        """
        self.repeat_doubts()
        name = Path(self.path).name
        if self._lost_background is not None or self._file_nodata == 0:
            value = f"{self._file_nodata:g}"
            if comparing and (self._lost_background is not None or len(classes) == 1):
                raise RaftmapError(
                    f"{self.path} declares {value} as nodata, which leaves it no background to compare; unset that, "
                    "as with `gdal_edit -unsetnodata`, and mark what was not observed with another nodata value."
                )
            doubt(
                f"{name} declares {value} as nodata. If {value} is its background, all of that is left out as "
                "unobserved, and shares, change and accuracy are wrong; change its nodata value."
            )
        # With one other value, it is a black and white mask.
        for usual in _USUAL_NODATA if len(classes) > 2 else ():
            if usual in classes and not self.has_name(usual):
                doubt(
                    f"{name} holds the value {usual}, which is counted as a class. If it is nodata, "
                    "declare it so in the file."
                )

    def strips(self, description: str | None, onto: Grid | None = None, readers: int = READERS) -> Iterator[Strip]:
        """The map from top to bottom, read ahead on other threads. Use `observed` to tell classes from nodata.

        Args:
            description: What to call the progress bar, or None for no bar.
            onto: Another grid to read on, by nearest neighbour. What the map does not cover is nodata.
            readers: How many strips to read at once. Each costs its size in memory.
        """
        grid = onto or self.grid
        # A grid that is only moved is read directly, which is several times faster than warping.
        offset = pixel_offset(self.grid, grid)
        warped = offset is None and not same_grid(self.path, self.grid, grid)
        left, top = (0, 0) if offset is None else np.floor(offset + 0.5 + 1e-9).astype(int).tolist()
        reaches_beyond = warped or Window(left, top, grid.width, grid.height) != self.grid.window
        masked = self._has_mask or self._is_float or (reaches_beyond and self._file_nodata is None)
        columns = BLOCK_COLUMNS if self._tiled or warped else grid.width
        read = partial(self._read, corner=(left, top), columns=columns, masked=masked)
        rows = strip_rows(grid)
        block_rows = STRIP_ROWS if self._tiled else rows
        with ExitStack() as stack:
            handles = []
            # Strips that share blocks must share a reader.
            for _ in range(1 if rows < block_rows else READERS if warped else readers if self._tiled else 1):
                raster = open_raster(self._source)
                stack.callback(raster.close)
                if warped:
                    raster = aligned(raster, grid)
                    stack.callback(raster.close)
                handles.append(StripReader(partial(read, raster), grid, rows, block_rows))
            dtype = self._wide_type if masked else raster.dtypes[0]
            pool = stack.enter_context(ThreadPoolExecutor(len(handles)))
            advance = stack.enter_context(progress(description, grid.height)) if description else lambda _: None
            pending: deque[tuple[int, Future[np.ndarray]]] = deque()

            def oldest() -> Strip:
                row, strip = pending.popleft()
                return row, strip.result()

            for index, window in enumerate(strip_windows(grid)):
                # The oldest read ends before its handle is used again.
                done = oldest() if len(pending) == len(handles) else None
                # Memory that a reading thread took for itself would stay with that thread.
                strip = np.empty((window.height, window.width), dtype)
                pending.append((window.row_off, pool.submit(handles[index % len(handles)].read, window, strip)))
                if done is not None:
                    yield done
                    advance(len(done[1]))
            while pending:
                yield oldest()
        for files in self._files:
            files.check_unchanged()

    def _read(
        self, raster: Any, window: Window, strip: np.ndarray, *, corner: tuple[int, int], columns: int, masked: bool
    ) -> None:
        height, width = strip.shape
        wanted = Window(corner[0] + window.col_off, corner[1] + window.row_off, width, height)
        if (there := overlap(wanted, Window(0, 0, raster.width, raster.height))) != wanted:
            strip[:] = self._wide_nodata if masked else self._file_nodata
        # Without an environment of its own, a thread's GDAL prints its errors.
        with rasterio.Env(**STRICT_READING):
            for left in range(wanted.col_off // columns * columns, wanted.col_off + width, columns) if there else ():
                if part := overlap(there, Window(left, wanted.row_off, columns, height)):
                    with reading(self.path, part):
                        if masked:
                            self._read_masked(raster, part, strip[within(part, wanted)])
                        else:
                            raster.read(1, window=part, out=strip[within(part, wanted)])
        for value, original in self._repeats.items():
            strip[strip == value] = original

    def _read_masked(self, raster: Any, window: Window, out: np.ndarray) -> None:
        pixels = raster.read(1, window=window)
        missing = np.isnan(pixels) | (raster.read(2, window=window) == 0 if raster.count == 2 else False)
        missing |= raster.read_masks(1, window=window) == 0
        pixels[missing] = 0
        with np.errstate(invalid="ignore"):
            out[:] = pixels
        if not np.can_cast(pixels.dtype, out.dtype) and (wrong := out != pixels).any():
            raise RaftmapError(
                f"{self.path} holds the value {pixels[wrong][0]:g}, which is no class number; "
                "give a map of whole numbers, and declare its nodata value."
            )
        out[missing] = self._wide_nodata

    def take_as_nodata(self, value: int) -> None:
        """Read a value that the file does not declare as nodata from now on."""
        self._undeclared.add(value)
        self.values = [own for own in self.values if own != value]

    def observed(self, values: np.ndarray) -> np.ndarray:
        """Which of these pixel values, as `strips` gives them, are classes and not nodata."""
        missing = {self._wide_nodata} if values.dtype == self._wide_type else set()
        missing |= self._undeclared
        if values.dtype.kind == "i" and values.itemsize > 1:
            missing |= set(_ALWAYS_NODATA)
        if self._file_nodata is not None and float(self._file_nodata).is_integer():
            missing.add(int(self._file_nodata))
        # Our own maps keep their names through tools that drop or change the nodata value.
        if self.named and not self.has_name(IGNORE):
            missing.add(IGNORE)
        return reduce(operator.iand, (values != value for value in missing)) if missing else np.ones_like(values, bool)

    def batches(self, description: str, onto: Grid | None = None) -> Iterator[Batch]:
        """The runs of observed pixels, each tagged with its pixel value."""
        return self._batches(self.strips(description, onto))

    def _batches(self, strips: Iterator[Strip]) -> Iterator[Batch]:
        for top, strip in strips:
            for batch, (values,) in find_runs(top, strip):
                runs, seen = batch.runs.tagged(values), self.observed(values)
                yield Batch(batch.top, batch.bottom, runs if seen.all() else runs[seen])


def strip_rows(grid: Grid) -> int:
    """A strip's height. A very wide map gets thinner strips."""
    return max(STRIP_ROWS >> max(math.ceil(math.log2(STRIP_ROWS * grid.width / _STRIP_PX)), 0), 1)


def strip_windows(grid: Grid) -> Iterator[Window]:
    """The strips in which any map is read on this grid."""
    return cover(grid.width, grid.height, grid.width, strip_rows(grid))


def paired_strips(first: ClassMap, second: ClassMap) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """The first row's number, and the same rows of two maps on the first one's grid."""
    pairs = zip(first.strips("Comparing", readers=1), second.strips(None, first.grid, readers=1), strict=True)
    return ((top, own, other) for (top, own), (_, other) in pairs)


def find_runs(top: int, *strips: np.ndarray) -> Iterator[tuple[Batch, list[np.ndarray]]]:
    """Cut rows into runs along which none of the strips changes, and give each strip's value on each run."""
    height, width = strips[0].shape
    pixels = [strip.reshape(-1) for strip in strips]
    step = max(_CHUNK_PX // width, 1)
    changes = np.empty(step * width, bool)
    found: list[np.ndarray] = []
    first_row = count = 0
    for row in range(0, height, step):
        end_row = min(row + step, height)
        begin, end = row * width, end_row * width
        changed = changes[: end - begin]
        np.not_equal(pixels[0][begin + 1 : end], pixels[0][begin : end - 1], out=changed[1:])
        for other in pixels[1:]:
            changed[1:] |= other[begin + 1 : end] != other[begin : end - 1]
        changed[::width] = True
        found.append(np.flatnonzero(changed) + begin)
        count += len(found[-1])
        if count >= BATCH_RUNS or (end_row - first_row) * width >= _BATCH_PX or end_row == height:
            index, rows = np.concatenate(found), np.arange(first_row, end_row + 1)
            per_row = np.diff(np.searchsorted(index, rows * width))
            start = index + np.repeat(rows[:-1] * (ROW - width) + top * ROW, per_row)
            runs = Spans(start, start + np.diff(index, append=end), start).tagged(0)
            yield Batch(top + first_row, top + end_row, runs), [strip[index] for strip in pixels]
            found, first_row, count = [], end_row, 0


def paint_strips(batches: Iterable[Batch], grid: Grid, codes: np.ndarray, rows: int) -> Iterator[Strip]:
    """Batches that cover every pixel as strips of `codes[tag]`. `rows` is a multiple of `strip_rows`.

    Each strip is painted over the one before, so copy what is to be kept.
    """
    buffer = np.empty((min(rows, grid.height), grid.width), codes.dtype)
    for batch in batches:
        top = batch.top // rows * rows
        strip = buffer[: grid.height - top]
        strip[batch.top - top : batch.bottom - top].reshape(-1)[:] = np.repeat(codes[batch.runs.tag], batch.runs.length)
        if batch.bottom - top == len(strip):
            yield top, strip


def strip_reader(read: Callable[[Window, np.ndarray], object], grid: Grid) -> StripReader:
    """A reader of another tiled raster in the strips of a map on this grid."""
    return StripReader(read, grid, strip_rows(grid), STRIP_ROWS)


def distinct(values: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The different values, ascending, and where each value comes in that list."""
    if values.dtype.kind == "u" and values.itemsize <= 2:
        present = np.bincount(values) > 0
        return np.flatnonzero(present).tolist(), (np.cumsum(present) - 1)[values]
    found = np.unique(values)
    return found.tolist(), np.searchsorted(found, values)
