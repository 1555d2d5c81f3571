"""Paths, and finding files in users' folders."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from raftmap.errors import RaftmapError
from raftmap.files.urls import is_url, name_url

PathLike = str | os.PathLike[str]

PICTURE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".jfif", ".gif", ".bmp", ".webp"})
RASTER_SUFFIXES = frozenset({".tif", ".tiff", ".jp2", ".img", ".vrt", ".dat", ".bsq", ".bil", ".bip"})
IMAGE_SUFFIXES = PICTURE_SUFFIXES | RASTER_SUFFIXES


def as_path(path: PathLike) -> Path:
    """A file, or a URL as the path that stands for it."""
    return name_url(path) if is_url(path) else Path(path)


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    """One path or several as a list."""
    listed = [as_path(paths)] if isinstance(paths, str | os.PathLike) else list(map(as_path, paths))
    if not listed:
        raise RaftmapError("No input was given; name at least one folder or file.")
    return listed


def split_options(path: PathLike) -> tuple[str, dict[str, str]]:
    """A file, and the options after it, which are written as in QGIS: `sites.gpkg|layername=leases`."""
    file, *options = re.split(r"\|(?=(?:layername|shift|urls)=)", str(path))
    return file, dict(option.split("=", 1) for option in options)


def as_text(name: PathLike) -> str:
    """A file's name as text that can be stored. Bytes that are no UTF-8, as old archives leave them, are spelt out."""
    return os.fsencode(name).decode(errors="backslashreplace")


def check_name(path: PathLike) -> None:
    """Refuse a path that GDAL and the other libraries cannot be given."""
    if re.search("[\ud800-\udfff]", str(path)):
        raise RaftmapError(
            f"{as_text(path)} has a name that is not UTF-8, as happens when an archive from Windows is unpacked; "
            "rename it, as with `convmv -f gbk -t utf-8`."
        )


def is_image(path: Path) -> bool:
    """Whether a file is named as a picture or a raster."""
    return path.suffix.lower() in IMAGE_SUFFIXES


def list_files(folder: Path) -> list[Path]:
    """Every file below `folder` in one order on every system, without hidden ones and macOS's shadow copies."""
    files: list[Path] = []
    seen: set[Path] = set()
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__MACOSX")
        files += (Path(parent, name) for name in sorted(names) if not name.startswith("."))
    return files


def find_child(folder: Path, *names: str) -> Path | None:
    """The first of `names` that is in `folder`, in any letter case."""
    children = {child.name.casefold(): child for child in folder.iterdir()}
    return next((children[name.casefold()] for name in names if name.casefold() in children), None)


def name_and_site(path: Path, root: Path) -> tuple[str, str]:
    """A file's path below `root` without its suffix, and its folder, which is `.` for `root` itself."""
    relative = path.relative_to(root)
    return as_text(relative.with_suffix("").as_posix()), as_text(relative.parent.as_posix())


def _raise(error: OSError) -> None:
    raise error
