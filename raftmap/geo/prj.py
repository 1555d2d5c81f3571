"""A raster's CRS, which for a picture with a world file lies in a `.prj` that GDAL does not read."""

from pathlib import Path
from typing import Any

import pyproj
from rasterio.crs import CRS

from raftmap.errors import RaftmapError


def crs_of(raster: Any) -> CRS | None:
    """The CRS of an open rasterio dataset: its own, or else that of the `.prj` beside it."""
    if raster.crs or raster.transform.is_identity:
        return raster.crs or None
    if (file := _find_prj(raster.name)) is None:
        return None
    try:
        crs = pyproj.CRS(file.read_text(encoding="utf-8-sig", errors="replace").strip())
    except pyproj.exceptions.CRSError as error:
        raise RaftmapError(f"{file} does not hold a CRS as WKT; export it again from your GIS, or move it.") from error
    if crs.is_geographic and max(abs(raster.transform.c), abs(raster.transform.f)) > 360:
        raise RaftmapError(f"{file} is in degrees, and the coordinates of {raster.name} are not; correct the .prj.")
    # ESRI's dialect has no codes, and without one two files of the same CRS would compare as different.
    code = crs.to_epsg(min_confidence=90)
    return CRS.from_epsg(code) if code else CRS.from_wkt(crs.to_wkt())


def _find_prj(name: str) -> Path | None:
    stem = name.removesuffix(Path(name).suffix)
    # A Shapefile of the same name owns that .prj, and may be in another CRS.
    stems = [name] if any(Path(stem + suffix).is_file() for suffix in (".shp", ".SHP")) else [name, stem]
    return next((file for own in stems for end in (".prj", ".PRJ") if (file := Path(own + end)).is_file()), None)
