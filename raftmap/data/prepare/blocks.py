"""Spatial blocks: squares of neighbouring chips that stay on one side of a split."""

from collections.abc import Hashable, Sequence

import numpy as np
import pyproj

from raftmap.geo.vectors import apply_affine
from raftmap.geo.windows import Grid

_BLOCK_SIDES = (4, 3, 2, 1)
"""In chips. The largest that leaves enough blocks is used."""
_ENOUGH_BLOCKS = 6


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
