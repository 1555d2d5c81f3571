"""The report's pictures: views of a map, caught as it streams past, and what is drawn from them."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from matplotlib import colormaps
from PIL import Image
from rasterio.windows import Window

from raftmap.analysis.rendering import data_url
from raftmap.analysis.zones import Zones
from raftmap.classes import Colour
from raftmap.geo.ground import Ground
from raftmap.geo.maps.classmap import Batch, paint_strips, strip_rows
from raftmap.geo.windows import Grid

OVERVIEW_PX = 4096
MAX_CLOSE_UPS = 24
_CLOSE_UP_PX = 1024
_SCORE_STEP_PX = 8
NOT_OBSERVED = "not observed"
_NOT_OBSERVED_COLOUR: Colour = (128, 132, 138)
_DENSITY_CELLS = 48
_MAX_ZONE_LABELS = 40


@dataclass(frozen=True)
class View:
    """The tags of a window of the map, at full or reduced resolution."""

    window: Window
    tags: np.ndarray


def overview_shape(grid: Grid) -> tuple[int, int]:
    """The overview's rows and columns."""
    scale = min(OVERVIEW_PX / max(grid.width, grid.height), 1)
    return max(round(grid.height * scale), 1), max(round(grid.width * scale), 1)


def capture_views(
    batches: Iterable[Batch], grid: Grid, is_object: np.ndarray, close_ups: int | Sequence[Window]
) -> list[View]:
    """The overview, then so many of the densest places or these very ones, from batches that cover every pixel."""
    most = close_ups if isinstance(close_ups, int) else len(close_ups)
    ranks = (
        {}
        if isinstance(close_ups, int)
        else {(own.row_off, own.col_off): most - at for at, own in enumerate(close_ups)}
    )
    shape = overview_shape(grid)
    rows, columns = (
        ((np.arange(count) + 0.5) * size / count).astype(int)
        for count, size in zip(shape, (grid.height, grid.width), strict=True)
    )
    tags = np.arange(len(is_object), dtype=np.min_scalar_type(len(is_object) - 1))
    overview = np.empty(shape, tags.dtype)
    densest: list[tuple[int, int, int, np.ndarray]] = []
    for top, strip in paint_strips(batches, grid, tags, 2 * strip_rows(grid)):
        here = (rows >= top) & (rows < top + len(strip))
        overview[here] = strip[rows[here] - top].take(columns, axis=1)
        for left in range(0, grid.width, _CLOSE_UP_PX) if shape != (grid.height, grid.width) else ():
            tile = strip[:, left : left + _CLOSE_UP_PX]
            if isinstance(close_ups, int):
                score = int(np.count_nonzero(is_object.take(tile[::_SCORE_STEP_PX, ::_SCORE_STEP_PX])))
            else:
                score = ranks.get((top, left), 0)
            if most and score > (densest[0][0] if len(densest) == most else 0):
                add = heapq.heapreplace if len(densest) == most else heapq.heappush
                add(densest, (score, top, left, tile.copy()))
    tiles = [View(Window(left, top, *tile.shape[::-1]), tile) for _, top, left, tile in sorted(densest)[::-1]]
    return [View(Window(0, 0, grid.width, grid.height), overview), *tiles]


@dataclass(frozen=True)
class Overlay:
    """One way to colour the views."""

    title: str
    classes: dict[str, Colour | None]
    """None is transparent."""
    of_tag: np.ndarray
    """Each tag's index into `classes`. Anything larger is not observed."""

    @property
    def is_object(self) -> np.ndarray:
        """Which tags are drawn in a class's colour."""
        coloured = np.array([*map(bool, self.classes.values()), False])
        return coloured[np.minimum(self.of_tag, len(self.classes))]

    def png(self, view: View) -> str:
        """The view as a data URL."""
        colours = [*self.classes.values(), _NOT_OBSERVED_COLOUR]
        image = Image.fromarray(np.minimum(self.of_tag, len(self.classes)).astype(np.uint8)[view.tags])
        image.putpalette([part for colour in colours for part in colour or (0, 0, 0)])
        return data_url(image, "png", transparency=bytes(255 if colour else 0 for colour in colours))

    def key(self, tags: np.ndarray) -> dict[str, Colour]:
        """The colours to explain, given the tags that occur."""
        key = {name: colour for name, colour in self.classes.items() if colour}
        return key | ({NOT_OBSERVED: _NOT_OBSERVED_COLOUR} if (self.of_tag[tags] >= len(self.classes)).any() else {})


class Stage:
    """Drawing coordinates: the map's pixels, stretched if they are not square and flipped if they are mirrored."""

    def __init__(self, ground: Ground) -> None:
        axes, (across, down) = ground.centre_axes(), ground.pixel_size
        self._y_scale = math.copysign(down / across, -np.linalg.det(axes))
        self.width, self.height = ground.grid.width, ground.grid.height * down / across
        self._y_offset = 0 if self._y_scale > 0 else self.height
        self.transform = f"matrix(1 0 0 {self._y_scale:.9g} 0 {self._y_offset:.9g})"
        self.unit_m = across if ground.known else None
        x, y = np.linalg.solve(axes, [0, 1])
        self.north_deg = round(math.degrees(math.atan2(x, -y * self._y_scale)), 1) if ground.georeferenced else None

    def point(self, x: float, y: float) -> tuple[float, float]:
        """A pixel position in drawing coordinates."""
        return round(x, 1), round(y * self._y_scale + self._y_offset, 1)

    def middle(self, window: Window) -> tuple[float, float]:
        """A window's centre in drawing coordinates."""
        return self.point(window.col_off + window.width / 2, window.row_off + window.height / 2)

    def scale_bar(self) -> tuple[float, str]:
        """A round length as a share of the stage's width, and its label. The viewer's script redraws it on zoom."""
        across = self.width * (self.unit_m or 1)
        length = _round_down(across / 5)
        label = f"{length:g} px" if not self.unit_m else f"{length / 1000:g} km" if length >= 1000 else f"{length:g} m"
        return length / across, label


def _round_down(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return power * max(step for step in (1, 2, 5) if step * power <= value * (1 + 1e-9))


def draw_density(overview: View, is_object: np.ndarray, is_observed: np.ndarray, ground: Ground) -> dict[str, Any]:
    """The share of each cell's observed area that objects cover, sampled at the overview's pixels."""
    height, width = overview.tags.shape
    cell = math.ceil(max(height, width) / _DENSITY_CELLS)

    def per_cell(of_tag: np.ndarray) -> np.ndarray:
        pixels = np.pad(of_tag[overview.tags], ((0, -height % cell), (0, -width % cell)))
        return pixels.reshape(-1, cell, pixels.shape[1] // cell, cell).sum(axis=(1, 3))

    observed = per_cell(is_observed)
    share = per_cell(is_object) / np.maximum(observed, 1)
    top = min(math.ceil(share.max() * 50) / 50, 1) or 0.02
    colours = colormaps["inferno"](share / top, bytes=True)[..., :3]
    colours[observed == 0] = _NOT_OBSERVED_COLOUR
    cell_px = cell * overview.window.width / width, cell * overview.window.height / height
    return {
        "png": data_url(Image.fromarray(colours), "png"),
        "window": Window(0, 0, cell_px[0] * share.shape[1], cell_px[1] * share.shape[0]),
        "top": top,
        "ramp": colormaps["inferno"](np.linspace(0, 1, 11), bytes=True)[:, :3].tolist(),
        "cell": [side * size for side, size in zip(cell_px, ground.pixel_size, strict=True)],
        "key": {NOT_OBSERVED: _NOT_OBSERVED_COLOUR} if (observed == 0).any() else {},
    }


def draw_zones(zones: Zones, stage: Stage, grid_box: shapely.Polygon) -> dict[str, Any]:
    """The zones' outlines as an SVG path in pixel coordinates, and their labels if there is room."""
    rings = shapely.get_parts(shapely.boundary(shapely.simplify(zones.polygons, 1)))
    path = "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in shapely.get_coordinates(ring).tolist())
        for ring in rings[~shapely.is_empty(rings)]
    )
    labels = []
    if len(zones.names) <= _MAX_ZONE_LABELS:
        for name, part in zip(zones.names, shapely.intersection(zones.polygons, grid_box), strict=True):
            if not part.is_empty:
                labels.append((name, *stage.point(*shapely.point_on_surface(part).coords[0])))
    return {"path": path, "labels": labels}
