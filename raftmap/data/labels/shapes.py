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
_FILL_OUTLINE_PX = 500_000
_PIECE_SEGMENTS = 16


@dataclass(frozen=True)
class Shape:
    """A drawn shape. Points are [N, 2] of x, y; the image's top left corner is 0, 0."""

    label: str
    kind: str
    points: np.ndarray
    bitmap: bytes | None = None
    """The PNG of a `mask` shape."""
    runs: np.ndarray | None = None
    """The start and end [N, 2] of each run of a `runs` shape, counted down the image's columns."""


def fill_polygons(mask: np.ndarray, polygons: Any, values: Any, left: int = 0, top: int = 0) -> None:
    """Write each polygon's value into `mask`, whose corner is at `left`, `top`. Later polygons win."""
    # Filling takes memory for each row that an edge crosses.
    batches = np.cumsum(shapely.length(polygons)) // _FILL_OUTLINE_PX
    cuts = np.flatnonzero(np.diff(batches)) + 1
    for batch in zip(np.split(np.asarray(polygons, object), cuts), np.split(np.asarray(values), cuts), strict=True):
        _fill_batch(mask, *batch, left, top)


def _fill_batch(mask: np.ndarray, polygons: np.ndarray, values: np.ndarray, left: int, top: int) -> None:
    outlines, (height, width), flat = Outlines(polygons), mask.shape, mask.reshape(-1)
    for first in range(top, top + height, _FILL_ROWS):
        spans = outlines.fill(first, min(first + _FILL_ROWS, top + height), width, left)
        starts = (spans.row - top) * width + column(spans.start)
        ends, fills = starts + spans.length, np.take(values, spans.tag)
        for start, end, value in zip(starts.tolist(), ends.tolist(), fills.tolist(), strict=True):
            flat[start:end] = value


def widen(geometry: shapely.Geometry) -> list[shapely.Geometry]:
    """A line or point as the area that Labelme gives it, in pieces that overlap.

    Widening a long line in one piece grows with the number of times that it crosses itself.
    """
    if not shapely.get_dimensions(geometry):
        return [geometry.buffer(LINE_RADIUS_PX, quad_segs=16)]
    points = shapely.get_coordinates(shapely.remove_repeated_points(geometry))
    pieces = [geometry]
    if len(points) > _PIECE_SEGMENTS + 2:
        # Neighbours share a segment, so that every bend lies inside a piece.
        points = np.vstack([points, points[1]]) if geometry.is_closed else points
        starts = range(0, len(points) - 2, _PIECE_SEGMENTS)
        pieces = [shapely.LineString(points[start : start + _PIECE_SEGMENTS + 2]) for start in starts]
    return list(shapely.buffer(pieces, LINE_RADIUS_PX, quad_segs=16, cap_style="flat"))


def draw_shapes(
    shapes: Sequence[Shape], values: Sequence[int], size: tuple[int, int], origin: Path, undrawn: int = 0
) -> np.ndarray:
    """A uint8 mask of `size` (height, width): `undrawn`, and then each shape's value in turn."""
    mask = np.full(size, undrawn, np.uint8)
    pairs = zip(shapes, values, strict=True)
    for is_pixels, group in itertools.groupby(pairs, lambda pair: pair[0].kind in ("mask", "runs")):
        run = list(group)
        if is_pixels:
            for shape, value in run:
                _paste(mask, shape, value, origin)
        else:
            outlines = _outlines([shape for shape, _ in run])
            fills = np.repeat([value for _, value in run], list(map(len, outlines)))
            fill_polygons(mask, list(itertools.chain(*outlines)), fills)
    return mask


def _outlines(shapes: list[Shape]) -> list[list[shapely.Geometry]]:
    """Each shape's polygons. One that crosses itself is later filled even-odd, as Labelme shows it."""
    rings = [_box(shape.points) if shape.kind == "rectangle" else shape.points for shape in shapes]
    rings = [ring if len(ring) > 2 else ring[[0, 0, 0]] for ring in rings]
    owners = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    outlines = [[polygon] for polygon in shapely.polygons(shapely.linearrings(np.concatenate(rings), indices=owners))]
    for index, shape in enumerate(shapes):
        if shape.kind == "circle":
            outlines[index] = [shapely.Point(shape.points[0]).buffer(math.dist(*shape.points), quad_segs=64)]
        elif shape.kind == "cuboid":
            outlines[index] = [outlines[index][0].convex_hull.buffer(0)]
        elif shape.kind == "point":
            outlines[index] = widen(shapely.Point(shape.points[0]))
        elif shape.kind in ("line", "linestrip"):
            outlines[index] = widen(shapely.LineString(shape.points))
    return outlines


def _box(points: np.ndarray) -> np.ndarray:
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def _paste(mask: np.ndarray, shape: Shape, value: int, origin: Path) -> None:
    if shape.runs is not None:
        down_columns = mask.T.flat
        for start, end in shape.runs.tolist():
            down_columns[start:end] = value
        return
    left, top = (round(corner) for corner in shape.points.min(axis=0))
    with open_picture(shape.bitmap or b"", f"{origin}: the mask shape '{shape.label}'") as image:
        inside = np.asarray(image if image.mode in ("1", "L", "P") else image.convert("L")) != 0
    inside = inside[max(-top, 0) :, max(-left, 0) :]
    target = mask[max(top, 0) :, max(left, 0) :][: inside.shape[0], : inside.shape[1]]
    target[inside[: target.shape[0], : target.shape[1]]] = value
