"""Writing outputs so that a reader finds either the whole result or none."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike

_RETRIES_S = (0.1, 0.4, 1.5)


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
        if Path.cwd().is_relative_to(path.resolve()) or os.path.ismount(path.resolve()):
            raise RaftmapError(f"{path} is in use as a working folder or a mount; name a new folder inside it.")
        if not any(path.iterdir()):
            return path
        if not any(path.glob(marker)):
            raise RaftmapError(f"{path} holds other files and will not be replaced; name a new or empty folder.")
    if not overwrite:
        raise RaftmapError(f"{path} already exists; pass --overwrite to replace it.")
    if path.is_file():
        try:
            path.open("r+b").close()
        except PermissionError as error:
            raise RaftmapError(
                f"{path} is read-only or open in another program; close it, or choose another output."
            ) from error
    return path


@contextmanager
def staged(path: PathLike, within: Path | None = None, sidecars: Iterable[str] = ()) -> Iterator[Path]:
    """Yield a path to write a file or folder to, and rename it to `path` if the block ends without error.

    The yielded path has the target's name, in a scratch folder beside it or `within` a folder on the same disk. Files
    written next to it under the same stem, such as a Shapefile's parts, move with it; others are dropped. `sidecars`
    names files that may belong to an earlier output: afterwards, those that were not written again are deleted.
    """
    path = Path(path).resolve() if Path(path).is_dir() else Path(path).absolute()
    # Not `mkdtemp`: on Windows its owner-only permissions would stay with the output.
    scratch = (within or path.parent) / f".raftmap-{secrets.token_hex(6)}"
    try:
        scratch.mkdir(parents=True)
        yield scratch / path.name
        stale = [name for name in sidecars if not (scratch / name).exists()]
        for written in list(scratch.iterdir()):
            if written.name == path.name or (written.is_file() and written.name.startswith(path.stem)):
                _replace(written, path.with_name(written.name))
        for name in stale:
            path.with_name(name).unlink(missing_ok=True)
    except OSError as error:
        raise RaftmapError(f"{path} could not be written: {first_line(error)}.") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _replace(written: Path, target: Path) -> None:
    if not (written.is_dir() and target.is_dir()):
        _rename(written, target)
        return
    # Outside the scratch folder, so that the old output outlives any failure.
    _rename(target, old := target.with_name(f"{target.name}{written.parent.name}"))
    try:
        _rename(written, target)
    except BaseException:
        _rename(old, target)
        raise
    shutil.rmtree(old, ignore_errors=True)


def _rename(source: Path, target: Path) -> None:
    """On Windows, a virus scanner holds a new file for a moment."""
    for wait_s in _RETRIES_S:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(wait_s)
    source.replace(target)
