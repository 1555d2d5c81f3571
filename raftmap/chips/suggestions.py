"""A model's opinion of chips: how much it doubts them, and its map as polygons to correct in Labelme."""

from collections.abc import Collection
from pathlib import Path
from typing import cast

import numpy as np
import shapely
from rasterio import features
from rasterio.windows import Window

from raftmap.bundle import RECTANGULAR
from raftmap.classes import BACKGROUND, IGNORE, ClassTable
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.outlines import fit_rectangles
from raftmap.inference.input_checks import check_pixels

SPECK_PX = 9
"""Smaller patches join their surroundings: nobody would see them to delete them."""
_TOLERANCE_SHARE, _TOLERANCES_PX = 0.07, (1.2, 4.0)
"""A polygon strays by this share of the object's side, and within these limits."""
_RECTANGLE_IOU = 0.78
_AREA_TOLERANCE = 0.001


class Suggester:
    """A model's opinion of chips."""

    def __init__(self, model: PathLike) -> None:
        # Slicing without a model must not wait for an inference engine to load.
        from raftmap.inference.predictor import Predictor

        self._predictor = Predictor(model)
        if self._predictor.bundle.kind == "classifier":
            raise RaftmapError(f"{model} is a classifier, which draws no outlines; name a DeepLab model.")
        self.zoom: tuple[float, float] | None = None
        self.bundle = self._predictor.bundle
        self.wanted = self.bundle.wanted

    def check(self, source: Path, mosaic: Mosaic) -> None:
        """Refuse bands, values or a pixel size that the model was not trained on."""
        check_pixels(self._predictor.bundle, source, mosaic.sample())
        self.zoom = self._predictor.zoom(source, mosaic.grid)

    def doubt(self, mosaic: Mosaic, window: Window) -> float | None:
        """How unsure the model is of a window, or None if the window is all nodata."""
        labels, confidence = self._predict(mosaic, window)
        return _doubt(labels, confidence) if (labels != IGNORE).any() else None

    def suggest(self, mosaic: Mosaic, window: Window) -> tuple[float, list[tuple[str, np.ndarray]]]:
        """The doubt, and the model's polygons."""
        labels, confidence = self._predict(mosaic, window)
        rectangular = self.bundle.settings.get(RECTANGULAR, ())
        return _doubt(labels, confidence), trace_polygons(labels, self.bundle.classes, rectangular)

    def _predict(self, mosaic: Mosaic, window: Window) -> tuple[np.ndarray, np.ndarray]:
        return cast(tuple[np.ndarray, np.ndarray], self._predictor.predict_window(mosaic, window, zoom=self.zoom))


def _doubt(labels: np.ndarray, confidence: np.ndarray) -> float:
    """The mean of a doubt that is 1 at even odds, and falls so fast that wide, nearly certain water adds little."""
    doubt = np.minimum((100 - np.arange(101)) / 50, 1) ** 4
    return float(np.bincount(confidence[labels != IGNORE], minlength=101) @ doubt) / labels.size


def trace_polygons(
    labels: np.ndarray, classes: ClassTable, rectangular: Collection[int] = ()
) -> list[tuple[str, np.ndarray]]:
    """Names and [N, 2] corners for uint8 labels [H, W], to be drawn in order.

    Labelme's polygons have no holes, so larger ones come first, and a hole is a later `_background_` polygon.
    """
    labels = np.where(labels == IGNORE, np.uint8(classes.background or 0), labels)
    if labels.size > SPECK_PX:
        labels = features.sieve(labels, SPECK_PX)
    patches = [(shapely.Polygon(shape["coordinates"][0]), int(value)) for shape, value in features.shapes(labels)]
    patches.sort(key=lambda patch: -patch[0].area)
    names = ["_background_" if name == BACKGROUND else name for name in classes.names]
    # A background of another name, such as water, is drawn like any other class.
    undrawn = classes.find(BACKGROUND)
    drawn = shapely.STRtree([outline for outline, value in patches if value != undrawn])
    frame = shapely.box(0, 0, labels.shape[1], labels.shape[0])
    return [
        (names[value], shapely.get_coordinates(_simplify(outline, frame, value in rectangular))[:-1].round(2))
        for outline, value in patches
        if value != undrawn or len(drawn.query(outline, "within"))
    ]


def _simplify(outline: shapely.Polygon, frame: shapely.Polygon, rectangular: bool) -> shapely.Polygon:
    """Fewer corners and the same area. Simplifying alone shaves convex shapes, and a model would learn the loss."""
    if rectangular and frame.contains_properly(outline):
        (rectangle,), (fit,) = fit_rectangles(np.array([outline]))
        if fit > _RECTANGLE_IOU and frame.contains(rectangle):
            return rectangle
    # A thin strip must not stray by more than a part of its width.
    side = min(outline.area**0.5, 8 * outline.area / outline.length)
    usual = float(np.clip(_TOLERANCE_SHARE * side, *_TOLERANCES_PX))
    for tolerance in (usual, _TOLERANCES_PX[0], _TOLERANCES_PX[0] / 2):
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
