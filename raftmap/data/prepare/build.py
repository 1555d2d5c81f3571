"""Turning labelled images into shards and a manifest."""

import math
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from raftmap.classes import BACKGROUND, ClassTable, choose_background
from raftmap.data.labels.sources import Labels, log_left_out
from raftmap.data.prepare.conversion import Entry, PixelSize, convert_items, first_example
from raftmap.data.prepare.split import Holdout
from raftmap.data.prepare.summary import PreparedDataset, check_classes
from raftmap.data.records.dataset import MANIFEST, SPLITS, UNLABELLED, Dataset
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.text import write_json
from raftmap.geo.imagery.resampling import MAX_ZOOM
from raftmap.progress import log

_SHARD_BYTES = 128 << 20
_PIXEL_SIZE_SPREAD = 1.15
_MARKS_TO_SPARE = 25
_COPIES = "training images that copy or overlap a validation image"
_ALL_IGNORED = "images that are all nodata or ignored"


def build_dataset(labels: Labels, folder: Path, holdout: Holdout, background: str | None = None) -> PreparedDataset:
    """Write a dataset into `folder`, which exists. `background` is as in `prepare_dataset`."""
    if holdout.folders:
        holdout.named(labels.items)
    named = None if background is None else _named_background(labels.classes, background)
    # The split depends on every image, so the records wait on disk rather than in memory.
    with tempfile.TemporaryFile(dir=folder) as spool:
        like = first_example(labels.items, labels.classes)
        convert = partial(convert_items, classes=labels.classes, spool=spool, like=like)
        entries, left_out = convert(labels.items), dict(labels.left_out)
        if blank := [entry.item.name for entry in entries if not entry.pixels.any()]:
            left_out[_ALL_IGNORED] = blank
            log_left_out(_ALL_IGNORED, blank)
        entries = [entry for entry in entries if entry.pixels.any()]
        size, doubts = _common_pixel_size(entries)
        entries = _at_one_size(entries, size, convert) if size else entries
        classes = named or _with_background(labels, entries)
        if not any(entry.pixels[classes.targets].any() for entry in entries):
            raise _nothing_labelled(labels, classes)
        few = labels.marks.alone and len(labels.marks) < _MARKS_TO_SPARE
        if few and holdout.share is None and not holdout.folders:
            holdout = replace(holdout, share=0)
        split = holdout.split(entries, classes)
        if copies := [entries[index].item.name for index in np.flatnonzero(split.dropped)]:
            left_out[_COPIES] = copies
            log_left_out(_COPIES, copies)
        order = np.random.default_rng(holdout.seed).permutation(len(entries))
        order = order[~split.dropped[order]]
        members = {name: [entries[i] for i in order[split.held_out[order] == (name == "val")]] for name in SPLITS}
        rest = [entry for entry in convert(labels.unlabelled) if entry.observed] if labels.unlabelled else []
        shards = {name: _write_shards(spool, own, folder, name) for name, own in (members | {UNLABELLED: rest}).items()}

    nothing = np.zeros(len(classes), np.int64)
    dataset = Dataset(
        path=folder,
        classes=classes,
        bands=entries[0].shape[2],
        dtype=entries[0].dtype,
        pixel_size_m=size and size[0],
        pixel_aspect=size and size[1],
        counts={name: len(members[name]) for name in SPLITS} | {UNLABELLED: len(rest)},
        pixels={name: sum((entry.pixels for entry in members[name]), nothing).tolist() for name in SPLITS},
        shards=shards,
        source_bands=labels.source_bands,
        meaning=like.bands,
        marks=labels.marks,
    )
    dataset = replace(dataset, doubts=(*split.warnings, *doubts, *check_classes(dataset)))
    write_json(folder / MANIFEST, dataset.to_json())
    for text in dataset.doubts:
        doubt(text)
    sites = {name: sorted({entry.item.site for entry in members[name]}) for name in SPLITS}
    prepared = PreparedDataset(dataset, split.method, sites, left_out, [], _pick_examples(members))
    log.info("%s", dataset.marks.describe() if dataset.marks else prepared.describe_baseline())
    return prepared


def _named_background(classes: ClassTable, name: str) -> ClassTable:
    if (found := classes.find(name)) is None and name != "none":
        raise RaftmapError(
            f"--background {name} is no class of these labels; name one of {', '.join(classes.names)}, or none."
        )
    return classes.with_background(found)


def _with_background(labels: Labels, entries: list[Entry]) -> ClassTable:
    classes = labels.classes
    if classes.background is None and not labels.marks:
        amounts = sum((entry.pixels for entry in entries), np.zeros(len(classes))).tolist()
        classes = classes.with_background(choose_background(classes.names, lambda: amounts))
    if classes.background_name != BACKGROUND:
        log.info("The background is %s; `prepare --background` names another", classes.background_name or "no class")
    return classes


def _nothing_labelled(labels: Labels, classes: ClassTable) -> RaftmapError:
    causes = "".join(f" (left out {reason}: {len(files)})" for reason, files in labels.left_out.items())
    return RaftmapError(
        f"{labels.paths[0]}: nothing is labelled, as no pixel has a class other than "
        f"{classes.background_name or BACKGROUND}{causes}; draw the targets as shapes, or check that these are "
        "the right labels."
    )


def _write_shards(spool: BinaryIO, entries: list[Entry], folder: Path, split: str) -> list[str]:
    count = min(math.ceil(sum(entry.record_bytes for entry in entries) / _SHARD_BYTES), len(entries))
    names = [f"{split}-{number:05d}-of-{count:05d}.tfrecord" for number in range(count)]
    for number, name in enumerate(names):
        with (folder / name).open("wb") as shard:
            for index in range(number * len(entries) // count, (number + 1) * len(entries) // count):
                spool.seek(entries[index].offset)
                shard.write(spool.read(entries[index].record_bytes))
    return names


def _common_pixel_size(entries: Sequence[Entry]) -> tuple[PixelSize | None, list[str]]:
    """The middle one of the images' pixel sizes, and any doubt about it."""
    known = sorted((entry.pixel_size_m, entry.pixel_aspect or 1) for entry in entries if entry.pixel_size_m)
    if not known:
        return None, []
    middle, problem = known[(len(known) - 1) // 2], f"only {len(known)} of {len(entries)} images are georeferenced"
    if 2 * len(known) < len(entries):
        return None, [f"{problem}, so a model will have no pixel size of its own and will not resample imagery"]
    return middle, [f"{problem}, and the others are taken to have their {middle[0]:.3g} m pixels"] * (
        len(known) < len(entries)
    )


def _at_one_size(entries: list[Entry], size: PixelSize, convert: Callable[..., list[Entry]]) -> list[Entry]:
    ratios = {
        i: max(e.pixel_size_m / size[0], size[0] / e.pixel_size_m) for i, e in enumerate(entries) if e.pixel_size_m
    }
    if not (unlike := [index for index, ratio in ratios.items() if ratio > _PIXEL_SIZE_SPREAD]):
        return entries
    if ratios[worst := max(unlike, key=ratios.__getitem__)] > MAX_ZOOM:
        raise RaftmapError(
            f"{entries[worst].item.origin}: its image has {entries[worst].pixel_size_m:.3g} m pixels, and most have "
            f"{size[0]:.3g} m; the limit is {MAX_ZOOM} times either way, so train on each kind separately."
        )
    log.info("Resampling %d images to the %.3g m pixels of the others", len(unlike), size[0])
    again = dict(zip(unlike, convert([entries[index].item for index in unlike], size=size), strict=True))
    return [again.get(index, entry) for index, entry in enumerate(entries)]


def _pick_examples(members: dict[str, list[Entry]]) -> dict[str, list[int]]:
    """Positions in each split to put on show: the image with most of each class, then the first few."""
    examples = {}
    for (split, entries), count in zip(members.items(), (18, 6), strict=True):
        pixels = np.array([entry.pixels for entry in entries], ndmin=2)
        fullest = pixels.argmax(axis=0)[pixels.any(axis=0)].tolist() if entries else []
        examples[split] = sorted(list(dict.fromkeys([*fullest, *range(min(len(entries), count))]))[:count])
    return examples
