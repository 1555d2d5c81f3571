"""Time and memory of training from twenty outlines that lie all over a large mosaic.

    python benchmarks/marks_on_a_mosaic.py MOSAIC MASK WORK [MINUTES]

MOSAIC repeats one scene, mirrored at its edges, and MASK holds that scene's rafts.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pyogrio
import rasterio
import shapely
from measuring import measure
from rasterio import features
from shapely import affinity
from shapely.geometry import shape

mosaic, mask, work = map(Path, sys.argv[1:4])
minutes, random = float(sys.argv[4]) if sys.argv[4:] else 5, np.random.default_rng(0)
work.mkdir(parents=True, exist_ok=True)
with rasterio.open(mask) as raster, rasterio.open(mosaic) as large:
    ids = raster.read(1)
rafts = [raft for found, _ in features.shapes(ids, ids == 1) if (raft := shape(found)).area > 200]
period = 2 * np.array(ids.shape[::-1])
corners = random.integers(0, np.array(large.shape[::-1]) // period, (20, 2)) * period
outlines = [
    affinity.affine_transform(affinity.translate(raft, *corner), large.transform.to_shapely())
    for raft, corner in zip(random.choice(rafts, 20, replace=False), corners, strict=True)
]
labels, marks = [np.full(20, "raft", object)], work / "marks.gpkg"
pyogrio.raw.write(marks, shapely.to_wkb(outlines), labels, ["label"], geometry_type="Polygon", crs=large.crs.to_wkt())
options = "--image", mosaic, "-o", work / "model", "--minutes", minutes, "--overwrite", "--json"
run = measure(sys.executable, "-m", "raftmap", "train", "deeplab", marks, *options)
steps = json.loads(run.output)["steps"]
print(f"{run.seconds - 60 * minutes:.0f} s outside the budget, {run.peak_mb:.0f} MB, {steps} steps")
