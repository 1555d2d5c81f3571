"""The colours of the training imagery, which a model keeps so that other imagery can be compared with them."""

from itertools import islice

import numpy as np

from raftmap.bundle import Colours, Scaling
from raftmap.classes import IGNORE
from raftmap.data.prepare.dataset import Dataset
from raftmap.geo.imagery.cloud import cell_side, smooth_ground
from raftmap.inference.screening.spots import SPOT_PX, Spot
from raftmap.training.survey import on_one_background, parts

_WINDOWS = 400
_TOLERANCES = (0.15, 1.0)


def survey_colours(dataset: Dataset, scaling: Scaling) -> Colours:
    """From windows of the first training images."""
    each, objects = max(_WINDOWS // dataset.counts["train"], 1), on_one_background(dataset)
    found, grounds = [], []
    for number, sample in enumerate(islice(dataset.samples("train"), _WINDOWS)):
        for image, mask in parts([sample], SPOT_PX, each):
            classed = (mask != IGNORE) & (mask != 0 if objects else True)
            spot = Spot(image, None if (mask != IGNORE).all() else mask != IGNORE)
            found.append((spot.colour, spot.contrast, classed.any(), number))
            if classed.any():
                grounds += smooth_ground(image, classed, cell_side(dataset.pixel_size_m)).tolist()
    colours, contrasts, targets, images = map(np.array, zip(*found, strict=True))
    if not targets.any():
        targets = ~targets
    # How far an image's windows lie from those of the other images says what to expect of one more.
    distances = np.array([np.abs((colours - colour) / scaling.std).max(axis=1) for colour in colours])
    usual = np.median(np.where(images[:, None] == images, _TOLERANCES[1], distances).min(axis=1))
    return Colours(
        colours[targets].tolist(),
        colours[~targets].tolist(),
        float(np.clip(3 * usual, *_TOLERANCES)),
        float(np.percentile(contrasts[targets], 25)),
        max(grounds, key=sum, default=None),
    )
