"""Several files as the bands of one VRT, on the grid of the finest."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from rasterio.dtypes import dtype_rev, typename_fwd

from raftmap.bands.names import QUALITY, SPECTRUM
from raftmap.errors import RaftmapError
from raftmap.geo.rasters import Source, open_raster
from raftmap.geo.windows import Grid

USUAL_BANDS_TAG = "RAFTMAP_USUAL_BANDS"
"""How many of a product's bands, from the first, are read unless others are asked for."""
_SELDOM_USED = ("coastal", "nir09", "cirrus", "pan", "lwir11", "lwir12")
_ALIGNED_PX = 1


@dataclass(frozen=True)
class Layer:
    """One band of a file."""

    source: Source
    index: int
    name: str
    grid: Grid
    dtype: str
    nodata: float | None
    storage: tuple[float, float] | None
    """The scale and the offset, if they are declared."""


def read_layers(source: Source) -> list[Layer]:
    """A file's bands as it describes them itself."""
    with open_raster(source) as raster:
        grid = Grid.of(raster)
        described = zip(
            raster.indexes, raster.descriptions, raster.dtypes, raster.nodatavals,
            zip(raster.scales, raster.offsets, strict=True), strict=True,
        )  # fmt: skip
    return [
        Layer(source, index, name or "", grid, dtype, nodata, None if storage == (1, 0) else storage)
        for index, name, dtype, nodata, storage in described
    ]


def in_spectral_order(layers: Sequence[Layer]) -> tuple[list[Layer], int]:
    """Named layers by wavelength, with those for the atmosphere and for heat last, and how many come before those."""
    ordered = sorted(layers, key=lambda layer: SPECTRUM.index(layer.name) if layer.name in SPECTRUM else len(SPECTRUM))
    usual = [layer for layer in ordered if layer.name not in (*_SELDOM_USED, *QUALITY)] or ordered[:1]
    return usual + [layer for layer in ordered if layer not in usual], len(usual)


def same_ground(first: Grid, second: Grid) -> bool:
    """Whether two grids have the same corners, to a pixel of the coarser."""
    fine, coarse = sorted((first, second), key=lambda grid: -grid.width)
    corners = [~coarse.transform @ fine.transform @ corner for corner in ((0, 0), (fine.width, fine.height))]
    return fine.crs == coarse.crs and np.allclose(corners, [(0, 0), (coarse.width, coarse.height)], 0, _ALIGNED_PX)


def stack(path: Path, layers: Sequence[Layer], usual: int) -> Source:
    """The product at `path`. Coarser layers repeat their pixels, so no value is made up."""
    grid = max((layer.grid for layer in layers[:usual]), key=lambda own: own.width)
    dtype = np.result_type(*(layer.dtype for layer in layers[:usual])).name
    root = Element("VRTDataset", rasterXSize=str(grid.width), rasterYSize=str(grid.height))
    if grid.crs:
        SubElement(root, "SRS").text = grid.crs.to_wkt()
    SubElement(root, "GeoTransform").text = ", ".join(map(repr, grid.transform.to_gdal()))
    SubElement(SubElement(root, "Metadata"), "MDI", key=USUAL_BANDS_TAG).text = str(usual)
    for number, layer in enumerate(layers, 1):
        if not same_ground(grid, layer.grid):
            raise RaftmapError(f"{layer.source} does not cover the same ground as {layers[0].source}; cut them alike.")
        own_type = layer.dtype if layer.name in QUALITY else dtype
        band = SubElement(root, "VRTRasterBand", band=str(number), dataType=typename_fwd[dtype_rev[own_type]])
        scale, offset = layer.storage or (None, None)
        for tag, value in {
            "Description": layer.name,
            "NoDataValue": layer.nodata,
            "Scale": scale,
            "Offset": offset,
        }.items():
            if value is not None:
                SubElement(band, tag).text = str(value)
        _add_source(band, layer, grid)
    return Source(path, tostring(root, "unicode"))


def _add_source(band: Element, layer: Layer, grid: Grid) -> None:
    source = SubElement(band, "SimpleSource", resampling="nearest")
    # A handle that VRTs share must stay with one thread.
    SubElement(source, "SourceFilename", relativeToVRT="0", shared="0").text = layer.source.gdal_name
    SubElement(source, "SourceBand").text = str(layer.index)
    onto, own = ~grid.transform @ layer.grid.transform, layer.grid
    (left, top), (right, bottom) = np.round([onto @ (0, 0), onto @ (own.width, own.height)], 6).tolist()
    for tag, box in (("SrcRect", (0, 0, own.width, own.height)), ("DstRect", (left, top, right - left, bottom - top))):
        SubElement(source, tag, dict(zip(("xOff", "yOff", "xSize", "ySize"), map(str, box), strict=True)))
