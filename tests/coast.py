"""A synthetic coast in Sentinel-2's units, with 4,800 px of raft, and the ways that such imagery is delivered."""

import numpy as np
import rasterio
from affine import Affine

import raftmap
from tests.scenes import read_band, write_raster

GRID = {"crs": "EPSG:32649", "transform": Affine(10, 0, 500_000, 0, -10, 2_400_000)}
NAMES = ("B02", "B03", "B04", "B08", "B11")
RAFTS = np.zeros((200, 200), np.uint8)
for _top in (40, 90, 140):
    RAFTS[_top : _top + 20, 40:80] = RAFTS[_top : _top + 20, 110:150] = 1
# Water with blue and red swapped, or with Sentinel-2's offset left in, is nearer to raft than to water.
_MEANS = np.array([[800, 700, 300, 250, 150], [400, 800, 900, 600, 500]])
VALUES = (_MEANS[RAFTS] + np.random.default_rng(0).normal(0, 20, (200, 200, 5))).astype(np.uint16)
VALUES[..., 4] = VALUES[::2, ::2, 4].repeat(2, 0).repeat(2, 1)


def write_stack(path, values=VALUES, names=NAMES, scale=1e-4, offset=0.0, **profile):
    path.parent.mkdir(parents=True, exist_ok=True)
    with rasterio.open(write_raster(path, np.atleast_3d(values), **GRID | profile), "r+") as raster:
        raster.descriptions = names or [""] * raster.count
        raster.scales, raster.offsets = [scale] * raster.count, [offset] * raster.count
    return path


def write_band(path, values, metres=10, **profile):
    """A file that declares nothing of its one band."""
    step = metres // 10
    grid = {"transform": GRID["transform"] @ Affine.scale(step)}
    path.parent.mkdir(parents=True, exist_ok=True)
    return write_raster(path, values[::step, ::step, None], **GRID | grid | profile)


def train(folder, image, **options):
    """A maximum-likelihood model of the rafts on this imagery."""
    mask = write_raster(folder / "rafts.tif", RAFTS[..., None], **GRID)
    (folder / "classes.txt").write_text("background\nraft\n")
    return raftmap.train_mlc(mask, folder / "model", image=image, classes=folder / "classes.txt", **options).model


def mapped(model, image, folder, **options):
    raftmap.predict(model, image, folder / "map.tif", precision="float32", overwrite=True, **options)
    return read_band(folder / "map.tif")
