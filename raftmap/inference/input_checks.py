"""Whether imagery is of the kind that a model was trained on."""

import math

import numpy as np

from raftmap.bundle import Bundle
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.resampling import MAX_ZOOM, pixel_sides

# Training rescales its crops by more than this, so the network copes without resampling.
_SIZE_TOLERANCE = 1.15
_ASPECT_TOLERANCE = 1.2


def check_pixels(bundle: Bundle, source: object, sample: np.ndarray) -> None:
    """Refuse bands or values that the model has not seen. `sample` is some valid pixels [count, bands]."""
    bands, dtype = sample.shape[1], sample.dtype.name
    if bands != bundle.bands:
        numbers = ",".join(map(str, range(1, bundle.bands + 1)))
        fix = f"choose {bundle.bands} with --bands, as in --bands {numbers}" if bands > bundle.bands else (
            "train on imagery like this; --bands can only choose among those there are"
        )  # fmt: skip
        raise RaftmapError(f"{source} has {bands} band(s), but the model was trained on {bundle.bands}; {fix}.")
    if dtype == bundle.dtype == "uint8":  # There are no units to differ in.
        return
    known_low, known_high = min(bundle.scaling.low), max(bundle.scaling.high)
    low, middle, high = np.percentile(sample, [0.1, 50, 99.9]) if sample.size else (known_low, known_low, known_high)
    if "uint8" in (dtype, bundle.dtype):
        fits = False
    else:
        # Wide enough for open water under a model that saw land, and narrow enough to tell other units.
        span = known_high - known_low
        dimmer = max(abs(low), abs(high)) < max(abs(known_low), abs(known_high)) / 30
        dimmer &= high < known_low or high <= 1 < known_high / 100
        fits = known_low - span <= middle <= known_high + span and not dimmer
        if fits and not known_low <= middle <= known_high:
            doubt(f"Most of {source} lies outside the values that the model was trained on; check its units.")
    if not fits:
        raise RaftmapError(
            f"{source} holds {dtype} values of {low:.4g} to {high:.4g}, but the model was trained on {bundle.dtype} "
            f"values of {known_low:.4g} to {known_high:.4g}; convert the imagery, check --bands, or train on this kind."
        )


def zoom_for(bundle: Bundle, source: object, size_m: tuple[float, float] | None) -> tuple[float, float] | None:
    """How many model pixels lie across and down a pixel of `size_m`, or None if no resampling is needed."""
    if size_m is None or bundle.pixel_size_m is None:
        return None
    across, down = np.divide(size_m, pixel_sides(bundle.pixel_size_m, bundle.pixel_aspect)).tolist()
    if not 1 / MAX_ZOOM <= min(across, down) <= max(across, down) <= MAX_ZOOM:
        raise RaftmapError(
            f"{source} has pixels of {size_m[0]:.3g} x {size_m[1]:.3g} m, but the model was trained on "
            f"{bundle.pixel_size_m:.3g} m, and the limit is {MAX_ZOOM} times either way; train on imagery like this."
        )
    alike = abs(math.log(across * down)) / 2 < math.log(_SIZE_TOLERANCE)
    return None if alike and abs(math.log(across / down)) < math.log(_ASPECT_TOLERANCE) else (across, down)
