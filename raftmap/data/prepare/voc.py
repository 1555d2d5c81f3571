"""Writing a dataset as a PASCAL VOC tree."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from raftmap.classes import IGNORE
from raftmap.data.labels.class_lists import CLASS_LIST
from raftmap.data.prepare.conversion import map_in_order
from raftmap.data.prepare.summary import fit_stretch
from raftmap.data.records.dataset import SPLITS, Dataset
from raftmap.data.records.tfrecord import Features, decode_example, decode_mask, example_jpeg, example_name
from raftmap.doubts import doubt
from raftmap.progress import progress

VOC_MARKER = "ImageSets/Segmentation/trainval.txt"

_IGNORE_COLOUR = (224, 224, 192)


def write_voc(dataset: Dataset, folder: Path) -> None:
    """Write `JPEGImages/`, `SegmentationClass/`, `ImageSets/` and the class list into `folder`."""
    images, masks, sets = folder / "JPEGImages", folder / "SegmentationClass", (folder / VOC_MARKER).parent
    for part in (images, masks, sets):
        part.mkdir(parents=True)
    if (dataset.bands, dataset.dtype) != (3, "uint8"):
        doubt(f"VOC holds 8-bit RGB, so its images are only views of the {dataset.bands} bands")
    palette = np.zeros((IGNORE + 1, 3), np.uint8)
    palette[: len(dataset.classes)], palette[IGNORE] = dataset.classes.colours, _IGNORE_COLOUR
    stretch, origin = fit_stretch(dataset), str(dataset.path)
    names: dict[str, list[str]] = {split: [] for split in SPLITS}

    def named_records() -> Iterator[tuple[str, Features]]:
        taken: set[str] = set()
        for split in SPLITS:
            for features in dataset.records(split):
                names[split].append(_flat_name(example_name(features)[0], taken))
                yield names[split][-1], features

    def write(record: tuple[str, Features]) -> None:
        name, features = record
        if jpeg := example_jpeg(features):
            (images / f"{name}.jpg").write_bytes(jpeg)
        else:
            rgb = stretch.apply(decode_example(features, origin)[0].pixels)
            Image.fromarray(rgb).save(images / f"{name}.jpg", quality=95, subsampling=0)
        mask = Image.fromarray(decode_mask(features, origin))
        mask.putpalette(palette.tobytes())
        mask.save(masks / f"{name}.png", compress_level=1)

    with progress("Writing VOC", sum(dataset.counts.values())) as advance:
        for _ in map_in_order(write, named_records()):
            advance(1)
    for split, members in (names | {"trainval": names["train"] + names["val"]}).items():
        _write_lines(sets / f"{split}.txt", sorted(members))
    _write_lines(folder / CLASS_LIST, list(dataset.classes.names))


def _flat_name(name: str, taken: set[str]) -> str:
    """VOC has one folder, and its lists are split at spaces."""
    unique = flat = re.sub(r"[^\w.-]", "_", name).lstrip(".")[-80:] or "image"
    while unique.casefold() in taken:
        unique = f"{flat}_{len(taken)}" if unique == flat else f"{unique}_"
    taken.add(unique.casefold())
    return unique


def _write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
