"""`evaluate`: a model's scores on labelled images, by site and by object, through the path that `predict` takes."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

from raftmap import settings
from raftmap.bands.meaning import BandChoice, Bands
from raftmap.bundle import Bundle
from raftmap.classes import IGNORE, ClassTable
from raftmap.data.prepare.prepare import read_samples
from raftmap.data.records.dataset import Sample
from raftmap.doubts import doubt, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.contact_sheets import Cell, draw_sheet, fit_cell
from raftmap.files.outputs import Output
from raftmap.files.paths import PathLike, as_paths
from raftmap.geo.imagery.display import Stretch, overlay
from raftmap.geo.imagery.mosaic import ArrayImagery
from raftmap.geo.imagery.resampling import pixel_sides
from raftmap.geo.sources import files_behind
from raftmap.inference.input_checks import check_pixels, zoom_for
from raftmap.inference.predictor import Predictor, load_model
from raftmap.metrics import Scores, count_confusion, is_matched
from raftmap.parallel import map_ahead
from raftmap.progress import log
from raftmap.results import Result

_WORST_IMAGES = 12
_ERRORS = ClassTable(
    ("right background", "right", "false alarm", "missed", "wrong class"),
    ((0, 0, 0), (0, 158, 115), (254, 97, 0), (86, 180, 233), (220, 38, 127)),
    background=0,
)
# The network runs while the next image is decoded, and the last one counted.
_THREADS = 2


@dataclass(frozen=True)
class ObjectScores:
    """Counts of one class's objects, which are pixels joined along their sides."""

    mapped: int
    real: int
    """Mapped objects of which at least half is labelled as the class."""
    labelled: int
    found: int
    """Labelled objects of which at least half is mapped as the class."""

    @property
    def precision(self) -> float:
        """The share of mapped objects that are real."""
        return self.real / max(self.mapped, 1)

    @property
    def recall(self) -> float:
        """The share of labelled objects that were found."""
        return self.found / max(self.labelled, 1)


@dataclass(frozen=True)
class Evaluation(Scores, Result):
    """Scores of all labelled pixels, of each site's, and of each class's objects. A classifier has only the first."""

    sites: dict[str, Scores]
    objects: dict[str, ObjectScores]
    held_out_images: int = 0
    """How many were scored with the model's network from before it learnt them."""
    trained_images: int = 0
    """How many the model was trained on. They flatter it."""
    intervals: dict[str, list[float]] = field(default_factory=dict)
    """For a classifier, the 95% `accuracy_interval` and `macro_f1_interval`."""
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        result = super().to_json()
        for name, counts in self.objects.items():
            shares = {"object_precision": counts.precision, "object_recall": counts.recall, "objects": asdict(counts)}
            result["classes"][name] |= shares
        del result["objects"], result["intervals"]
        return result | self.intervals


class Diagnosis:
    """Adds up labelled images and their predictions, in memory that does not grow with them."""

    def __init__(self, classes: ClassTable, with_sheet: bool = False, meaning: Bands | None = None) -> None:
        self.classes, self._with_sheet, self._meaning = classes, with_sheet, meaning
        self.sites: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(classes),) * 2, np.int64))
        self._objects = np.zeros((len(classes), 4), np.int64)
        self._worst: list[tuple[int, int, Cell]] = []
        self._images = 0

    def add(self, sample: Sample, labels: np.ndarray) -> None:
        """Count one image."""
        confusion = count_confusion(sample.mask, labels, len(self.classes))
        self.sites[sample.site] += confusion
        scored = (sample.mask != IGNORE) & (labels != IGNORE)
        for class_id in (target for target in self.classes.targets if (confusion + confusion.T)[target].any()):
            truth, mapped = sample.mask == class_id, labels == class_id
            self._objects[class_id] += *_count_objects(mapped, truth, scored), *_count_objects(truth, mapped, scored)
        wrong, self._images = int(confusion.sum() - confusion.trace()), self._images + 1
        if self._with_sheet and scored.any() and (len(self._worst) < _WORST_IMAGES or wrong > self._worst[0][0]):
            entry = (
                wrong,
                self._images,
                (
                    _draw_errors(sample, labels, scored, self.classes, self._meaning),
                    (sample.name, f"{wrong:,} px wrong"),
                ),
            )
            (heapq.heappush if len(self._worst) < _WORST_IMAGES else heapq.heappushpop)(self._worst, entry)

    def result(self) -> Evaluation:
        """The scores so far."""
        names = self.classes.names
        return Evaluation(
            **vars(Scores.from_confusion(np.sum(list(self.sites.values()), axis=0), names)),
            sites={site: Scores.from_confusion(self.sites[site], names) for site in sorted(self.sites)},
            objects={names[target]: ObjectScores(*self._objects[target].tolist()) for target in self.classes.targets},
        )

    def draw(self, path: Path) -> None:
        """Write a sheet of the images with the most wrong pixels."""
        legend = list(zip(_ERRORS.names, _ERRORS.colours, strict=True))[1:]
        draw_sheet(path, [cell for *_, cell in sorted(self._worst, reverse=True)], legend, columns=4)


def _count_objects(own: np.ndarray, other: np.ndarray, scored: np.ndarray) -> tuple[int, int]:
    """How many objects `own` has on scored pixels, and of how many `other` covers at least half of those pixels."""
    numbers, count = ndimage.label(own)
    sizes, shared = (np.bincount(numbers[where], minlength=count + 1)[1:] for where in (own & scored, other & scored))
    return np.count_nonzero(sizes), np.count_nonzero(is_matched(shared, sizes))  # type: ignore[return-value]


def _draw_errors(
    sample: Sample, labels: np.ndarray, scored: np.ndarray, classes: ClassTable, meaning: Bands | None
) -> np.ndarray:
    truth, mapped = (fit_cell(np.where(scored, ids, np.uint8(IGNORE)), labels=True) for ids in (sample.mask, labels))
    real, found = (np.isin(ids, classes.targets) for ids in (truth, mapped))
    kinds = np.select([truth == IGNORE, truth == mapped, ~real, ~found], [IGNORE, real, 2, 3], 4)
    return overlay(
        fit_cell(Stretch.fit(sample.image[scored], meaning).apply(sample.image)), kinds.astype(np.uint8), _ERRORS
    )


@with_doubts("doubts")
def evaluate(
    model: PathLike,
    data: PathLike | Sequence[PathLike],
    *,
    engine: settings.Engine = "auto",
    precision: settings.Precision = "auto",
    bands: BandChoice = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    groups: PathLike | None = None,
    sheet: PathLike | None = None,
    overwrite: bool = False,
) -> Evaluation:
    """Score a model on every labelled pixel of `data`, or a classifier on every labelled image.

    Of a prepared dataset the validation split is used, and of a classifier's data the test split if it has one.
    Validation images that a model went on to learn are scored with its network from before that.
    `groups` is a CSV file of `path` and `group`; a classifier's intervals then count each group once.
    `sheet` is a `.png` to draw the worst images on. `engine` and `precision` are as in `predict`, as is `classes` for a
    frozen graph; the other options are as in `prepare_dataset`.
    """
    if sheet is not None and Path(sheet).suffix.lower() != ".png":
        raise RaftmapError(f"{sheet}: the sheet is a PNG; end the name with .png.")
    of_model, of_labels = (None, classes) if Path(model).is_dir() else (classes, None)
    bundle, inputs = load_model(model, of_model, encoding), files_behind(model, image, groups, *as_paths(data))
    if groups is not None and bundle.kind != "classifier":
        raise RaftmapError(f"{model} maps pixels, and only a classifier's images have groups; drop --groups.")
    with nullcontext() if sheet is None else Output(sheet, overwrite=overwrite, inputs=inputs) as output:
        draft = output.draft if output else None
        if bundle.kind == "classifier":
            from raftmap.inference.photos import evaluate_classifier

            if image or label_field or aoi or classes:
                raise RaftmapError(
                    f"{model} classifies whole images; drop --image, --label-field, --aoi and --classes."
                )
            table = None if groups is None else Path(groups)
            scores, trained, intervals = evaluate_classifier(
                bundle, as_paths(data), engine, precision, bundle.wanted(bands), encoding, table, draft
            )
            result = Evaluation(**vars(scores), sites={}, objects={}, trained_images=trained, intervals=intervals)
        else:
            samples = read_samples(
                data, bundle.classes, bands=bundle.wanted(bands), encoding=encoding, image=image,
                label_field=label_field, aoi=aoi, class_list=of_labels,
            )  # fmt: skip
            result = _evaluate_samples(Predictor(bundle, engine, precision), samples, data, draft)
    if result.trained_images:
        doubt(f"The model was trained on {result.trained_images} of these images, so the scores flatter it.")
    return result


def _evaluate_samples(predictor: Predictor, samples: Iterable[Sample], data: object, sheet: Path | None) -> Evaluation:
    bundle = predictor.bundle
    log.info("Predicting with %s", predictor.engine.setup)
    diagnosis, earlier = (
        Diagnosis(bundle.classes, sheet is not None, bundle.meaning),
        cache(partial(held_out_predictor, bundle)),
    )
    learnt, held_out, trained, replaced = set(bundle.learnt), set(bundle.held_out), 0, 0

    def label(sample: Sample) -> tuple[Sample, np.ndarray, str]:
        digest = sample.digest
        return sample, _label(earlier() if digest in held_out else predictor, sample, foreign=True), digest

    for sample, labels, digest in map_ahead(label, samples, _THREADS):
        diagnosis.add(sample, labels)
        trained, replaced = trained + (digest in learnt), replaced + (digest in held_out)
    if replaced:
        log.info(
            "%d images validated this model, so they are scored with its network from before it learnt them", replaced
        )
    if not np.any(list(diagnosis.sites.values())):
        raise RaftmapError(f"{data} has no labelled pixel to score; check that not all of it is marked as ignored.")
    if sheet is not None:
        diagnosis.draw(sheet)
    return replace(diagnosis.result(), held_out_images=replaced, trained_images=trained)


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
    picture = ArrayImagery(sample.image, sample.observed)
    zoom = None
    if foreign:
        check_pixels(predictor.bundle, sample.name, picture.sample())
        if sample.pixel_size_m:
            zoom = zoom_for(predictor.bundle, sample.name, pixel_sides(sample.pixel_size_m, sample.pixel_aspect))
    return predictor.label_all(picture, zoom)
