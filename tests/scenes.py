"""Small synthetic imagery whose right answer is known: bright boxes on dark water."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import rasterio
from affine import Affine
from PIL import Image

from raftmap.bundle import Bundle

ROOT = Path(__file__).parents[1]
UTM = {"crs": "EPSG:32649", "transform": Affine(0.5, 0, 240_000, 0, -0.5, 2_420_000)}


def draw(seed, height=96, width=96):
    """RGB pixels, their mask, and the boxes as (left, top, right, bottom)."""
    random = np.random.default_rng(seed)
    mask, boxes = np.zeros((height, width), np.uint8), []
    for _ in range(height * width // 4500):
        left, top = (int(random.integers(0, side - 34)) for side in (width, height))
        boxes.append((left, top, left + int(random.integers(16, 34)), top + int(random.integers(16, 34))))
        mask[top : boxes[-1][3], left : boxes[-1][2]] = 1
    pixels = np.where(mask[..., None], [190, 170, 130], [30, 60, 90]) + random.normal(0, 6, (height, width, 3))
    return pixels.clip(1, 255).astype(np.uint8), mask, boxes


def clouded(pixels, row, column, radius):
    """The pixels under a round cloud whose outer 30 px are thin, and how much of each pixel it covers."""
    rows, columns = np.ogrid[: pixels.shape[0], : pixels.shape[1]]
    cover = ((radius - np.hypot(rows - row, columns - column)) / 30).clip(0, 1)
    return (pixels + cover[..., None] * (240.0 - pixels)).round().astype(np.uint8), cover


def write_labelme(folder, count=12):
    for seed in range(count):
        site = folder / f"site{seed % 4}"
        site.mkdir(parents=True, exist_ok=True)
        pixels, _, boxes = draw(seed, 96 + 11 * (seed % 2), 96 + 20 * (seed % 3))
        Image.fromarray(pixels).save(site / f"{seed}.png")
        shapes = [{"label": "raft", "shape_type": "rectangle", "points": [box[:2], box[2:]]} for box in boxes]
        (site / f"{seed}.json").write_text(json.dumps({"imagePath": f"{seed}.png", "shapes": shapes}))
    return folder


def write_raster(path, pixels, **profile):
    height, width, count = pixels.shape
    profile = {"driver": "GTiff", **UTM, **profile}
    with rasterio.open(path, "w", width=width, height=height, count=count, dtype=pixels.dtype, **profile) as raster:
        raster.write(pixels.transpose(2, 0, 1))
    return path


def in_float32(model):
    """The model, changed so that `auto` runs it in float32 whatever this processor has and however fast that is."""
    bundle = Bundle.load(model)
    return replace(bundle, precision_checks=[check | {"speedup": 0} for check in bundle.precision_checks]).save().path


def read_band(path):
    with rasterio.open(path) as raster:
        return raster.read(1)


def iou(first, second):
    return ((first == 1) & (second == 1)).sum() / ((first == 1) | (second == 1)).sum()


def run_python(*arguments, cwd=ROOT, **options):
    """Run Python in a fresh process."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300, check=False, **options)
