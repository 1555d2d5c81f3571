"""Writing outputs so that a reader finds either the whole result or none."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from raftmap.errors import RaftmapError, first_line

PathLike = str | os.PathLike[str]


def check_output(
    path: PathLike, *, overwrite: bool, inputs: Iterable[PathLike | None] = (), marker: str | None = None
) -> Path:
    """Refuse an output that would destroy something. Call it before long work.

    Args:
        path: The file or folder to be written.
        overwrite: Whether an earlier output may be replaced.
        inputs: What the command reads. These are never replaced.
        marker: For a folder output, a glob that matches inside every folder of its kind, such as `model.json`.
            A folder without it is the user's own, and is never replaced.
    """
    path = Path(path)
    if not path.exists():
        return path
    for source in inputs:
        if source is not None and Path(source).resolve().is_relative_to(path.resolve()):
            raise RaftmapError(f"{path}: writing here would replace the input {source}; choose another output.")
    if path.is_dir() != (marker is not None):
        found, wanted = ("folder", "file") if path.is_dir() else ("file", "folder")
        raise RaftmapError(f"{path} is a {found}, but this output is a {wanted}; choose another name.")
    if marker is not None:
        if Path.cwd().is_relative_to(path.resolve()):
            raise RaftmapError(f"{path} holds the working directory and cannot be replaced; name a new folder.")
        if not any(path.iterdir()):
            return path
        if not any(path.glob(marker)):
            raise RaftmapError(f"{path} holds other files and will not be replaced; name a new or empty folder.")
    if not overwrite:
        raise RaftmapError(f"{path} already exists; pass --overwrite to replace it.")
    return path


@contextmanager
def staged(path: PathLike, within: Path | None = None) -> Iterator[Path]:
    """Yield a path to write a file or folder to, and rename it to `path` if the block ends without error.

    The yielded path has the target's name, in a scratch folder beside it or `within` a folder on the same disk. Files
    written next to it, such as a Shapefile's parts, move with it; names that start with a dot are dropped.
    """
    path = Path(path).absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".raftmap-", dir=within or path.parent) as scratch:
            yield Path(scratch, path.name)
            for written in list(Path(scratch).iterdir()):
                if written.name == path.name or not written.name.startswith("."):
                    _replace(written, path.with_name(written.name))
    except OSError as error:
        raise RaftmapError(f"{path} could not be written: {first_line(error)}.") from error


def _replace(written: Path, target: Path) -> None:
    if not (written.is_dir() and target.is_dir()):
        written.replace(target)
        return
    old = target.replace(written.with_name(".replaced"))
    written.replace(target)
    shutil.rmtree(old)
