"""Synthetic inputs for growth.py: `python synthetic_growth.py FOLDER ROW SIZE`."""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from contextlib import chdir
from pathlib import Path

import numpy as np
import rasterio
import shapely
from affine import Affine
from PIL import Image
from rasterio.crs import CRS
from rasterio.windows import Window

from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import apply_affine, cover

CRS_49N = CRS.from_epsg(32649)
PLACE = Affine(0.5, 0, 240_000, 0, -0.5, 2_410_000)
RAFTS = ["background", "raft"]
CELL_PX = 40
STRIP_MAP_ROWS = 1100


def write_raster(
    path: str, shape: tuple[int, ...], blocks: Iterable[tuple[Window | None, np.ndarray]], names: Sequence[str] = (),
    place: Affine = PLACE,
) -> None:  # fmt: skip
    """Write bytes of [band, row, column]. With `names` it is a map, in the blocks that `predict` gives one."""
    Path(path).parent.mkdir(exist_ok=True)
    count, height, width = shape
    with gdal_settings(), rasterio.open(
        path, "w", driver="GTiff", width=width, height=height, count=count, dtype="uint8", crs=CRS_49N, transform=place,
        compress="deflate", zlevel=1, **{"tiled": True, "blockxsize": 512, "blockysize": 512} if names else {},
    ) as raster:  # fmt: skip
        if names:
            raster.update_tags(CLASS_NAMES=json.dumps(names))
        for window, block in blocks:
            raster.write(block, window=window)


def write_whole(path: str, pixels: np.ndarray, names: Sequence[str] = (), place: Affine = PLACE) -> None:
    """As `write_raster`, from one array."""
    write_raster(path, pixels.shape, [(None, pixels.astype(np.uint8))], names, place)


def write_shapes(path: str, shapes: Sequence[shapely.Geometry], field: str, values: Sequence[str]) -> None:
    """Write shapes that are given in pixels as GeoJSON."""
    placed = shapely.transform(shapes, lambda points: apply_affine(PLACE, points))
    features = [
        {"type": "Feature", "properties": {field: value}, "geometry": shape.__geo_interface__}
        for shape, value in zip(placed, values, strict=True)
    ]
    crs = {"type": "name", "properties": {"name": f"urn:ogc:def:crs:EPSG::{CRS_49N.to_epsg()}"}}
    Path(path).write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}), encoding="utf-8")


def lattice(window: Window, cell_px: int, classes: int = 2, seed: int = 0) -> np.ndarray:
    """A window of a map with a 20 x 10 px raft in each cell. Another seed takes other rafts away."""
    (row, y), (column, x) = (np.divmod(np.arange(*limits), cell_px) for limits in window.toranges())
    down, across = np.ogrid[row[0] : row[-1] + 1, column[0] : column[-1] + 1]
    kinds = 1 + (7 * down + across) % (classes - 1)
    kinds = (kinds * ((down**2 + 3 * across) % 11 != seed)).astype(np.uint8)
    rafts = kinds[:, column - column[0]] * ((x >= 10) & (x < 30))
    return (rafts[row - row[0]] * ((y >= 10) & (y < 20))[:, None])[None]


def write_dates(width: int, height: int, cell_px: int, names: Sequence[str]) -> None:
    """Write two maps of a `lattice`."""
    for seed, path in enumerate(["before.tif", "after.tif"]):
        blocks = ((own, lattice(own, cell_px, len(names), seed)) for own in cover(width, height, 16_384, 512))
        write_raster(path, (1, height, width), blocks, names)


def sea(count: int) -> None:
    """A map, and rafts drawn on one sea polygon, or in its holes."""
    across = math.ceil(math.sqrt(count))
    side = across * CELL_PX
    write_whole("map.tif", lattice(Window(0, 0, side, side), CELL_PX), RAFTS)
    y, x = np.multiply(np.divmod(np.arange(count), across), CELL_PX) + np.random.default_rng(0).uniform(
        8, 12, (2, count)
    )
    rafts, water = shapely.buffer(shapely.box(x, y, x + 20, y + 10), 1, quad_segs=3), shapely.box(0, 0, side, side)
    labels = ["background", *["raft"] * count]
    write_shapes("on.geojson", [water, *rafts], "label", labels)
    write_shapes(
        "holes.geojson", [shapely.Polygon(water.exterior, shapely.get_exterior_ring(rafts)), *rafts], "label", labels
    )


def wide(width: int) -> None:
    """Two dates of a strip of coast."""
    write_dates(width, STRIP_MAP_ROWS, 100, RAFTS)


def tall(height: int) -> None:
    """The same, from north to south."""
    write_dates(STRIP_MAP_ROWS, height, 100, RAFTS)


def zones(count: int) -> None:
    """Two dates with 40 classes, and square zones."""
    across, side = math.isqrt(count), 2000
    write_dates(side, side, CELL_PX, ["background", *(f"kind {number}" for number in range(1, 40))])
    y, x = np.multiply(np.divmod(np.arange(across**2), across), step := side / across)
    write_shapes("zones.geojson", shapely.box(x, y, x + step, y + step), "name", [f"zone {n}" for n in range(len(x))])


def linestrip(points: int) -> None:
    """Pictures with Labelme files, of which one has a scribble that crosses itself all the time."""
    random, side = np.random.default_rng(0), 1000
    Path("labels").mkdir()
    for name, count in (("a", points), ("b", 2)):
        Image.fromarray(random.integers(0, 256, (side, side, 3), np.uint8)).save(f"labels/{name}.png")
        shape = {"label": "raft", "shape_type": "linestrip", "points": random.uniform(0, side, (count, 2)).tolist()}
        labels = {"shapes": [shape], "imagePath": f"{name}.png", "imageHeight": side, "imageWidth": side}
        Path(f"labels/{name}.json").write_text(json.dumps(labels), encoding="utf-8")


def labelled_images(count: int, side: int, bands: int, classes: int) -> None:
    """Images with masks, in which each class is a stripe of its own colour."""
    random = np.random.default_rng(0)
    colours = random.integers(20, 220, (bands, classes))
    Path("labels/masks").mkdir(parents=True)
    for number in range(count):
        mask = np.tile((np.arange(side) * classes // side + number) % classes, (side, 1))
        place = PLACE @ Affine.translation(2 * side * number, 0)
        write_whole(
            f"labels/images/{number}.tif", colours[:, mask] + random.integers(0, 20, (bands, side, side)), place=place
        )
        Image.fromarray(mask.astype(np.uint8)).save(f"labels/masks/{number}.png")
    names = ["background", *(f"kind {number}" for number in range(1, classes))]
    Path("classes.txt").write_text("\n".join(names), encoding="utf-8")


def apart(distance_px: int) -> None:
    """Labels for a small model, and two scenes on a diagonal."""
    labelled_images(4, 64, 3, 2)
    with rasterio.open("labels/images/0.tif") as image:
        scene = np.tile(image.read(), (1, 16, 16))[:, :1000, :1000]
    for name, offset in (("a", 0), ("b", distance_px)):
        write_whole(f"scenes/{name}.tif", scene, place=PLACE @ Affine.translation(offset, offset))


def bands(count: int) -> None:
    """Labelled images with so many bands."""
    labelled_images(4, 200, count, 2)


def classes(count: int) -> None:
    """Labelled images with so many classes."""
    labelled_images(12, 200, 3, count)


if __name__ == "__main__":
    makers = {make.__name__: make for make in (sea, wide, tall, zones, linestrip, apart, bands, classes)}
    with chdir(sys.argv[1]):
        makers[sys.argv[2]](int(sys.argv[3]))
