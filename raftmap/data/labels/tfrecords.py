"""Folders of TFRecords, ours or the official DeepLab scripts', as labelled images."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from raftmap.bands.meaning import Bands, Wanted
from raftmap.data.labels.class_lists import CLASS_LIST, ClassList, numbered_classes
from raftmap.data.labels.items import Item, ReadOptions, Source, count_values
from raftmap.data.labels.masks import find_class_list, number_mask
from raftmap.data.records.dataset import SPLITS, UNLABELLED, Dataset, is_dataset
from raftmap.data.records.tally import Tally
from raftmap.data.records.tfrecord import decode_example, decode_mask, example_name, read_records
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.pictures import Picture

SHARD_SUFFIXES = (".tfrecord", ".tfrecords", ".record")


def find_shards(path: Path) -> list[Path]:
    """The TFRecord files in a folder, or the file itself if it is one."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for file in files if file.suffix.lower() in SHARD_SUFFIXES and not file.name.startswith(".")]


def read_shards(path: Path, options: ReadOptions) -> Source:
    """The records of a prepared dataset, or of shards named `<split>-*`."""
    root = path if path.is_dir() else path.parent
    dataset = Dataset.load(root) if is_dataset(root) else None
    shards = find_shards(path)
    if dataset is None and path.is_dir():
        _check_complete(shards)
    class_list = ClassList(dict(enumerate(dataset.classes.names))) if dataset else find_class_list(root, options)
    source, found = Source(from_records=True, marks=dataset.marks if dataset else Tally()), np.zeros(256, bool)
    places: list[tuple[Path, int, str, str, str | None]] = []
    taken: set[str] = set()
    # `trainval` and `train_aug` repeat the images of `train` and `val`, so those two are read first.
    for split, shard in sorted(((_split_of(shard), shard) for shard in shards), key=lambda pair: pair[0] not in SPLITS):
        if split == "test" and path.is_dir():
            source.left_out["shards of the test split"].append(str(shard))
            continue
        for offset, features in read_records(shard):
            name, site = example_name(features)
            if (split in SPLITS or split == UNLABELLED) and name:
                taken.add(name)
            elif name in taken:
                continue
            places.append((shard, offset, name or f"{shard.stem}@{offset}", site, split if split in SPLITS else None))
            if class_list is None:
                found |= count_values(decode_mask(features, str(shard))) > 0
    if dataset and path.is_dir():
        for split in SPLITS:
            dataset.check_count(split, sum(place[-1] == split for place in places))
    if class_list is None:
        doubt(f"{root} has no {CLASS_LIST}, so its classes are named by their numbers")
        class_list = numbered_classes(np.flatnonzero(found).tolist())
    source.classes = dataset.classes if dataset else class_list.table
    for shard, offset, name, site, side in places:
        load = partial(_load, shard, offset, class_list, options.bands, dataset)
        unlabelled = dataset and shard.name in dataset.shards[UNLABELLED]
        (source.unlabelled if unlabelled else source.items).append(
            Item(name, site, shard, source.classes.names, load, side)
        )
    return source


def _split_of(shard: Path) -> str:
    name = shard.stem.split("-")[0].lower()
    return "val" if name in ("valid", "validation") else name


def _check_complete(shards: list[Path]) -> None:
    for shard in shards:
        if match := re.fullmatch(r"(.+)-(\d+)-of-(\d+)", shard.stem):
            present = sum(other.stem.startswith(f"{match[1]}-") for other in shards)
            if present < int(match[3]):
                raise RaftmapError(
                    f"{shard.parent} holds {present} of the {int(match[3])} {match[1]} shards; restore the others."
                )


def _load(
    shard: Path, offset: int, class_list: ClassList, bands: Wanted, dataset: Dataset | None
) -> tuple[Picture, np.ndarray]:
    _, features = next(read_records(shard, offset))
    picture, mask = decode_example(features, str(shard))
    if dataset:
        picture.pixel_size_m, picture.pixel_aspect = dataset.pixel_size_m, dataset.pixel_aspect
        picture.meaning = dataset.meaning or Bands.unnamed(dataset.bands)
        if dataset.source_bands:
            bands = replace(bands, usual=())  # They were chosen when it was prepared.
    return picture.with_bands(bands, shard), number_mask(mask, class_list, shard)
