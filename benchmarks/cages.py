"""A trained model on the real cage scene: cages found, area on the shore, and the effect of the tile grid.

python benchmarks/cages.py MODEL CAGES WORK

CAGES holds test/, scene.tif and scene_cages.geojson.
"""

import sys
from pathlib import Path

import rasterio
from rasterio.features import rasterize

import raftmap
from raftmap.geo.placing import read_features
from raftmap.geo.windows import Grid

SHORE_COLUMN = 2450

model, cages, work = map(Path, sys.argv[1:])
scores = raftmap.evaluate(model, cages / "test")
cage = scores.classes["cage"]
print(f"test: cage IoU {cage.iou:.4f}, accuracy {scores.accuracy:.4f}, kappa {scores.kappa:.3f}")
print(f"test: producer's accuracy {cage.recall:.3f}, area bias {cage.recall / cage.precision - 1:+.1%}")

maps = []
for tile in (500, 700, 130):
    result = raftmap.predict(model, cages / "scene.tif", work / f"scene-{tile}.tif", tile=tile, overwrite=True)
    with rasterio.open(result.output) as raster:
        maps.append(raster.read(1) == 1)
        grid = Grid.of(raster)
    print(f"--tile {tile}: {maps[-1].sum():,} cage pixels, {(maps[-1] != maps[0]).sum()} differ from --tile 500")
print(f"check: {result.check['verdict']}; {result.unobserved.cloud_pixels / maps[0].size:.2%} taken for cloud")
boxes = read_features(cages / "scene_cages.geojson", grid).geometries
covered = [maps[0][rasterize([box], maps[0].shape) == 1].mean() for box in boxes]
print(f"{sum(share > 0.5 for share in covered)} of {len(boxes)} boxes over half mapped; least {min(covered):.0%}")
print(f"{maps[0][:, SHORE_COLUMN:].sum() / maps[0].sum():.1%} of the mapped area is on the shore side")
