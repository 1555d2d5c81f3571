"""What other tools' exports have in common: folders for training and validation, and objects in no order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np
import shapely

from raftmap.data.labels.class_lists import IGNORE_LABEL
from raftmap.data.labels.items import Source
from raftmap.data.labels.labelme import number_labels
from raftmap.data.labels.shapes import Shape, draw_shapes
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import name_and_site

UNLABELLED = "images without labels"
TEST_IMAGES = "images of the test split"
BOX = "rectangle"
"""The kind of shape of an object that has no outline."""

_SPLIT = re.compile(r"(?:(train)(?:ing)?|(val)(?:id|idation)?|(test)(?:ing)?)(?:20\d\d)?", re.IGNORECASE)
_ROBOFLOW_NAME = re.compile(r"(.+)\.rf\.[0-9A-Za-z]{16,}")


def split_named(words: Iterable[str]) -> str | None:
    """`train`, `val` or `test`, by the first word that is a customary name for one."""
    found = next(filter(None, map(_SPLIT.fullmatch, words)), None)
    return found[found.lastindex or 0].lower() if found else None


def with_splits(source: Source) -> Source:
    """Take folders such as `train` and `valid` as the source's own split rather than as sites, and leave out `test`.

    Without a training split the names mean nothing, so that a test folder can be given alone.
    """
    splits = [item.split or split_named(item.site.split("/")) for item in source.items]
    if "train" not in splits:
        return source
    items = []
    for item, split in zip(source.items, splits, strict=True):
        if split == "test":
            source.left_out[TEST_IMAGES].append(item.name)
        else:
            site = PurePosixPath(*(part for part in item.site.split("/") if not split_named([part])))
            items.append(replace(item, split=split, site=str(site)))
    return replace(source, items=items)


def site_of(image: Path, root: Path) -> str:
    """An image's folder below `root`, without the `images` that every export has."""
    return str(PurePosixPath(*(part for part in name_of(image, root).split("/")[:-1] if part.casefold() != "images")))


def name_of(image: Path, root: Path) -> str:
    """An image's path below `root`, or its bare name if it lies elsewhere."""
    return name_and_site(image, root if image.is_relative_to(root) else image.parent)[0]


def original_name(name: str) -> str | None:
    """The name that an image had before Roboflow, which all its augmented copies share."""
    found = _ROBOFLOW_NAME.fullmatch(name.rpartition("/")[2])
    return found[1] if found else None


def box(left: float, top: float, width: float, height: float) -> Shape:
    """An object without an outline. Which pixels of its box it covers is unknown, so they are all ignored."""
    return Shape(IGNORE_LABEL, BOX, np.array([(left, top), (left + width, top + height)], np.float64))


def check_outlines(path: Path, boxes: int, outlines: int) -> None:
    """Refuse labels that were made for object detection."""
    if boxes and not outlines:
        raise RaftmapError(f"{path} holds only boxes, which give no areas; export polygons or masks for segmentation.")
    if boxes:
        doubt(f"{path}: {boxes} objects have a box but no outline, so the pixels in their boxes are ignored")


def object_labels(labels: Iterable[str], origin: Path) -> tuple[str, ...]:
    """The class name of each value in the mask of `draw_objects`."""
    return number_labels(sorted(set(labels)), origin)[0]


def draw_objects(shapes: Sequence[Shape], size: tuple[int, int], origin: Path) -> np.ndarray:
    """A mask in which the smaller of two objects wins, so that a raft shows on an outline of the sea."""
    names = sorted({shape.label for shape in shapes})
    values = dict(zip(names, number_labels(names, origin)[1], strict=True))
    ordered = sorted(shapes, key=_area_px, reverse=True)
    return draw_shapes(ordered, [values[shape.label] for shape in ordered], size, origin)


def _area_px(shape: Shape) -> float:
    if shape.runs is not None:
        return float(np.diff(shape.runs).sum())
    return float(np.ptp(shape.points, axis=0).prod()) if shape.kind == BOX else shapely.Polygon(shape.points).area
