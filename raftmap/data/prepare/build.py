"""Turning labelled images into shards and a manifest."""

import math
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from raftmap.data.labels.sources import Labels, log_left_out
from raftmap.data.prepare.conversion import Entry, convert_items
from raftmap.data.prepare.split import Holdout
from raftmap.data.prepare.summary import PreparedDataset, check_classes
from raftmap.data.records.dataset import MANIFEST, SPLITS, Dataset
from raftmap.errors import RaftmapError
from raftmap.files.text import write_json
from raftmap.progress import log

_SHARD_BYTES = 128 << 20
_PIXEL_SIZE_SPREAD = 1.25
_ALL_IGNORED = "images that are all nodata or ignored"


def build_dataset(labels: Labels, folder: Path, holdout: Holdout) -> PreparedDataset:
    """Write a dataset into `folder`, which exists, and log what the user should know before training on it."""
    if holdout.folders:
        holdout.named(labels.items)
    # The split depends on every image, so the records wait on disk rather than in memory.
    with tempfile.TemporaryFile(dir=folder) as spool:
        entries = convert_items(labels.items, labels.classes, spool)
        offsets = np.cumsum([0, *(entry.record_bytes for entry in entries)])[:-1]
        labelled = np.array([entry.pixels.any() for entry in entries])
        left_out = dict(labels.left_out)
        if blank := [entry.item.name for entry in entries if not entry.pixels.any()]:
            left_out[_ALL_IGNORED] = blank
            log_left_out(_ALL_IGNORED, blank)
        entries, offsets = [entry for entry in entries if entry.pixels.any()], offsets[labelled]
        if not any(entry.pixels[1:].any() for entry in entries):
            raise _nothing_labelled(labels)
        split = holdout.split(entries)
        order = np.random.default_rng(holdout.seed).permutation(len(entries))
        chosen = {name: order[split.held_out[order] == (name == "val")] for name in SPLITS}
        members = {name: [entries[index] for index in chosen[name]] for name in SPLITS}
        shards = {name: _write_shards(spool, members[name], offsets[chosen[name]], folder, name) for name in SPLITS}

    pixel_size_m, size_warnings = _common_pixel_size([entry.pixel_size_m for entry in entries])
    nothing = np.zeros(len(labels.classes), np.int64)
    dataset = Dataset(
        path=folder,
        classes=labels.classes,
        bands=entries[0].shape[2],
        dtype=entries[0].dtype,
        pixel_size_m=pixel_size_m,
        pixel_aspect=float(np.median([entry.pixel_aspect or 1 for entry in entries])) if pixel_size_m else None,
        counts={name: len(members[name]) for name in SPLITS},
        pixels={name: sum((entry.pixels for entry in members[name]), nothing).tolist() for name in SPLITS},
        shards=shards,
        source_bands=labels.source_bands,
    )
    write_json(folder / MANIFEST, dataset.to_json())
    warnings = [*split.warnings, *size_warnings, *check_classes(dataset)]
    for warning in warnings:
        log.warning("%s", warning)
    sites = {name: sorted({entry.item.site for entry in members[name]}) for name in SPLITS}
    prepared = PreparedDataset(dataset, split.method, sites, left_out, warnings, _pick_examples(members))
    log.info("%s", prepared.describe_baseline())
    return prepared


def _nothing_labelled(labels: Labels) -> RaftmapError:
    causes = "".join(f" (left out {reason}: {len(files)})" for reason, files in labels.left_out.items())
    return RaftmapError(
        f"{labels.paths[0]}: nothing is labelled, as no pixel has a class other than {labels.classes.names[0]}"
        f"{causes}; draw the targets as shapes, or check that these are the right labels."
    )


def _write_shards(spool: BinaryIO, entries: list[Entry], offsets: np.ndarray, folder: Path, split: str) -> list[str]:
    count = min(math.ceil(sum(entry.record_bytes for entry in entries) / _SHARD_BYTES), len(entries))
    names = [f"{split}-{number:05d}-of-{count:05d}.tfrecord" for number in range(count)]
    for number, name in enumerate(names):
        with (folder / name).open("wb") as shard:
            for index in range(number * len(entries) // count, (number + 1) * len(entries) // count):
                spool.seek(int(offsets[index]))
                shard.write(spool.read(entries[index].record_bytes))
    return names


def _common_pixel_size(sizes: Sequence[float | None]) -> tuple[float | None, list[str]]:
    known = [size for size in sizes if size is not None]
    if not known:
        return None, []
    if len(known) < len(sizes):
        problem = f"only {len(known)} of {len(sizes)} images are georeferenced"
    elif max(known) > _PIXEL_SIZE_SPREAD * min(known):
        problem = f"pixel sizes range from {min(known):.3g} to {max(known):.3g} m"
    else:
        return float(np.median(known)), []
    return None, [f"{problem}, so a model will have no pixel size of its own and will not resample imagery"]


def _pick_examples(members: dict[str, list[Entry]]) -> dict[str, list[int]]:
    """Positions in each split to put on show: the image with most of each class, then the first few."""
    examples = {}
    for (split, entries), count in zip(members.items(), (18, 6), strict=True):
        pixels = np.array([entry.pixels for entry in entries], ndmin=2)
        fullest = pixels.argmax(axis=0)[pixels.any(axis=0)][1:].tolist() if entries else []
        examples[split] = sorted(list(dict.fromkeys([*fullest, *range(min(len(entries), count))]))[:count])
    return examples
