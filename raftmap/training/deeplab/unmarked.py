"""Adapting a model to imagery without any marks, by its own map of that imagery in familiar colours."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from raftmap.bands.meaning import Wanted
from raftmap.bundle import Bundle
from raftmap.data.labels.items import Item
from raftmap.data.labels.sources import Labels
from raftmap.data.labels.tiles import choose_unlabelled
from raftmap.data.records.tally import Tally
from raftmap.geo.imagery.mosaic import ArrayImagery
from raftmap.geo.imagery.pictures import ChipReader, Picture, chip_name
from raftmap.inference.input_checks import check_pixels
from raftmap.inference.predictor import Predictor
from raftmap.inference.screening.spots import Spot
from raftmap.inference.screening.suitability import colour_offsets

_MAX_GAIN = 3
_LEAST_TARGET_SHARE = 0.02
_CONTRAST_IMAGES = 32


def own_labels(parent: Bundle, image: Path, bands: Wanted) -> Labels:
    """A sample of the imagery, model-labelled after each tile is given the colours and the contrast of training."""
    reader, predictor = ChipReader.open(image, bands), Predictor(parent, "openvino")
    check_pixels(parent, image, reader.mosaic.sample())
    zoom, classes = predictor.zoom(image, reader.mosaic.grid), parent.classes
    items = choose_unlabelled(reader, [], partial(chip_name, image))

    def label(item: Item, gain: float) -> tuple[Picture, np.ndarray]:
        picture, unknown = item.load()
        if not (spot := Spot(picture.pixels, picture.valid)).usable():
            return picture, unknown
        familiar = spot.tinted(colour_offsets(parent, spot.colour[None])[0], gain)
        return picture, predictor.label_all(ArrayImagery(familiar, picture.valid), zoom)

    trials = (label(item, 1) for item in items[:: len(items) // _CONTRAST_IMAGES + 1])
    found = [
        Spot(p.pixels, p.valid).contrast
        for p, ids in trials
        if np.isin(ids, classes.targets).mean() > _LEAST_TARGET_SHARE
    ]
    gain = parent.colours.contrast / max(float(np.percentile(found, 25)), 1e-9) if parent.colours and found else 1
    gain = float(np.clip(gain, 1, _MAX_GAIN))
    items = [replace(item, labels=classes.names, load=partial(label, item, gain), from_mosaic=True) for item in items]
    return Labels([image], items, classes, {}, False, False, list(bands.numbers), Tally(), [])
