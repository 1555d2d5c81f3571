"""Whole images for classifiers, with their classes from a folder for each class, a CSV file, or Labelme's flags."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image

from raftmap.bands.meaning import BandChoice, Wanted
from raftmap.classes import class_key
from raftmap.data.labels.class_lists import is_name
from raftmap.data.labels.labelme import decode_base64, find_image, index_images, read_annotation
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import as_text, check_name, list_files
from raftmap.files.tables import column_key, read_table
from raftmap.geo.imagery.display import Stretch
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
    bands: BandChoice = None
    encoding: str | None = None
    fill: tuple[float, ...] | None = None
    """For a satellite chip, what stands for nodata in each band. Without it, the image must be 8-bit grey or RGB."""

    def as_chip(self, bands: Wanted, fill: Iterable[float]) -> Photo:
        """The same file, read with all of these bands, in their own units."""
        return replace(self, bands=bands, fill=tuple(fill))

    def digest(self) -> str:
        """Equal for copies of a file."""
        return hashlib.sha256(self._content() + repr(None if self.fill else self.bands).encode()).hexdigest()

    def open(self, least_px: int | None = None) -> Picture:
        """The upright image, of any kind. A large JPEG may come reduced, to no less than `least_px` a side."""
        content = self._content()
        plain = content.startswith(_JPEG) or is_turned_tiff(content) or self.path.suffix.lower() == ".json"
        return read_picture(content if plain else self.path, self.bands, str(self.path), least_px=least_px)

    def decode(self, least_px: int | None = None) -> Picture:
        """The image, if it is of the kind that is expected."""
        picture, like = self.open(least_px), Wanted.of(self.bands).like
        if like and self.fill:
            fits = picture.shape[2] == len(self.fill) and (picture.dtype == "uint8") == (like.dtype == "uint8")
            expected = f"{len(self.fill)} band(s) of {like.dtype}"
        else:
            fits, expected = is_photograph(picture), "8-bit grey or RGB"
        if not fits:
            raise RaftmapError(
                f"{self.path} has {picture.shape[2]} band(s) of {picture.dtype}, but the training images are "
                f"{expected}; convert it, or choose its bands with --bands."
            )
        return picture

    def read(self, side_px: int) -> np.ndarray:
        """The whole image as the network takes it. In a photograph, transparent pixels and nodata are grey."""
        return self.square(self.decode(2 * side_px), side_px)

    def square(self, picture: Picture, side_px: int) -> np.ndarray:
        """What `read` makes of the decoded image."""
        pixels = picture.pixels
        if picture.valid is not None:
            pixels = np.where(picture.valid[..., None], pixels, np.array(self.fill or _GAP_GREY).astype(pixels.dtype))
        return to_square(pixels if self.fill or pixels.shape[2] == 3 else pixels.repeat(3, axis=2), side_px)

    def view(self, side_px: int) -> np.ndarray:
        """The whole image as 8-bit RGB, for people."""
        if not self.fill:
            return self.read(side_px)
        picture = self.decode()
        return to_square(Stretch.fit(picture.sample(), picture.meaning).apply(picture.pixels), side_px)

    def _content(self) -> bytes:
        try:
            if self.path.suffix.lower() != ".json":
                return self.path.read_bytes()
            annotation = read_annotation(self.path, self.encoding)
        except OSError as error:
            raise RaftmapError(f"{self.path} cannot be read ({error.strerror}); restore or remove it.") from error
        return decode_base64(annotation and annotation.image_data)


def is_photograph(picture: Picture) -> bool:
    """Whether it is 8-bit grey or RGB, as the images that backbones were pretrained on."""
    return picture.dtype == "uint8" and picture.shape[2] in (1, 3)


def to_square(pixels: np.ndarray, side_px: int) -> np.ndarray:
    """Pixels [height, width, bands], resized to a square with nothing cropped. All but 8-bit ones become float32."""

    def resized(plane: np.ndarray) -> np.ndarray:
        return np.asarray(Image.fromarray(plane).resize((side_px, side_px), Image.Resampling.BILINEAR))

    if pixels.dtype != np.uint8:
        pixels = pixels.astype(np.float32)
    elif pixels.shape[2] == 3:
        return resized(pixels)
    return np.dstack([resized(plane) for plane in pixels.transpose(2, 0, 1)])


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
