"""COCO's JSON files as labelled images."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import takewhile
from operator import eq
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from raftmap.data.labels import exports
from raftmap.data.labels.class_lists import IGNORE_LABEL, is_name
from raftmap.data.labels.items import Item, ReadOptions, Source
from raftmap.data.labels.labelme import MAX_COORDINATE_PX, read_json
from raftmap.data.labels.run_lengths import read_runs
from raftmap.data.labels.shapes import Shape
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import list_files
from raftmap.geo.imagery.pictures import Picture, read_picture
from raftmap.geo.rasters import find_images


@dataclass
class _Image:
    """One entry of a file's `images`, with its objects."""

    file_name: str
    size: tuple[int, int]
    shapes: list[Shape] = field(default_factory=list)
    degenerate: int = 0
    crowds: int = 0


def is_coco(document: object) -> bool:
    """Whether a JSON document is a COCO file of objects, and not one of captions or of a model's results."""
    return isinstance(document, dict) and {"images", "categories"} <= document.keys()


def read_coco(path: Path, options: ReadOptions) -> Source:
    """The labelled images of one COCO file, or of all those in a folder and its subfolders."""
    files = [file for file in list_files(path) if file.suffix.lower() == ".json"] if path.is_dir() else [path]
    folder = Path(os.path.normpath((path if path.is_dir() else path.parent).absolute()))
    finder = _ImageFinder(folder.parent if folder.name.casefold() == "annotations" else folder)
    source, used, entries = Source(), dict[Path, Path](), []
    for file in files:
        if not is_coco(document := read_json(file, options.encoding)):
            source.left_out["JSON files that are not COCO's"].append(str(file))
            continue
        if not document.get("annotations"):
            source.left_out["COCO files without annotations"].append(str(file))
            continue
        words = [*re.split(r"[\W_]+", file.stem), *file.relative_to(path).parts[:-1]]
        for entry in _parse(document, file):
            if (image := finder.find(entry.file_name, file)) in used:
                raise RaftmapError(f"{image} is listed in {used[image]} and again in {file}; keep only one of them.")
            used[image] = file
            entries.append(entry)
            if entry.degenerate:
                source.left_out["shapes with too few points"] += [str(file)] * entry.degenerate
            name, site = exports.name_of(image, finder.root), exports.site_of(image, finder.root)
            labels = exports.object_labels((shape.label for shape in entry.shapes), file)
            load = partial(_load, image, entry, file, options)
            source.items.append(Item(name, site, file, labels, load, exports.split_named(words)))
    _check_objects(path, entries)
    if path.is_dir() and used and (unlisted := [str(image) for image in finder.images if image not in used]):
        source.left_out[exports.UNLABELLED] = unlisted
    return exports.with_splits(source)


def _check_objects(path: Path, entries: list[_Image]) -> None:
    kinds = [shape.kind for entry in entries for shape in entry.shapes]
    exports.check_outlines(path, boxes := kinds.count(exports.BOX), len(kinds) - boxes)
    if empty := sum(not entry.shapes for entry in entries):
        doubt(f"{path}: {empty} listed images have no objects, and count as all background; remove any never labelled")
    if crowds := sum(entry.crowds for entry in entries):
        doubt(f"{path}: {crowds} objects are marked as crowds, and all that they cover is taken to be their class")


def _parse(document: dict[str, Any], file: Path) -> list[_Image]:
    subject = "the categories"
    try:
        names = _by_id(document["categories"], lambda entry: str(entry["name"]))
        subject = "the images"
        images = _by_id(
            document["images"],
            lambda entry: _Image(str(entry["file_name"]), (int(entry["height"]), int(entry["width"]))),
        )
        for number, entry in enumerate(document["annotations"], 1):
            subject = f"annotation {number}"
            if "segments_info" in entry:
                raise ValueError("it is panoptic, and only instances are read")
            image, name = images.get(str(entry["image_id"])), names.get(str(entry["category_id"]))
            if image is None or name is None or not is_name(name):
                raise ValueError(f"its {'image' if image is None else 'category'} is not listed, or has no name")
            _add_object(image, IGNORE_LABEL if entry.get("ignore") else name, entry)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else f"{error!s:.100}"
        raise RaftmapError(f"{file}: {subject} cannot be read ({cause}); export the labels again.") from None
    return list(images.values())


def _by_id[Value](entries: list[dict[str, Any]], convert: Callable[[dict[str, Any]], Value]) -> dict[str, Value]:
    found = {str(entry["id"]): convert(entry) for entry in entries}
    if len(found) < len(entries):
        raise ValueError("two have the same id")
    return found


def _add_object(image: _Image, label: str, entry: dict[str, Any]) -> None:
    outline = entry.get("segmentation")
    image.crowds += entry.get("iscrowd") == 1
    if isinstance(outline, dict):
        if tuple(outline["size"]) != image.size:
            raise ValueError("its run lengths are for an image of another size")
        runs = read_runs(outline["counts"], image.size[0] * image.size[1])
        image.shapes.append(Shape(label, "runs", np.empty((0, 2)), runs=runs))
        return
    # Some converters leave out the outer list.
    rings = [outline] if outline and not isinstance(outline[0], list) else outline or []
    polygons = [_points(ring) for ring in rings if ring]
    whole = [Shape(label, "polygon", points) for points in polygons if len(points) > 2]
    if whole or not entry.get("bbox"):
        image.shapes += whole
        image.degenerate += max(len(polygons), 1) - len(whole)
    else:
        (left, top), (width, height) = _points(entry["bbox"])
        image.shapes.append(exports.box(left, top, width, height))


def _points(numbers: list[float]) -> np.ndarray:
    points = np.array(numbers, np.float64)
    if points.size % 2 or not (np.abs(points) <= MAX_COORDINATE_PX).all():
        raise ValueError(f"its points are not pairs of numbers within {MAX_COORDINATE_PX:,} px")
    return points.reshape(-1, 2)


@dataclass(frozen=True)
class _ImageFinder:
    """Finds the images that a COCO file names, often by the paths of another machine."""

    root: Path

    @cached_property
    def images(self) -> list[Path]:
        return find_images(list_files(self.root))

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        images = defaultdict(list)
        for image in self.images:
            images[image.name.casefold()].append(image)
        return images

    def find(self, file_name: str, file: Path) -> Path:
        named, home = PureWindowsPath(file_name), Path(os.path.normpath(file.absolute())).parent
        if not named.anchor and os.path.isfile(beside := os.path.normpath(home / named.as_posix())):  # noqa: PTH113
            return Path(beside)
        wanted, words = file_name.casefold().replace("\\", "/").split("/")[::-1], re.split(r"[\W_]+", file.stem)

        def likeness(image: Path) -> tuple[int, bool, bool]:
            shared = list(takewhile(bool, map(eq, wanted, map(str.casefold, image.parts[::-1]), strict=False)))
            folders = image.relative_to(self.root).parts[:-1]
            return len(shared), image.is_relative_to(home), not set(words).isdisjoint(folders)

        found = sorted(self._by_name.get(named.name.casefold(), ()), key=likeness, reverse=True)
        if not found:
            raise RaftmapError(f"{file}: its image {file_name!r:.200} is missing; put the images under {self.root}.")
        if len(found) > 1 and likeness(found[0]) == likeness(found[1]):
            raise RaftmapError(
                f"{file}: its image {file_name!r:.200} could be {found[0]} or {found[1]}; move the file to its images."
            )
        return found[0]


def _load(image: Path, entry: _Image, file: Path, options: ReadOptions) -> tuple[Picture, np.ndarray]:
    picture = read_picture(image, options.bands)
    if picture.size != entry.size:
        # The stated size tells whether the labelling tool followed an EXIF quarter turn.
        picture = read_picture(image, options.bands, upright=False)
    if picture.size != entry.size:
        raise RaftmapError(
            f"{file} was drawn on an image of {entry.size[1]} x {entry.size[0]} px, but {image} is "
            f"{picture.size[1]} x {picture.size[0]}; put back the image that was labelled."
        )
    return picture, exports.draw_objects(entry.shapes, picture.size, file)
