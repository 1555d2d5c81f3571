"""`evaluate`: a model's scores on labelled images, through the path that `predict` takes."""

from collections.abc import Iterable, Sequence

import numpy as np

from raftmap import settings
from raftmap.classes import IGNORE
from raftmap.data.dataset import Sample, read_samples
from raftmap.errors import RaftmapError
from raftmap.geo.mosaic import Picture
from raftmap.inference.fitness import check_pixels, pixel_sides, zoom_for
from raftmap.inference.predictor import Predictor
from raftmap.metrics import Scores, count_confusion
from raftmap.outputs import PathLike


def evaluate(
    model: PathLike,
    data: PathLike | Sequence[PathLike],
    *,
    engine: settings.Engine = "auto",
    precision: settings.Precision = "auto",
    bands: Sequence[int] | None = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
) -> Scores:
    """Score a model on every labelled pixel of `data`. Of a prepared dataset, the validation split is used.

    `engine` and `precision` are as in `predict`; the other options are as in `prepare_dataset`.
    """
    predictor = Predictor(model, engine, precision)
    classes = predictor.bundle.classes
    samples = read_samples(data, classes, bands=bands, encoding=encoding, image=image, label_field=label_field, aoi=aoi)
    scores = score_samples(predictor, samples, foreign=True)
    if not np.any(scores.confusion):
        raise RaftmapError(f"{data} has no labelled pixel to score; check that not all of it is marked as ignored.")
    return scores


def score_samples(predictor: Predictor, samples: Iterable[Sample], foreign: bool = False) -> Scores:
    """Scores pooled over all pixels. `foreign` samples, from outside the model's dataset, are checked against it."""
    classes = predictor.bundle.classes
    confusion = np.zeros((len(classes), len(classes)), np.int64)
    for sample in samples:
        picture = Picture(sample.image, predictor.bundle.scaling.observed(sample.image, sample.mask == IGNORE))
        zoom = None
        if foreign:
            check_pixels(predictor.bundle, sample.name, picture.sample())
            if sample.pixel_size_m:
                zoom = zoom_for(predictor.bundle, sample.name, pixel_sides(sample.pixel_size_m, sample.pixel_aspect))
        labels = predictor.label_all(picture, zoom)
        confusion += count_confusion(sample.mask, labels, len(classes))
    return Scores.from_confusion(confusion, classes.names)
