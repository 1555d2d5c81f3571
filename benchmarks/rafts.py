"""A model on the real raft bay: as it was trained, under another stretch, and on synthetic dates with a cloud.

python benchmarks/rafts.py MODEL RAFTS TOOLS WORK

RAFTS holds bay.tif, truth.tif, train/ and restretched/. TOOLS holds make_dates.py and score_map.py.
"""

import json
import subprocess
import sys
from pathlib import Path

import rasterio

import raftmap

SEEDS = (0, 1, 2)

model, rafts, tools, work = map(Path, sys.argv[1:])


def tool(name: str, *arguments: object) -> str:
    return subprocess.check_output([sys.executable, tools / name, *map(str, arguments)], text=True)


def row(title: str, image: Path, truth: Path, cloud: Path | None = None) -> None:
    """Forced, so that a refusal can be compared with the error that it prevents."""
    result = raftmap.predict(model, image, work / "map.tif", force=True, overwrite=True)
    scores = json.loads(tool("score_map.py", result.output, truth))
    hidden = f"{result.unobserved.cloud_pixels / (result.pixels + result.unobserved.cloud_pixels):.2%} taken for cloud"
    if cloud:
        with rasterio.open(cloud) as true_cloud, rasterio.open(result.output) as mapped:
            hidden += f", {(mapped.read(1)[true_cloud.read(1) > 0] == 255).mean():.1%} of the cloud is nodata"
        # What the buffer round the cloud hides is unobserved, and no miss.
        with rasterio.open(truth) as whole, rasterio.open(result.output) as mapped:
            labels, profile = whole.read(), whole.profile
            labels[mapped.read() == 255] = 255
        with rasterio.open(work / "seen.tif", "w", **profile) as seen:
            seen.write(labels)
        hidden += (
            f"; area where observed {json.loads(tool('score_map.py', result.output, seen.name))['area_bias']:+.1%}"
        )
    print(
        f"{title}: IoU {scores['iou']:.4f}, area {scores['area_bias']:+.1%}, count {scores['count_bias']:+.1%}; "
        f"{result.check['verdict']} ({result.check['area_shift']:+.1%}) in {result.stage_seconds['check']:.1f} s;",
        hidden,
        flush=True,
    )


work.mkdir(parents=True, exist_ok=True)
row("bay", rafts / "bay.tif", rafts / "truth.tif")
raft = raftmap.evaluate(model, rafts / "restretched").classes["raft"]
chips = raftmap.predict(model, rafts / "restretched/images", work / "chips", force=True, overwrite=True)
print(f"restretched: IoU {raft.iou:.4f}, area {raft.area_bias:+.1%}; {chips.doubts}, {chips.unobserved.describe()}")
for seed in SEEDS:
    if not ((dates := work / f"dates-{seed}") / "truth.json").exists():
        tool("make_dates.py", rafts, dates, seed)
    row(f"2015, seed {seed}", dates / "bay-2015.tif", dates / "truth-2015.tif")
    row(f"2019, seed {seed}", dates / "bay-2019.tif", dates / "truth-2019.tif", dates / "cloud-2019.tif")
for block in sorted(rafts.glob("train/images/*.tif")):
    verdict = raftmap.predict(model, block, work / "map.tif", force=True, overwrite=True).check["verdict"]
    print(f"{block.stem} {verdict}", end="; ")
print()
