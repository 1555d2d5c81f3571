"""`raftmap.Predictor`: a model for arrays that are already in memory."""

import math
from typing import Any, Literal, overload

import numpy as np

from raftmap.api.boundary import public
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.nodata import finite
from raftmap.inference import predictor
from raftmap.inference.input_checks import zoom_for


class Predictor(predictor.Predictor):
    __doc__ = predictor.Predictor.__doc__
    __init__ = public(predictor.Predictor.__init__)

    @overload
    def predict_image(
        self, pixels: np.ndarray, *, valid: np.ndarray | None = ..., pixel_size_m: float | None = ...,
        with_confidence: Literal[False] = ...,
    ) -> np.ndarray: ...  # fmt: skip

    @overload
    def predict_image(
        self, pixels: np.ndarray, *, valid: np.ndarray | None = ..., pixel_size_m: float | None = ...,
        with_confidence: Literal[True],
    ) -> tuple[np.ndarray, np.ndarray]: ...  # fmt: skip

    @public
    def predict_image(
        self,
        pixels: np.ndarray,
        *,
        valid: np.ndarray | None = None,
        pixel_size_m: float | None = None,
        with_confidence: bool = False,
    ) -> Any:
        """Labels, uint8 [height, width], with 255 for nodata.

        Args:
            pixels: Raw values [height, width, bands], in the model's own bands and units. What is masked or NaN in
                any band is nodata.
            valid: True where a pixel was observed, as [height, width].
            pixel_size_m: The side of a pixel on the ground. Without it, the pixels are taken to be the model's size.
            with_confidence: Whether to return the labels and each label's probability in per cent.
        """
        pixels, valid = _observed(_bands_last(np.asanyarray(pixels), self.bundle.bands), valid)
        imagery = self.checked(pixels, "`pixels`", valid)
        labelled = self.predict_window(imagery, imagery.grid.window, with_confidence, self._zoom_at(pixel_size_m))
        return labelled if with_confidence else labelled[0]

    def _zoom_at(self, pixel_size_m: float | None) -> predictor.Zoom:
        if pixel_size_m is None:
            return None
        if not 0 < pixel_size_m < math.inf:
            raise RaftmapError(f"pixel_size_m={pixel_size_m} is not a size; give the side of a pixel in metres.")
        if self.bundle.pixel_size_m is None:
            raise RaftmapError(
                f"{self.bundle.path} does not know the size of its training pixels, so nothing can be resampled to "
                "them; drop `pixel_size_m`, or train on georeferenced imagery."
            )
        return zoom_for(self.bundle, "`pixels`", (pixel_size_m, pixel_size_m))


def _bands_last(pixels: np.ndarray, bands: int) -> np.ndarray:
    if pixels.ndim not in (2, 3) or not pixels.size or pixels.dtype.kind not in "uif":
        raise RaftmapError(
            f"`pixels` has {pixels.ndim} dimensions, of {pixels.shape} {pixels.dtype} values; give one image of "
            "numbers, as [height, width, bands]."
        )
    pixels = pixels[..., None] if pixels.ndim == 2 else pixels
    if pixels.shape[2] == bands:
        return pixels
    if pixels.shape[0] == bands or pixels.shape[0] < min(pixels.shape[1:]):
        raise RaftmapError(
            f"`pixels` has the shape {pixels.shape}, so its bands come first, as rasterio reads them; give "
            "pixels.transpose(1, 2, 0)."
        )
    raise RaftmapError(
        f"`pixels` has {pixels.shape[2]} band(s), but the model was trained on {bands}; give those, in their order."
    )


def _observed(pixels: np.ndarray, valid: np.ndarray | None) -> tuple[np.ndarray, np.ndarray | None]:
    """The plain values, and where they are all that `valid`, a mask and NaN leave."""
    if valid is not None and np.shape(valid) != pixels.shape[:2]:
        raise RaftmapError(f"`valid` has the shape {np.shape(valid)}; give one of {pixels.shape[:2]}, as `pixels` has.")
    values = np.ma.getdata(pixels)
    unmasked = ~np.ma.getmaskarray(pixels).any(axis=2) if np.ma.is_masked(pixels) else None
    known = [np.asarray(own, bool) for own in (valid, unmasked, finite(values)) if own is not None]
    return values, np.logical_and.reduce(known) if known else None
