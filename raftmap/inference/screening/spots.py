"""Windows spread over imagery, for a look at it before the long run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.geo.imagery.mosaic import ArrayImagery, Mosaic
from raftmap.geo.windows import overlap
from raftmap.inference.screening.unobserved import Screen
from raftmap.inference.tiling import PANEL_PX

if TYPE_CHECKING:
    from raftmap.geo.placing import Region

SPOT_PX = 256
_TRIES_PER_SPOT = 12
_MAX_BYTES = 64 << 20
_MAX_SCENES = 24
_CLUMP = 4
_STRIPED_PX = 50_000_000
_LEAST_VALID_PX = 256


@dataclass(frozen=True)
class Spot:
    """A window's pixels [height, width, bands], where they are valid, and what they share their colours with."""

    pixels: np.ndarray
    valid: np.ndarray | None
    scene: str = ""
    zoom: tuple[float, float] | None = None

    @cached_property
    def colour(self) -> np.ndarray:
        """The median of each band."""
        return np.median(self._values, axis=0)

    @cached_property
    def contrast(self) -> float:
        """The range of brightness, without the darkest and the brightest hundredth."""
        return float(np.ptp(np.percentile(self._values.mean(axis=1), [1, 99])))

    @cached_property
    def _values(self) -> np.ndarray:
        pixels = self.pixels[::4, ::4] if self.valid is None else self.pixels[self.valid][::13]
        return pixels.reshape(-1, self.pixels.shape[2]).astype(float)

    def usable(self) -> bool:
        """Whether enough of it is valid to have a colour."""
        return self.valid is None or int(self.valid.sum()) >= min(_LEAST_VALID_PX, self.valid.size)

    def tinted(self, offset: np.ndarray | float, gain: float) -> np.ndarray:
        """The pixels with their colour moved, and their contrast multiplied."""
        planes, dtype = self.pixels.transpose(2, 0, 1) * np.float32(gain), self.pixels.dtype
        planes += np.float32(offset + self.colour * (1 - gain)).reshape(-1, 1, 1)
        if dtype.kind != "f":
            planes = planes.round().clip(np.iinfo(dtype).min, np.iinfo(dtype).max)
        return planes.astype(dtype).transpose(1, 2, 0)

    def screened(self, screen: Screen) -> Spot:
        """The window without its cloud."""
        imagery = ArrayImagery(self.pixels, self.valid)
        return replace(self, valid=screen.apply(imagery, imagery.grid.window, self.valid)[0])


def read_spots(
    mosaic: Mosaic, zoom: tuple[float, float] | None, count: int, region: Region | None, screen: Screen
) -> list[Spot]:
    """Up to `count` windows with valid, unmasked pixels in the region. The same imagery gives the same ones."""
    side_px = round(SPOT_PX / max(zoom or (1,)))
    count = min(count, max(_MAX_BYTES // (side_px**2 * mosaic.bands * np.dtype(mosaic.dtype).itemsize), 4))
    extent = region.extent(mosaic.grid) if region else mosaic.grid.window
    parts = [(scene, shared) for scene, place in mosaic.placed() if (shared := overlap(place, extent))]
    parts = parts[:: len(parts) // _MAX_SCENES + 1]
    spots: list[Spot] = []
    for scene, part in parts:
        share = part.width * part.height / sum(other.width * other.height for _, other in parts)
        wanted = len(spots) + max(round(count * share), 1)
        # A window of a striped file costs as much as its whole width, so those lie in a few rows.
        rows = max(int(_STRIPED_PX * share / (scene.strip_px * side_px)), 1) if scene.strip_px > PANEL_PX else None
        # Where a file's tiles are large, each one that is decoded gives several windows.
        large = min(part.width, part.height) > _CLUMP * scene.strip_px >= _CLUMP**2 * side_px
        clump = _CLUMP if large and rows is None else 1
        squares = _scatter(part, clump * side_px, wanted - len(spots), rows)
        for window in (window for square in squares for window in _diagonal(square, side_px)):
            if region and not region.touches(window):
                continue
            try:
                pixels, valid = mosaic.read(window)
            except RaftmapError:
                continue  # The run reports damage when it comes to it, and keeps what it has done by then.
            if region:
                valid = region.restrict(window, valid)
            spot = Spot(pixels, screen.apply(mosaic, window, valid)[0], str(scene.path), zoom)
            if spot.usable():
                spots.append(spot)
            if len(spots) >= wanted:
                break
    return spots


def _diagonal(square: Window, side_px: int) -> Iterator[Window]:
    for step in range(0, min(square.width, square.height), side_px):
        yield overlap(Window(square.col_off + step, square.row_off + step, side_px, side_px), square)


def _scatter(part: Window, side_px: int, count: int, most_rows: int | None) -> Iterator[Window]:
    """Squares of the raster's lattice within `part`, in a random order, or with `most_rows` in so many rows in turn."""
    random = np.random.default_rng(0)
    tops, lefts = (np.arange(start - start % side_px, stop, side_px) for start, stop in part.toranges())
    if most_rows:
        tops = tops[((np.arange(rows := min(most_rows, len(tops))) + 0.5) * len(tops) / rows).astype(int)]
    cells = len(tops) * len(lefts)
    drawn = random.choice(cells, min(cells, count if most_rows else count * _TRIES_PER_SPOT), replace=False)
    for row, column in zip(*np.divmod(np.sort(drawn) if most_rows else drawn, len(lefts)), strict=True):
        yield overlap(Window(int(lefts[column]), int(tops[row]), side_px, side_px), part)
