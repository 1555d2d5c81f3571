"""What a map leaves out though the imagery has pixels there: thick cloud, and the user's mask."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from rasterio.windows import Window

from raftmap.bundle import Bundle
from raftmap.geo.imagery.cloud import VISIBLE_BANDS, CloudRule, cell_side
from raftmap.geo.imagery.mosaic import Imagery
from raftmap.geo.spans import ROW, Spans
from raftmap.geo.windows import Grid

if TYPE_CHECKING:
    from raftmap.geo.ground import Ground
    from raftmap.geo.imagery.user_mask import UserMask

_CLEAR_PERCENTILE = 15
_WAY_TO_WHITE = 0.6
_ALWAYS_BRIGHT = 225
_ABOVE_GROUND = 1.02


@dataclass(frozen=True)
class Hidden:
    """How much valid imagery was left out. Hectares are None without georeferencing."""

    cloud_pixels: int = 0
    cloud_hectares: float | None = 0.0
    masked_pixels: int = 0
    masked_hectares: float | None = 0.0

    @classmethod
    def measure(cls, grid: Grid, window: Window, cloud: np.ndarray | None, masked: np.ndarray | None) -> Hidden:
        """From those pixels of a window."""

        def size(hidden: np.ndarray | None) -> tuple[int, float | None]:
            if hidden is None or not hidden.any():
                return 0, 0.0
            rows, edges = np.nonzero(np.diff(hidden, prepend=False, append=False))
            places = (rows + window.row_off) * ROW + edges + window.col_off
            spans, ground = Spans(places[::2], places[1::2], places[::2]), _ground(grid)
            return int(spans.length.sum()), ground.hectares(ground.area_m2(spans).sum())

        return cls(*size(cloud), *size(masked))

    def __add__(self, other: Hidden) -> Hidden:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Hidden(*(None if None in pair else sum(pair) for pair in pairs))  # type: ignore[arg-type]

    def describe(self) -> list[str]:
        """A sentence for each cause that hid something."""
        causes = (
            ("as thick cloud", self.cloud_pixels, self.cloud_hectares),
            ("under the mask", self.masked_pixels, self.masked_hectares),
        )
        return [
            f"Left unobserved {cause}: {f'{pixels:,} pixels' if hectares is None else f'{hectares:,.2f} ha'}."
            for cause, pixels, hectares in causes
            if pixels
        ]


@dataclass(frozen=True)
class Screen:
    """What hides the ground of one mosaic."""

    cloud: CloudRule | None = None
    mask: UserMask | None = None

    def apply(
        self, imagery: Imagery, window: Window, valid: np.ndarray | None
    ) -> tuple[np.ndarray | None, np.ndarray | None, np.ndarray | None]:
        """A window's valid pixels as those that are clear (None is all), under cloud and masked (None is none)."""
        masked = self.mask.covered(window) if self.mask else None
        cloud = self.cloud.find(imagery, window) if self.cloud else None
        for hidden in (masked, cloud):
            if hidden is not None:
                hidden &= True if valid is None else valid
                valid = ~hidden if valid is None else valid & ~hidden
        return valid, cloud, masked


@lru_cache(1)
def _ground(grid: Grid) -> Ground:
    """Kept from block to block. A clear picture never waits for PROJ to load."""
    from raftmap.geo.ground import Ground

    return Ground(grid)


def cloud_rule(bundle: Bundle, colours: Sequence[np.ndarray], pixel_size_m: float | None) -> CloudRule | None:
    """How bright cloud must be: far above the scene's clear ground, and above any class that the model knows.

    `colours` are the medians of some windows of the scene. Radar and a classifier's tiles are not screened.
    """
    if bundle.kind == "classifier" or (bundle.meaning and bundle.meaning.is_radar):
        return None
    mean, std, _, high = np.array(list(vars(bundle.scaling).values()))[:, :VISIBLE_BANDS]
    clear = np.percentile(colours, _CLEAR_PERCENTILE, axis=0)[:VISIBLE_BANDS] if colours else mean
    if bundle.dtype == "uint8":
        # A scene that is cloud throughout has no clear ground to be brighter than.
        floor = np.minimum(clear + _WAY_TO_WHITE * (255 - clear), _ALWAYS_BRIGHT)
    else:
        floor = np.maximum(2 * np.minimum(clear, high), mean + 5 * std)
    if bundle.colours is None and bundle.kind != "frozen":
        # An earlier model does not say how bright its classes are.
        floor = np.maximum(floor, np.minimum(high, mean + 3 * std))
    elif bundle.colours and bundle.colours.brightest_ground:
        floor = np.maximum(floor, _ABOVE_GROUND * np.array(bundle.colours.brightest_ground))
    return CloudRule(tuple(floor.tolist()), cell_side(pixel_size_m))
