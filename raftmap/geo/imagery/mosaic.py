"""Imagery to read by windows: one raster, or several scenes as one."""

import math
import threading
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol, Self

import numpy as np
from affine import Affine
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, as_paths, list_files
from raftmap.geo.imagery.nodata import finite, is_black
from raftmap.geo.imagery.scene import Pixels, Scene
from raftmap.geo.maps.cog import FORMAT_TAG
from raftmap.geo.rasters import find_images, open_raster
from raftmap.geo.windows import Grid, overlap, scatter, within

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


def list_rasters(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    """Files as they are named, and for each folder the rasters in and below it, in order of name."""
    found = []
    for path in as_paths(paths):
        if not path.is_dir():
            found.append(path)
            continue
        # Not the paths' own order, which ignores case on Windows alone.
        files = sorted(list_files(path), key=lambda file: file.parts)
        inside = find_images(files)
        if not inside:
            raise RaftmapError(f"{path} holds no images or rasters; name a file, or a folder that has some.")
        found += inside
    return found


class Mosaic:
    """Scenes on one grid. Where they overlap, the later scene's valid pixels win. Safe to share between threads."""

    def __init__(self, scenes: list[Scene]) -> None:
        first = scenes[0]
        self.scenes, self.bands, self.dtype = scenes, first.bands, first.dtype
        self.grid, self._places = _arrange(scenes)
        if max(self.grid.width, self.grid.height) > MAX_SIDE_PX:
            raise RaftmapError(
                f"{first.path}: the mosaic is {self.grid.width:,} x {self.grid.height:,} px, and the limit is "
                f"{MAX_SIDE_PX:,} a side; map distant scenes separately."
            )
        # One handle for each file, so that all threads share GDAL's cache of decoded blocks.
        self._handles: OrderedDict[Path, DatasetReader] = OrderedDict()
        self._lock = threading.Lock()

    @classmethod
    def open(cls, paths: PathLike | Iterable[PathLike], bands: Sequence[int] | None = None) -> Self:
        """Open a raster, or a folder or list of scenes. `bands` chooses and orders bands, counted from 1."""
        scenes, files = [], list_rasters(paths)
        for path in files:
            with open_raster(path) as raster:
                # Maps are often written into the folder of scenes that they were made from.
                if len(files) == 1 or FORMAT_TAG not in raster.tags():
                    scenes.append(Scene(path, raster, bands))
        if not scenes:
            raise RaftmapError(f"{files[0]} and the other files are maps, not imagery; name the scenes.")
        return cls(scenes)

    def placed(self) -> list[tuple[Scene, Window]]:
        """Each scene, and where it lies on the grid."""
        return list(zip(self.scenes, self._places, strict=True))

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

    def sample(self, only: Scene | None = None) -> np.ndarray:
        """Valid pixels [count, bands] from small windows spread over some of the scenes, or over `only` one."""
        found = []
        for scene in [only] if only else self.scenes[:: math.ceil(len(self.scenes) / 8)]:
            for window in scatter(scene.grid.width, scene.grid.height):
                pixels, valid = self._read(scene, window, None)
                found.append(pixels.reshape(-1, self.bands) if valid is None else pixels[valid])
        return np.concatenate(found)

    @property
    def files(self) -> list[Path]:
        """Every file that the scenes are read from."""
        return [file for scene in self.scenes for file in scene.source.files]

    def check_unchanged(self, window: Window | None = None) -> None:
        """Refuse to go on if a file, or one under this window, has been replaced since the mosaic was opened."""
        for scene, place in self.placed():
            if window is None or overlap(window, place):
                scene.source.check_unchanged()

    def close(self) -> None:
        """Close the files. They open again if there is another read."""
        with self._lock:
            while self._handles:
                self._handles.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, scene: Scene, window: Window, shape: tuple[int, int] | None) -> Pixels:
        with self._lock:
            if scene.path not in self._handles:
                if len(self._handles) >= _MAX_OPEN_FILES:
                    self._handles.popitem(last=False)[1].close()
                self._handles[scene.path] = open_raster(scene.path)
            self._handles.move_to_end(scene.path)
            return scene.read(self._handles[scene.path], window, shape)


def _arrange(scenes: list[Scene]) -> tuple[Grid, list[Window]]:
    """The grid that holds all scenes, and the window of each in it, to the nearest pixel."""
    first = scenes[0]
    origins = [(0, 0)]
    for scene in scenes[1:]:
        grid = scene.grid
        if first.grid.crs is None or grid.crs is None:
            raise RaftmapError(
                f"{scene.path if first.grid.crs else first.path} has no coordinate system, so it cannot be joined "
                "to other scenes; give a folder as the output to map each image separately."
            )
        if (scene.bands, scene.dtype) != (first.bands, first.dtype):
            raise RaftmapError(
                f"{scene.path} has {scene.bands} {scene.dtype} band(s) but {first.path} has {first.bands} "
                f"{first.dtype}; choose bands with --bands, or map them separately."
            )
        to_first = ~first.grid.transform @ grid.transform
        left, top = to_first @ (0, 0)
        corners = ((grid.width, 0), (0, grid.height))
        drift_px = max(math.dist(to_first @ (x, y), (left + x, top + y)) for x, y in corners)
        if grid.crs != first.grid.crs or drift_px > 0.5:
            raise RaftmapError(
                f"{scene.path} differs from {first.path} in coordinate system, pixel size or rotation; warp them to "
                "one grid, or give a folder as the output to map each separately."
            )
        origins.append((round(left), round(top)))
    left, top = min(x for x, _ in origins), min(y for _, y in origins)
    places = [Window(x - left, y - top, s.grid.width, s.grid.height) for (x, y), s in zip(origins, scenes, strict=True)]
    width, height = max(p.col_off + p.width for p in places), max(p.row_off + p.height for p in places)
    return Grid(width, height, first.grid.transform @ Affine.translation(left, top), first.grid.crs), places
