"""What every reader of labels gives: labelled images that are decoded only when they are needed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from raftmap.bands.meaning import BandChoice, Wanted
from raftmap.classes import BACKGROUND, IGNORE, ClassTable
from raftmap.data.records.tally import Tally
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, as_path
from raftmap.geo.imagery.pictures import Picture


@dataclass(frozen=True)
class Item:
    """One labelled image."""

    name: str
    site: str
    origin: Path
    """The file that holds the labels, for messages."""
    labels: tuple[str, ...]
    """The class name of each value in the mask that `load` gives."""
    load: Callable[[], tuple[Picture, np.ndarray]]
    """Decode the image and its uint8 mask, in which 255 is ignore. It may run on any thread."""
    split: str | None = None
    """`train` or `val`, where the source says."""
    from_mosaic: bool = False

    def read(self, classes: ClassTable) -> tuple[Picture, np.ndarray]:
        """The image, and its mask in the ids of `classes`, with nodata as 255."""
        picture, mask = self.load()
        if mask.shape != picture.size:
            raise RaftmapError(
                f"{self.origin}: the mask is {mask.shape[1]} x {mask.shape[0]} px, but its image is "
                f"{picture.size[1]} x {picture.size[0]}; export both at one size."
            )
        unchanged = np.arange(IGNORE + 1, dtype=np.uint8)
        ids = unchanged.copy()
        for value in np.flatnonzero(count_values(mask)[:IGNORE]):
            if value >= len(self.labels):
                raise RaftmapError(f"{self.origin}: the mask value {value} has no class; add it to the class list.")
            class_id = classes.find(self.labels[value])
            if (
                class_id := classes.background if class_id is None and self.labels[value] == BACKGROUND else class_id
            ) is None:
                raise RaftmapError(
                    f"{self.origin}: the label '{self.labels[value]}' is not one of the classes "
                    f"({', '.join(classes.names)}); correct the label, or use classes that include it."
                )
            ids[value] = class_id
        if (ids != unchanged).any():
            mask = ids[mask]
        if picture.valid is not None:
            mask[~picture.valid] = IGNORE
        return picture, mask


@dataclass(frozen=True)
class ReadOptions:
    """The user's choices, as `prepare_dataset` documents them."""

    image: Path | None = None
    label_field: str | None = None
    aoi: Path | None = None
    classes: Path | None = None
    bands: Wanted = field(default_factory=Wanted)
    encoding: str | None = None
    partial: bool = False
    scoring: bool = False
    """Whether the labels are for scores, to which marks outside the area of interest do not belong."""

    @classmethod
    def of(
        cls,
        image: PathLike | None,
        label_field: str | None,
        aoi: PathLike | None,
        classes: PathLike | None,
        bands: BandChoice,
        encoding: str | None,
        partial: bool = False,
    ) -> ReadOptions:
        """The options from a caller's arguments."""
        image, aoi, classes = (None if path is None else as_path(path) for path in (image, aoi, classes))
        return cls(image, label_field, aoi, classes, Wanted.of(bands), encoding, partial)


@dataclass
class Source:
    """The labelled images found under one path."""

    items: list[Item] = field(default_factory=list)
    classes: ClassTable | None = None
    """The table that gives masks their ids. Drawn labels have none."""
    from_records: bool = False
    unnamed: bool = False
    """Whether there is one target, and the labels do not say what it is."""
    marks: Tally = field(default_factory=Tally)
    """The labels that are partial."""
    unlabelled: list[Item] = field(default_factory=list)
    """Some of the imagery between them."""
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each reason, the files that it applies to, once for each thing left out."""


def unlabelled_item(name: str, origin: Path, read: Callable[[], Picture]) -> Item:
    """An image of which nothing is known."""

    def load() -> tuple[Picture, np.ndarray]:
        return (picture := read()), np.full(picture.size, IGNORE, np.uint8)

    return Item(name, ".", origin, (), load)


def count_values(mask: np.ndarray) -> np.ndarray:
    """How often each of the 256 values occurs in a uint8 mask. Counting runs is far quicker than counting pixels."""
    flat = mask.ravel()
    ends = np.append(np.flatnonzero(flat[1:] != flat[:-1]), flat.size - 1)
    return np.bincount(flat[ends], np.diff(ends, prepend=-1), IGNORE + 1).astype(np.int64)
