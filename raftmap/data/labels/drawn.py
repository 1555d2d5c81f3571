"""Folders of Labelme files as labelled images."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PureWindowsPath

import numpy as np

from raftmap.classes import BACKGROUND, IGNORE, MAX_CLASSES, class_key
from raftmap.data.labels.chip_index import ChipFinder
from raftmap.data.labels.class_lists import IGNORE_LABEL, tidy_label
from raftmap.data.labels.items import Item, ReadOptions, Source
from raftmap.data.labels.labelme import Annotation, decode_base64, read_annotation
from raftmap.data.labels.shapes import draw_shapes
from raftmap.errors import RaftmapError
from raftmap.files.paths import IMAGE_SUFFIXES, list_files, name_and_site
from raftmap.geo.imagery.pictures import ImageData, read_picture
from raftmap.progress import tracked

UNCHECKED = "model suggestions that nobody has saved in Labelme"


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
    files = list_files(root) if path.is_dir() else [path, *(f for f in sorted(root.iterdir()) if _is_image(f))]
    images = index_images(files)
    documents = [file for file in files if file.suffix.lower() == ".json"]
    source, used, chips = Source(), set(), ChipFinder(options.image, options.bands)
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
        source.items.append(Item(*name_and_site(file, root), file, labels, load, from_mosaic=chip is not None))
    if path.is_dir() and (unlabelled := [str(file) for file in files if _is_image(file) and file not in used]):
        source.left_out["images without labels"] = unlabelled
    return source


def _is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES


def index_images(files: Iterable[Path]) -> dict[tuple[Path, str], list[Path]]:
    """The images among `files`, by folder and stem."""
    images = defaultdict(list)
    for file in filter(_is_image, files):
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
    file: Path, image: Path | None, chip: Callable[[], ImageData] | None, options: ReadOptions
) -> tuple[ImageData, np.ndarray]:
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
    return picture, draw_shapes(annotation.shapes, values, picture.size, file)


def _choose_picture(file: Path, image: Path | None, annotation: Annotation, bands: tuple[int, ...] | None) -> ImageData:
    """The original where it fits, as an embedded copy can be lossy. That copy is what the shapes were drawn on."""
    original = None if image is None else read_picture(image, bands)
    if original is not None and (annotation.image_data is None or original.size == annotation.size):
        return original
    embedded = read_picture(decode_base64(annotation.image_data), bands, f"{file}: the embedded image")
    return original if original is not None and original.size == embedded.size else embedded
