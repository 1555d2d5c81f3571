"""Finding each mask's image, in the layouts that people use."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from raftmap.errors import RaftmapError
from raftmap.files.paths import find_child, is_image, list_files, name_and_site
from raftmap.geo.rasters import find_images

_MASK_WORDS = ("mask", "masks", "label", "labels", "gt")
_IMAGE_WORDS = ("image", "images", "img")


@dataclass(frozen=True)
class Pair:
    """An image and its mask."""

    image: Path
    mask: Path
    name: str
    site: str
    home: Path
    """The folder in which its class list would be."""


@dataclass
class Pairs:
    """What was found under one folder."""

    pairs: list[Pair] = field(default_factory=list)
    unlabelled: list[Path] = field(default_factory=list)


def find_mask_folders(root: Path) -> tuple[Path, Path] | None:
    """The folders of images and of masks, if `root` has that layout or VOC's."""
    images = find_child(root, "JPEGImages", "images")
    # Labelme 3 and 4 keep arrays in SegmentationClass and pictures in SegmentationClassPNG.
    masks = find_child(root, "SegmentationClassRaw", "SegmentationClassPNG", "SegmentationClass", "masks")
    return (images, masks) if images and masks and images.is_dir() and masks.is_dir() else None


def find_pairs(root: Path) -> Pairs:
    """Masks in a folder of their own, at any depth, or else beside their images."""
    found = Pairs()
    if folders := find_mask_folders(root):
        _pair_folders(root, root, *folders, found)
        return found
    images = find_images(list_files(root))
    parents = {parent for image in images for parent in image.relative_to(root).parents}
    for home in sorted(root / parent.parent for parent in parents if parent.name.casefold() == "images"):
        if folders := find_mask_folders(home) or _label_folders(home):
            _pair_folders(root, home, *folders, found)
    if not found.pairs:
        _pair_neighbours(root, images, found)
    paired = {file for pair in found.pairs for file in (pair.image, pair.mask)}
    return Pairs(found.pairs, [image for image in images if image not in paired])


def _label_folders(home: Path) -> tuple[Path, Path] | None:
    images, labels = find_child(home, "images"), find_child(home, "labels")
    return (
        (images, labels) if images and labels and labels.is_dir() and any(map(is_image, list_files(labels))) else None
    )


def _pair_folders(root: Path, home: Path, image_folder: Path, mask_folder: Path, found: Pairs) -> None:
    images, masks = (_by_name(find_images(list_files(folder)), folder) for folder in (image_folder, mask_folder))
    if not masks:
        raise RaftmapError(f"{mask_folder} holds no masks; add one PNG for each image, with the image's name.")
    for mask, image in _match(masks, images).items():
        if image is None:
            raise RaftmapError(f"{mask} has no image of the same name in {image_folder}; add it, or remove the mask.")
        found.pairs.append(Pair(image, mask, *name_and_site(home / image.relative_to(image_folder), root), home))
    found.unlabelled += images.values()


def _pair_neighbours(root: Path, files: list[Path], found: Pairs) -> None:
    marked = {file: bool(_without(file.stem.casefold(), _MASK_WORDS)) for file in files}
    if not any(marked.values()):
        return
    masks, images = (_by_name([file for file in files if marked[file] == kind], root) for kind in (True, False))
    matched = _match(masks, images)
    for mask, image in matched.items() if any(matched.values()) else ():
        if image is None:
            raise RaftmapError(f"{mask} is named as a mask, but has no image beside it; add it, or remove the mask.")
        found.pairs.append(Pair(image, mask, *name_and_site(image, root), image.parent))


def _match(masks: dict[str, Path], images: dict[str, Path]) -> dict[Path, Path | None]:
    """Each mask's image, which is taken out of `images`."""
    matched = {mask: images.pop(key, None) for key, mask in masks.items()}
    plain: dict[str, list[str]] = {}
    for key in images:
        for shorter in _without(key, _IMAGE_WORDS):
            plain.setdefault(shorter, []).append(key)
    for key, mask in masks.items():
        for shorter in _without(key, _MASK_WORDS):
            keys = [shorter] if shorter in images else plain.get(shorter, [])
            if matched[mask] is None and len(keys) == 1:
                matched[mask] = images.pop(keys[0], None)
    return matched


def _without(key: str, words: tuple[str, ...]) -> list[str]:
    """The name with one of these words taken out, for each place where one stands, from the last."""
    folder, slash, name = key.rpartition("/")
    parts = re.split(r"([-_. ])", name)
    return [
        folder + slash + "".join(parts[: index - 1] + parts[index + 1 :] if index else parts[2:])
        for index in reversed(range(len(parts)))
        if parts[index] in words
    ]


def _by_name(files: list[Path], folder: Path) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for file in files:
        if (other := named.setdefault(name_and_site(file, folder)[0].casefold(), file)) != file:
            raise RaftmapError(f"{other} and {file.name} have one name, so cannot be paired; remove one.")
    return named
