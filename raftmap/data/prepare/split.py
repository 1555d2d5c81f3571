"""Deciding which images are held out: as the user says, else as the source says, else by a seeded choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from raftmap.data.labels.items import Item
from raftmap.data.prepare.blocks import find_blocks
from raftmap.data.prepare.conversion import Entry
from raftmap.data.prepare.draws import VAL_SHARE, choose_validation, join_groups, link_equal
from raftmap.data.prepare.duplicates import link_similar
from raftmap.errors import RaftmapError
from raftmap.files.outputs import PathLike


@dataclass(frozen=True)
class Split:
    """The outcome: for each image whether it is held out, how that was decided, and what the user should know."""

    held_out: np.ndarray
    method: str
    warnings: list[str]


@dataclass(frozen=True)
class Holdout:
    """The user's wishes for the validation split."""

    folders: tuple[PathLike, ...] = ()
    share: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.share is not None and not 0 <= self.share <= 0.5:
            raise RaftmapError(f"--val-share {self.share} is out of range; give a fraction from 0 to 0.5.")
        if self.share is not None and self.folders:
            raise RaftmapError("--validation and --val-share each set the validation split; give only one.")

    def named(self, items: Sequence[Item]) -> set[str]:
        """The sites in the folders that the user named, each by its path or by its name among the sites."""
        homes = {(item.site, item.origin.parent) for item in items}
        sites: set[str] = set()
        for folder in self.folders:
            path, name = Path(folder).resolve(), Path(folder).as_posix()
            found = {site for site, _ in homes if f"/{name}/" in f"/{site}/"}
            found = found or {site for site, home in homes if home.resolve().is_relative_to(path)}
            if not found:
                known = sorted({site for site, _ in homes})
                raise RaftmapError(
                    f"--validation {folder} is not a folder of these labels; name one of: {', '.join(known[:20])}."
                )
            sites |= found
        if sites == {site for site, _ in homes}:
            raise RaftmapError("--validation covers every labelled image; leave some folders for training.")
        return sites

    def split(self, entries: Sequence[Entry]) -> Split:
        """Divide the images."""
        items = [entry.item for entry in entries]
        copies = link_similar([entry.fingerprint for entry in entries]) + link_equal(e.digest for e in entries)
        if self.folders:
            sites = self.named(items)
            return _as_given(np.array([item.site in sites for item in items]), copies, "named folders")
        given = np.array([item.split == "val" for item in items])
        if self.share is None and given.any() and not given.all():
            return _as_given(given, copies, "the source's own split")
        return self._choose(entries, copies)

    def _choose(self, entries: Sequence[Entry], copies: list[tuple[int, int]]) -> Split:
        share, count = VAL_SHARE if self.share is None else self.share, len(entries)
        pixels, areas = np.array([e.pixels for e in entries]), np.array([e.shape[0] * e.shape[1] for e in entries])
        blocks = find_blocks([entry.grid for entry in entries], [entry.item.site for entry in entries])
        related = copies + link_equal(blocks)
        finest = "spatial blocks" if any(blocks) else "single images"
        attempts = [(finest, related)]
        sites = [None if entry.item.from_mosaic else entry.item.site for entry in entries]
        if len({entry.item.site for entry in entries}) > 1 and any(sites):
            attempts.insert(0, ("site folders", related + link_equal(sites)))
        for method, links in attempts:
            held_out = choose_validation(join_groups(count, links), pixels, areas, share, self.seed)
            if not pixels[held_out, 1:].any():
                continue
            warnings = []
            if method == "single images" and len(attempts) > 1:
                warnings.append(
                    "no site folder can be held out whole, as each has a class of its own or shares images with "
                    "another; validation images come from the training sites, so their scores will flatter the model"
                )
            if not share / 3 - 1 / count < held_out.mean() < 2 * share + 1 / count:
                warnings.append(f"whole {method} are held out, which takes {held_out.mean():.1%} of the images")
            return Split(held_out, method, warnings)
        too_few = [f"too few independent labelled images for a validation split; all {count} are used for training"]
        return Split(np.zeros(count, bool), "none", too_few if share else [])


def _as_given(held_out: np.ndarray, copies: list[tuple[int, int]], method: str) -> Split:
    groups = join_groups(len(held_out), copies)
    leaked = int(np.isin(groups[held_out], groups[~held_out]).sum())
    warning = f"{leaked} validation images have a copy among the training images, so scores will flatter the model"
    return Split(held_out, method, [warning] if leaked else [])
