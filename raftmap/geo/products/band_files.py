"""Scenes that come as a file for each band, in a folder or an archive."""

import os
import re
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from raftmap.bands.names import CLOUD_FLAG, QUALITY, SCENE_CLASSES, SENTINEL_2, SPECTRUM, common_names
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError, first_line
from raftmap.geo.products.metadata import LANDSAT_ID, Storages, landsat_bands, landsat_storages, sentinel_storages
from raftmap.geo.products.stack import Layer, in_spectral_order, read_layers, same_ground, stack
from raftmap.geo.rasters import Source

_WORDS = "|".join((*SPECTRUM, "swir[12]", "rededge", "scl", "qa_pixel"))
_BAND = re.compile(
    rf"(?P<before>(?:.*?[\W_])?)(?P<band>(?:sr_)?b(?:\d\d?|8a)|band_?\d\d?|{_WORDS})(?:[_-](?P<metres>\d\d)m)?"
    r"(?P<after>(?:[\W_].*)?)\.(?:tiff?|jp2|img)",
    re.IGNORECASE,
)
_COMPANION = re.compile(
    r"(?:^|[\W_])(tci|pvi|aot|wvp|msk|st|qa|[sv][az]a|vcid|visual|preview|thumb|thumbnail|browse|ql|true.color)[\W_]",
    re.IGNORECASE,
)
"""Pictures, masks and angles that come with the bands."""
_RESOLUTION_FOLDER = re.compile(r"R\d\dm")
_SENTINEL_METADATA = ("MTD_MSIL2A.xml", "MTD_MSIL1C.xml")
_GRANULE_DEPTH = 4
_MAX_METADATA_BYTES = 8 << 20


@dataclass(frozen=True)
class Shelf:
    """Where files lie: on disk, or as `members` of an archive, whose paths then go on from the archive's own."""

    archive: Path | None = None
    members: frozenset[Path] = frozenset()

    @classmethod
    def of(cls, archive: Path) -> Shelf:
        """A zip or tar file."""
        try:
            with zipfile.ZipFile(archive) if archive.suffix.lower() == ".zip" else tarfile.open(archive) as opened:
                names = opened.namelist() if isinstance(opened, zipfile.ZipFile) else opened.getnames()
        except (zipfile.BadZipFile, tarfile.TarError, EOFError) as error:
            raise RaftmapError(
                f"{archive} is damaged or cut short ({first_line(error)}); download it again."
            ) from error
        return cls(archive, frozenset(archive / name for name in names if not Path(name).name.startswith(".")))

    def source(self, file: Path) -> Source:
        """A raster among the files."""
        if self.archive is None:
            return Source(file, Source.of(file.absolute()).gdal_name)
        inside = file.relative_to(self.archive).as_posix()
        return Source(file, f"/vsi{self.archive.suffix.lower()[1:]}/{self.archive.absolute().as_posix()}/{inside}")

    def has(self, file: Path) -> bool:
        """Whether there is such a file."""
        return file in self.members if self.archive else file.is_file()

    def read(self, file: Path) -> bytes:
        """A file of metadata."""
        if self.archive is None:
            with file.open("rb") as stream:
                return stream.read(_MAX_METADATA_BYTES)
        inside = file.relative_to(self.archive)
        if self.archive.suffix.lower() == ".zip":
            with zipfile.ZipFile(self.archive) as zipped, zipped.open(inside.as_posix()) as member:
                return member.read(_MAX_METADATA_BYTES)
        with tarfile.open(self.archive) as packed:
            found = packed.extractfile(next(entry for entry in packed if Path(entry.name) == inside))
            return found.read(_MAX_METADATA_BYTES) if found else b""


def gather_bands(files: Sequence[Path], shelf: Shelf) -> list[Source | Path]:
    """These rasters in their order, with the band files of each scene as one, and without their companions."""
    groups: dict[tuple, dict[Path, re.Match]] = defaultdict(dict)
    for file in files:
        if (found := _BAND.fullmatch(file.name)) and not _COMPANION.search(file.name[: found.start("band")]):
            groups[_home(file), found["before"].lower(), found["after"].lower()][file] = found
    taken: dict[Path, Source | None] = {}
    roots = set()
    for (home, *_), group in groups.items():
        if source := _stack_group(group, home, shelf):
            taken |= dict.fromkeys(group) | {next(iter(group)): source}
            roots.add(_product_root(home, shelf) or home)
    scenes = (
        taken.get(file, file)
        for file in files
        if file in taken or not (_COMPANION.search(file.name) and roots.intersection(file.parents))
    )
    return [scene for scene in scenes if scene]


def _home(file: Path) -> Path:
    return file.parent.parent if _RESOLUTION_FOLDER.fullmatch(file.parent.name) else file.parent


def _stack_group(group: dict[Path, re.Match], home: Path, shelf: Shelf) -> Source | None:
    """One scene, or None if these are not its bands: tiles, too, may be called B1 and B2."""
    finest: dict[str, Path] = {}
    for file, found in sorted(group.items(), key=lambda pair: pair[1]["metres"] or ""):
        finest.setdefault(found["band"].lower(), file)
    if len(finest) < 2:
        return None
    labels = sorted(finest, key=lambda label: (len(label), label))
    files = [finest[label] for label in labels]
    landsat, root = LANDSAT_ID.search(files[0].name), _product_root(home, shelf)
    read = [read_layers(shelf.source(file)) for file in files]
    if not (landsat or root) and any(len(own) > 1 or not same_ground(own[0].grid, read[0][0].grid) for own in read):
        return None
    names = common_names(labels, landsat_bands(landsat) if landsat else SENTINEL_2 if root else None)
    storages = _storages(files[0].parent, root, landsat, shelf)
    layers = [
        replace(own, name=name or own.name, storage=own.storage or storages.get(name) or storages.get(file.name))
        for (own, *_), name, file in zip(read, names, files, strict=True)
    ]
    if root or landsat:
        layers = [replace(layer, nodata=layer.nodata or 0) for layer in layers] + list(
            _granule_mask(home, names, shelf)
        )
        if not any(layer.name in QUALITY for layer in layers):
            doubt(f"{root or (landsat and landsat[0])} has no cloud mask, so only thick cloud is left out.")
    stem = group[files[0]]["before"].strip("_-. ")
    path = root or shelf.archive or (home / stem if stem else home)
    return stack(path, *in_spectral_order(layers))


def _product_root(home: Path, shelf: Shelf) -> Path | None:
    """The folder of a Sentinel-2 product that band files lie in, however deep in it the user has pointed."""
    folders = [home, *home.parents] if shelf.archive else [home, *Path(os.path.abspath(home)).parents]  # noqa: PTH100
    for depth, folder in enumerate(folders[:_GRANULE_DEPTH]):
        if any(shelf.has(folder / name) for name in _SENTINEL_METADATA) and (not depth or home.name == "IMG_DATA"):
            return home.parents[depth - 1] if 0 < depth <= len(home.parents) else folder
    return None


def _storages(folder: Path, root: Path | None, landsat: re.Match | None, shelf: Shelf) -> Storages:
    """By band name, or for a STAC item's assets by file name."""
    if root:
        file = next(root / name for name in _SENTINEL_METADATA if shelf.has(root / name))
        return sentinel_storages(shelf.read(file), file)
    if landsat:
        files = (folder / f"{landsat[0]}_MTL.{suffix}" for suffix in ("txt", "xml", "json"))
        return landsat_storages(landsat, next((shelf.read(file) for file in files if shelf.has(file)), None))
    return {} if shelf.archive else dict(_item_storages(sorted(folder.glob("*.json"))))


def _item_storages(files: Iterable[Path]) -> Iterator[tuple[str, tuple[float, float]]]:
    for file in files:
        from raftmap.geo.products.stac import local_storages

        with suppress(RaftmapError):
            yield from local_storages(file)


def _granule_mask(home: Path, names: Sequence[str], shelf: Shelf) -> Iterator[Layer]:
    """Level 1C has no scene classes, but since baseline 04.00 a mask whose first band is opaque cloud."""
    if SCENE_CLASSES not in names and shelf.has(file := home.parent / "QI_DATA" / "MSK_CLASSI_B00.jp2"):
        yield replace(read_layers(shelf.source(file))[0], name=CLOUD_FLAG)
