"""The index that ties each chip to its window of a mosaic."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from affine import Affine
from rasterio.windows import Window

from raftmap.bands.meaning import BandChoice, Wanted
from raftmap.errors import RaftmapError
from raftmap.files.scratch import final_place
from raftmap.files.text import read_versioned, write_json
from raftmap.files.urls import is_url
from raftmap.geo.imagery.display import Stretch
from raftmap.geo.imagery.pictures import ChipReader, Picture
from raftmap.progress import log

INDEX = "chips.index"
"""It is JSON, under a name that tools which read every `*.json` as labels pass over."""
INDEX_FORMAT = 1

_REMEDY = "restore it, or delete it to train on the 8-bit chips themselves"
_PROBES = 4
_PARENTS_SEARCHED = 3


@dataclass(frozen=True)
class Chip:
    """A chip, by its file name without the suffix."""

    name: str
    window: Window
    doubt: float | None = None
    """How unsure a model was of it, from 0 to 1."""


def write_index(
    folder: Path,
    source: Path,
    bands: Sequence[int | str] | None,
    stretch: Stretch,
    chips: Sequence[Chip],
) -> None:
    """Write the index into `folder`, with the paths that will hold once outputs have their names."""
    reader = ChipReader.open(source, bands)
    grid, source = reader.mosaic.grid, source if is_url(source) else final_place(source.resolve())
    try:
        relative = Path(os.path.relpath(source, final_place(folder.resolve()))).as_posix()
    except ValueError:
        relative = source.name  # It is on another Windows drive.
    probed = [chips[index].window for index in np.unique(np.linspace(0, len(chips) - 1, _PROBES).astype(int))]
    document = {
        "format": INDEX_FORMAT,
        "mosaic": {
            "paths": [source.name if is_url(source) else relative, str(source)],
            "width": grid.width,
            "height": grid.height,
            "transform": list(grid.transform[:6]),
            "crs": grid.crs.to_wkt() if grid.crs else None,
            "probes": [{"window": window.flatten(), "statistics": _statistics(reader, window)} for window in probed],
        },
        "bands": bands and list(bands),
        "stretch": asdict(stretch),
        "chips": {
            chip.name: {"window": chip.window.flatten()} | ({} if chip.doubt is None else {"doubt": chip.doubt})
            for chip in chips
        },
    }
    reader.mosaic.close()
    write_json(folder / INDEX, document)


class ChipIndex:
    """An index on disk. Its mosaic is opened only when a chip of it is used."""

    def __init__(self, path: Path, moved_to: Path | None = None, bands: BandChoice = None) -> None:
        document = read_versioned(path, INDEX_FORMAT, _REMEDY)
        self.path, self._moved_to, self._bands = path, moved_to, bands
        try:
            mosaic, self._shown_bands = document["mosaic"], document["bands"]
            self.windows = {name: _window(chip) for name, chip in document["chips"].items()}
            self._paths = [path.parent / known for known in mosaic["paths"]]
            self._size, self._transform = (mosaic["width"], mosaic["height"]), Affine(*mosaic["transform"])
            self._probes = [(_window(probe), np.array(probe["statistics"], float)) for probe in mosaic["probes"]]
        except KeyError, TypeError, ValueError, AttributeError:
            raise RaftmapError(f"{path} is damaged; {_REMEDY}.") from None

    @cached_property
    def reader(self) -> ChipReader:
        """The mosaic, once it has been shown to be the one that was sliced."""
        # A URL is fetched only if the user names it again.
        named = [path for path in (self._moved_to,) if path and (path.exists() or is_url(path))]
        present = named + [path for path in self._paths if path.exists()]
        for path in present:
            if self.is_cut_from(path):
                log.info("Reading the chips of %s from %s", self.path.parent, path.resolve())
                return ChipReader.open(path, self._bands)
        if present:
            raise RaftmapError(
                f"{present[0]} is not the mosaic that the chips of {self.path} were cut from, as its grid or its "
                "pixels differ; name the original with --image."
            )
        raise RaftmapError(
            f"{self.path}: the chips' mosaic {self._paths[-1]} is missing; name its new place with --image, or "
            "delete this index to train on the 8-bit chips themselves."
        )

    def is_cut_from(self, path: Path) -> bool:
        """Whether a mosaic has this grid and, allowing for another compression, these pixels."""
        # raftmap 0.1.0 probed the values as they are stored.
        ways = (Wanted(tuple(self._shown_bands or ()), as_stored=as_stored) for as_stored in (False, True))
        return any(self._matches(ChipReader.open(path, wanted)) for wanted in ways)

    def _matches(self, reader: ChipReader) -> bool:
        grid = reader.mosaic.grid
        shift = ~grid.transform @ self._transform
        if (grid.width, grid.height) != self._size or not shift.almost_equals(Affine.identity(), 0.01):
            return False
        for window, expected in self._probes:
            found = np.array(_statistics(reader, window))
            if found.shape != expected.shape or (abs(found - expected) > [0.01, 0.15] @ abs(expected)).any():
                return False
        return True


class ChipFinder:
    """Looks images up in the index of their folder, or of one above it: people sort chips into subfolders."""

    def __init__(self, moved_to: Path | None, bands: BandChoice) -> None:
        self._open = partial(ChipIndex, moved_to=moved_to, bands=bands)
        self._indexes: dict[Path, ChipIndex | None] = {}
        self._nearby: dict[Path, list[ChipIndex]] = {}

    def find(self, image: Path) -> Callable[[], Picture] | None:
        """A function that reads a chip's source pixels, or None if the image is not in an index."""
        if image.parent not in self._nearby:
            folders = (image.parent.resolve() / image.name).parents[:_PARENTS_SEARCHED]
            self._nearby[image.parent] = [index for folder in folders if (index := self._index_in(folder))]
        for index in self._nearby[image.parent]:
            if image.stem in index.windows:
                return partial(index.reader.read, index.windows[image.stem])
        return None

    def _index_in(self, folder: Path) -> ChipIndex | None:
        if folder not in self._indexes:
            self._indexes[folder] = self._open(folder / INDEX) if (folder / INDEX).is_file() else None
        return self._indexes[folder]


def _window(entry: dict[str, Any]) -> Window:
    left, top, width, height = map(int, entry["window"])
    return Window(left, top, width, height)


def _statistics(reader: ChipReader, window: Window) -> list[list[float]]:
    """Each band's mean, and each band's standard deviation."""
    pixels, valid = reader.mosaic.read(window)
    values = pixels.reshape(-1, pixels.shape[2]) if valid is None else pixels[valid]
    values = np.nan_to_num(values if len(values) else pixels[0], posinf=0, neginf=0)
    return [values.mean(axis=0, dtype=float).tolist(), values.std(axis=0, dtype=float).tolist()]
