"""Labelme's JSON files, and folders of them as labelled images."""

import base64
import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from raftmap.bands.meaning import Wanted
from raftmap.classes import BACKGROUND, IGNORE, MAX_CLASSES, class_key
from raftmap.data.labels.chip_index import ChipFinder
from raftmap.data.labels.class_lists import IGNORE_LABEL, is_name, tidy_label
from raftmap.data.labels.items import Item, ReadOptions, Source, unlabelled_item
from raftmap.data.labels.marks import ring_outlines
from raftmap.data.labels.shapes import FEWEST_POINTS, Shape, draw_shapes
from raftmap.data.records.tally import Tally, is_plain
from raftmap.errors import RaftmapError
from raftmap.files.paths import is_image, list_files, name_and_site
from raftmap.files.text import read_text
from raftmap.geo.imagery.pictures import Picture, read_picture, shown_orientation
from raftmap.geo.rasters import find_images
from raftmap.progress import tracked

MAX_JSON_BYTES = 256 << 20
MAX_SHAPE_POINTS = 100_000
MAX_COORDINATE_PX = 10_000_000

# Labelme keeps unknown keys when it saves, but always writes its own version over this one.
_SUGGESTION_VERSION = "5.0.0+raftmap"
_SUGGESTION_KEY = "raftmapSuggestion"
CHECKED_FLAG = "checked"
PARTIAL_FLAG = "partial"
_MAX_UNLABELLED = 100
UNCHECKED = "model suggestions that nobody has saved in Labelme"


@dataclass(frozen=True)
class Annotation:
    """The content of one Labelme file."""

    shapes: tuple[Shape, ...]
    degenerate: int
    """How many shapes were left out for having too few points to cover anything."""
    image_path: str
    image_data: str | None
    """The embedded image, still in base64."""
    size: tuple[int, int] | None
    """Height and width, where the file states them."""
    unchecked: bool
    """Whether this is a model's suggestion that nobody has saved since."""
    flags: tuple[str, ...]
    """The flags of the whole image that are ticked."""
    shown_as_stored: bool = False
    """Whether it is X-AnyLabeling's, which takes no notice of an image's orientation."""


def read_json(path: Path, encoding: str | None) -> Any:
    """The content of a labelling tool's JSON file."""
    try:
        return json.loads(read_text(path, encoding, MAX_JSON_BYTES))
    except RecursionError:
        raise RaftmapError(f"{path} nests deeper than the limit of about 1,000 levels; remove it.") from None
    except ValueError as error:
        raise RaftmapError(f"{path} is not valid JSON ({error}); save it again, or remove it.") from None


def read_annotation(path: Path, encoding: str | None = None) -> Annotation | None:
    """Read a file of any version of Labelme or X-AnyLabeling. None means that it is some other kind of JSON."""
    document = read_json(path, encoding)
    if not isinstance(document, dict) or not {"imagePath", "imageData"} & document.keys():
        return None
    try:
        annotation = _parse(document)
    except ValueError as error:
        raise RaftmapError(f"{path}: {error}; correct the file in Labelme, or remove it.") from None
    return annotation


def decode_base64(text: Any) -> bytes:
    """The bytes of an embedded picture. Bad text gives none, which then fails as a damaged picture does."""
    try:
        return base64.b64decode(text)
    except TypeError, ValueError:
        return b""


def write_suggestion(path: Path, image_name: str, size: tuple[int, int], polygons: list[tuple[str, Any]]) -> None:
    """Write a model's polygons, each a label and its [N, 2] points, marked as not yet checked by a person."""
    shapes = [
        {"label": label, "points": np.asarray(points, float).tolist(), "group_id": None, "description": "",
         "shape_type": "polygon", "flags": {}, "mask": None}
        for label, points in polygons
    ]  # fmt: skip
    document = {
        "version": _SUGGESTION_VERSION,
        # Labelme saves only after a change. Ticking this is the change to make when the polygons are already right.
        "flags": {CHECKED_FLAG: False},
        "shapes": shapes,
        "imagePath": image_name,
        "imageData": None,
        "imageHeight": size[0],
        "imageWidth": size[1],
        _SUGGESTION_KEY: _digest([_parse_shape(shape, 0) for shape in shapes]),
    }
    path.write_text(json.dumps(document), encoding="utf-8")


def _parse(document: dict[str, Any]) -> Annotation:
    entries = document.get("shapes")
    if not isinstance(entries, list):
        raise ValueError("it has no list of shapes")
    shapes = [_parse_shape(entry, number) for number, entry in enumerate(entries, 1)]
    whole = tuple(shape for shape in shapes if len(shape.points) >= FEWEST_POINTS[shape.kind])
    image_path, image_data = document.get("imagePath") or "", document.get("imageData") or None
    if not isinstance(image_path, str) or not isinstance(image_data, str | None):
        raise ValueError("imagePath and imageData must be text")
    size = document.get("imageHeight"), document.get("imageWidth")
    try:
        # X-AnyLabeling writes -1 for a size that it does not know.
        height, width = (int(float(side or 0)) for side in size)
    except TypeError, ValueError, OverflowError:
        raise ValueError("imageHeight and imageWidth must be numbers") from None
    flags = document.get("flags")
    ticked = tuple(name for name, value in flags.items() if value is True) if isinstance(flags, dict) else ()
    unchecked = (
        document.get("version") == _SUGGESTION_VERSION
        and document.get(_SUGGESTION_KEY) == _digest(shapes)
        and CHECKED_FLAG not in ticked
    )
    stated = (height, width) if height > 0 and width > 0 else None
    named = (name for name in ticked if name != CHECKED_FLAG and is_name(name))
    # Labelme keeps that program's keys when it saves, but writes its own version, which is 5 or later.
    other = any("difficult" in entry for entry in entries) and str(document.get("version")) < "5"
    return Annotation(whole, len(shapes) - len(whole), image_path, image_data, stated, unchecked, tuple(named), other)


def _parse_shape(entry: Any, number: int) -> Shape:
    if not isinstance(entry, dict):
        raise ValueError(f"shape {number} is not an object")
    label, kind, points = entry.get("label"), entry.get("shape_type") or "polygon", entry.get("points")
    if type(label) is int:
        label = str(label)
    if not isinstance(label, str) or not is_name(label):
        raise ValueError(f"shape {number} has no label, or one with control characters")
    if not isinstance(kind, str) or (kind := kind.strip().lower()) not in FEWEST_POINTS:
        raise ValueError(f"shape {number} is of type {kind!r:.40}, which is not one of {', '.join(FEWEST_POINTS)}")
    if isinstance(points, list) and len(points) > MAX_SHAPE_POINTS:
        raise ValueError(f"shape {number} has {len(points):,} points, more than the limit of {MAX_SHAPE_POINTS:,}")
    try:
        xy = np.array(points, np.float64) if points != [] else np.empty((0, 2))
    except TypeError, ValueError, OverflowError:
        xy = np.empty(0)
    if xy.shape[1:] != (2,) or not (np.abs(xy) <= MAX_COORDINATE_PX).all():
        raise ValueError(f"the points of shape {number} are not pairs of numbers within {MAX_COORDINATE_PX:,} px")
    if kind == "circle" and len(xy) > 2:
        raise ValueError(f"shape {number} is a circle of {len(xy)} points, not a centre and a point on the rim")
    return Shape(label, kind, xy, decode_base64(entry.get("mask")) if kind == "mask" else None)


def _digest(shapes: list[Shape]) -> str:
    content = [(shape.label, shape.kind, shape.points.tolist()) for shape in shapes]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def number_labels(labels: Iterable[str], origin: Path) -> tuple[tuple[str, ...], list[int]]:
    """The distinct labels, background first, and the mask value of each of `labels`."""
    names, values, numbers = [BACKGROUND], {BACKGROUND: 0, IGNORE_LABEL: IGNORE}, []
    for label in map(tidy_label, labels):
        if (key := class_key(label)) not in values:
            if len(names) == MAX_CLASSES:
                raise RaftmapError(f"{origin} has more than the limit of {MAX_CLASSES} classes; merge some labels.")
            values[key] = len(names)
            names.append(label)
        numbers.append(values[key])
    return tuple(names), numbers


def read_labelme(path: Path, options: ReadOptions) -> Source:
    """The labelled images of one Labelme file, or of a folder and its subfolders."""
    root = path if path.is_dir() else path.parent
    files = list_files(root) if path.is_dir() else [path, *(f for f in sorted(root.iterdir()) if is_image(f))]
    images = index_images(files)
    documents = [file for file in files if file.suffix.lower() == ".json"]
    source, used, chips = Source(), set(), ChipFinder(options.image, options.bands)
    whole = False
    for file in tracked(documents, "Reading labels", len(documents)):
        if (annotation := read_annotation(file, options.encoding)) is None:
            source.left_out["JSON files that are not Labelme's"].append(str(file))
            continue
        image = find_image(file, annotation, images)
        used.add(image)
        if annotation.unchecked:
            source.left_out[UNCHECKED].append(str(file))
            continue
        chip = chips.find(image or file)
        if image is None and chip is None and annotation.image_data is None:
            raise RaftmapError(
                f"{file}: its image {annotation.image_path!r:.200} is missing and is not embedded; "
                "put the image beside the JSON file."
            )
        if annotation.degenerate:
            source.left_out["shapes with too few points"] += [str(file)] * annotation.degenerate
        labels, _ = number_labels((shape.label for shape in annotation.shapes), file)
        load = partial(_load, file, image, chip, options)
        if options.partial or PARTIAL_FLAG in annotation.flags:
            for shape in annotation.shapes:
                count = {tidy_label(shape.label): 1} if class_key(tidy_label(shape.label)) != IGNORE_LABEL else {}
                source.marks += Tally(outlines=count) if _is_outline(shape) else Tally(others=count)
        else:
            whole = True
        source.items.append(Item(*name_and_site(file, root), file, labels, load, from_mosaic=chip is not None))
    if path.is_dir() and (unlabelled := [str(file) for same in images.values() for file in same if file not in used]):
        if source.marks:
            reads = ((name, chips.find(Path(name))) for name in unlabelled[:: len(unlabelled) // _MAX_UNLABELLED + 1])
            source.unlabelled = [unlabelled_item(Path(name).stem, Path(name), read) for name, read in reads if read]
        if not source.unlabelled:
            source.left_out["images without labels"] = unlabelled
    source.marks += Tally(others={BACKGROUND: 0}, complete=True) if whole else Tally()
    return source


def _is_outline(shape: Shape) -> bool:
    label = tidy_label(shape.label)
    return shape.kind not in ("point", "line", "linestrip") and not is_plain(label) and class_key(label) != IGNORE_LABEL


def index_images(files: Iterable[Path]) -> dict[tuple[Path, str], list[Path]]:
    """The images among `files`, by folder and stem."""
    images = defaultdict(list)
    for file in find_images(files):
        images[file.parent, file.stem.casefold()].append(file)
    return images


def find_image(file: Path, annotation: Annotation, images: dict[tuple[Path, str], list[Path]]) -> Path | None:
    """The file that `imagePath` names, else one of that name beside the JSON file."""
    named = PureWindowsPath(annotation.image_path)
    # A network share is never opened on a file's say-so: on Windows, merely looking connects to it.
    if not named.drive.startswith("\\\\") and named.suffix.lower() != ".json":
        candidate = Path(os.path.normpath(file.parent / annotation.image_path.replace("\\", "/")))
        if os.path.isfile(candidate):  # noqa: PTH113 (`Path.is_file` raises for a name that is too long)
            return candidate
    # A pair that was renamed together still names the old image. With an embedded copy there is no need to guess.
    # Another suffix will not do: a PNG beside a JPEG's labels is as likely to be their mask.
    for stem in (named.stem,) if annotation.image_data else (named.stem, file.stem):
        for image in images.get((file.parent, stem.casefold()), ()):
            if named.suffix.lower() in ("", image.suffix.lower()):
                return image
    return None


def _load(
    file: Path, image: Path | None, chip: Callable[[], Picture] | None, options: ReadOptions
) -> tuple[Picture, np.ndarray]:
    # Read again rather than kept, so that memory does not grow with the number of files.
    annotation = read_annotation(file, options.encoding)
    if annotation is None:
        raise RaftmapError(f"{file} changed while it was being read; run the command again.")
    picture = chip() if chip else _choose_picture(file, image, annotation, options.bands)
    if annotation.size not in (None, picture.size) and (chip or not annotation.image_data):
        height, width = annotation.size or picture.size
        raise RaftmapError(
            f"{file} was drawn on an image of {width} x {height} px, but {image or 'its chip'} is "
            f"{picture.size[1]} x {picture.size[0]}; put back the image that was labelled."
        )
    _, values = number_labels((shape.label for shape in annotation.shapes), file)
    if not (options.partial or PARTIAL_FLAG in annotation.flags):
        return picture, draw_shapes(annotation.shapes, values, picture.size, file)
    mask = draw_shapes(annotation.shapes, values, picture.size, file, IGNORE)
    outlines = list(filter(_is_outline, annotation.shapes))
    ring_outlines(mask, draw_shapes(outlines, [1] * len(outlines), picture.size, file) > 0, len(outlines))
    return picture, mask


def _choose_picture(file: Path, image: Path | None, annotation: Annotation, bands: Wanted) -> Picture:
    """The original where it fits, as an embedded copy can be lossy. That copy is what the shapes were drawn on."""

    def shown(source: Path | bytes, name: str) -> tuple[Picture, bool]:
        """The picture as the program showed it, and whether a tag could turn it."""
        stored, orientation = read_picture(source, bands, name, upright=False), shown_orientation(source)
        # An embedded copy is shown as it is. The stated size has the last word on a quarter turn.
        turns = not annotation.shown_as_stored and isinstance(source, Path)
        if orientation > 4 and annotation.size and stored.size[0] != stored.size[1]:
            turns = annotation.size != stored.size
        return stored.turned(orientation if turns else 1), orientation != 1

    original, tagged = (None, False) if image is None else shown(image, str(image))
    if original and (annotation.image_data is None or (original.size == annotation.size and not tagged)):
        return original
    embedded, _ = shown(decode_base64(annotation.image_data), f"{file}: the embedded image")
    return original if original and original.size == embedded.size and not tagged else embedded
