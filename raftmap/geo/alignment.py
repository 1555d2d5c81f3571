"""Seeing one raster on another's grid."""

import warnings
from typing import Any

import numpy as np
import pyproj
from affine import Affine
from rasterio.crs import CRS
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.vrt import WarpedVRT
from rasterio.warp import transform_bounds

from raftmap.errors import NothingToMapError, RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.datums import find_transformer, turn_width
from raftmap.geo.placing import describe_extent, footprint, nearest_turn
from raftmap.geo.windows import Grid, apply_affine

_SAME_PX = 0.001
_WGS_84 = 4326


def same_grid(path: PathLike, own: Grid, other: Grid) -> bool:
    """Whether the raster at `path` already lies on the other grid. One that cannot be put on it is refused."""
    corners = np.array([[0.0, 0], [own.width, 0], [0, own.height]])
    shift_px = np.abs(apply_affine(~other.transform, apply_affine(own.transform, corners)) - corners).max()
    same_size = (own.width, own.height) == (other.width, other.height)
    if own.crs is None or other.crs is None:
        if same_size and (shift_px < _SAME_PX or own.transform.is_identity or other.transform.is_identity):
            return True
        raise RaftmapError(
            f"{path} ({own.width} x {own.height} px) is not on the map's grid ({other.width} x {other.height} px), "
            "and without a CRS on both they cannot be aligned; georeference them."
        )
    if same_size and shift_px < _SAME_PX and own.crs == other.crs:
        return True
    west, south, east, north = transform_bounds(other.crs, own.crs, *footprint(other).bounds)
    left, bottom, right, top = footprint(own).bounds
    if turn := turn_width(pyproj.CRS(own.crs)):
        west, east = nearest_turn(np.array([west, east]), (left + right) / 2, turn)
    if south >= top or north <= bottom or (west < east and (west >= right or east <= left)):
        raise NothingToMapError(
            f"{path} does not overlap the map: it covers {describe_extent(footprint(own), own.crs)} and the map "
            f"{describe_extent(footprint(other), other.crs)}; check that it is the right file and has the right CRS."
        )
    # GDAL's warper takes the same transformation where there is one.
    find_transformer(
        own.crs, other.crs, other, path, "warp it to the other's CRS with a shift that you know, as with gdalwarp -ct"
    )
    return False


def aligned(raster: Any, grid: Grid, keep_nodata: bool = False) -> WarpedVRT:
    """A view of an open raster on a grid, by nearest neighbour. Without a nodata value it gains an alpha band.

    With `keep_nodata`, its nodata value is a value like any other, and what lies beyond the raster is 0.
    """
    add_alpha = MaskFlags.nodata not in raster.mask_flag_enums[0] and ColorInterp.alpha not in raster.colorinterp
    return WarpedVRT(
        raster, **_source(Grid.of(raster), grid), crs=grid.crs, transform=grid.transform, width=grid.width,
        height=grid.height, add_alpha=add_alpha, tolerance=0.01,
        **{"src_nodata": None, "nodata": None} if keep_nodata else {},
    )  # fmt: skip


def _source(own: Grid, grid: Grid) -> dict[str, Any]:
    """The warper misses what runs on past 180°, so such a raster is described to it as centred on that line."""
    crs = pyproj.CRS(own.crs) if own.crs and own.crs != grid.crs else None
    if crs and (turn := turn_width(crs)) and crs.geodetic_crs and crs.geodetic_crs.to_epsg() == _WGS_84:
        west, _, east, _ = footprint(own).bounds
        if max(-west, east) > turn / 2 and east - west < turn / 2:
            with warnings.catch_warnings(action="ignore"):  # That these terms lose the datum, which is WGS 84.
                terms = crs.to_dict()
            terms |= {"pm": 180} if crs.is_geographic else {"lon_0": terms.get("lon_0", 0) + 180}
            moved = Affine.translation(-np.sign(west + east) * turn / 2, 0) @ own.transform
            return {"src_crs": CRS.from_dict(terms), "src_transform": moved}
    return {"src_crs": own.crs}


def pixel_offset(own: Grid, other: Grid) -> np.ndarray | None:
    """The column and row of `own` at which the other grid begins, if it is the same but for that and its size."""
    corners = np.array([[0.0, 0], [other.width, 0], [0, other.height]])
    offsets = apply_affine(~own.transform, apply_affine(other.transform, corners)) - corners
    return offsets[0] if own.crs == other.crs and np.ptp(offsets, axis=0).max() < _SAME_PX else None
