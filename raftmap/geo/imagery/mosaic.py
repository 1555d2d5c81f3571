"""Imagery to read by windows: one raster, or several scenes as one."""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol, Self

import numpy as np
from affine import Affine
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.bands.meaning import BandChoice, Example, Wanted
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.imagery.arranging import arrange
from raftmap.geo.imagery.nodata import finite, is_black
from raftmap.geo.imagery.scene import Pixels, Scene
from raftmap.geo.maps.cog import FORMAT_TAG
from raftmap.geo.products.scenes import list_scenes
from raftmap.geo.rasters import Source, forget_fetched, open_raster
from raftmap.geo.remote import retried
from raftmap.geo.windows import Grid, overlap, within

MAX_SIDE_PX = 2_000_000
_MAX_OPEN_FILES = 64


class Imagery(Protocol):
    """Anything that a model can be run over."""

    grid: Grid

    def read(self, window: Window) -> Pixels:
        """The pixels of a window that lies inside the grid."""


class ArrayImagery:
    """Imagery that is already in memory. Without `valid`, nodata is whatever is not finite."""

    def __init__(self, pixels: np.ndarray, valid: np.ndarray | None = None) -> None:
        self.pixels = pixels
        self.valid = finite(pixels) if valid is None else valid
        self.grid = Grid(pixels.shape[1], pixels.shape[0], Affine.identity(), None)

    def read(self, window: Window) -> Pixels:
        """The pixels of a window."""
        return self.pixels[window.toslices()], None if self.valid is None else self.valid[window.toslices()]

    def sample(self) -> np.ndarray:
        """Some valid pixels [count, bands]."""
        pixels = self.pixels[::8, ::8]
        return pixels.reshape(-1, pixels.shape[2]) if self.valid is None else pixels[self.valid[::8, ::8]]


class Prefetched:
    """Imagery of which one window has been read already. Parts of that window cost nothing more."""

    def __init__(self, source: Imagery, window: Window) -> None:
        self.grid, self._source, self._window = source.grid, source, window
        self._pixels, self._valid = source.read(window)

    def read(self, window: Window) -> Pixels:
        """The pixels of any window."""
        if overlap(window, self._window) != window:
            return self._source.read(window)
        part = within(window, self._window)
        valid = None if self._valid is None else self._valid[part]
        return self._pixels[part], None if valid is None or valid.all() else valid


class Mosaic:
    """Scenes on one grid. Where they overlap, the later scene's valid pixels win. Safe to share between threads."""

    def __init__(self, scenes: list[Scene]) -> None:
        first = scenes[0]
        self.scenes, self.bands, self.dtype = scenes, first.bands, first.dtype
        self.meaning = first.meaning
        self.grid, self._places, self._warps = arrange(scenes)
        if max(self.grid.width, self.grid.height) > MAX_SIDE_PX:
            raise RaftmapError(
                f"{first.path}: the mosaic is {self.grid.width:,} x {self.grid.height:,} px, and the limit is "
                f"{MAX_SIDE_PX:,} a side; map distant scenes separately."
            )
        # One handle for each file, so that all threads share GDAL's cache of decoded blocks.
        self._handles: OrderedDict[Source, DatasetReader] = OrderedDict()
        self._lock = threading.Lock()

    @classmethod
    def open(cls, paths: PathLike | Iterable[PathLike], bands: BandChoice = None) -> Self:
        """Open a raster or a product, or a folder or list of them. Later scenes are read like the first."""
        scenes, sources, wanted = list[Scene](), list_scenes(paths), Wanted.of(bands)

        def add(source: Source) -> None:
            nonlocal wanted
            with open_raster(source) as raster:
                # Maps are often written into the folder of scenes that they were made from.
                if len(sources) > 1 and FORMAT_TAG in raster.tags():
                    return
                scene = Scene(source, raster, wanted)
                if len(sources) > 1 and not wanted.like and not wanted.as_stored:
                    wanted = replace(wanted, like=Example.of(scene.meaning, scene.sample(raster), source))
                scenes.append(scene)

        for source in sources:
            retried(partial(add, source), partial(forget_fetched, source))
        if not scenes:
            raise RaftmapError(f"{sources[0]} and the other files are maps, not imagery; name the scenes.")
        return cls(scenes)

    def placed(self) -> list[tuple[Scene, Window]]:
        """Each scene, and where it lies on the grid."""
        return list(zip(self.scenes, self._places, strict=True))

    def covered(self) -> Iterator[Window]:
        """Windows that hold every valid pixel: the scenes, or the sources of a VRT."""
        for scene, place in self.placed():
            if scene.nodata.boxes is None or self._warps.get(scene):
                yield place
                continue
            for left, top, right, bottom in (scene.nodata.boxes + place.flatten()[:2] * 2).tolist():
                x, y = math.floor(left), math.floor(top)
                if part := overlap(Window(x, y, math.ceil(right) - x, math.ceil(bottom) - y), place):
                    yield part

    def touches(self, window: Window) -> bool:
        """Whether any scene reaches into the window."""
        return any(overlap(window, place) for place in self._places)

    def read(self, window: Window, shape: tuple[int, int] | None = None) -> Pixels:
        """The pixels of a window inside the grid, sampled down to `shape` (height, width) if that is given."""
        if len(self.scenes) == 1:
            return self._read(self.scenes[0], window, shape)
        height, width = shape or (window.height, window.width)
        pixels = np.zeros((self.bands, height, width), self.dtype).transpose(1, 2, 0)
        valid = np.zeros((height, width), bool)
        for scene, place in self.placed():
            if not (shared := overlap(window, place)):
                continue
            rows, columns = (
                slice(part.start * size // full, -(-part.stop * size // full))
                for part, size, full in zip(
                    within(shared, window), (height, width), (window.height, window.width), strict=True
                )
            )
            source = Window.from_slices(*within(shared, place))
            part, good = self._read(scene, source, (rows.stop - rows.start, columns.stop - columns.start))
            # A black collar that was never declared must not paint over its neighbour's imagery.
            shown = ~(is_black(part) & valid[rows, columns])
            np.copyto(pixels[rows, columns], part, where=(shown if good is None else shown & good)[..., None])
            valid[rows, columns] |= True if good is None else good
        return pixels, None if valid.all() else valid

    def flagged(self, window: Window) -> np.ndarray | None:
        """Where any scene's own mask flags cloud or its shadow, or None if none does."""
        found = np.zeros((window.height, window.width), bool)
        for scene, place in self.placed():
            if scene.quality and (shared := overlap(window, place)):
                cloud, inside = self._read(scene, Window.from_slices(*within(shared, place)), None, flags=True)
                found[within(shared, window)] |= cloud[..., 0] & (True if inside is None else inside)
        return found if found.any() else None

    def sample(self, only: Scene | None = None) -> np.ndarray:
        """Valid pixels [count, bands] from small windows spread over some of the scenes, or over `only` one."""
        scenes = [only] if only else self.scenes[:: math.ceil(len(self.scenes) / 8)]
        return np.concatenate([self._use(scene, scene.sample) for scene in scenes])

    @property
    def files(self) -> list[Path]:
        """Every file that the scenes are read from."""
        return [file for scene in self.scenes for file in scene.files.files]

    def check_unchanged(self, window: Window | None = None) -> None:
        """Refuse to go on if a file, or one under this window, has been replaced since the mosaic was opened."""
        for scene, place in self.placed():
            if window is None or overlap(window, place):
                scene.files.check_unchanged()

    def close(self) -> None:
        """Close the files. They open again if there is another read."""
        with self._lock:
            while self._handles:
                self._handles.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, scene: Scene, window: Window, shape: tuple[int, int] | None, flags: bool = False) -> Pixels:
        def read(part: Window, size: tuple[int, int]) -> Pixels:
            if flags:
                return self._use(scene, lambda raster: scene.flagged(raster, part, size))[..., None], None
            return self._use(scene, lambda raster: scene.read(raster, part, size))

        shape, warp = shape or (window.height, window.width), self._warps.get(scene)
        return warp.read(read, window, shape) if warp else read(window, shape)

    def _use[Result](self, scene: Scene, read: Callable[[DatasetReader], Result]) -> Result:
        source = scene.source

        def attempt() -> Result:
            if source not in self._handles:
                if len(self._handles) >= _MAX_OPEN_FILES:
                    self._handles.popitem(last=False)[1].close()
                self._handles[source] = open_raster(source)
            self._handles.move_to_end(source)
            return read(self._handles[source])

        def reset() -> None:
            if source in self._handles:
                self._handles.pop(source).close()
            forget_fetched(source)

        with self._lock:
            return retried(attempt, reset)
