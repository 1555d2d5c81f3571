"""A prepared dataset: TFRecord shards and the manifest that describes them."""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.bands.meaning import Bands, Wanted
from raftmap.classes import ClassTable
from raftmap.data.records.tally import Tally
from raftmap.data.records.tfrecord import Features, decode_example, example_name, read_records
from raftmap.errors import RaftmapError
from raftmap.files.text import read_versioned

MANIFEST = "raftmap-dataset.json"
DATASET_FORMAT = 2
SPLITS = ("train", "val")
UNLABELLED = "unlabelled"
"""Beside partial labels, a third set of shards holds some of the imagery between them."""

_REMEDY = "prepare the dataset again"


def is_dataset(path: Path) -> bool:
    """Whether `path` is a prepared dataset."""
    return (path / MANIFEST).is_file()


@dataclass(frozen=True)
class Sample:
    """One labelled image."""

    name: str
    site: str
    image: np.ndarray
    """[H, W, bands], in its own type."""
    mask: np.ndarray
    """Class ids as uint8 [H, W]. 255 is not labelled, as all is that was not observed."""
    observed: np.ndarray | None = None
    """False for nodata, or None if there is none."""
    pixel_size_m: float | None = None
    pixel_aspect: float | None = None

    def part(self, rows: slice, columns: slice) -> Sample:
        """A window of the image."""
        observed = None if self.observed is None else self.observed[rows, columns]
        return replace(self, image=self.image[rows, columns], mask=self.mask[rows, columns], observed=observed)

    @property
    def digest(self) -> str:
        """Identifies the image by its pixels."""
        return hashlib.sha256(np.ascontiguousarray(self.image).data).hexdigest()[:16]


@dataclass(frozen=True)
class Dataset:
    """A prepared dataset on disk."""

    path: Path
    classes: ClassTable
    bands: int
    dtype: str
    pixel_size_m: float | None
    """The ground size of a pixel, if all images are georeferenced and agree."""
    pixel_aspect: float | None
    """A pixel's width on the ground over its height, if that is known."""
    counts: dict[str, int]
    """Images in `train` and in `val`, which may have none."""
    pixels: dict[str, list[int]]
    """For each split, the labelled pixels of each class."""
    shards: dict[str, list[str]]
    source_bands: list[int]
    """The `--bands` that were taken from the imagery, if any."""
    doubts: tuple[str, ...] = ()
    """What bears on the scores of any model that is trained on it."""
    meaning: Bands | None = None
    """The names and units of the bands. Format 1 did not record them."""
    marks: Tally = field(default_factory=Tally)
    """The labels that are partial."""

    @classmethod
    def load(cls, folder: Path) -> Dataset:
        """Read the manifest in `folder`."""
        manifest = read_versioned(folder / MANIFEST, DATASET_FORMAT, _REMEDY)
        try:
            counts, pixels, shards = (
                {split: manifest["splits"][split][key] for split in SPLITS} for key in ("images", "pixels", "shards")
            )
            rest = manifest.get(UNLABELLED, {"images": 0, "shards": []})
            counts[UNLABELLED], shards[UNLABELLED] = rest["images"], rest["shards"]
            described = manifest["bands"], manifest["dtype"], manifest["pixel_size_m"], manifest["pixel_aspect"]
            classes = ClassTable.from_json(manifest["classes"], np.sum(list(pixels.values()), axis=0).tolist())
            dataset = cls(
                folder,
                classes,
                *described,
                counts,
                pixels,
                shards,
                manifest.get("source_bands", []),
                tuple(manifest.get("doubts", ())),
                Bands.from_json(manifest["meaning"]) if manifest.get("meaning") else None,
                Tally(**manifest.get("marks", {})),
            )
            missing = [name for names in shards.values() for name in names if not (folder / name).is_file()]
        except KeyError, TypeError, ValueError:
            raise RaftmapError(f"{folder / MANIFEST} is damaged; {_REMEDY}.") from None
        if missing:
            raise RaftmapError(f"{folder / missing[0]} is missing; restore it, or {_REMEDY}.")
        return dataset

    def to_json(self) -> dict[str, Any]:
        """The manifest."""
        return {
            "format": DATASET_FORMAT,
            "classes": self.classes.to_json(),
            "bands": self.bands,
            "meaning": self.meaning and asdict(self.meaning),
            "source_bands": self.source_bands,
            "doubts": list(self.doubts),
            "dtype": self.dtype,
            "pixel_size_m": self.pixel_size_m,
            "pixel_aspect": self.pixel_aspect,
            "marks": asdict(self.marks),
            UNLABELLED: {"images": self.counts[UNLABELLED], "shards": self.shards[UNLABELLED]},
            "splits": {
                split: {"images": self.counts[split], "pixels": self.pixels[split], "shards": self.shards[split]}
                for split in SPLITS
            },
        }

    @property
    def labelled_counts(self) -> dict[str, int]:
        """The images of the two splits."""
        return {split: self.counts[split] for split in SPLITS}

    def is_as(self, wanted: Wanted) -> bool:
        """Whether the records can be used as they are."""
        if wanted.given or (wanted.usual and not self.source_bands):
            return False
        return (
            not wanted.like or wanted.as_stored or (self.meaning, self.dtype) == (wanted.like.bands, wanted.like.dtype)
        )

    def merged(self) -> Dataset:
        """The dataset with its validation images among the training images too, and first."""
        both: dict[str, Any] = {
            "counts": sum(self.counts[split] for split in SPLITS),
            "pixels": np.sum(list(self.pixels.values()), axis=0).tolist(),
            "shards": self.shards["val"] + self.shards["train"],
        }
        return replace(self, **{name: getattr(self, name) | {"train": value} for name, value in both.items()})

    def samples(self, split: str) -> Iterator[Sample]:
        """Stream the images of `train` or `val`, always in the same order, in which sites are mixed."""
        for features in self.records(split):
            picture, mask = decode_example(features, str(self.path))
            yield Sample(
                *example_name(features), picture.pixels, mask, picture.valid, self.pixel_size_m, self.pixel_aspect
            )

    def records(self, split: str) -> Iterator[Features]:
        """The same images as `samples`, not yet decoded."""
        count = 0
        for shard in self.shards[split]:
            for _, features in read_records(self.path / shard):
                count += 1
                yield features
        self.check_count(split, count)

    def check_count(self, split: str, count: int) -> None:
        """Refuse shards that lost whole records, which no checksum shows."""
        if count != self.counts[split]:
            raise RaftmapError(f"{self.path} holds {count} of its {self.counts[split]} {split} images; {_REMEDY}.")
