"""A classifier on image files: a table of their classes, or its scores against their labels."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from raftmap.bands.meaning import Wanted
from raftmap.bundle import DIGEST_LETTERS, Bundle
from raftmap.data.labels.photos import Photo, assign_groups, read_photos
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.contact_sheets import draw_sheet
from raftmap.files.paths import list_files
from raftmap.files.tables import Cell, write_table
from raftmap.geo.rasters import find_images
from raftmap.inference.engines.base import Setup
from raftmap.inference.engines.classifier import ImageRunner, rank_classes
from raftmap.inference.engines.selection import open_classifier
from raftmap.inference.input_checks import check_pixels
from raftmap.intervals import score_intervals
from raftmap.metrics import Scores, count_confusion
from raftmap.progress import log, tracked

_MISTAKES, _MISTAKE_PX = 24, 224


def classify_files(
    bundle: Bundle,
    inputs: Sequence[Path],
    output: Path,
    engine: str,
    precision: str,
    bands: Wanted,
    top: int,
) -> tuple[Setup, int, int]:
    """Write a row for each image. Returns how the model ran, the images, and how many of them were unreadable."""
    if top < 1:
        raise RaftmapError(f"--top {top} would list no class; give 1 or more.")
    files = [str(file) for path in inputs for file in _images_in(path)]
    runner, names, errors = _announced(bundle, engine, precision), bundle.classes.names, []
    top = min(top, len(names))

    def rows() -> Iterator[list[Cell]]:
        for photo, logits in _classify(bundle, runner, (Photo(Path(file), file) for file in files), len(files), bands):
            if isinstance(logits, Exception):
                errors.append(str(logits))
                yield [photo.name, *[None] * 2 * top, errors[-1]]
            else:
                best = islice(zip(*rank_classes(bundle, logits), strict=True), top)
                yield [photo.name, *(cell for c, chance in best for cell in (names[c], float(chance))), None]

    ranks = ["", *(f"_{rank}" for rank in range(2, top + 1))]
    write_table(output, ["path", *(f"{c}{rank}" for rank in ranks for c in ("class", "probability")), "error"], rows())
    if len(errors) == len(files):
        raise RaftmapError(errors[0])
    return runner.setup, len(files), len(errors)


def evaluate_classifier(
    bundle: Bundle,
    data: Sequence[Path],
    engine: str,
    precision: str,
    bands: Wanted,
    encoding: str | None,
    groups: Path | None,
    sheet: Path | None,
) -> tuple[Scores, int, dict[str, list[float]]]:
    """Scores on the data's test split, or without one on all of it; how many of those it has learnt; and intervals."""
    photos, classes = read_photos(data, None, encoding), bundle.classes
    if tests := [photo for photo in photos if photo.split == "test"]:
        log.info("Using the %d test images", len(photos := tests))
    if groups is not None:
        photos = assign_groups(photos, groups, encoding)
    ids = {label: classes.find(label) for label in {photo.label for photo in photos}}
    if unknown := sorted(label for label, class_id in ids.items() if class_id is None):
        raise RaftmapError(f"{data[0]} has the class {unknown[0]}, which the model does not know; rename or remove it.")
    learnt, known, mistakes, answers = set(bundle.learnt), 0, [], list[tuple[object, int, int]]()
    for photo, logits in _classify(bundle, _announced(bundle, engine, precision), photos, len(photos), bands):
        if not isinstance(logits, Exception):
            (predicted, *_), chances = rank_classes(bundle, logits)
            answers.append((photo.group or len(answers), ids[photo.label] or 0, int(predicted)))
            known += bool(learnt) and photo.digest()[:DIGEST_LETTERS] in learnt
            if predicted != ids[photo.label]:
                mistakes.append((photo, classes.names[predicted], float(chances[0])))
    if not answers:
        raise RaftmapError(f"{data[0]} has no readable image; restore them.")
    if sheet is not None:
        draw_mistakes(mistakes, sheet)
    labelled, called = np.array([pair for _, *pair in answers], np.uint8).T
    confusion = count_confusion(labelled, called, len(classes))
    return Scores.from_confusion(confusion, classes.names), known, score_intervals(answers, len(classes))


def draw_mistakes(mistakes: Iterable[tuple[Photo, str, float]], path: Path) -> None:
    """Draw the most confident mistakes, each given with the class that it was called and that class's probability."""
    cells = [
        (photo.view(_MISTAKE_PX), [photo.name, f"is {photo.label}", f"called {called}, {chance:.0%}"])
        for photo, called, chance in heapq.nlargest(_MISTAKES, mistakes, lambda mistake: mistake[2])
    ]
    draw_sheet(path, cells or [(np.full((1, _MISTAKE_PX, 3), 255, np.uint8), ["No image was mistaken."])])


def _images_in(path: Path) -> list[Path]:
    found = find_images(list_files(path)) if path.is_dir() else [path]
    if not found or not path.exists():
        raise RaftmapError(f"{path} holds no images; name an image, or a folder that has some.")
    return found


def _announced(bundle: Bundle, engine: str, precision: str) -> ImageRunner:
    runner = open_classifier(bundle, engine, precision)
    log.info("Predicting with %s", runner.setup)
    return runner


def _classify(
    bundle: Bundle, runner: ImageRunner, photos: Iterable[Photo], count: int, bands: Wanted
) -> Iterator[tuple[Photo, np.ndarray | Exception]]:
    def read(photo: Photo) -> np.ndarray | Exception:
        try:
            picture = photo.decode(2 * runner.side_px)
            if photo.fill:
                check_pixels(bundle, photo.path, picture.sample())
            return photo.square(picture, runner.side_px)
        except RaftmapError as error:
            doubt(str(error))
            return error

    if bundle.meaning:
        photos = (photo.as_chip(bands, bundle.scaling.mean) for photo in photos)
    else:
        photos = (replace(photo, bands=bands.numbers or None) for photo in photos)
    yield from tracked(runner.map(read, photos), "Classifying", count)
