"""Folders of images and masks, and VOC trees, as labelled images."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from raftmap.bands.meaning import Wanted
from raftmap.classes import BACKGROUND, IGNORE, ClassTable
from raftmap.data.labels.arcgis import DEFINITION, check_mode, read_definition
from raftmap.data.labels.class_lists import (
    CLASS_LIST,
    COLOUR,
    IGNORE_LABEL,
    TARGET,
    ClassList,
    distinct_names,
    numbered_classes,
    read_class_list,
)
from raftmap.data.labels.exports import UNLABELLED, with_splits
from raftmap.data.labels.items import Item, ReadOptions, Source, count_values
from raftmap.data.labels.mask_pairs import Pair, find_pairs
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import find_child
from raftmap.files.text import read_text
from raftmap.geo.imagery.pictures import Picture, read_picture, read_stored

_MAX_SPLIT_LIST_BYTES = 64 << 20
_VALUES_SHOWN = 12
_OWN_LISTS = (CLASS_LIST, "labelmap.txt", "_classes.csv", DEFINITION)
_BINARY = ClassList({0: BACKGROUND, IGNORE: TARGET})


def find_class_list(root: Path, options: ReadOptions) -> ClassList | None:
    """The list that gives mask values their meaning: the folder's own, else the user's."""
    return _read_list(find_child(root, *_OWN_LISTS) or options.classes, options)


def read_masks(root: Path, options: ReadOptions) -> Source:
    """The images below `root` that have a mask."""
    if definition := find_child(root, DEFINITION):
        # An export of another kind must be refused as such, before its files fail to pair.
        check_mode(definition, options.encoding)
    found, source = find_pairs(root), Source()
    if not found.pairs:
        return source
    groups: dict[Path | None, list[Pair]] = {}
    lists = {home: _nearest_list(home, root) or options.classes for home in {pair.home for pair in found.pairs}}
    for pair in found.pairs:
        groups.setdefault(lists[pair.home], []).append(pair)
    splits, settled = _read_splits(root, options.encoding), []
    for path, pairs in groups.items():
        settled.append(class_list := _settle_classes(_read_list(path, options), [pair.mask for pair in pairs], root))
        for pair in pairs:
            if (split := splits.get(pair.name.casefold())) == "test":
                source.left_out["images in test.txt"].append(str(pair.image))
                continue
            load = partial(_load, pair.image, pair.mask, class_list, options.bands)
            source.items.append(Item(pair.name, pair.site, pair.mask, class_list.table.names, load, split))
    if len(groups) > 1 and None in groups:
        raise RaftmapError(f"{groups[None][0].home} has no class list, as other folders do; add a {CLASS_LIST} to it.")
    source.classes = ClassTable.from_names(distinct_names(name for each in settled for name in each.table.names))
    source.unnamed = settled[0] is _BINARY
    if found.unlabelled:
        source.left_out[UNLABELLED] = [str(image) for image in found.unlabelled]
    return source if splits else with_splits(source)


def _nearest_list(home: Path, root: Path) -> Path | None:
    folders = (folder for folder in (home, *home.parents) if folder.is_relative_to(root))
    return next(filter(None, (find_child(folder, *_OWN_LISTS) for folder in folders)), None)


def _read_list(path: Path | None, options: ReadOptions) -> ClassList | None:
    if path is None:
        return None
    return (read_definition if path.name.casefold() == DEFINITION else read_class_list)(path, options.encoding)


def number_mask(values: np.ndarray, class_list: ClassList, origin: Path) -> np.ndarray:
    """Mask values as ids of the list's table. 255 is ignore, unless the list names it."""
    names, table, found = {IGNORE: IGNORE_LABEL} | class_list.names, class_list.table, _found(values)
    if unknown := [value for value in found if value not in names]:
        raise RaftmapError(
            f"{origin} holds {_describe(unknown)}, for which {class_list.path or 'the class list'} has no class; "
            f"{_advice(unknown)}"
        )
    ids = np.array([IGNORE if names[v] == IGNORE_LABEL else table.find(names[v]) for v in found], np.uint8)
    return values.astype(np.uint8) if ids.tolist() == found else ids[np.searchsorted(found, values)]


def _read_splits(root: Path, encoding: str | None) -> dict[str, str]:
    splits = {}
    for split in ("test", "train", "val"):
        if (path := root / "ImageSets" / "Segmentation" / f"{split}.txt").is_file():
            for line in read_text(path, encoding, _MAX_SPLIT_LIST_BYTES).splitlines():
                splits[line.strip().casefold()] = split
    return splits


def _settle_classes(class_list: ClassList | None, masks: Iterable[Path], root: Path) -> ClassList:
    """Decide what 255 means, which takes a look at the whole set."""
    if class_list is not None and (class_list.by_colour or IGNORE in class_list.names):
        return class_list
    found: set[int] = set()
    all_palette = True
    for mask in masks:
        values, palette = _read_values(mask, by_colour=False)
        found.update(_found(values))
        all_palette &= palette
        if class_list is not None and not found <= {0, IGNORE}:
            return class_list
        if len(found) > IGNORE:
            break
    if class_list is not None:
        if IGNORE in found and not all_palette:
            raise RaftmapError(
                f"{root}: the masks hold only 0 and 255, and with {class_list.path} 255 means ignore; "
                f"if it is a class, give each line its value, as in {BACKGROUND},0 and raft,255."
            )
        return class_list
    if found <= {0, IGNORE}:
        return _BINARY
    if all_palette:
        doubt(f"{root} has no {CLASS_LIST}, so its classes are named by their numbers")
        return numbered_classes(found)
    raise RaftmapError(f"{root}: the masks hold {_describe(found)}, and there is no {CLASS_LIST}; {_advice(found)}")


def _load(image: Path, mask: Path, class_list: ClassList, bands: Wanted) -> tuple[Picture, np.ndarray]:
    return read_picture(image, bands), number_mask(_read_values(mask, class_list.by_colour)[0], class_list, mask)


def _read_values(path: Path, by_colour: bool) -> tuple[np.ndarray, bool]:
    """A mask's indices, grey levels or colours as [H, W], and whether it has a palette."""
    array, palette = read_stored(path, by_colour)
    if array.dtype.kind == "f":
        array = np.nan_to_num(array, nan=IGNORE)
        if (array != np.round(array)).any():
            raise RaftmapError(f"{path} holds fractions, not classes; save the mask as whole numbers.")
        array = array.astype(np.int64)
    if array.shape[2] < 3 or (not by_colour and (array[..., 1:3] == array[..., :1]).all()):
        return np.ascontiguousarray(array[..., 0]), palette
    return array[..., :3].astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32) + COLOUR, palette


def _found(values: np.ndarray) -> list[int]:
    return (np.flatnonzero(count_values(values)) if values.dtype == np.uint8 else np.unique(values)).tolist()


def _describe(values: Iterable[int]) -> str:
    shown = [f"#{value - COLOUR:06x}" if value >= COLOUR else str(value) for value in sorted(values)]
    more = f" and {len(shown) - _VALUES_SHOWN} more" if len(shown) > _VALUES_SHOWN else ""
    return f"the values {', '.join(shown[:_VALUES_SHOWN])}{more}"


def _advice(values: Iterable[int]) -> str:
    values = sorted(values)
    if len(values) > 2 * _VALUES_SHOWN:
        return "so many come from JPEG or smooth resizing, so export the masks again as PNG."
    example = _describe(values[-1:]).split()[-1]
    return f"list each value with its class in {CLASS_LIST}, one on a line, as in raft,{example}."
