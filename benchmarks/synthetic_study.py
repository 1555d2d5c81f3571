"""Synthetic inputs for every command: `python synthetic_study.py FOLDER SIDE_PX CHIPS`.

One bay of the demo's kind is drawn at two dates, and repeated to fill the mosaic and the maps. Chips and photos are
cut from it at random.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyogrio
import rasterio
import shapely
from PIL import Image
from rasterio.features import rasterize
from rasterio.windows import Window
from shapely import affinity
from synthetic_maps import bay_grid, make_zones

import raftmap
from raftmap.classes import ClassTable
from raftmap.demo.bay import Bay
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import cover

BAY_PX, CHIP_PX, PHOTO_PX = 2300, 512, 256


def repeated(values: np.ndarray, side: int) -> Iterator[tuple[Window, np.ndarray]]:
    for window in cover(side, side, 4096, 512):
        rows, columns = (np.arange(*span) for span in window.toranges())
        yield window, values.take(rows, -2, mode="wrap").take(columns, -1, mode="wrap")


def write_mosaic(path: Path, bands: np.ndarray, side: int) -> None:
    grid = bay_grid(side)
    with gdal_settings(), rasterio.open(
        path, "w", driver="GTiff", width=side, height=side, count=3, dtype="uint8", crs=grid.crs,
        transform=grid.transform, tiled=True, compress="jpeg", photometric="ycbcr", num_threads="all_cpus",
    ) as raster:  # fmt: skip
        for window, block in repeated(bands, side):
            raster.write(block, window=window)


def write_chips(folder: Path, picture: Image.Image, rafts: list, count: int) -> None:
    """Labelme files in ten sites."""
    tree = shapely.STRtree(rafts)
    for number, (left, top) in enumerate(random.integers(BAY_PX - CHIP_PX, size=(count, 2)).tolist()):
        (site := folder / f"site{number % 10}").mkdir(parents=True, exist_ok=True)
        bounds = left, top, left + CHIP_PX, top + CHIP_PX
        picture.crop(bounds).save(site / f"{number}.jpg", quality=92)
        outlines = (affinity.translate(rafts[i], -left, -top).exterior for i in tree.query(shapely.box(*bounds)))
        shapes = [{"label": "raft", "shape_type": "polygon", "points": line.coords[:-1]} for line in outlines]
        document = {"shapes": shapes, "imagePath": f"{number}.jpg", "imageHeight": CHIP_PX, "imageWidth": CHIP_PX}
        (site / f"{number}.json").write_text(json.dumps(document))


def write_photos(folder: Path, picture: Image.Image, labels: np.ndarray, count: int) -> None:
    for number, (left, top) in enumerate(random.integers(BAY_PX - PHOTO_PX, size=(count, 2)).tolist()):
        name = "rafts" if labels[top : top + PHOTO_PX, left : left + PHOTO_PX].any() else "water"
        (folder / name).mkdir(parents=True, exist_ok=True)
        picture.crop((left, top, left + PHOTO_PX, top + PHOTO_PX)).save(folder / name / f"{number}.jpg", quality=92)


def write_marks(path: Path, rafts: list, side: int) -> None:
    """Twenty outlines, each in any of the bay's repeats."""
    grid, whole = bay_grid(side), [raft for raft in rafts if shapely.box(0, 0, side, side).contains(raft)]
    corners = BAY_PX * random.integers(max(side // BAY_PX, 1), size=(20, 2))
    outlines = [
        affinity.affine_transform(affinity.translate(raft, *corner), grid.transform.to_shapely())
        for raft, corner in zip(random.choice(whole, 20, replace=False), corners, strict=True)
    ]
    labels = [np.full(20, "raft", object)]
    pyogrio.raw.write(path, shapely.to_wkb(outlines), labels, ["label"], geometry_type="Polygon", crs=grid.crs.to_wkt())


def write_points(path: Path, map_path: Path) -> None:
    """A sample with made-up labels, which do not alter the time."""
    raftmap.draw_sample(map_path, path, overwrite=True)
    path.write_text(path.read_text(encoding="utf-8").replace('"label": ""', '"label": "raft"'), encoding="utf-8")


work, side, chips = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
work.mkdir(parents=True, exist_ok=True)
random = np.random.default_rng(11)
bay = Bay.generate(BAY_PX, BAY_PX, random)
for name, farms in (("before", slice(0, 7)), ("after", slice(2, 16))):
    rafts = bay.rafts(farms, random)
    labels = rasterize(rafts, (BAY_PX, BAY_PX), dtype="uint8")
    with MapOutput(work / f"{name}.tif", overwrite=True) as output:
        output.write(bay_grid(side), ClassTable.from_names(["background", "raft"]), repeated(labels, side))
bay.photograph(rafts, work / "bay.tif", random)
with rasterio.open(work / "bay.tif") as source:
    bands = source.read()
write_mosaic(work / "mosaic.tif", bands, side)
write_chips(work / "labels", Image.fromarray(np.dstack(bands)), rafts, chips)
write_photos(work / "photos", Image.fromarray(np.dstack(bands)), labels, 2 * chips)
write_marks(work / "marks.geojson", rafts, side)
write_points(work / "points.geojson", work / "after.tif")
make_zones(work / "zones.geojson", side, max(side * side // 2_500_000, 4))
