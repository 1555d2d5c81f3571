"""Thick cloud in optical imagery that has no cloud band."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from rasterio.windows import Window

from raftmap.geo.imagery.mosaic import Imagery
from raftmap.geo.windows import grow, within

VISIBLE_BANDS = 3
"""The first bands, which alone are looked at."""
_CELL_M = 16
_CELLS_PX = (4, 16)
_USUAL_CELL_PX = 8
_CORE_CELLS = 2
_SPREAD_CELLS = 6
_BUFFER_CELLS = 6
_MAX_ROUGHNESS = 0.01


@dataclass(frozen=True)
class CloudRule:
    """Cloud has a core of 5 x 5 cells that is smooth, and bright in every band.

    It takes in the bright cells that join the core, and then a buffer for its soft edge. Cells are fixed to the raster,
    so the result does not depend on the windows that it is asked for.
    """

    floor: tuple[float, ...]
    """The value that cloud exceeds in each of the first bands."""
    cell_px: int

    @property
    def buffer_px(self) -> int:
        """How far `find` reads beyond a window that has nothing bright in it or near it."""
        return (_BUFFER_CELLS + 1) * self.cell_px

    @property
    def reach_px(self) -> int:
        """How far it reads beyond any other."""
        return self.buffer_px + (2 * _CORE_CELLS + _SPREAD_CELLS) * self.cell_px

    def find(self, imagery: Imagery, window: Window) -> np.ndarray | None:
        """Which pixels of the window are cloud, or None if none is."""
        side, grid = self.cell_px, imagery.grid
        whole = Window.from_slices(*((start - start % side, stop + -stop % side) for start, stop in window.toranges()))
        if not self._bright(imagery.read(grow(whole, self.buffer_px - side, grid.width, grid.height))[0]).any():
            return None
        context = grow(whole, self.reach_px - side, grid.width, grid.height)
        pixels, valid = imagery.read(context)
        bright = self._bright(pixels) & (True if valid is None else valid[::side, ::side])
        if not _erode(bright).any():
            return None
        cells = _dilate(_erode(bright & np.isfinite(_smooth_levels(pixels, valid, side)[..., 0])), _CORE_CELLS)
        for _ in range(_SPREAD_CELLS):
            cells = _dilate(cells, 1) & bright
        cloud = _dilate(cells, _BUFFER_CELLS).repeat(side, 0).repeat(side, 1)[within(window, context)]
        return cloud if cloud.any() else None

    def _bright(self, pixels: np.ndarray) -> np.ndarray:
        firsts = pixels[:: self.cell_px, :: self.cell_px]
        return np.logical_and.reduce([firsts[..., band] > floor for band, floor in enumerate(self.floor)])


def cell_side(pixel_size_m: float | None) -> int:
    """The side of a cell in pixels: near to 16 m, so that a white roof is too small to be a cloud."""
    if pixel_size_m is None:
        return _USUAL_CELL_PX
    return int(np.clip(2 ** round(math.log2(_CELL_M / pixel_size_m)), *_CELLS_PX))


def _smooth_levels(pixels: np.ndarray, valid: np.ndarray | None, cell_px: int) -> np.ndarray:
    """Each cell's mean [rows, columns, first bands], or NaN where it has texture or nodata. A slope is no texture."""
    padding = [(0, -side % cell_px) for side in pixels.shape[:2]]
    planes = np.pad(pixels[..., :VISIBLE_BANDS].transpose(2, 0, 1).astype(np.float32), [(0, 0), *padding], "edge")
    if valid is not None:
        planes[:, ~np.pad(valid, padding, "edge")] = np.nan
    # Averaging to 4 x 4 a cell takes out the sensor's noise, and leaves the ground's texture.
    fine = _shrink(planes, cell_px // 4)
    levels = _shrink(fine, 4)
    grey = fine.mean(axis=0).reshape(levels.shape[1], 4, levels.shape[2], 4)
    bends = sum(np.abs(np.diff(grey, 2, axis)).mean(axis=(1, 3)) for axis in (1, 3)) / 2
    return np.where(bends <= _MAX_ROUGHNESS * levels.mean(axis=0), levels, np.nan).transpose(1, 2, 0)


def smooth_ground(pixels: np.ndarray, chosen: np.ndarray, cell_px: int) -> np.ndarray:
    """The levels [count, first bands] of those `chosen` places that are smooth and wide enough to pass for cloud."""
    levels = _smooth_levels(pixels, chosen, cell_px)
    return levels[_erode(np.isfinite(levels[..., 0]))]


def _shrink(planes: np.ndarray, factor: int) -> np.ndarray:
    rows: Any = sum(planes[:, start::factor] for start in range(factor))
    cells: Any = sum(rows[..., start::factor] for start in range(factor))
    return cells / factor**2


def _dilate(cells: np.ndarray, reach: int, beyond: bool = False) -> np.ndarray:
    """By a square. SciPy's filter would add a tenth of a second to the start of every prediction."""
    for _ in range(2):
        padded = np.pad(cells, [(reach, reach), (0, 0)], constant_values=beyond)
        cells = np.logical_or.reduce([padded[start : start + len(cells)] for start in range(2 * reach + 1)]).T
    return cells


def _erode(cells: np.ndarray) -> np.ndarray:
    return ~_dilate(~cells, _CORE_CELLS, beyond=True)
