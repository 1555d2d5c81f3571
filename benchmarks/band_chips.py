"""A classifier of 32 px chips of Sentinel-2, on six bands and on three.

    python benchmarks/band_chips.py SENTINEL2 WORK

SENTINEL2 holds YEAR.tif and mangrove-YEAR.tif. A chip is mangrove if over half of it is. Chips of one block of
128 px stay in one fold.
"""

import sys
from pathlib import Path

import rasterio
from rasterio.windows import Window

import raftmap

stacks, work = map(Path, sys.argv[1:3])
work.mkdir(parents=True, exist_ok=True)
rows = ["path,label,group"]
with rasterio.open(stacks / "2020.tif") as stack, rasterio.open(stacks / "mangrove-2020.tif") as mask:
    for top in range(0, stack.height, 32):
        for left in range(0, stack.width, 32):
            window, name = Window(left, top, 32, 32), f"{top}-{left}.tif"
            grid = {"crs": stack.crs, "transform": stack.window_transform(window)}
            with rasterio.open(work / name, "w", "GTiff", 32, 32, stack.count, dtype=stack.dtypes[0], **grid) as chip:
                chip.write(stack.read(window=window))
                chip.descriptions, chip.scales, chip.offsets = stack.descriptions, stack.scales, stack.offsets
            label = "mangrove" if (mask.read(1, window=window) == 1).mean() > 0.5 else "other"
            rows.append(f"{name},{label},{top // 128}-{left // 128}")
(work / "chips.csv").write_text("\n".join(rows), encoding="utf-8")
for name, bands in (("six", None), ("three", ["red", "green", "blue"])):
    result = raftmap.train_classifier(work / "chips.csv", work / name, bands=bands, folds=5, overwrite=True).to_json()
    shown = ("accuracy", "accuracy_interval", "macro_f1", "macro_f1_interval", "features")
    print(name, {key: result[key] for key in shown}, flush=True)
