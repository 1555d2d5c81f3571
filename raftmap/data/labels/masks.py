"""Folders of images and masks, and VOC trees, as labelled images."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from raftmap.bands.meaning import Wanted
from raftmap.classes import BACKGROUND, IGNORE
from raftmap.data.labels.class_lists import (
    CLASS_LIST,
    COLOUR,
    IGNORE_LABEL,
    TARGET,
    ClassList,
    numbered_classes,
    read_class_list,
)
from raftmap.data.labels.items import Item, ReadOptions, Source, count_values
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import find_child, list_files, name_and_site
from raftmap.files.text import read_text
from raftmap.geo.imagery.pictures import Picture, read_picture, read_stored
from raftmap.geo.rasters import find_images

_MAX_SPLIT_LIST_BYTES = 64 << 20
_VALUES_SHOWN = 12
_BINARY = ClassList({0: BACKGROUND, IGNORE: TARGET})


def find_mask_folders(root: Path) -> tuple[Path, Path] | None:
    """The folders of images and of masks, if `root` has that layout or VOC's."""
    images = find_child(root, "JPEGImages", "images")
    # Labelme 3 and 4 keep arrays in SegmentationClass and pictures in SegmentationClassPNG.
    masks = find_child(root, "SegmentationClassRaw", "SegmentationClassPNG", "SegmentationClass", "masks")
    return (images, masks) if images and masks and images.is_dir() and masks.is_dir() else None


def find_class_list(root: Path, options: ReadOptions) -> ClassList | None:
    """The list that gives mask values their meaning: the folder's own, else the user's."""
    path = find_child(root, CLASS_LIST, "labelmap.txt") or options.classes
    return read_class_list(path, options.encoding) if path else None


def read_masks(root: Path, image_folder: Path, mask_folder: Path, options: ReadOptions) -> Source:
    """Pair images and masks by name."""
    images, masks = _by_name(image_folder), _by_name(mask_folder)
    if not masks:
        raise RaftmapError(f"{mask_folder} holds no masks; add one PNG for each image, with the image's name.")
    pairs = []
    for key, mask in masks.items():
        image = images.pop(key, None) or images.pop(re.sub(r"[_-](mask|label|gt)$", "", key), None)
        if image is None:
            raise RaftmapError(f"{mask} has no image of the same name in {image_folder}; add it, or remove the mask.")
        pairs.append((image, mask))
    class_list = _settle_classes(find_class_list(root, options), masks.values(), root)
    table, splits = class_list.table, _read_splits(root, options.encoding)
    source = Source(classes=table, unnamed=class_list is _BINARY)
    for image, mask in pairs:
        name, site = name_and_site(image, image_folder)
        if (split := splits.get(name.casefold())) == "test":
            source.left_out["images in test.txt"].append(str(image))
            continue
        load = partial(_load, image, mask, class_list, options.bands)
        source.items.append(Item(name, site, mask, table.names, load, split))
    if images:
        source.left_out["images without labels"] = [str(image) for image in images.values()]
    return source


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


def _by_name(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for file in find_images(list_files(folder)):
        if (other := files.setdefault(name_and_site(file, folder)[0].casefold(), file)) != file:
            raise RaftmapError(f"{other} and {file.name} have one name, so cannot be paired; remove one.")
    return files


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
