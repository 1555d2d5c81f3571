"""A map's labels as the few-cornered polygons that a person can edit in Labelme."""

import numpy as np
import shapely
from rasterio import features

from raftmap.classes import BACKGROUND, IGNORE, ClassTable

SPECK_PX = 9
"""Smaller patches join their surroundings: nobody would see them to delete them."""
_TOLERANCE_PX = 1.2
_AREA_TOLERANCE = 0.001


def trace_polygons(labels: np.ndarray, classes: ClassTable) -> list[tuple[str, np.ndarray]]:
    """Names and [N, 2] corners for uint8 labels [H, W], to be drawn in order.

    Labelme's polygons have no holes, so larger ones come first, and a hole is a later `_background_` polygon.
    """
    labels = np.where(labels == IGNORE, np.uint8(0), labels)
    if labels.size > SPECK_PX:
        labels = features.sieve(labels, SPECK_PX)
    patches = [(shapely.Polygon(shape["coordinates"][0]), int(value)) for shape, value in features.shapes(labels)]
    patches.sort(key=lambda patch: -patch[0].area)
    names = ["_background_" if name == BACKGROUND else name for name in classes.names]
    # Where class 0 is a class like any other, such as land, it is drawn like any other.
    undrawn = classes.find(BACKGROUND)
    drawn = shapely.STRtree([outline for outline, value in patches if value != undrawn])
    frame = shapely.box(0, 0, labels.shape[1], labels.shape[0])
    return [
        (names[value], shapely.get_coordinates(_simplify(outline, frame))[:-1].round(2))
        for outline, value in patches
        if value != undrawn or len(drawn.query(outline, "within"))
    ]


def _simplify(outline: shapely.Polygon, frame: shapely.Polygon) -> shapely.Polygon:
    """Fewer corners and the same area. Simplifying alone shaves convex shapes, and a model would learn the loss."""
    for tolerance in (_TOLERANCE_PX, _TOLERANCE_PX / 2):
        simple = shapely.simplify(outline, tolerance)
        for _ in range(6):
            if simple.geom_type != "Polygon" or simple.is_empty or simple.interiors:
                break
            if abs(missing := outline.area - simple.area) <= _AREA_TOLERANCE * outline.area:
                return simple
            # Edges on the chip's border cannot move out.
            free = simple.length - (simple.exterior & frame.exterior).length if missing > 0 else simple.length
            simple = simple.buffer(missing / max(free, 1), join_style="mitre") & frame
    return outline
