"""Imagery seen at another pixel size."""

import math

import numpy as np
from affine import Affine
from PIL import Image
from rasterio.windows import Window

from raftmap.geo.imagery.mosaic import Imagery
from raftmap.geo.imagery.scene import Pixels
from raftmap.geo.windows import Grid, grow

MAX_ZOOM = 8
"""Imagery is made at most this many times finer or coarser."""


def pixel_sides(size_m: float, aspect: float | None) -> tuple[float, float]:
    """Metres across and down, from their geometric mean and their ratio."""
    return size_m * math.sqrt(aspect or 1), size_m / math.sqrt(aspect or 1)


class Resampled:
    """A bilinear, anti-aliased view with `zoom` (across, down) times as many pixels, whichever window is read.

    Nodata takes the value `fill` before resampling, so that it cannot bleed into its neighbours.
    """

    def __init__(self, source: Imagery, zoom: tuple[float, float], fill: np.ndarray) -> None:
        self.source, self.fill = source, fill
        old = source.grid
        width, height = max(round(old.width * zoom[0]), 1), max(round(old.height * zoom[1]), 1)
        self._across, self._down = old.width / width, old.height / height
        self.grid = Grid(width, height, old.transform @ Affine.scale(self._across, self._down), old.crs)

    def read(self, window: Window) -> Pixels:
        """The pixels of a window of the new grid, all valid."""
        old = self.source.grid
        (top, bottom), (left, right) = window.toranges()
        x0, x1 = left * self._across, min(right * self._across, old.width)
        y0, y1 = top * self._down, min(bottom * self._down, old.height)
        under = Window.from_slices((int(y0), math.ceil(y1)), (int(x0), math.ceil(x1)))
        under = grow(under, math.ceil(max(self._across, self._down)) + 1, old.width, old.height)
        pixels, valid = self.source.read(under)
        box = (x0 - under.col_off, y0 - under.row_off, x1 - under.col_off, y1 - under.row_off)
        planes = np.empty((pixels.shape[2], window.height, window.width), pixels.dtype)
        for band, fill in enumerate(self.fill):
            plane = pixels[..., band] if valid is None else np.where(valid, pixels[..., band], fill)
            picture = Image.fromarray(plane if plane.dtype == np.uint8 else plane.astype(np.float32))
            resized = np.asarray(picture.resize((window.width, window.height), Image.Resampling.BILINEAR, box))
            planes[band] = resized.round() if planes.dtype.kind != "f" and resized.dtype.kind == "f" else resized
        return planes.transpose(1, 2, 0), None

    def locate(self, window: Window) -> tuple[Window, tuple[np.ndarray, ...]]:
        """For a window of the source: the window of the new grid under it, and the index that maps that back."""
        (top, bottom), (left, right) = window.toranges()
        rows = ((np.arange(top, bottom) + 0.5) / self._down).astype(int)
        columns = ((np.arange(left, right) + 0.5) / self._across).astype(int)
        under = Window.from_slices((int(rows[0]), int(rows[-1]) + 1), (int(columns[0]), int(columns[-1]) + 1))
        return under, np.ix_(rows - rows[0], columns - columns[0])
