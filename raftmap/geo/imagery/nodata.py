"""Which pixels of imagery were observed. No other module decides that from a file's tags or its values."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from xml.etree import ElementTree

import numpy as np
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.io import DatasetReader
from rasterio.windows import Window

from raftmap.files.paths import PathLike
from raftmap.geo.rasters import Source, reading, sample_windows

_UNDECLARED_FILL = -9999
_CORNER_PX = 16
_JOINT_VALUES = {MaskFlags.per_dataset, MaskFlags.nodata}


class Nodata:
    """The nodata of one raster's bands `indexes`.

    A pixel is nodata where an alpha or mask band says so, where a band is not finite, or where it has each band's own
    nodata value: in every band if that value could be real (0, or any 8-bit value), and else in any band. Data deeper
    than 8 bits that declares nothing is nodata where every band is 0 or any is -9999 or less, which is how borders are
    filled. So are the gaps between a VRT's sources, and black in a georeferenced 8-bit scene that has a black corner.
    With `no_zeros`, as in a satellite's products, a nodata value of 0 is never real.
    """

    def __init__(
        self,
        path: PathLike,
        raster: DatasetReader,
        indexes: list[int],
        alpha: int | None = None,
        no_zeros: bool = False,
    ) -> None:
        self._no_zeros = no_zeros
        self._alpha, flags = alpha, {band: set(raster.mask_flag_enums[band - 1]) for band in indexes}
        # The rest of GDAL's masks are an alpha band or a value, which are judged here without reading again.
        masks = [band for band, own in flags.items() if own <= {MaskFlags.per_dataset} or own == _JOINT_VALUES]
        self._masks = masks[:1] if masks and flags[masks[0]] else masks
        declared, deep = [raster.nodatavals[band - 1] for band in indexes], raster.dtypes[indexes[0] - 1] != "uint8"
        silent = set(declared) == {None} and not masks and not alpha
        self._undeclared = silent and (deep or _has_collar(path, raster, indexes))
        self.values = [0] * len(indexes) if self._undeclared else declared
        self.boxes = _source_boxes(raster)
        """Left, top, right and bottom of each part outside which nothing is valid, if that is known."""

    def observed(self, raster: DatasetReader, window: Window, planes: np.ndarray) -> np.ndarray | None:
        """Where the planes [bands, height, width] that were read from a window are valid, or None if everywhere."""
        shape, tests = planes.shape[1:], self._value_tests(planes)
        if self._alpha:
            tests.append(raster.read(self._alpha, window=window, out_shape=shape) != 0)
        for band in self._masks:
            tests.append(raster.read_masks(band, window=window, out_shape=shape) != 0)
        if self.boxes is not None:
            tests.append(_covered(self.boxes, window, shape))
        valid = np.logical_and.reduce(tests) if tests else None
        return None if valid is None or valid.all() else valid

    def valid_values(self, planes: np.ndarray) -> np.ndarray:
        """The same by the values alone, for planes that have been warped away from the file's masks."""
        return np.logical_and.reduce([np.ones(planes.shape[1:], bool), *self._value_tests(planes)])

    def _value_tests(self, planes: np.ndarray) -> list[np.ndarray]:
        tests = [np.isfinite(planes).all(axis=0)] if planes.dtype.kind == "f" else []
        doubtful: list[np.ndarray] = []
        for plane, value in zip(planes, self.values, strict=True):
            if value is not None and not np.isnan(value):
                # A Python number is compared in the array's own type, so a float32 nodata value matches itself.
                data = plane != (float(value) if planes.dtype.kind == "f" else int(value))
                (doubtful if (value == 0 and not self._no_zeros) or planes.dtype == np.uint8 else tests).append(data)
        if doubtful:
            tests.append(reduce(np.logical_or, doubtful))
        if self._undeclared and planes.dtype.kind != "u" and planes.dtype.itemsize > 1:
            tests.append((planes > _UNDECLARED_FILL).all(axis=0))
        return tests


def finite(pixels: np.ndarray) -> np.ndarray | None:
    """Where an array [height, width, bands] that has no file to ask is valid, or None if everywhere."""
    return np.isfinite(pixels).all(axis=2) if pixels.dtype.kind == "f" else None


def is_black(pixels: np.ndarray) -> np.ndarray:
    """Which of these pixels [..., bands] may be a border that was never declared."""
    return np.logical_not(pixels.any(axis=-1))


def is_usual_fill(pixels: np.ndarray) -> np.ndarray:
    """Which pixels [..., bands] hold a value that nodata often has. Only records of raftmap 0.1.0 need this guess."""
    extreme = np.abs(pixels) >= (1e30 if pixels.dtype.kind == "f" else max(np.iinfo(pixels.dtype).max, 256))
    return is_black(pixels) | (extreme | ~(pixels > _UNDECLARED_FILL)).any(axis=-1)


def _has_collar(path: PathLike, raster: DatasetReader, indexes: list[int]) -> bool:
    """Clipping and reprojecting leave black round a scene, and many programs do not declare it."""
    if raster.crs is None or raster.colorinterp[0] == ColorInterp.palette or min(raster.shape) < 2 * _CORNER_PX:
        return False
    corners = product(*((0, side - _CORNER_PX) for side in raster.shape))
    for window in (Window(left, top, _CORNER_PX, _CORNER_PX) for top, left in corners):
        with reading(path, window):
            if not raster.read(indexes, window=window).any():
                return True
    return False


def find_alpha(path: Source, raster: DatasetReader, chosen: Sequence[int]) -> int | None:
    """The alpha band, unless it is `chosen` as data.

    GDAL tags any fourth 8-bit band as alpha, near-infrared included. Real alpha is mostly fully opaque, which is a
    value of all ones: 255, 4095 or 32767.
    """
    tagged = [band for band in raster.indexes[1:] if raster.colorinterp[band - 1] == ColorInterp.alpha]
    if not tagged or tagged[-1] in chosen:
        return None
    shown = []
    for window, shape in sample_windows(path, raster):
        with reading(path, window):
            patch = raster.read(tagged[-1], window=window, out_shape=shape)
        shown.append(patch[patch != 0])
    values = np.concatenate(shown)
    opaque = [1, *(2**bits - 1 for bits in (*range(7, 17), 31, 32))]
    return tagged[-1] if not values.size or (np.isin(values, opaque) & (values == values.max())).mean() > 0.5 else None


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


def _covered(boxes: np.ndarray, window: Window, shape: tuple[int, ...]) -> np.ndarray:
    size = np.tile(shape[::-1], 2)
    local = (boxes - [window.col_off, window.row_off] * 2) * size / ([window.width, window.height] * 2)
    local = local.round().clip(0, size).astype(int)
    covered = np.zeros(shape, bool)
    for left, top, right, bottom in local[(local[:, 2:] > local[:, :2]).all(axis=1)]:
        covered[top:bottom, left:right] = True
    return covered
