"""Small files in the forms that users bring."""

import base64
import io
import json

import numpy as np
import rasterio
from affine import Affine
from PIL import Image

from raftmap.data.prepare.prepare import open_dataset

UTM = Affine(0.5, 0, 250_000, 0, -0.5, 2_400_000)
UTM_CRS = "EPSG:32649"


def noise(seed=0, height=20, width=30, bands=3, dtype="uint8"):
    top = 256 if dtype == "uint8" else 2048
    return np.random.default_rng(seed).integers(1, top, (height, width, bands)).astype(dtype)


def shape(label="raft", points=((2, 3), (12, 13)), kind="rectangle", **more):
    return {"label": label, "points": [list(point) for point in points], "shape_type": kind} | more


def embed(array, format="PNG"):
    buffer = io.BytesIO()
    Image.fromarray(array).save(buffer, format)
    return base64.b64encode(buffer.getvalue()).decode()


def save(path, array, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    (Image.fromarray(array) if isinstance(array, np.ndarray) else array).save(path, **options)
    return path


def write_labels(path, shapes, **changes):
    document = {"version": "5.5.0", "flags": {}, "shapes": shapes, "imagePath": f"{path.stem}.png", "imageData": None}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document | changes, ensure_ascii=False), encoding="utf-8")
    return path


def write_pair(path, shapes=None, pixels=None, **changes):
    """A Labelme file and its PNG. By default it has one raft of 100 pixels."""
    pixels = noise() if pixels is None else pixels
    save(path.with_suffix(".png"), pixels)
    size = {"imageHeight": pixels.shape[0], "imageWidth": pixels.shape[1]}
    return write_labels(path, [shape()] if shapes is None else shapes, **(size | changes))


def write_sites(root, counts):
    """A folder of distinct labelled images for each site."""
    seeds = iter(range(10_000))
    for site, count in counts.items():
        for number in range(count):
            write_pair(root / site / f"{number}.json", pixels=noise(next(seeds)))
    return root


def write_raster(path, pixels, transform=UTM, crs=UTM_CRS, **profile):
    height, width, bands = pixels.shape
    path.parent.mkdir(parents=True, exist_ok=True)
    size = {"width": width, "height": height, "count": bands, "dtype": pixels.dtype}
    with rasterio.open(path, "w", transform=transform, crs=crs, **({"driver": "GTiff"} | size | profile)) as raster:
        raster.write(np.moveaxis(pixels, 2, 0))
    return path


def load(labels, **options):
    """The dataset, and its samples by name."""
    with open_dataset(labels, **options) as dataset:
        return dataset, {sample.name: sample for split in ("train", "val") for sample in dataset.samples(split)}


def only_sample(labels, **options):
    (sample,) = load(labels, **options)[1].values()
    return sample


def box_mask(top=3, bottom=13, left=2, right=12, value=1, size=(20, 30)):
    mask = np.zeros(size, np.uint8)
    mask[top:bottom, left:right] = value
    return mask
