"""Small map and vector files for tests, written without raftmap."""

import json

import numpy as np
import pyogrio
import rasterio
import shapely
from affine import Affine
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

EQUAL_AREA = "+proj=laea +lat_0=21.7 +lon_0=108.6 +datum=WGS84"
"""Centred on the test maps, so a 10 m pixel is 0.01 ha and grid north is north."""
TEN_METRES = Affine(10, 0, 0, 0, -10, 0)
NAMES = ("background", "raft")


def class_arrays(values=(0, 1, 1, 2, 255), shape=None):
    shapes = shape or array_shapes(min_dims=2, max_dims=2, max_side=14)
    return arrays(np.uint8, shapes, elements=st.sampled_from(values), fill=st.nothing())


def save_map(path, pixels, names=NAMES, crs=EQUAL_AREA, transform=TEN_METRES, nodata=255, tags=(), **options):
    bands = np.asarray(pixels, getattr(pixels, "dtype", np.uint8))
    bands = bands.reshape(-1, *bands.shape[-2:])
    count, height, width = bands.shape
    options = {"driver": "GTiff", "crs": crs, "transform": transform, "nodata": nodata, **options}
    with rasterio.open(path, "w", width=width, height=height, count=count, dtype=bands.dtype, **options) as raster:
        raster.write(bands)
        raster.update_tags(**dict(tags), **({"CLASS_NAMES": json.dumps(names)} if names else {}))
    return path


def box(left, top, right, bottom):
    """A rectangle given in pixels of the `TEN_METRES` grid."""
    return shapely.box(left * 10, -bottom * 10, right * 10, -top * 10)


def save_features(path, geometries, crs=EQUAL_AREA, options=(), **fields):
    columns = [np.array(values, dtype=object if isinstance(values[0], str) else None) for values in fields.values()]
    pyogrio.raw.write(
        path, shapely.to_wkb(geometries), columns, list(fields), crs=crs, geometry_type="Unknown", **dict(options)
    )
    return path


def load_features(path):
    meta, _, wkb, columns = pyogrio.raw.read(path, layer=0)
    return shapely.from_wkb(wkb), dict(zip(meta["fields"], columns, strict=True)), meta["crs"]


def blocks(shape, *rectangles):
    """A map with rectangles of (left, top, right, bottom) or (left, top, right, bottom, value)."""
    pixels = np.zeros(shape, np.uint8)
    for left, top, right, bottom, *value in rectangles:
        pixels[top:bottom, left:right] = value[0] if value else 1
    return pixels
