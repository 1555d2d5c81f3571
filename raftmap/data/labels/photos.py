"""Whole images for classifiers, with their classes from a folder for each class, a CSV file, or Labelme's flags."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image

from raftmap.classes import class_key
from raftmap.data.labels.class_lists import is_name
from raftmap.data.labels.labelme import decode_base64, find_image, index_images, read_annotation
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import as_text, check_name, list_files
from raftmap.files.tables import column_key, read_table
from raftmap.geo.imagery.pictures import Picture, is_turned_tiff, read_picture
from raftmap.geo.rasters import find_images

DECODING = 1
"""Part of the key of cached features. Raise it whenever `Photo.read` would give other pixels."""
_JPEG = b"\xff\xd8"
_GAP_GREY = 128
MAX_PHOTOS = 1_000_000
_SPLIT_WORDS = {"train": "train|training", "val": "val|valid|validation", "test": "test|testing"}
_COLUMNS = {
    "image": ("path", "file", "filename", "file_name", "image", "image_path"),
    "label": ("label", "class", "class_name", "category", "species"),
    "split": ("split", "set"),
    "group": ("group", "group_id"),
}


@dataclass(frozen=True, slots=True)
class Photo:
    """An image file, or a Labelme file with an image in it."""

    path: Path
    name: str
    label: str = ""
    split: str | None = None
    """`train`, `val` or `test`, where the data says."""
    group: str | None = None
    bands: Sequence[int | str] | None = None
    encoding: str | None = None

    def digest(self) -> str:
        """Equal for copies of a file."""
        return hashlib.sha256(self._content() + repr(self.bands).encode()).hexdigest()

    def decode(self, least_px: int | None = None) -> Picture:
        """The upright image. A large JPEG may come reduced, to no less than `least_px` a side."""
        content, name = self._content(), str(self.path)
        plain = content.startswith(_JPEG) or is_turned_tiff(content) or self.path.suffix.lower() == ".json"
        read = read_picture(content if plain else self.path, self.bands, name, least_px=least_px)
        picture = Picture(read.pixels, read.valid)
        if picture.dtype != "uint8" or picture.shape[2] not in (1, 3):
            raise RaftmapError(
                f"{name} has {picture.shape[2]} band(s) of {picture.dtype}, but classifiers take 8-bit grey or RGB; "
                "convert it, or choose three bands with --bands."
            )
        return picture

    def read(self, side_px: int) -> np.ndarray:
        """The whole image as uint8 [side, side, 3]. Transparent pixels and nodata are grey."""
        picture = self.decode(2 * side_px)
        valid = picture.valid
        return to_square(
            picture.pixels if valid is None else np.where(valid[..., None], picture.pixels, _GAP_GREY), side_px
        )

    def _content(self) -> bytes:
        try:
            if self.path.suffix.lower() != ".json":
                return self.path.read_bytes()
            annotation = read_annotation(self.path, self.encoding)
        except OSError as error:
            raise RaftmapError(f"{self.path} cannot be read ({error.strerror}); restore or remove it.") from error
        return decode_base64(annotation and annotation.image_data)


def to_square(pixels: np.ndarray, side_px: int) -> np.ndarray:
    """8-bit grey or RGB pixels [height, width, bands], resized to [side, side, 3]. Nothing is cropped."""
    picture = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    return np.asarray(picture.resize((side_px, side_px), Image.Resampling.BILINEAR).convert("RGB"))


def read_photos(paths: Sequence[Path], bands: Sequence[int | str] | None, encoding: str | None) -> list[Photo]:
    """Every labelled image in folders or CSV files. No pixel is read."""
    photos: list[Photo] = []
    for path in paths:
        if not path.exists():
            raise RaftmapError(f"{path} does not exist; name a folder with a folder for each class, or a CSV file.")
        found = list(_from_folder(path, encoding) if path.is_dir() else _from_table(path, encoding))
        if not found:
            raise RaftmapError(f"{path} has no labelled image; put each class's images in a folder of its name.")
        photos += found
    if len(photos) > MAX_PHOTOS:
        raise RaftmapError(f"{paths[0]} has over the limit of {MAX_PHOTOS:,} labelled images; use some of them.")
    return [
        replace(photo, name=as_text(photo.name), label=_label(photo), bands=bands, encoding=encoding)
        for photo in photos
    ]


def _label(photo: Photo) -> str:
    check_name(photo.label)
    return " ".join(photo.label.split())


def assign_groups(photos: Sequence[Photo], table: Path, encoding: str | None) -> list[Photo]:
    """The photos with the groups of a CSV file, which names each by as much of the end of its path as is needed."""
    groups: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for _, row in _read_table(table, "group", encoding):
        groups[tuple(part.casefold() for part in _as_path(row["image"]).parts)].add(row["group"])
    grouped = []
    for photo in photos:
        parts = tuple(part.casefold() for part in photo.path.absolute().parts)
        found = next((groups[parts[start:]] for start in range(len(parts)) if parts[start:] in groups), set())
        if len(found) != 1:
            # Left by itself, one frame of a burst would be tested on its neighbours.
            cause = "several groups" if found else "no group"
            raise RaftmapError(f"{table} gives {photo.name} {cause}; list each image once, with its folder.")
        grouped.append(replace(photo, group=next(iter(found))))
    return grouped


def _split_named(name: str) -> str | None:
    """The split that a name such as `Training`, `val` or `seg_test` stands for."""
    pattern = r"(?:.*[\W_])?(?:{})(?:[\W_]?(?:set|data|images))?"
    return next(
        (split for split, words in _SPLIT_WORDS.items() if re.fullmatch(pattern.format(words), class_key(name))), None
    )


def _from_folder(root: Path, encoding: str | None) -> Iterator[Photo]:
    files = list_files(root)
    places = {file: file.relative_to(root).parts for file in find_images(files)}
    flagged = list(_flagged(files, encoding))
    # A few images that were flagged for some other purpose do not undo a folder for each class.
    ticked, filed = sum(bool(flags) for _, flags, _ in flagged), any(len(parts) > 1 for parts in places.values())
    if ticked and (2 * ticked >= len(places) or not filed):
        if bare := len(places.keys() - {image for _, _, image in flagged}):
            doubt(f"{bare} images in {root} are left out: they have no Labelme file")
        yield from _from_flags(root, flagged)
        return
    if ticked:
        doubt(f"only {ticked} images in {root} have a Labelme flag, so its folders are taken as the classes")
    splits = {top: _split_named(top) for top in {parts[0] for parts in places.values() if len(parts) > 2}}
    has_splits = "train" in splits.values()
    for file, parts in places.items():
        if len(parts) < 2 + has_splits or (has_splits and not splits[parts[0]]):
            doubt(f"{file} is left out: it is in no class's folder{' in train, val or test' * has_splits}")
        else:
            yield Photo(file, "/".join(parts), parts[has_splits], splits[parts[0]] if has_splits else None)


def _flagged(files: list[Path], encoding: str | None) -> Iterator[tuple[Path, tuple[str, ...], Path | None]]:
    """Each Labelme file, with its ticked flags and its image."""
    images = index_images(files)
    for file in (file for file in files if file.suffix.lower() == ".json"):
        try:
            if found := read_annotation(file, encoding):
                yield file, found.flags, find_image(file, found, images)
        except RaftmapError:
            if (file.parent, file.stem.casefold()) in images:
                raise
            doubt(f"{file} is left out: it is not a readable Labelme file")


def _from_flags(root: Path, flagged: list[tuple[Path, tuple[str, ...], Path | None]]) -> Iterator[Photo]:
    for file, flags, image in flagged:
        if len(flags) > 1:
            raise RaftmapError(f"{file} has the flags {' and '.join(flags)}; tick one class for each image.")
        if not flags:
            doubt(f"{file} is left out: none of its flags is ticked")
            continue
        parts = file.relative_to(root).parts
        split = _split_named(parts[0]) if len(parts) > 1 else None
        yield Photo(image or file, "/".join(parts), flags[0], split)


def _from_table(path: Path, encoding: str | None) -> Iterator[Photo]:
    for line, row in _read_table(path, "label", encoding):
        split = _split_named(row.get("split", ""))
        if "split" in row and not split:
            raise RaftmapError(f"{path}, line {line}: the split is '{row['split']}'; write train, val or test.")
        if row.get("group") == "":
            raise RaftmapError(f"{path}, line {line}: the group is empty; give every image one.")
        image = _as_path(row["image"])
        yield Photo(path.parent / image, str(image), row["label"], split, row.get("group"))


def _read_table(path: Path, needed: str, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number, and its values under the names of `_COLUMNS`. It has an image and `needed`."""
    table = read_table(path, encoding, lambda keys: all({*keys} & {*_COLUMNS[key]} for key in ("image", needed)))
    if table is None:
        raise RaftmapError(f"{path} has no columns named path and {needed}; add a header row.")
    header, rows = table
    places = {key: [at for at, name in enumerate(header) if column_key(name) in own] for key, own in _COLUMNS.items()}
    for key in (key for key, found in places.items() if len(found) > 1):
        raise RaftmapError(f"{path} has {len(places[key])} columns that could be the {key}; rename all but one.")
    for line, cells in rows:
        row = {key: cells[found[0]] for key, found in places.items() if found}
        if not (is_name(row["image"]) and is_name(row[needed])):
            raise RaftmapError(f"{path}, line {line}: an image and a {needed} are needed; fill both in.")
        yield line, row


def _as_path(text: str) -> PurePosixPath:
    return PurePosixPath(text.replace("\\", "/"))
