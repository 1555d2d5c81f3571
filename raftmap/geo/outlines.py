"""Simpler shapes that stand for traced polygons."""

import numpy as np
import shapely


def centres(polygons: np.ndarray) -> np.ndarray:
    """Each polygon's centroid, as [polygon, x and y]."""
    return shapely.get_coordinates(shapely.centroid(polygons))


def with_area_of(drawn: np.ndarray, polygons: np.ndarray) -> np.ndarray:
    """Each drawn shape, scaled and moved to have its polygon's area and centre."""
    points, owner = shapely.get_coordinates(drawn, return_index=True)
    points = (points - centres(drawn)[owner]) * np.sqrt(shapely.area(polygons) / shapely.area(drawn))[owner, None]
    return shapely.set_coordinates(drawn.copy(), points + centres(polygons)[owner])


def fit_rectangles(polygons: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A rectangle of each polygon's area, and the IoU of the two. A circle's is 0.83."""
    rectangles = with_area_of(shapely.oriented_envelope(polygons), polygons)
    shared = shapely.area(shapely.intersection(rectangles, polygons))
    return rectangles, shared / (2 * shapely.area(polygons) - shared)
