"""Labelme's shapes, filled by the pixel-centre rule."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from raftmap.geo.imagery.pictures import open_picture
from raftmap.geo.spans import Outlines, column

LINE_RADIUS_PX = 5
"""Labelme exports lines 10 px wide, and points as discs of this radius."""

# The fewest points with which each kind of shape covers anything. The last three are X-AnyLabeling's.
FEWEST_POINTS = {
    "polygon": 3, "oriented_rectangle": 3, "rectangle": 2, "circle": 2, "mask": 2,
    "line": 2, "linestrip": 2, "point": 1,
    "rotation": 3, "quadrilateral": 3, "cuboid": 3,
}  # fmt: skip

_FILL_ROWS = 1024


@dataclass(frozen=True)
class Shape:
    """A drawn shape. Points are [N, 2] of x, y; the image's top left corner is 0, 0."""

    label: str
    kind: str
    points: np.ndarray
    bitmap: bytes | None = None
    """The PNG of a `mask` shape."""


def fill_polygons(mask: np.ndarray, polygons: Any, values: Any, left: int = 0, top: int = 0) -> None:
    """Write each polygon's value into `mask`, whose corner is at `left`, `top`. Later polygons win."""
    outlines, (height, width), flat = Outlines(polygons), mask.shape, mask.reshape(-1)
    for first in range(top, top + height, _FILL_ROWS):
        spans = outlines.fill(first, min(first + _FILL_ROWS, top + height), width, left)
        starts = (spans.row - top) * width + column(spans.start)
        ends, fills = starts + spans.length, np.take(values, spans.tag)
        for start, end, value in zip(starts.tolist(), ends.tolist(), fills.tolist(), strict=True):
            flat[start:end] = value


def widen(geometry: shapely.Geometry) -> shapely.Geometry:
    """A line or point as the area that Labelme gives it."""
    cap = "flat" if shapely.get_dimensions(geometry) else "round"
    return geometry.buffer(LINE_RADIUS_PX, quad_segs=16, cap_style=cap)


def draw_shapes(shapes: Sequence[Shape], values: Sequence[int], size: tuple[int, int], origin: Path) -> np.ndarray:
    """A uint8 mask of `size` (height, width): 0, and then each shape's value in turn."""
    mask = np.zeros(size, np.uint8)
    for is_bitmap, group in itertools.groupby(zip(shapes, values, strict=True), lambda pair: pair[0].kind == "mask"):
        run = list(group)
        if is_bitmap:
            for shape, value in run:
                _paste(mask, shape, value, origin)
        else:
            fill_polygons(mask, _outlines([shape for shape, _ in run]), [value for _, value in run])
    return mask


def _outlines(shapes: list[Shape]) -> np.ndarray:
    """Polygons, made in one call. One that crosses itself is later filled even-odd, as Labelme shows it."""
    rings = [_box(shape.points) if shape.kind == "rectangle" else shape.points for shape in shapes]
    rings = [ring if len(ring) > 2 else ring[[0, 0, 0]] for ring in rings]
    owners = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    outlines = shapely.polygons(shapely.linearrings(np.concatenate(rings), indices=owners))
    for index, shape in enumerate(shapes):
        if shape.kind == "circle":
            outlines[index] = shapely.Point(shape.points[0]).buffer(math.dist(*shape.points), quad_segs=64)
        elif shape.kind == "cuboid":
            outlines[index] = outlines[index].convex_hull.buffer(0)
        elif shape.kind == "point":
            outlines[index] = widen(shapely.Point(shape.points[0]))
        elif shape.kind in ("line", "linestrip"):
            outlines[index] = widen(shapely.LineString(shape.points))
    return outlines


def _box(points: np.ndarray) -> np.ndarray:
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def _paste(mask: np.ndarray, shape: Shape, value: int, origin: Path) -> None:
    left, top = (round(corner) for corner in shape.points.min(axis=0))
    with open_picture(shape.bitmap or b"", f"{origin}: the mask shape '{shape.label}'") as image:
        inside = np.asarray(image if image.mode in ("1", "L", "P") else image.convert("L")) != 0
    inside = inside[max(-top, 0) :, max(-left, 0) :]
    target = mask[max(top, 0) :, max(left, 0) :][: inside.shape[0], : inside.shape[1]]
    target[inside[: target.shape[0], : target.shape[1]]] = value
