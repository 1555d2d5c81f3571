"""One raster of classes over a mosaic as labelled images."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pyproj
import shapely
from affine import Affine
from rasterio.io import MemoryFile
from rasterio.windows import Window

from raftmap.classes import BACKGROUND, IGNORE
from raftmap.data.labels.class_lists import TARGET, ClassList, read_class_list, tidy_label
from raftmap.data.labels.items import Item, ReadOptions, Source
from raftmap.data.labels.masks import number_mask
from raftmap.data.labels.tiles import choose_tiles
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.alignment import same_grid
from raftmap.geo.imagery.pictures import ChipReader, Picture, chip_name
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.placing import Region, footprint, to_pixels
from raftmap.geo.rasters import gdal_settings, open_raster
from raftmap.geo.vectors import Layer, polygons_only
from raftmap.geo.windows import Grid, overlap


def read_mask_raster(path: Path, options: ReadOptions) -> Source:
    """Cut the part of the mosaic that the raster labels into tiles."""
    if options.image is None:
        raise RaftmapError(
            f"{path} is a single raster; if it is a mask, name the imagery under it with --image, and if it is "
            "imagery, give its labels."
        )
    reader, classmap = ChipReader.open(options.image, options.bands), ClassMap(path)
    region = _labelled_region(classmap, reader.mosaic.grid, options.aoi)
    left, top = np.floor(region.geometry.bounds[:2]).astype(int).tolist()
    right, bottom = np.ceil(region.geometry.bounds[2:]).astype(int).tolist()
    extent = reader.mosaic.grid.window
    if classmap.grid.crs and reader.mosaic.grid.crs:
        extent = overlap(Window(left, top, right - left, bottom - top), extent) or extent
    classmap.repeat_doubts()
    with open_raster(path) as raster:
        nodata = raster.nodata
    with gdal_settings():
        class_list, blank = _name_values(classmap, nodata, options)
        number = partial(_number, classmap, class_list, blank, nodata)
        ids = _align(classmap, number, reader.mosaic.grid, extent, region)

    def read_ids(window: Window) -> np.ndarray:
        shifted = Window(window.col_off - extent.col_off, window.row_off - extent.row_off, window.width, window.height)
        with open_raster(ids.name) as raster:
            return raster.read(1, window=shifted)

    def load(window: Window) -> tuple[Picture, np.ndarray]:
        return reader.read(window), read_ids(window)

    table = class_list.table
    if classmap.named and classmap.background in class_list.names:
        table = table.with_background(table.find(class_list.names[classmap.background]))
    items = [
        Item(chip_name(options.image, window), ".", path, table.names, partial(load, window), from_mosaic=True)
        for window in choose_tiles(extent, lambda window: bool((read_ids(window) != IGNORE).any()))
    ]
    if not items:
        raise RaftmapError(f"{path} is all nodata where it meets the imagery; check that the two belong together.")
    return Source(items, table, unnamed=not classmap.named and table.names == (BACKGROUND, TARGET))


def _labelled_region(classmap: ClassMap, grid: Grid, aoi: Path | None) -> Region:
    """The raster's outline in the mosaic's pixels, within the area of interest."""
    outline = shapely.box(0, 0, grid.width, grid.height)
    if not same_grid(classmap.path, classmap.grid, grid):
        layer = Layer(classmap.path, np.array([footprint(classmap.grid)]), {}, pyproj.CRS(classmap.grid.crs))
        outline &= to_pixels(layer, grid)[0]
    if aoi is not None:
        outline &= Region.read(aoi, grid).geometry
    if not outline.area:
        raise RaftmapError(f"{classmap.path} labels none of the imagery{f' within {aoi}' if aoi else ''}; check both.")
    return Region(polygons_only(np.array([outline]))[0])


def _name_values(classmap: ClassMap, nodata: float | None, options: ReadOptions) -> tuple[ClassList, int | None]:
    """The class of each value, and the value that nodata stands for, if it is evidently the background."""
    values, path = classmap.values, classmap.path
    listed = read_class_list(options.classes, options.encoding) if options.classes else None
    if classmap.named:
        names = {value: tidy_label(classmap.name(value)) for value in values}
    elif listed is not None:
        names = dict(listed.names)
        targets = [value for value in values if value]
        # A black and white mask has one class, whatever number the list gives it.
        if len(targets) == 1 and targets[0] not in names and len(own := set(names.values()) - {BACKGROUND}) == 1:
            names = {0: BACKGROUND, targets[0]: own.pop()}
    else:
        names = _stand_in_names(values, path)

    blank = None
    if classmap.named and classmap.background is not None and classmap.background not in values:
        blank = classmap.background
    elif listed and (same := [value for value in listed.names if value == nodata]):
        blank = same[0] if not classmap.named or listed.names[same[0]] == BACKGROUND else None
    if blank is None and len(values) == 1 and BACKGROUND not in (names.get(values[0]), classmap.name(values[0])):
        # One class alone teaches nothing.
        blank = next((value for value, name in names.items() if name == BACKGROUND), 0 if values[0] else 1)
    if blank is not None:
        names = {blank: BACKGROUND} | names
        if nodata is not None:
            doubt(f"{path}: nodata is taken to be the class {names[blank]}; if it is unlabelled ground, give --aoi")
    elif nodata == 0:
        doubt(
            f"{path} declares 0 as nodata, so that ground is ignored; if it is the background, give --classes a list "
            f"with the line {BACKGROUND},0"
        )
    return ClassList(names, options.classes), blank


def _stand_in_names(values: list[int], path: object) -> dict[int, str]:
    targets = [value for value in values if value]
    if len(targets) > 1:
        targets = [value for value in targets if value != IGNORE]
    if len(targets) > 1:
        doubt(f"{path} does not name its classes, so they are named by their values; --classes can name them")
    names = {value: TARGET if len(targets) == 1 else f"class_{value}" for value in targets}
    return {0: BACKGROUND} | names if 0 in values else names


def _number(
    classmap: ClassMap, class_list: ClassList, blank: int | None, nodata: float | None, strip: np.ndarray
) -> np.ndarray:
    """Pixel values as ids of the list's table."""
    mask, observed = np.full(strip.shape, IGNORE, np.uint8), classmap.observed(strip)
    if blank is not None:
        # In a map that names its classes, 255 stays unobserved beside any other nodata value.
        mask[(strip != IGNORE) | (nodata == IGNORE)] = number_mask(np.array([blank]), class_list, Path(classmap.path))[
            0
        ]
    if observed.any():
        mask[observed] = number_mask(strip[observed], class_list, Path(classmap.path))
    return mask


def _align(
    classmap: ClassMap, number: Callable[[np.ndarray], np.ndarray], grid: Grid, extent: Window, region: Region
) -> MemoryFile:
    """Class ids for `extent` of the grid, as a compressed GeoTIFF in memory, from which tiles are read in any order."""
    corner = grid.transform @ Affine.translation(extent.col_off, extent.row_off)
    onto, ids = Grid(extent.width, extent.height, corner, grid.crs), MemoryFile()
    size = {"width": onto.width, "height": onto.height, "count": 1, "dtype": "uint8"}
    with ids.open(driver="GTiff", tiled=True, compress="zstd", zstd_level=1, bigtiff="yes", **size) as raster:
        for top, strip in classmap.strips("Reading labels", onto):
            mask = number(strip)
            if (inside := region.mask(Window(extent.col_off, extent.row_off + top, *strip.shape[::-1]))) is not None:
                mask[~inside] = IGNORE
            raster.write(mask, 1, window=Window(0, top, *strip.shape[::-1]))
    return ids
