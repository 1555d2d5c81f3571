"""Writing outputs: one run at a time, whole or not at all, and never in the place of a user's work."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Self

from raftmap.errors import RaftmapError, first_line
from raftmap.files.checksums import LIST_NAME, is_as_written, list_beside, read_list, sign, write_list
from raftmap.files.paths import PathLike, check_name
from raftmap.files.scratch import scratch_folder

_RETRIES_S = (0.1, 0.4, 1.5)
_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")
LEGEND_MARK = "RAFTMAP_LEGEND"
"""In an `.aux.xml` file that raftmap wrote. A GIS rewrites such a file, so a checksum could not tell."""
_STATISTICS = ".aux.xml"
_ONLY_STATISTICS = re.compile(
    rb'(\s|</?(PAMDataset|PAMRasterBand|Metadata)\b[^>]*>|<MDI key="STATISTICS_[^<]*</MDI>'
    rb"|<Histograms>.*?</Histograms>)++",
    re.DOTALL,
)


class Output:
    """A file on its way to `path`. Enter it before the long work, write to `draft`, and it is renamed on leaving.

    Entering locks the name and shows that its folder can be written to. What lies at the name is checked then, and
    again at the rename. Files that are written beside the draft move with it, unless they are hidden.

    Args:
        path: The file to write.
        overwrite: Whether an earlier output, which nobody has changed, may be replaced.
        inputs: What the command reads. These are never replaced.
    """

    draft: Path
    scratch: Path
    """A folder on the same disk. Give temporary files in it a name that starts with a dot."""

    def __init__(self, path: PathLike, *, overwrite: bool = False, inputs: Iterable[PathLike | None] = ()) -> None:
        check_name(Path(path).absolute())
        self.path, self.overwrite = Path(path), overwrite
        self._place = self.path.resolve() if self.path.is_dir() else self.path.absolute()
        self._inputs = (Path(source) for source in inputs if source is not None)
        self._seen_inputs: list[Path] = []
        self._finished = False

    def __enter__(self) -> Self:
        with ExitStack() as stack, self._explained():
            for folder in reversed(list(takewhile(lambda folder: not folder.exists(), self._place.parents))):
                folder.mkdir(exist_ok=True)
                stack.callback(_remove_if_empty, folder)
            self.scratch = stack.enter_context(scratch_folder(self._place.parent, self._place.name))
            self.draft = self.scratch / self._place.name
            self._check([])
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._stack, self._explained():
            if error is None:
                self.finish()
            elif isinstance(error, OSError) and (not error.filename or self.scratch.name in str(error)):
                raise error

    def finish(self) -> None:
        """Give the draft its name now, rather than on leaving."""
        if self._finished:
            return
        self._finished = True
        self._sign()
        written = self._written()
        try:
            earlier = self._check([file.name for file in written])
        except RaftmapError as refusal:
            # Something took the name while the work went on. Neither that nor the work is lost.
            (aside := self._place.with_name(f"{self._place.name}.new-{time.strftime('%Y%m%d-%H%M%S')}")).mkdir()
            for file in written:
                _rename(file, aside / file.name)
            raise RaftmapError(f"{refusal} The new result is in {aside}.") from None
        self._move(written, earlier)

    def parts(self) -> list[Path]:
        """The files that a reader takes for parts of this output, whether or not it writes them."""
        return []

    def caches(self) -> list[Path]:
        """The files in which a GIS keeps what it has worked out about this output. They must not outlive it."""
        return []

    def _written(self) -> list[Path]:
        own = (self.draft, list_beside(self.draft))
        return [file for file in self.scratch.iterdir() if file in own or not file.name.startswith(".")]

    def _sign(self) -> None:
        sign(self._written(), list_beside(self.draft))

    def _check(self, names: list[str]) -> list[Path]:
        """Refuse what must not be replaced, and return the files that will be."""
        if self._place.is_dir():
            raise RaftmapError(f"{self.path} is a folder, but this output is a file; choose another name.")
        listing, caches = list_beside(self._place), list(filter(os.path.lexists, self.caches()))
        places = dict.fromkeys([self._place, *self.parts(), *map(self._place.with_name, names)])
        earlier = [file for file in places if os.path.lexists(file) and file not in (listing, *caches)]
        self._spare_inputs([*earlier, *caches])
        listed = read_list(listing)
        for file in earlier:
            if not self._may_replace(file, listed):
                raise _not_ours(self.path.with_name(file.name))
            self._check_replacing(file)
        for cache in caches:
            if not earlier and not _is_statistics(cache):
                raise RaftmapError(
                    f"{self.path.with_name(cache.name)} is left from another file, and a GIS would apply it to "
                    f"{self.path.name}; move it away, or choose another name."
                )
        return [*earlier, *caches]

    def _may_replace(self, file: Path, listed: dict[Path, str]) -> bool:
        return is_as_written(file, listed)

    def _check_replacing(self, place: Path) -> None:
        if not self.overwrite:
            raise RaftmapError(f"{self.path.with_name(place.name)} already exists; pass --overwrite to replace it.")
        try:
            if place.is_file():
                place.open("r+b").close()
        except PermissionError as error:
            raise RaftmapError(
                f"{self.path.with_name(place.name)} is read-only or open in another program; close it, or choose "
                "another output."
            ) from error

    def _spare_inputs(self, places: list[Path]) -> None:
        """Finding the inputs may open them, so it waits until there is something to replace."""
        if not places:
            return
        self._seen_inputs += self._inputs
        resolved = [place.resolve() for place in places]
        for source in self._seen_inputs:
            if any(map(source.resolve().is_relative_to, resolved)):
                raise RaftmapError(
                    f"{self.path}: writing here would replace the input {source}; choose another output."
                )

    def _move(self, written: list[Path], earlier: list[Path]) -> None:
        # What is not written again goes first: where names ignore case, `a.PRJ` would afterwards be the new `a.prj`.
        names = {file.name.casefold() for file in written}
        for file in earlier:
            if file.name.casefold() not in names:
                file.unlink(missing_ok=True)
        for file in sorted(written, key=lambda file: file == self.draft):
            _rename(file, self._place.with_name(file.name))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BlockingIOError as error:
            raise RaftmapError(
                f"{self.path}: another run is writing this output; wait, or choose another name."
            ) from error
        except OSError as error:
            raise RaftmapError(
                f"{self.path} could not be written ({error.strerror or first_line(error)}); check its folder's "
                "permissions and free space."
            ) from error


class FolderOutput(Output):
    """A folder on its way to `path`. Its draft is an empty folder.

    `marker` is a file in every folder of its kind, such as `model.json`. No other kind is replaced.
    """

    def __init__(
        self, path: PathLike, marker: str, *, overwrite: bool = False, inputs: Iterable[PathLike | None] = ()
    ) -> None:
        super().__init__(path, overwrite=overwrite, inputs=inputs)
        self._marker = marker

    def __enter__(self) -> Self:
        super().__enter__().draft.mkdir()
        return self

    def _written(self) -> list[Path]:
        return [self.draft]

    def _sign(self) -> None:
        write_list(list(_files_below(self.draft)), self.draft / LIST_NAME)

    def _check(self, names: list[str]) -> list[Path]:
        place = self._place
        if not os.path.lexists(place):
            return []
        self._spare_inputs([place])
        if not place.is_dir():
            raise RaftmapError(f"{self.path} is a file, but this output is a folder; choose another name.")
        if Path.cwd().is_relative_to(place) or os.path.ismount(place):
            raise RaftmapError(f"{self.path} is in use as a working folder or a mount; name a new folder inside it.")
        if files := [file for file in _files_below(place) if file.name not in _SYSTEM_FILES]:
            if not (place / self._marker).exists():
                raise RaftmapError(
                    f"{self.path} holds other files and will not be replaced; name a new or empty folder."
                )
            listed = read_list(place / LIST_NAME)
            for file in files:
                if not (
                    file == place / LIST_NAME
                    or _is_statistics(file)
                    or (file in listed and is_as_written(file, listed))
                ):
                    raise _not_ours(self.path / file.relative_to(place))
            self._check_replacing(place)
        return [place]

    def _move(self, written: list[Path], earlier: list[Path]) -> None:
        if not earlier:
            _rename(self.draft, self._place)
            return
        # Outside the scratch folder, so that the old output outlives any failure.
        _rename(self._place, old := self._place.with_name(f"{self._place.name}{self.scratch.name}"))
        try:
            _rename(self.draft, self._place)
        except BaseException:
            _rename(old, self._place)
            raise
        _rename(old, self.scratch / ".old")


def _not_ours(file: Path) -> RaftmapError:
    return RaftmapError(
        f"{file} already exists, and is not as raftmap wrote it, so even --overwrite leaves it alone; choose another "
        "output, or move it away yourself."
    )


def _is_statistics(file: Path) -> bool:
    """Whether this is only what a GIS notes of any raster that it shows, or the legend of one of our maps."""
    if not (file.name.endswith(_STATISTICS) and file.is_file()):
        return False
    return f'key="{LEGEND_MARK}"'.encode() in (text := file.read_bytes()) or bool(_ONLY_STATISTICS.fullmatch(text))


def _files_below(folder: Path) -> Iterator[Path]:
    """Hidden files and links too, as all would be deleted with the folder."""
    for child in sorted(folder.iterdir()):
        yield from _files_below(child) if child.is_dir() and not child.is_symlink() else [child]


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _rename(source: Path, target: Path) -> None:
    """On Windows, a virus scanner holds a new file for a moment."""
    for wait_s in _RETRIES_S:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(wait_s)
    source.replace(target)
