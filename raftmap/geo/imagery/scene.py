"""One raster file as imagery: which bands hold data, and which pixels are valid."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.geo.rasters import open_raster, reading
from raftmap.geo.windows import Grid, scatter

Pixels = tuple[np.ndarray, np.ndarray | None]
"""Values [height, width, bands], and where they are valid [height, width]: None if that is everywhere."""

UNDECLARED_FILL = -9999
_CORNER_PX = 16


class Scene:
    """What is known of a raster file. It holds no open handle.

    A pixel is nodata where an alpha or mask band says so, where a band is not finite, or where it has the declared
    nodata value: in every band if that value could be real (0, or any 8-bit value), and else in any band. Data deeper
    than 8 bits that declares nothing is nodata where every band is 0 or any is -9999 or less, which is how borders are
    filled. So are the gaps between a VRT's sources, and black in a georeferenced 8-bit scene that has a black corner.
    """

    def __init__(self, path: Path, raster: DatasetReader, bands: Sequence[int] | None) -> None:
        self.path, self.grid = path, Grid.of(raster)
        self.chosen_bands = tuple(bands) if bands else None
        self.files = [Path(name) for name in raster.files]
        if not raster.count:
            raise RaftmapError(f"{path} is a container of several rasters; save the one you want as a GeoTIFF.")
        for band in bands or ():
            if not 1 <= band <= raster.count:
                raise RaftmapError(f"{path} has {raster.count} band(s), so --bands cannot name band {band}.")
        last = raster.count
        self.alpha = last if last not in (bands or ()) and _ends_in_alpha(path, raster) else None
        self.indexes = list(bands or (band for band in raster.indexes if band != self.alpha))
        self.dtype = raster.dtypes[self.indexes[0] - 1]
        if self.dtype.startswith("complex"):
            raise RaftmapError(f"{path} holds complex values; convert it to amplitude first.")
        self.palette = _palette(raster)
        self.bands = len(self.indexes) if self.palette is None else 3
        self.masked = raster.mask_flag_enums[0] == [MaskFlags.per_dataset]
        self.nodata = raster.nodatavals[self.indexes[0] - 1]
        silent = self.nodata is None and not self.masked and not self.alpha
        self.undeclared = silent and (self.dtype != "uint8" or self._has_collar(raster))
        self.nodata = 0 if self.undeclared else self.nodata
        self.sources = _source_boxes(raster)
        self.unrectified = raster.crs is None and bool(raster.gcps[0] or raster.rpcs)
        _check_length(path, raster)
        self.strip_px = _strip_width(raster)

    def _has_collar(self, raster: DatasetReader) -> bool:
        """Clipping and reprojecting leave black round a scene, and many programs do not declare it."""
        if raster.crs is None or self.palette is not None or min(raster.shape) < 2 * _CORNER_PX:
            return False
        for top, left in product(*((0, side - _CORNER_PX) for side in raster.shape)):
            with reading(self.path, corner := Window(left, top, _CORNER_PX, _CORNER_PX)):
                if not raster.read(self.indexes, window=corner).any():
                    return True
        return False

    def read(self, raster: DatasetReader, window: Window, shape: tuple[int, int] | None = None) -> Pixels:
        """Read a window through an open handle, sampled down to `shape` if that is given."""
        shape = shape or (window.height, window.width)
        with reading(self.path, window):
            planes = raster.read(self.indexes, window=window, out_shape=(len(self.indexes), *shape))
            tests = []
            if self.alpha:
                tests.append(raster.read(self.alpha, window=window, out_shape=shape) != 0)
            if self.masked:
                tests.append(raster.read_masks(1, window=window, out_shape=shape) != 0)
        if planes.dtype.kind == "f":
            tests.append(np.isfinite(planes).all(axis=0))
        if self.nodata is not None and not np.isnan(self.nodata):
            # A Python number is compared in the array's own type, so a float32 nodata value matches itself.
            data = planes != (float(self.nodata) if planes.dtype.kind == "f" else int(self.nodata))
            tests.append(data.any(axis=0) if self.nodata == 0 or self.dtype == "uint8" else data.all(axis=0))
        if self.undeclared and planes.dtype.kind != "u" and planes.dtype.itemsize > 1:
            tests.append((planes > UNDECLARED_FILL).all(axis=0))
        if self.sources is not None:
            tests.append(_covered(self.sources, window, shape))
        valid = np.logical_and.reduce(tests) if tests else None
        pixels = planes.transpose(1, 2, 0) if self.palette is None else self.palette[planes[0]]
        return pixels, None if valid is None or valid.all() else valid


def _ends_in_alpha(path: Path, raster: DatasetReader) -> bool:
    """GDAL tags any fourth 8-bit band as alpha, near-infrared included. Real alpha is mostly fully opaque."""
    if raster.count == 1 or raster.colorinterp[-1] != ColorInterp.alpha:
        return False
    shown = []
    for window in scatter(raster.width, raster.height):
        with reading(path, window):
            patch = raster.read(raster.count, window=window)
        shown.append(patch[patch != 0])
    values = np.concatenate(shown)
    return not values.size or bool(np.isin(values, (255, 65535)).mean() > 0.5)


def _source_boxes(raster: DatasetReader) -> np.ndarray | None:
    """Left, top, right and bottom of each source of a VRT mosaic, which fills the gaps between them with black."""
    if raster.driver != "VRT":
        return None
    sources = ElementTree.fromstring(raster.tags(ns="xml:VRT")["xml:VRT"]).findall("VRTRasterBand[1]/*[SourceFilename]")
    places = [place for source in sources if (place := source.find("DstRect")) is not None]
    if not places or len(places) < len(sources):
        return None
    boxes = np.array([[float(place.attrib[key]) for key in ("xOff", "yOff", "xSize", "ySize")] for place in places])
    return np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])


def _covered(boxes: np.ndarray, window: Window, shape: tuple[int, int]) -> np.ndarray:
    size = np.tile(shape[::-1], 2)
    local = (boxes - [window.col_off, window.row_off] * 2) * size / ([window.width, window.height] * 2)
    local = local.round().clip(0, size).astype(int)
    covered = np.zeros(shape, bool)
    for left, top, right, bottom in local[(local[:, 2:] > local[:, :2]).all(axis=1)]:
        covered[top:bottom, left:right] = True
    return covered


def _check_length(path: Path, raster: DatasetReader) -> None:
    """GDAL reads the missing end of an ENVI file as zeros, without a word."""
    header = raster.tags(ns="ENVI") if raster.driver == "ENVI" and path.is_file() else None
    if header is None or header.get("file_compression", "0") != "0":
        return
    pixel_bytes = raster.count * np.dtype(raster.dtypes[0]).itemsize
    if path.stat().st_size < int(header.get("header_offset", 0)) + raster.width * raster.height * pixel_bytes:
        raise RaftmapError(f"{path} is cut short: its header describes more pixels than it holds; copy it again.")


def _palette(raster: DatasetReader) -> np.ndarray | None:
    if raster.colorinterp[0] != ColorInterp.palette or raster.dtypes[0] != "uint8":
        return None
    colours = raster.colormap(1)
    return np.array([colours.get(index, (0, 0, 0))[:3] for index in range(256)], np.uint8)


def _strip_width(raster: DatasetReader) -> int:
    """The width of what must be decoded to get one pixel. For a VRT, one of its sources stands for all."""
    if raster.driver == "VRT" and len(raster.files) > 1:
        with open_raster(raster.files[-1]) as source:
            return source.block_shapes[0][1]
    return raster.block_shapes[0][1]
