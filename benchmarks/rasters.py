"""Train DeepLab briefly on each kind of real raster, from ImageNet weights, and predict every file of that kind.

python benchmarks/rasters.py RASTERS WORK

RASTERS holds naip/, rasterio/ and spacenet/. Files without labels get generated ones: their brightest quarter. The
scores are of the training imagery, and show only that each type and band count is learnt.
"""

import sys
from pathlib import Path

import numpy as np
import rasterio
from PIL import Image
from rasterio.windows import Window
from scipy import ndimage

import raftmap
from raftmap.geo.imagery.mosaic import Mosaic

LABELS = {
    "sample_geotiff": "geotiff_labels",
    "road_mask_input": "sample_roads_for_masking",
    "sample_geotiff_custom_proj": "geotiff_custom_proj_labels",
}


def generate_labels(files, folder):
    for part in ("images", "masks"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for file in files:
        with Mosaic.open(file) as mosaic:
            pixels, _ = mosaic.read(Window(0, 0, mosaic.grid.width, mosaic.grid.height))
        smooth = ndimage.gaussian_filter(pixels.mean(axis=2), 5)
        (folder / "images" / file.name).write_bytes(file.read_bytes())
        Image.fromarray(np.uint8(smooth > np.quantile(smooth, 0.75))).save(folder / "masks" / f"{file.stem}.png")
    (folder / "class_names.txt").write_text("background\nbright\n")
    return folder


rasters, work = map(Path, sys.argv[1:])
naip = sorted((rasters / "naip").rglob("*.tif"))
for files in [naip, *([file] for file in sorted(rasters.glob("*/*.tif")) if file not in naip)]:
    first = files[0]
    if first.stem in LABELS:
        data, reading = first.with_name(f"{LABELS[first.stem]}.geojson"), {"image": first}
    else:
        data, reading = generate_labels(files, work / first.stem), {}
    trained = raftmap.train_deeplab(data, work / "model", steps=80, overwrite=True, **reading)
    shares = []
    for file in files:
        with rasterio.open(
            raftmap.predict(trained.model, file, work / "map.tif", force=True, overwrite=True).output
        ) as mapped:
            shares.append(np.bincount(mapped.read(1).ravel(), minlength=256)[[1, 255]] / (mapped.width * mapped.height))
    mosaic, (target, nodata) = Mosaic.open(first), np.mean(shares, axis=0)
    print(
        f"{first.name} ({len(files)} files, {mosaic.bands} x {mosaic.dtype}): mean IoU {trained.scores.mean_iou:.2f}; "
        f"{target:.1%} mapped, {nodata:.1%} nodata",
        flush=True,
    )
