"""`evaluate`: a model's scores on labelled images, through the path that `predict` takes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from raftmap import settings
from raftmap.bundle import Bundle
from raftmap.classes import IGNORE
from raftmap.data.labels.sources import as_paths
from raftmap.data.prepare.dataset import Sample, read_samples
from raftmap.errors import RaftmapError
from raftmap.files.outputs import PathLike, check_output, staged
from raftmap.geo.imagery.mosaic import Picture
from raftmap.inference.diagnosis import Diagnosis, Evaluation
from raftmap.inference.input_checks import check_pixels, pixel_sides, zoom_for
from raftmap.inference.predictor import Predictor, load_model
from raftmap.metrics import Scores, count_confusion
from raftmap.parallel import map_ahead
from raftmap.progress import log

# The network runs while the next image is decoded, and the last one counted.
_THREADS = 2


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
    classes: PathLike | None = None,
    sheet: PathLike | None = None,
    overwrite: bool = False,
) -> Evaluation:
    """Score a model on every labelled pixel of `data`, or a classifier on every labelled image.

    Of a prepared dataset the validation split is used, and of a classifier's data the test split if it has one.
    Validation images that a model went on to learn are scored with its network from before that.
    `sheet` is a `.png` to draw the worst images on. `engine` and `precision` are as in `predict`, as is `classes` for a
    frozen graph; the other options are as in `prepare_dataset`.
    """
    if sheet is not None:
        if Path(sheet).suffix.lower() != ".png":
            raise RaftmapError(f"{sheet}: the sheet is a PNG; end the name with .png.")
        check_output(sheet, overwrite=overwrite, inputs=[model, image, *as_paths(data)])
    of_model, of_labels = (None, classes) if Path(model).is_dir() else (classes, None)
    bundle = load_model(model, of_model, encoding)
    if bundle.kind == "classifier":
        from raftmap.inference.photos import evaluate_classifier

        if image or label_field or aoi or classes:
            raise RaftmapError(f"{model} classifies whole images; drop --image, --label-field, --aoi and --classes.")
        chosen = bundle.choose_bands(bands)
        scores = evaluate_classifier(bundle, as_paths(data), engine, precision, chosen, encoding, sheet)
        return Evaluation(**vars(scores), sites={}, objects={})

    predictor, diagnosis = Predictor(bundle, engine, precision), Diagnosis(bundle.classes, sheet is not None)
    log.info("Predicting with %s", predictor.engine.setup)
    samples = read_samples(
        data, bundle.classes, bands=bands, encoding=encoding, image=image, label_field=label_field, aoi=aoi,
        class_list=of_labels, usual_bands=bundle.source_bands,
    )  # fmt: skip
    learnt, earlier, replaced = set(bundle.held_out), cache(partial(held_out_predictor, bundle)), 0

    def label(sample: Sample) -> tuple[Sample, np.ndarray, bool]:
        known = bool(learnt) and sample.digest in learnt
        return sample, _label(earlier() if known else predictor, sample, foreign=True), known

    for sample, labels, known in map_ahead(label, samples, _THREADS):
        diagnosis.add(sample, labels)
        replaced += known
    if replaced:
        log.info(
            "%d images validated this model, so they are scored with its network from before it learnt them", replaced
        )
    if not np.any(list(diagnosis.sites.values())):
        raise RaftmapError(f"{data} has no labelled pixel to score; check that not all of it is marked as ignored.")
    if sheet is not None:
        with staged(sheet) as target:
            diagnosis.draw(target)
    return replace(diagnosis.result(), held_out_images=replaced)


def held_out_predictor(bundle: Bundle) -> Predictor:
    """The model as it was before it learnt its validation images."""
    from raftmap.inference.engines.openvino import OpenVinoEngine, read_graph

    return Predictor(bundle, OpenVinoEngine(read_graph(bundle, "float32", held_out=True), bundle.footprint.logit_px))


def score_samples(predictor: Predictor, samples: Iterable[Sample]) -> Scores:
    """Scores pooled over all pixels of images from the model's own dataset."""
    classes = predictor.bundle.classes
    counts = map_ahead(lambda s: count_confusion(s.mask, _label(predictor, s), len(classes)), samples, _THREADS)
    confusion = sum(counts, np.zeros((len(classes), len(classes)), np.int64))
    return Scores.from_confusion(confusion, classes.names)


def _label(predictor: Predictor, sample: Sample, foreign: bool = False) -> np.ndarray:
    """`foreign` samples, from outside the model's dataset, are checked against it and resampled for it."""
    picture = Picture(sample.image, predictor.bundle.scaling.observed(sample.image, sample.mask == IGNORE))
    zoom = None
    if foreign:
        check_pixels(predictor.bundle, sample.name, picture.sample())
        if sample.pixel_size_m:
            zoom = zoom_for(predictor.bundle, sample.name, pixel_sides(sample.pixel_size_m, sample.pixel_aspect))
    return predictor.label_all(picture, zoom)
