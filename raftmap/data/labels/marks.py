"""Partial labels: outlines, sample polygons, strokes and points that say nothing of the ground between them."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import shapely
from rasterio.windows import Window
from scipy import ndimage

from raftmap.classes import BACKGROUND, IGNORE
from raftmap.data.labels.shapes import fill_polygons
from raftmap.data.records.tally import Tally, is_plain
from raftmap.geo.imagery.pictures import Picture
from raftmap.geo.windows import overlap

_THIN_RADIUS_PX = 1.5
_RING_SHARE = 0.14
"""Of the side of a square as large as the outline."""
_RINGS_PX = (2, 8)
_TESTED = 24
_MAX_TESTED_PX = 512
_EDGE_RATIO = 2
_MAX_OUTLINED_CLASSES = 2


class Marks:
    """Shapes in pixels, ready to be drawn. What lies just outside an outline takes the value 0.

    Args:
        parts: Single polygons, lines and points.
        values: The mask value of each.
        labels: The name of each value.
        outlined: The values whose polygons follow the edges of objects.
    """

    def __init__(self, parts: np.ndarray, values: np.ndarray, labels: Sequence[str], outlined: Iterable[int]) -> None:
        wide = shapely.get_dimensions(parts) == 2
        ringed = wide & np.isin(values, list(outlined))
        self.tally = Tally(_count(values[ringed], labels), _count(values[~ringed], labels))
        rings = shapely.buffer(parts[ringed], ring_px(shapely.area(parts[ringed])), quad_segs=2)
        areas = parts.copy()
        areas[~wide] = shapely.buffer(parts[~wide], _THIN_RADIUS_PX, quad_segs=2)
        self._areas, self._values = np.r_[rings, areas], np.r_[np.zeros(len(rings), int), values]
        self._tree = shapely.STRtree(self._areas)

    def meeting(self, window: Window) -> np.ndarray:
        """The places, in drawing order, of the shapes that reach a pixel's centre in the window."""
        return meeting(self._tree, window)

    def draw(self, window: Window, near: np.ndarray) -> np.ndarray:
        """The window's mask, given what `meeting` found."""
        mask = np.full((window.height, window.width), IGNORE, np.uint8)
        fill_polygons(mask, self._areas[near], self._values[near], window.col_off, window.row_off)
        return mask


def meeting(tree: shapely.STRtree, window: Window) -> np.ndarray:
    """The places, ascending, of the tree's shapes that reach a pixel's centre in the window."""
    (top, bottom), (left, right) = window.toranges()
    return np.sort(tree.query(shapely.box(left + 0.5, top + 0.5, right - 0.5, bottom - 0.5), "intersects"))


def _count(values: np.ndarray, labels: Sequence[str]) -> dict[str, int]:
    return {labels[value]: int(count) for value, count in enumerate(np.bincount(values)[:IGNORE]) if count}


def ring_px(area_px: np.ndarray) -> np.ndarray:
    """How far round an outline the ground is known to be something else."""
    return np.clip(_RING_SHARE * np.sqrt(area_px), *_RINGS_PX)


def find_outlined(
    parts: np.ndarray, values: np.ndarray, labels: Sequence[str], read: Callable[[Window], Picture], extent: Window
) -> list[int]:
    """The values whose polygons are outlines of objects, and not samples from within a cover.

    The imagery changes across an outline. Polygons of the only class that is marked can be nothing else.
    """
    wide = shapely.get_dimensions(parts) == 2
    marked = [value for value in np.unique(values).tolist() if value != IGNORE]
    drawn = [v for v in marked if wide[values == v].any() and not is_plain(labels[v])]
    if len(marked) > 1:
        drawn = [value for value in drawn if _edge_ratio(parts[wide & (values == value)], read, extent) > _EDGE_RATIO]
    tally = Tally({labels[v]: 1 for v in drawn}, {labels[v]: 1 for v in marked if v not in drawn})
    return drawn if tally.background and (len(drawn) <= _MAX_OUTLINED_CLASSES or BACKGROUND in tally.others) else []


def _edge_ratio(polygons: np.ndarray, read: Callable[[Window], Picture], extent: Window) -> float:
    """How much more colour and texture change across the polygons' edges than across lines beside them."""
    ratios = []
    for polygon in polygons[:: math.ceil(len(polygons) / _TESTED)]:
        width = float(ring_px(np.array(polygon.area)))
        x, y = np.array(polygon.exterior.coords[0]).astype(int).tolist()
        left, top, right, bottom = np.array(polygon.buffer(2 * width + 1).bounds).astype(int).tolist()
        near = overlap(extent, Window(x - _MAX_TESTED_PX // 2, y - _MAX_TESTED_PX // 2, *[_MAX_TESTED_PX] * 2))
        if not near or not (window := overlap(near, Window(left, top, right - left + 1, bottom - top + 1))):
            continue
        picture, inside = read(window), np.zeros((window.height, window.width), np.uint8)
        fill_polygons(inside, [polygon], [1], window.col_off, window.row_off)
        depth = ndimage.distance_transform_edt(inside) - ndimage.distance_transform_edt(1 - inside)
        strips = np.where(
            True if picture.valid is None else picture.valid, np.ceil(depth / width - (depth < 0) * 1e-6), 9
        )
        pixels = [picture.pixels[strips == strip].astype(float) for strip in (-1, 0, 1, 2)]
        if all(map(len, pixels[:3])):
            traits = [np.r_[own.mean(axis=0), own.std(axis=0)] for own in pixels if len(own)]
            outer, edge, *inner = np.linalg.norm(np.diff(traits, axis=0), axis=1)
            ratios.append(edge / (min([outer, *inner]) / 2 + outer / 2 + 1e-9))
    return float(np.median(ratios)) if ratios else math.inf


def ring_outlines(mask: np.ndarray, outlined: np.ndarray, count: int) -> None:
    """Give the value 0 to the unknown pixels of `mask` just outside the `count` outlines that fill `outlined`."""
    if count and outlined.any():
        width = ring_px(np.array(np.count_nonzero(outlined) / count))
        mask[(ndimage.distance_transform_edt(~outlined) <= width) & (mask == IGNORE)] = 0
