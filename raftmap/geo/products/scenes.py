"""From the paths that a user names to the scenes in them."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from raftmap.bands.names import CLOUD_FLAG, UDM2_BANDS
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, as_paths, is_image, list_files
from raftmap.files.urls import is_url
from raftmap.geo.products.band_files import Shelf, gather_bands
from raftmap.geo.products.metadata import LANDSAT_ID
from raftmap.geo.products.stack import read_layers, stack
from raftmap.geo.rasters import Source, find_images

_ARCHIVED = re.compile(r"(S2[A-Z]_MSIL.*\.zip|L[COTE]\d\d_L.*\.tar)", re.IGNORECASE)
_METADATA = re.compile(r"MTD_MSIL..\.xml|manifest\.safe|.*_MTL\.(txt|xml|json)", re.IGNORECASE)
_PLANET_MASK = re.compile(r"(.+?)_(?:AnalyticMS_)?(?:DN_)?udm(2?)(?:_clip)?\.tif", re.IGNORECASE)


def list_scenes(paths: PathLike | Iterable[PathLike]) -> list[Source]:
    """Rasters and products as they are named, and for each folder those in and below it, in order of name."""
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if named and all(isinstance(path, Source) for path in named):
        return [path for path in named if isinstance(path, Source)]
    files = [file for path in as_paths(named) for file in _files_of(path)]
    masks_in = cache(lambda folder: [found for file in folder.glob("*udm2*") if (found := _planet_mask(file))])
    scenes = []
    for found in gather_bands(files, Shelf()):
        if isinstance(found, Source):
            scenes.append(found)
        elif len(files) == 1 or not _PLANET_MASK.fullmatch(found.name):
            scenes += _open_file(found, [] if is_url(found) else masks_in(found.parent))
    return scenes


def _files_of(path: Path) -> list[Path]:
    if path.is_file() and _METADATA.fullmatch(path.name):
        scene = LANDSAT_ID.match(path.name)
        return [file for file in _files_of(path.parent) if scene is None or file.name.startswith(scene[0])]
    if not path.is_dir():
        return [path]
    # Not the paths' own order, which ignores case on Windows alone.
    files = sorted(list_files(path), key=lambda file: file.parts)
    unpacked = {name.split(".")[0] for file in files if is_image(file) for name in file.relative_to(path).parts}
    archives = [
        f
        for f in files
        if _ARCHIVED.fullmatch(f.name) and not any(n.startswith(f.name.split(".")[0]) for n in unpacked)
    ]
    inside = sorted({*find_images(files), *archives}, key=lambda file: file.parts)
    if not inside:
        raise RaftmapError(f"{path} holds no images or rasters; name a file, or a folder that has some.")
    return inside


def _open_file(file: Path, masks: list[tuple[str, Path]]) -> list[Source]:
    suffix = file.suffix.lower()
    if suffix in (".json", ".geojson") or (is_url(file) and file.parent.name == "items"):
        from raftmap.geo.products.stac import open_item

        return [open_item(file)]
    if suffix in (".zip", ".tar") and file.is_file():
        shelf = Shelf.of(file)
        found = gather_bands(sorted(filter(is_image, shelf.members)), shelf)
        if products := [scene for scene in found if isinstance(scene, Source)]:
            return [replace(product, path=file) for product in products] if len(products) == 1 else products
    for prefix, mask in masks:
        if file != mask and (file.stem == prefix or file.name.startswith(f"{prefix}_")):
            bands, flags = (read_layers(Source.of(path.absolute())) for path in (file, mask))
            flags = [replace(flag, name=CLOUD_FLAG) for flag in flags if flag.index in UDM2_BANDS]
            return [stack(file, bands + flags, len(bands))]
    return [Source.of(file)]


def _planet_mask(file: Path) -> tuple[str, Path] | None:
    found = _PLANET_MASK.fullmatch(file.name)
    return (found[1], file) if found and found[2] else None
