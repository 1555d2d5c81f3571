"""The validation split: as the user or the source says, or else by a draw that keeps related images together."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyproj
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from raftmap.classes import ClassTable
from raftmap.data.labels.exports import original_name
from raftmap.data.labels.items import Item
from raftmap.data.prepare.conversion import Entry
from raftmap.data.prepare.duplicates import link_similar
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.placing import footprint
from raftmap.geo.windows import Grid, apply_affine

VAL_SHARE = 0.15

_DRAWS = 400
_COMMON_SIZE_SHARE = 0.05
_BLOCK_SIDES = (4, 3, 2, 1)
"""In chips. The largest that leaves enough blocks is used."""
_ENOUGH_BLOCKS = 6
_OVERLAP_SHARE = 0.2


@dataclass(frozen=True)
class Split:
    """The outcome: for each image whether it is held out, how that was decided, and what the user should know."""

    held_out: np.ndarray
    method: str
    warnings: list[str]
    dropped: np.ndarray
    """Whether each image is left out, as a copy of one that is held out, or of a part of it."""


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

    def split(self, entries: Sequence[Entry], classes: ClassTable) -> Split:
        """Divide the images."""
        items = [entry.item for entry in entries]
        copies = link_similar([entry.fingerprint for entry in entries]) + link_equal(e.digest for e in entries)
        copies += link_equal(original_name(item.name) for item in items)
        if self.folders:
            sites = self.named(items)
            return _as_given(np.array([item.site in sites for item in items]), copies, "named folders")
        given = np.array([item.split == "val" for item in items])
        if self.share is None and given.any() and not given.all():
            return _as_given(given, copies, "the source's own split")
        return self._choose(entries, copies, classes.targets)

    def _choose(self, entries: Sequence[Entry], copies: list[tuple[int, int]], targets: list[int]) -> Split:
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
            if not pixels[held_out][:, targets].any():
                continue
            warnings = []
            if method == "single images" and len(attempts) > 1:
                warnings.append(
                    "no site folder can be held out whole, as each has a class of its own or shares images with "
                    "another; validation images come from the training sites, so their scores will flatter the model"
                )
            if not share / 3 - 1 / count < held_out.mean() < 2 * share + 1 / count:
                warnings.append(f"whole {method} are held out, which takes {held_out.mean():.1%} of the images")
            dropped = _overlapping(entries, held_out)
            if (pixels.any(axis=0) & ~pixels[~held_out & ~dropped].any(axis=0)).any():
                dropped[:] = False
                warnings.append("validation images overlap training images, so their scores will flatter the model")
            elif dropped.any():
                warnings.append(f"{dropped.sum()} training images overlap validation images, and count as copies")
            return Split(held_out, method, warnings, dropped)
        too_few = [f"too few independent labelled images for a validation split; all {count} are used for training"]
        return Split(np.zeros(count, bool), "none", too_few if share else [], np.zeros(count, bool))


def _as_given(held_out: np.ndarray, copies: list[tuple[int, int]], method: str) -> Split:
    groups = join_groups(len(held_out), copies)
    dropped = ~held_out & np.isin(groups, groups[held_out])
    if (dropped | held_out).all():
        raise RaftmapError("Every training image has a copy among the validation images; hold out other images.")
    return Split(held_out, method, [], dropped)


def _overlapping(entries: Sequence[Entry], held_out: np.ndarray) -> np.ndarray:
    """The training images that share ground with a validation image of their site, as tiles cut at a stride do."""
    sites: dict[tuple[str, str], dict[int, shapely.Geometry]] = {}
    for index, entry in enumerate(entries):
        if entry.grid and entry.grid.crs and not entry.item.from_mosaic:
            sites.setdefault((entry.item.site, entry.grid.crs.wkt), {})[index] = footprint(entry.grid)
    overlapping = np.zeros(len(entries), bool)
    for members in sites.values():
        indices, outlines = np.array(list(members)), np.array(list(members.values()))
        held, rest = outlines[held_out[indices]], ~held_out[indices]
        near, other = shapely.STRtree(held).query(outlines[rest])
        shared = shapely.area(shapely.intersection(outlines[rest][near], held[other]))
        overlapping[indices[rest][near[shared > _OVERLAP_SHARE * shapely.area(held[other])]]] = True
    return overlapping


def link_equal(keys: Iterable[Hashable | None]) -> list[tuple[int, int]]:
    """Pairs of positions that join all equal keys. None joins nothing."""
    first: dict[Hashable, int] = {}
    return [(first.setdefault(key, index), index) for index, key in enumerate(keys) if key is not None]


def join_groups(count: int, links: Sequence[tuple[int, int]]) -> np.ndarray:
    """A group number for each of `count` images, such that linked images share one."""
    ends = np.array(links, int).reshape(-1, 2).T
    return connected_components(coo_array((np.ones(len(links), bool), ends), (count, count)), directed=False)[1]


def choose_validation(groups: np.ndarray, pixels: np.ndarray, areas: np.ndarray, share: float, seed: int) -> np.ndarray:
    """Which images to hold out, as booleans: whole groups, with about `share` of everything.

    Of many random draws, the one wins that is nearest to that share of the images, of each class's pixels and of each
    common size of image, which stands in for the kind of imagery. No class is ever taken wholly out of training.

    Args:
        groups: Each image's group number.
        pixels: Labelled pixels as [image, class].
        areas: Each image's size in pixels.
        share: The share of the images to aim for.
        seed: Seed of the draws.
    """
    wanted, count = share * len(groups), int(groups.max()) + 1
    if wanted < 0.5:
        return np.zeros(len(groups), bool)
    octaves = np.round(np.log2(areas) / 2)
    sizes = octaves[:, None] == np.unique(octaves)
    sizes = sizes[:, sizes.mean(axis=0) >= _COMMON_SIZE_SHARE]
    pixels = pixels[:, pixels.any(axis=0)]
    totals = np.zeros((count, 1 + pixels.shape[1] + sizes.shape[1]))
    np.add.at(totals, groups, np.column_stack([np.ones(len(groups)), pixels, sizes]))
    classes = slice(1, 1 + pixels.shape[1])
    whole, holders = totals.sum(axis=0), (totals > 0).sum(axis=0)
    free = np.flatnonzero(~totals[:, classes][:, holders[classes] == 1].any(axis=1))
    # Missing a class is worse than missing a size, and either is worse than an uneven share.
    penalty = np.where(holders > 1, 2.0, 0.0)
    penalty[classes] *= 5
    # Going first, one group of each rare class is in the draw, however many other groups there are.
    rare = [np.flatnonzero(column) for column in totals[free, classes].T if 0 < np.count_nonzero(column) * share < 3]

    random, best, lowest = np.random.default_rng(seed), free[:0], math.inf
    for _ in range(_DRAWS if len(free) else 0):
        rank = random.random(len(free))
        for holding in rare:
            rank[holding] += 1
            rank[random.choice(holding)] -= 2 * random.integers(2)
        order = free[np.argsort(rank)]
        nearest = int(np.abs(np.cumsum(totals[order, 0]) - wanted).argmin())
        drawn = order[: nearest + 1 + random.integers(2)]
        taken = totals[drawn].sum(axis=0) / whole
        if (taken[classes] == 1).any():
            continue
        error = np.abs(taken - share) / share
        cost = 2 * error[0] + error[1:].mean() + penalty[(taken == 0) | (taken == 1)].sum()
        if cost < lowest:
            best, lowest = drawn, cost
    return np.isin(groups, best)


def find_blocks(grids: Sequence[Grid | None], sites: Sequence[str]) -> list[Hashable | None]:
    """Each image's block, or None for one without a grid.

    Blocks lie on the ground, so two dates of one place share them whatever their CRS. Chips of a mosaic without
    georeferencing are compared only within their site.
    """
    systems: dict[tuple[str | None, str], list[tuple[int, Grid]]] = {}
    for index, (grid, site) in enumerate(zip(grids, sites, strict=True)):
        if grid is not None:
            systems.setdefault((grid.crs.wkt, "") if grid.crs else (None, site), []).append((index, grid))
    frames: list[Grid] = []
    places: dict[int, tuple[int, np.ndarray]] = {}
    for members in systems.values():
        # Not a chip that the mosaic's edge has cut short.
        frames.append(whole := max((grid for _, grid in members), key=lambda grid: grid.width * grid.height))
        centres = np.array([grid.transform @ (grid.width / 2, grid.height / 2) for _, grid in members])
        for number, frame in enumerate(frames):
            if (chips := _in_chips(centres, whole, frame)) is not None:
                places |= {index: (number, place) for (index, _), place in zip(members, chips, strict=True)}
                break
    for side in _BLOCK_SIDES:
        blocks = {index: (number, *(place // side).tolist()) for index, (number, place) in places.items()}
        if len(set(blocks.values())) >= _ENOUGH_BLOCKS:
            break
    return [blocks.get(index) for index in range(len(grids))]


def _in_chips(centres: np.ndarray, own: Grid, frame: Grid) -> np.ndarray | None:
    """Points in the CRS of `own` as multiples of the chip `frame`, or None where they cannot be put there."""
    if own is not frame:
        if not (own.crs and frame.crs):
            return None
        try:
            convert = pyproj.Transformer.from_crs(own.crs, frame.crs, always_xy=True)
        except pyproj.exceptions.ProjError:
            return None
        centres = np.column_stack(convert.transform(*centres.T))
    if not np.isfinite(centres).all():
        return None
    return apply_affine(~frame.transform, centres) / (frame.width, frame.height)
