"""YOLO's text files of polygons as labelled images."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PureWindowsPath

import numpy as np
import yaml

from raftmap.classes import BACKGROUND
from raftmap.data.labels import exports
from raftmap.data.labels.class_lists import CLASS_LIST, MAX_LIST_BYTES, TARGET, is_name, read_class_list
from raftmap.data.labels.items import Item, ReadOptions, Source
from raftmap.data.labels.labelme import MAX_JSON_BYTES
from raftmap.data.labels.shapes import Shape
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import find_child, list_files
from raftmap.files.text import read_text
from raftmap.geo.imagery.pictures import Picture, read_picture
from raftmap.geo.rasters import find_images
from raftmap.progress import tracked

_NAME_LISTS = ("classes.txt", "obj.names", CLASS_LIST)
_OVERSHOOT = 0.5
"""How far outside the image a point may lie, as a share of its side. Any further, and the numbers are pixels."""


@dataclass(frozen=True)
class _Description:
    """What a dataset says of itself."""

    path: Path | None = None
    names: dict[int, str] = field(default_factory=dict)
    splits: dict[tuple[str, ...], str] = field(default_factory=dict)
    """By the last two parts of a folder's or an image's path, as the rest is often another machine's."""

    def split(self, image: Path, root: Path) -> str | None:
        parts = tuple(part.casefold() for part in image.relative_to(root).parts)
        keys = (parts[max(end - count, 0) : end] for end in range(len(parts), 0, -1) for count in (2, 1))
        return next(filter(None, map(self.splits.get, keys)), None)


def read_yolo(root: Path, options: ReadOptions, yaml_file: Path | None = None) -> Source:
    """The images below `root` that have a text file in the matching `labels` folder, or beside them."""
    files = list_files(root)
    texts = {_key(file, root): file for file in files if file.suffix.lower() == ".txt"}
    images = find_images(files) if texts else []
    pairs = {image: texts[key] for image in images if (key := _key(image, root)) in texts}
    # Notes beside images are no labels.
    if all(text.parent == image.parent and not _starts_as_labels(text) for image, text in pairs.items()):
        return Source()
    description = (yaml_file and _read_yaml(yaml_file, options.encoding)) or _describe(root, options)
    _check_pairs(pairs, list(texts.values()))
    source, numbers, boxes, outlines = Source(), {}, 0, 0
    for text in tracked(list(pairs.values()), "Reading labels", len(pairs)):
        shapes = _read_shapes(text, options.encoding)
        numbers[text] = {shape.label for shape in shapes if shape.kind != exports.BOX}
        boxes += (count := sum(shape.kind == exports.BOX for shape in shapes))
        outlines += len(shapes) - count
    exports.check_outlines(root, boxes, outlines)
    names = _name_numbers(numbers, description, root)
    for image, text in pairs.items():
        labels = exports.object_labels((names[number] for number in numbers[text]), text)
        name, site = exports.name_of(image, root), exports.site_of(image, root)
        load = partial(_load, image, text, names, options)
        source.items.append(Item(name, site, text, labels, load, description.split(image, root)))
    if unlabelled := [str(image) for image in images if image not in pairs]:
        source.left_out[exports.UNLABELLED] = unlabelled
    source.unnamed = not description.names and len(names) == 1
    return exports.with_splits(source)


def _key(file: Path, root: Path) -> tuple[str, ...]:
    """What an image's path and that of its labels share."""
    parts = [part.casefold() for part in file.relative_to(root).with_suffix("").parts]
    return (*(part for part in parts[:-1] if part not in ("images", "labels")), parts[-1])


def _starts_as_labels(text: Path) -> bool:
    with text.open("rb") as file:
        return bool(re.match(rb"\W*\d+( +[01]\.\d+| +[01]\b){4}", file.read(200)))


def _check_pairs(pairs: dict[Path, Path], texts: list[Path]) -> None:
    owners: dict[Path, Path] = {}
    for image, text in pairs.items():
        if (other := owners.setdefault(text, image)) != image:
            raise RaftmapError(f"{text} could belong to {other} or to {image}; remove one of them.")
    folders = {text.parent for image, text in pairs.items() if text.parent != image.parent}
    for text in texts:
        if text.parent in folders and text not in owners and text.name.casefold() not in _NAME_LISTS:
            raise RaftmapError(f"{text} has no image of the same name; add the image, or remove the labels.")


def _describe(root: Path, options: ReadOptions) -> _Description:
    """From the YAML file, which lies one folder up when one split is given, or else from a list of names."""
    folders = [root, root.resolve().parent] if exports.split_named([root.resolve().name]) else [root]
    for folder in folders:
        files = (file for file in sorted(folder.iterdir()) if file.suffix.lower() in (".yaml", ".yml"))
        if found := [description for file in files if (description := _read_yaml(file, options.encoding))]:
            if unlike := [other for other in found if other.names != found[0].names]:
                raise RaftmapError(
                    f"{found[0].path} and {unlike[0].path} name different classes; give one as the labels."
                )
            return found[0] if folder == root else replace(found[0], splits={})
    folders += filter(None, [find_child(root, "labels")])
    own = next(filter(None, (find_child(folder, *_NAME_LISTS) for folder in folders)), None)
    if (path := own or options.classes) is None:
        return _Description()
    names = read_class_list(path, options.encoding).names
    if names.get(0) == BACKGROUND and (own is None or own.name == CLASS_LIST):
        raise RaftmapError(
            f"{path} starts with {BACKGROUND}, but YOLO gives the number 0 to the first class of objects; remove that "
            "line, or name the classes in a data.yaml."
        )
    return _Description(path, names)


def _read_yaml(file: Path, encoding: str | None) -> _Description | None:
    try:
        # This loader leaves every value as text, so that a class `no` does not become False.
        document = yaml.load(read_text(file, encoding, MAX_LIST_BYTES), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise RaftmapError(f"{file} is not valid YAML ({first_line(error)}); correct it, or remove it.") from None
    if not isinstance(document, dict) or "names" not in document:
        return None
    if "kpt_shape" in document:
        raise RaftmapError(f"{file} describes key points, which give no areas; export polygons for segmentation.")
    listed = document["names"]
    names = dict(enumerate(listed)) if isinstance(listed, list) else listed
    if not isinstance(names, dict) or not all(
        str(number).isdecimal() and isinstance(name, str) and is_name(name) for number, name in names.items()
    ):
        raise RaftmapError(f"{file}: `names` is no list of classes; write it as in names: [raft, cage].")
    splits = {}
    # What is listed for training and for validation too has been trained on.
    for split in ("test", "val", "train"):
        entries = document.get(split, [])
        for entry in entries if isinstance(entries, list) else [entries]:
            for place in _places(entry, file.parent, encoding) if isinstance(entry, str) else ():
                splits[tuple(part for part in PureWindowsPath(place.casefold()).parts if part != "..")[-2:]] = split
    return _Description(file, {int(number): name for number, name in names.items()}, splits)


def _places(entry: str, folder: Path, encoding: str | None) -> list[str]:
    """A split is a folder, or a text file that lists images."""
    if entry.lower().endswith(".txt") and (file := find_child(folder, PureWindowsPath(entry).name)):
        return [line.strip() for line in read_text(file, encoding, MAX_JSON_BYTES).splitlines()]
    return [entry]


def _name_numbers(numbers: dict[Path, set[str]], description: _Description, root: Path) -> dict[str, str]:
    if description.names:
        names = {str(number): name for number, name in description.names.items()}
        for text, used in numbers.items():
            if unknown := used - names.keys():
                raise RaftmapError(
                    f"{text} has the class {min(unknown)}, which {description.path} lacks; add it there."
                )
        return names
    used = set().union(*numbers.values())
    if len(used) > 1:
        doubt(f"{root} has no data.yaml or classes.txt, so its classes are named by their numbers")
    return {number: TARGET if len(used) == 1 else f"class_{number}" for number in used}


def _read_shapes(text: Path, encoding: str | None) -> list[Shape]:
    """A file's objects in shares of the image's sides, labelled by their class numbers."""
    shapes = []
    for number, line in enumerate(read_text(text, encoding, MAX_JSON_BYTES).splitlines(), 1):
        if not (words := line.split()):
            continue
        try:
            class_id, points = float(words[0]), np.array(words[1:], np.float64).reshape(-1, 2)
        except ValueError:
            class_id, points = -1.0, np.empty((0, 2))
        inside = (np.abs(points - 0.5) <= 0.5 + _OVERSHOOT).all()
        if class_id < 0 or not class_id.is_integer() or len(points) < 2 or not inside:
            raise RaftmapError(
                f"{text}: line {number} is not a class number and then pairs of x and y from 0 to 1; export the "
                "labels again for YOLO segmentation, without confidences."
            )
        if len(points) == 2:
            shapes.append(exports.box(*(points[0] - points[1] / 2), *points[1]))
        else:
            shapes.append(Shape(str(int(class_id)), "polygon", points))
    return shapes


def _load(image: Path, text: Path, names: dict[str, str], options: ReadOptions) -> tuple[Picture, np.ndarray]:
    picture = read_picture(image, options.bands)
    shapes = [
        replace(shape, label=names.get(shape.label, shape.label), points=shape.points * picture.size[::-1])
        for shape in _read_shapes(text, options.encoding)
    ]
    return picture, exports.draw_objects(shapes, picture.size, text)
