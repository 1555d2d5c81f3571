"""The labelled images of a run: checked, numbered by class, and joined into groups that must stay together."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import numpy as np

from raftmap.backends.devices import core_count
from raftmap.bands.meaning import Bands, Example, Wanted
from raftmap.bundle import Scaling
from raftmap.classes import ClassTable, class_key
from raftmap.data.labels.class_lists import distinct_names
from raftmap.data.labels.exports import original_name
from raftmap.data.labels.photos import Photo, is_photograph
from raftmap.data.prepare.duplicates import fingerprint, link_similar
from raftmap.data.prepare.split import join_groups, link_equal
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.parallel import map_ahead
from raftmap.progress import tracked

_GLANCE_PX = 104
_GLANCED, _SURVEYED = 9, 100


@dataclass(frozen=True)
class Collection:
    """Readable images. Every list has an entry for each."""

    photos: list[Photo]
    classes: ClassTable
    labels: np.ndarray
    groups: np.ndarray
    digests: list[str]
    unreadable: list[str]
    side_px: int
    """The usual side of the images as they are stored."""
    pixel_size_m: float | None
    pixel_aspect: float | None
    scaling: Scaling | None = None
    """The bands' statistics, if the images are satellite chips and not 8-bit photographs."""

    def counts(self, indexes: np.ndarray) -> np.ndarray:
        """How many of these images each class has."""
        return np.bincount(self.labels[indexes], minlength=len(self.classes))


def collect(listed: Sequence[Photo], source: Path) -> Collection:
    """Decode every image once, in small. One that is unreadable is named and left out."""
    (listed, scaling), photos, digests, patterns, unreadable = _as_chips(listed), [], [], [], []
    glances = tracked(map_ahead(_glance, listed, core_count()), "Checking images", len(listed))
    for photo, seen in zip(listed, glances, strict=True):
        if isinstance(seen, RaftmapError):
            doubt(str(seen))
            unreadable.append(photo.name)
            continue
        photos.append(photo)
        digests.append(seen[0])
        patterns.append(seen[1])
    if 2 * len(unreadable) >= len(listed):
        raise RaftmapError(f"{source}: {len(unreadable)} of {len(listed)} images are unreadable; see the lines above.")
    names = sorted(distinct_names(photo.label for photo in photos), key=class_key)
    if len(names) < 2:
        raise RaftmapError(f"{source} has only the class {names[0]}; label at least two.")
    classes, ids = ClassTable.from_names(names), {class_key(name): index for index, name in enumerate(names)}
    labels = np.array([ids[class_key(photo.label)] for photo in photos])

    links = link_equal(digests)
    for first, second in (pair for pair in links if labels[pair[0]] != labels[pair[1]]):
        doubt(f"{photos[first].name} and {photos[second].name} are one image in two classes")
    originals = (original_name(photo.name.rpartition(".")[0]) for photo in photos)
    links += link_equal(name and f"{label}/{name}" for label, name in zip(labels, originals, strict=True))
    if any(photo.group for photo in photos):
        # A fixed camera makes all of its frames look alike, and its owner knows better which belong together.
        links += link_equal(photo.group for photo in photos)
    else:
        links += [(first, second) for first, second in link_similar(patterns) if labels[first] == labels[second]]

    some = [photo.decode() for photo in photos[:: len(photos) // 9 + 1]]
    usual = sorted(some, key=lambda picture: picture.size[0] * picture.size[1])[len(some) // 2]
    side_px = round((usual.size[0] * usual.size[1]) ** 0.5)
    return Collection(
        photos, classes, labels, join_groups(len(photos), links), digests, unreadable, side_px, usual.pixel_size_m,
        usual.pixel_aspect, scaling,
    )  # fmt: skip


class _Seen(NamedTuple):
    photo: Photo
    meaning: Bands
    sample: np.ndarray
    is_photograph: bool


def _as_chips(photos: Sequence[Photo]) -> tuple[Sequence[Photo], Scaling | None]:
    """If most of the images are not photographs, or bands are named, all are read like the first of the usual kind."""
    given = Wanted.of(photos[0].bands)
    few = _survey(photos, _GLANCED)
    named = any(isinstance(band, str) for band in given.given)
    if not few or (not named and 2 * sum(seen.is_photograph for seen in few) >= len(few)):
        return photos, None
    by_class = defaultdict(list)
    for photo in photos:
        by_class[class_key(photo.label)].append(photo)
    # Class by class, so that the values of a rare one are within the model's range.
    surveyed = few + [seen for own in by_class.values() for seen in _survey(own, _SURVEYED // len(by_class) + 2)]
    meaning, dtype = mode((seen.meaning, seen.sample.dtype) for seen in surveyed)
    alike = [seen for seen in surveyed if (seen.meaning, seen.sample.dtype) == (meaning, dtype)]
    pixels = np.concatenate([seen.sample for seen in alike])
    wanted, scaling = replace(given, like=Example.of(meaning, pixels, alike[0].photo.path)), Scaling.fit(pixels)
    return [photo.as_chip(wanted, scaling.mean) for photo in photos], scaling


def _survey(photos: Sequence[Photo], count: int) -> list[_Seen]:
    """About this many of the images, if they show anything."""
    found = []
    for photo in photos[:: len(photos) // count + 1]:
        with suppress(RaftmapError):  # It is named later.
            if len(sample := (picture := photo.open(_GLANCE_PX)).sample()):
                found.append(_Seen(photo, picture.meaning, sample, is_photograph(picture)))
    return found


def _glance(photo: Photo) -> tuple[str, np.ndarray | None] | RaftmapError:
    try:
        return photo.digest(), fingerprint(photo.decode(_GLANCE_PX))
    except RaftmapError as error:
        return error
