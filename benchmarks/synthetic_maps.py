"""Synthetic inputs for the benchmarks of the commands on maps: `python synthetic_maps.py FOLDER SIZE SPECKLE`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import rasterio
import shapely
from affine import Affine
from PIL import Image, ImageDraw
from rasterio.crs import CRS
from rasterio.windows import Window

from raftmap.classes import ClassTable
from raftmap.files.outputs import Output
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import Grid, cover

PIXEL_M = 0.5
PIXELS_PER_RAFT = 25_000
"""A map of 50,000 x 50,000 px gets 100,000 rafts, which cover 5% of it."""


def bay_grid(size: int) -> Grid:
    """A square grid in UTM zone 49N."""
    return Grid(size, size, Affine(PIXEL_M, 0, 240_000, 0, -PIXEL_M, 2_410_000), CRS.from_epsg(32649))


def raft_corners(size: int, later: bool = False) -> np.ndarray:
    """Rectangles that never touch, as [raft, corner, x and y]. Later, all have swung and a tenth are elsewhere."""
    random, count, cell = np.random.default_rng(0), size * size // PIXELS_PER_RAFT, 100
    cells = random.permutation((size // cell - 1) ** 2)
    first = count // 10 if later else 0
    centres = (np.column_stack(np.divmod(cells, size // cell - 1)) + 1) * cell + random.uniform(-8, 8, (len(cells), 2))
    half = np.column_stack([random.uniform(20, 30, len(cells)), random.uniform(10, 15, len(cells))])
    turn = np.exp(1j * random.uniform(0, np.pi, (len(cells), 1)))
    if later:
        centres += random.uniform(-4, 4, centres.shape)
    corners = (half[:, :1] * [1, 1, -1, -1] + 1j * half[:, 1:] * [1, -1, -1, 1]) * turn
    return (centres[:, None] + np.stack([corners.real, corners.imag], axis=-1))[first : first + count]


def draw(size: int, corners: np.ndarray, speckle: float = 0, seed: int = 1) -> Iterator[tuple[Window, np.ndarray]]:
    """Strips of a map of these rafts, with a share of its pixels flipped at random."""
    random = np.random.default_rng(seed)
    low, high = corners[..., 1].min(axis=1), corners[..., 1].max(axis=1)
    for window in cover(size, size, size, 512):
        image = Image.new("L", (size, window.height))
        pen = ImageDraw.Draw(image)
        for raft in corners[(high >= window.row_off - 1) & (low <= window.row_off + window.height + 1)]:
            pen.polygon((raft.round() - [0, window.row_off]).ravel().tolist(), fill=1)
        strip = np.array(image)
        strip.ravel()[random.integers(strip.size, size=int(strip.size * speckle))] ^= 1
        yield window, strip


def make_map(path: Path, size: int, *, later: bool = False, speckle: float = 0) -> Path:
    """Write a map, unless it is there from an earlier run."""
    if not path.exists():
        strips = draw(size, raft_corners(size, later), speckle, seed=1 + later)
        with MapOutput(path, overwrite=True) as output:
            output.write(bay_grid(size), ClassTable.from_names(["background", "raft"]), strips, {"source": "synthetic"})
    return path


def make_mosaic(path: Path, size: int) -> Path:
    """Write a JPEG-compressed picture of the later map without overviews, the slowest kind for a report to read."""
    if path.exists():
        return path
    grid = bay_grid(size)
    ripple = np.random.default_rng(3).integers(0, 12, (512, size), np.uint8)
    with gdal_settings(), Output(path, overwrite=True) as output, rasterio.open(
        output.draft, "w", driver="GTiff", width=size, height=size, count=3, dtype="uint8", crs=grid.crs,
        transform=grid.transform, tiled=True, blockxsize=512, blockysize=512, compress="jpeg", photometric="ycbcr",
        bigtiff="yes",
    ) as raster:  # fmt: skip
        for window, rafts in draw(size, raft_corners(size, later=True)):
            grey = ripple[: window.height] + rafts * 110
            raster.write(grey + np.uint8([20, 60, 80])[:, None, None], window=window)
    return path


def make_zones(path: Path, size: int, count: int) -> Path:
    """Write Voronoi cells that tile the map, named by the field `name`."""
    grid, box = bay_grid(size), shapely.box(0, 0, size, size)
    seeds = shapely.multipoints(np.random.default_rng(2).uniform(0, size, (count, 2)))
    cells = shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(seeds, extend_to=box)), box)
    cells = shapely.transform(cells, lambda points: points * [PIXEL_M, -PIXEL_M] + [grid.transform.c, grid.transform.f])
    features = [
        {"type": "Feature", "properties": {"name": f"zone {index}"}, "geometry": cell.__geo_interface__}
        for index, cell in enumerate(cells)
    ]
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32649"}}
    path.write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}), encoding="utf-8")
    return path


if __name__ == "__main__":
    folder, side, flipped = Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
    make_map(folder / "before.tif", side, speckle=flipped)
    make_map(folder / "after.tif", side, later=True, speckle=flipped)
    make_mosaic(folder / "mosaic.tif", side)
    make_zones(folder / "zones.geojson", side, max(side * side // 2_500_000, 4))
