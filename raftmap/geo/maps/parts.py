"""A map that comes in several files, as Earth Engine exports a large one. GDAL reads them as one through a VRT."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import shapely
from affine import Affine
from rasterio.dtypes import dtype_rev, typename_fwd
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.io import MemoryFile

from raftmap.classes import IGNORE, class_key
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, list_files
from raftmap.files.text import check_format
from raftmap.geo.maps.cog import BACKGROUND_TAG, CLASSES_TAG, FORMAT_TAG, MAP_FORMAT, PROVENANCE_TAG
from raftmap.geo.maps.names import class_names, json_tag
from raftmap.geo.rasters import find_images, open_raster
from raftmap.geo.sources import RasterFiles, files_behind
from raftmap.geo.windows import Grid, apply_affine

_ON_GRID_PX = 0.01
_GAP = -32768
"""The value between parts that declare no nodata value."""
_WIDER = {"uint8": "int16", "int8": "int16", "uint16": "int32", "uint32": "int64", "uint64": "int64"}


def check_is_map(path: PathLike, raster: Any) -> None:
    """Refuse imagery where a map is needed, and a map whose unobserved ground would be read as a class."""
    if raster.count != 1 and not (raster.count == 2 and raster.colorinterp[1] == ColorInterp.alpha):
        raise RaftmapError(
            f"{path} has {raster.count} bands, and a map has one band of class numbers; "
            "give the output of `raftmap predict`, not the imagery."
        )
    if raster.nodata != IGNORE and FORMAT_TAG in raster.tags() and _lacks_tiles(raster):
        raise RaftmapError(
            f"{path} has lost its nodata value, so its empty ground would be counted; restore that with "
            f"`gdal_edit -a_nodata {IGNORE} -oo IGNORE_COG_LAYOUT_BREAK=YES`."
        )


def _lacks_tiles(raster: Any) -> bool:
    """GDAL fills a tile that a GeoTIFF leaves out with whatever is now its nodata value, or else with 0."""
    offsets = (raster.get_tag_item(f"BLOCK_OFFSET_{x}_{y}", "TIFF", 1) for (y, x), _ in raster.block_windows(1))
    return raster.driver == "GTiff" and not all(offsets)


def holds_probabilities(raster: Any) -> bool:
    """Whether `predict --probabilities` wrote this raster."""
    return FORMAT_TAG in raster.tags() and CLASSES_TAG not in raster.tags()


def is_in_parts(path: PathLike) -> bool:
    """Whether this is a folder of rasters. An ArcInfo grid is a folder too, but one raster."""
    if not Path(path).is_dir():
        return False
    with suppress(RaftmapError), open_raster(path):
        return False
    return True


def files_read(*names: PathLike | None) -> Iterator[Path]:
    """Every file that reading these inputs would read, with the rasters of any folder."""
    for name in filter(None, names):
        yield from files_behind(name, *(find_images(list_files(Path(name))) if Path(name).is_dir() else ()))


@dataclass(frozen=True)
class _Part:
    path: Path
    grid: Grid
    dtype: str
    nodata: str
    is_masked: bool
    names: dict[int, str]
    tags: dict[str, str]
    doubts: list[str]
    colours: dict[int, tuple[int, ...]]


class MapParts:
    """The rasters of a folder as one map, which GDAL opens by `name` while this object lives."""

    def __init__(self, folder: Path) -> None:
        self.files: list[RasterFiles] = []
        parts = [part for path in find_images(list_files(folder)) if (part := self._describe(path))]
        if not parts:
            raise RaftmapError(f"{folder} holds no map; name a raster of class numbers, or a folder of its parts.")
        corners = np.array([_corner(part, parts[0]) for part in parts])
        sizes = np.array([(part.grid.width, part.grid.height) for part in parts])
        _check_overlaps(folder, parts, shapely.box(*corners.T, *(corners + sizes).T))
        self.names = _shared_names(parts)
        low, high = corners.min(axis=0), (corners + sizes).max(axis=0)
        transform = parts[0].grid.transform @ Affine.translation(*low.tolist())
        grid = Grid(int(high[0] - low[0]), int(high[1] - low[1]), transform, parts[0].grid.crs)
        self._file = MemoryFile(tostring(_vrt(parts, corners - low, grid), "utf-8"), ext=".vrt")
        self.name: str = self._file.name

    def _describe(self, path: Path) -> _Part | None:
        with open_raster(path) as raster:
            if holds_probabilities(raster):
                return None
            check_is_map(path, raster)
            check_format(path, json_tag(raster, FORMAT_TAG, int), MAP_FORMAT)
            self.files.append(RasterFiles(raster))
            doubts = json_tag(raster, PROVENANCE_TAG, dict).get("doubts")
            return _Part(
                path, Grid.of(raster), raster.dtypes[0], str(raster.nodata),
                MaskFlags.all_valid not in raster.mask_flag_enums[0], class_names(raster), raster.tags(),
                list(map(str, doubts)) if isinstance(doubts, list) else [],
                raster.colormap(1) if raster.colorinterp[0] == ColorInterp.palette else {},
            )  # fmt: skip


def _corner(part: _Part, first: _Part) -> np.ndarray:
    """The column and row at which a part begins on the first one's grid."""
    own = np.array([[0.0, 0], [part.grid.width, 0], [0, part.grid.height]])
    moved = apply_affine(~first.grid.transform, apply_affine(part.grid.transform, own)) - own
    differences = {
        "CRS": part.grid.crs != first.grid.crs,
        "grid of pixels": np.abs(moved - moved[0].round()).max() > _ON_GRID_PX,
        "type or nodata value": (part.dtype, part.nodata) != (first.dtype, first.nodata),
        "background": part.tags.get(BACKGROUND_TAG) != first.tags.get(BACKGROUND_TAG),
    }
    for what in filter(differences.get, differences):
        raise RaftmapError(
            f"{part.path} has another {what} than {first.path.name}, so they are not parts of one map; name one file, "
            "or join them first, as with gdalwarp."
        )
    return moved[0].round().astype(int)


def _check_overlaps(folder: Path, parts: list[_Part], boxes: np.ndarray) -> None:
    pairs = shapely.STRtree(boxes).query(boxes)
    first, second = pairs[:, pairs[0] < pairs[1]]
    smaller = np.minimum(shapely.area(boxes[first]), shapely.area(boxes[second]))
    share = shapely.area(shapely.intersection(boxes[first], boxes[second])) / smaller
    if (share > 0.5).any():
        one, other = (parts[own[share.argmax()]].path.name for own in (first, second))
        raise RaftmapError(
            f"{folder}: {one} and {other} cover the same ground, as two dates would; name one file, or keep only the "
            "parts of one map in the folder."
        )
    if share.any():
        doubt(f"Parts of {folder.name} overlap. There, the file whose name comes last is used.")


def _shared_names(parts: list[_Part]) -> dict[int, str]:
    """A part's attribute table lists only the values that it holds."""
    names: dict[int, str] = {}
    for part in parts:
        for value, name in part.names.items():
            if class_key(names.setdefault(value, name)) != class_key(name):
                raise RaftmapError(
                    f"{part.path} calls the value {value} '{name}', and another part calls it '{names[value]}'; "
                    "renumber it, or measure the files one by one."
                )
    return dict(sorted(names.items()))


def _vrt(parts: list[_Part], corners: np.ndarray, grid: Grid) -> Element:
    first = parts[0]
    root = Element("VRTDataset", rasterXSize=str(grid.width), rasterYSize=str(grid.height))
    SubElement(root, "SRS").text = grid.crs.to_wkt() if grid.crs else ""
    SubElement(root, "GeoTransform").text = ",".join(map(repr, grid.transform.to_gdal()))
    doubts = list(dict.fromkeys(text for part in parts for text in part.doubts))
    tags = {key: first.tags[key] for key in (CLASSES_TAG, BACKGROUND_TAG) if key in first.tags}
    tags[PROVENANCE_TAG] = json.dumps({"parts": len(parts), "doubts": doubts})
    metadata = SubElement(root, "Metadata")
    for key, text in tags.items():
        SubElement(metadata, "MDI", key=key).text = text
    dtype, nodata = (
        (_WIDER.get(first.dtype, first.dtype), _GAP) if first.nodata == "None" else (first.dtype, first.nodata)
    )
    band = SubElement(root, "VRTRasterBand", dataType=typename_fwd[dtype_rev[dtype]], band="1")
    SubElement(band, "NoDataValue").text = str(nodata)
    if first.colours:
        SubElement(band, "ColorInterp").text = "Palette"
        table = SubElement(band, "ColorTable")
        for colour in first.colours.values():
            SubElement(table, "Entry", {f"c{index}": str(level) for index, level in enumerate(colour, 1)})
    for part, (left, top) in zip(parts, corners, strict=True):
        source = SubElement(band, "ComplexSource" if part.is_masked else "SimpleSource")
        SubElement(source, "SourceFilename").text = str(part.path.absolute())
        SubElement(source, "SourceBand").text = "1"
        size = {"xSize": str(part.grid.width), "ySize": str(part.grid.height)}
        SubElement(source, "SrcRect", size, xOff="0", yOff="0")
        SubElement(source, "DstRect", size, xOff=str(left), yOff=str(top))
        if part.is_masked:
            SubElement(source, "UseMaskBand").text = "true"
    return root
