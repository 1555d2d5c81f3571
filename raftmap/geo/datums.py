"""Moving coordinates from one CRS to another, only by a transformation that is really known there."""

import warnings
from typing import Any

import numpy as np
import pyproj
from pyproj.crs import BoundCRS
from pyproj.crs.coordinate_operation import ToWGS84Transformation
from pyproj.transformer import AreaOfInterest, TransformerGroup

from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.windows import Grid

LONGITUDE_LATITUDE = pyproj.CRS("EPSG:4326")
_GOOD_TO_M = 3


def find_transformer(
    source: Any, target: Any, grid: Grid, subject: object, remedy: str, shift: tuple[float, ...] | None = None
) -> pyproj.Transformer:
    """The best transformation at the middle of a grid, for x and y in that order.

    Where PROJ knows none between two datums it would keep latitude and longitude, which can be hundreds of metres off.

    Args:
        source: The CRS of the coordinates.
        target: The CRS to move them to.
        grid: Where they lie.
        subject: The file that a message names.
        remedy: What the user can do if none is known.
        shift: The user's own 3 or 7 parameters from the older datum to WGS 84, or an empty tuple to do without.
    """
    source, target = pyproj.CRS(source), pyproj.CRS(target)
    if shift:
        source, target = (crs if _is_geocentric(crs) else _bound(crs, shift) for crs in (source, target))
    plain = pyproj.Transformer.from_crs(source, target, always_xy=True)
    if (_datum(source), source.ellipsoid) == (_datum(target), target.ellipsoid) or (
        _is_geocentric(source) and _is_geocentric(target)
    ):
        return plain
    if shift == ():
        doubt(f"{subject}: no shift from {_datum(source)} to {_datum(target)} was asked for, so places may be far off.")
        return plain
    longitude, latitude = centre_degrees(grid)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It says that a better one needs a grid file.
        area = AreaOfInterest(longitude, latitude, longitude, latitude)
        known = TransformerGroup(source, target, True, area, allow_ballpark=False).transformers
    if not known:
        raise RaftmapError(
            f"{subject}: no shift from {_datum(source)} to {_datum(target)} is known for this place, and without one "
            f"it may lie 100 m off; {remedy}."
        )
    if known[0].accuracy > _GOOD_TO_M:
        doubt(
            f"{subject}: the shift from {_datum(source)} to {_datum(target)} is good only to {known[0].accuracy:g} m."
        )
    return known[0]


def centre_degrees(grid: Grid) -> tuple[float, float]:
    """Roughly the longitude, from -180 to 180, and the latitude of a grid's middle."""
    if pyproj.CRS(grid.crs).geodetic_crs is None:
        return 0, 0
    project = pyproj.Transformer.from_crs(grid.crs, LONGITUDE_LATITUDE, always_xy=True)
    longitude, latitude = project.transform(*grid.transform @ (grid.width / 2, grid.height / 2))
    return (longitude + 180) % 360 - 180, latitude


def turn_width(crs: pyproj.CRS) -> float | None:
    """For a CRS in which a map may run on past 180°, how much x grows in one turn round the Earth."""
    if crs.is_geographic:
        return 2 * np.pi / crs.axis_info[0].unit_conversion_factor
    method = crs.coordinate_operation.method_name if crs.coordinate_operation else ""
    if not method.startswith(("Mercator", "Popular Visualisation", "Equidistant Cylindrical")):
        return None
    return 360 * float(np.abs(np.diff(pyproj.Proj(crs)([10, 11, 12, 13], [0] * 4)[0])).min())


def _datum(crs: pyproj.CRS) -> str:
    if crs.is_bound and crs.source_crs:
        return f"{_datum(crs.source_crs)} with its own shift {crs.coordinate_operation.towgs84}"  # type: ignore[union-attr]
    return crs.geodetic_crs.datum.name if crs.geodetic_crs and crs.geodetic_crs.datum else crs.name


def _is_geocentric(crs: pyproj.CRS) -> bool:
    """CGCS2000, ETRS89, NAD83 and the like lie within 2 m of WGS 84. A sphere takes its angles by convention."""
    if crs.is_bound or (ellipsoid := crs.ellipsoid) is None:
        return False
    major, minor = ellipsoid.semi_major_metre, ellipsoid.semi_minor_metre
    return major == minor or (abs(major - 6378137) < 0.1 and abs(minor - 6356752.314) < 0.1)


def _bound(crs: pyproj.CRS, shift: tuple[float, ...]) -> pyproj.CRS:
    base = crs.source_crs if crs.is_bound and crs.source_crs else crs
    return pyproj.CRS(BoundCRS(base, LONGITUDE_LATITUDE, ToWGS84Transformation(base.geodetic_crs, *shift)).to_wkt())
