"""Every backbone under the default recipe: accuracy after a short run, speed, and agreement between the engines.

    python benchmarks/backbones.py CAGES WORK [--minutes 1.5] [--only NAME...]

CAGES holds train/ and test/. `--only paper` instead fits the paper's network, from random weights, to eight chips.
"""

import argparse
import json
import shutil
import sys
import time
from pathlib import Path

import numpy as np
from measuring import measure
from PIL import Image

import raftmap
from raftmap.errors import RaftmapError
from raftmap.networks.design import BACKBONES, SEGMENTING, TRANSFORMER
from raftmap.networks.downloads import find_weights
from raftmap.training.recipe import RECIPES


def train(data: Path, name: str, *options: object) -> dict:
    command = sys.executable, "-m", "raftmap", "train", "deeplab", data, "-o", work / name, "--overwrite", "--json"
    return json.loads(measure(*command, *options).output)


def row(name: str) -> None:
    try:
        weights = find_weights("imagenet", BACKBONES[name]) and "imagenet"
    except RaftmapError:
        weights = "none"
    network = ("--recipe", "accurate") if name == TRANSFORMER else ("--backbone", name)
    trained = train(work / "sites", name, *network, "--weights", weights, "--minutes", arguments.minutes)
    cage = raftmap.evaluate(work / name, arguments.cages / "test").classes["cage"]
    fast, exact = (raftmap.Predictor(work / name, engine, "float32") for engine in ("openvino", "tensorflow"))
    tile = np.asarray(Image.open(min(arguments.cages.glob("test/*/*.jpg"))))
    alike = np.mean(fast.predict_image(tile) == exact.predict_image(tile))
    # One block with all of its margin, as inside a mosaic.
    footprint, block_px = fast.bundle.footprint, fast.block_px(None)
    side = -(-(block_px + 2 * footprint.margin_px) // footprint.stride_px) * footprint.stride_px
    window = np.tile(tile, (side // 256 + 1, side // 256 + 1, 1))[:side, :side]
    for _ in range(2):
        started = time.perf_counter()
        fast.engine.label(window, False)
    rate = block_px**2 / 1e6 / (time.perf_counter() - started)
    print(
        f"{name} ({weights}): cage IoU {cage.iou:.3f}, {trained['steps'] / trained['fitting_seconds']:.1f} steps/s, "
        f"{rate:.1f} Mpx/s, margin {footprint.margin_px} px, engines agree on {alike:.3%}"
    )


def paper() -> None:
    """Its network, batch of 1 and frozen norms, with the crop and the optimiser of a run of minutes."""
    (chips := work / "chips").mkdir(exist_ok=True)
    for file in sorted(arguments.cages.glob("train/site01/*.json"))[::10][:8]:
        for part in file.parent.glob(f"{file.stem}.*"):
            shutil.copy(part, chips)
    raftmap.prepare_dataset(chips, work / "eight", val_share=0, overwrite=True)
    text = (RECIPES / "paper.toml").read_text()
    changes = {"513": "128", "= 500": "= 116", '"sgd"': '"adamw"', "1e-4": "3e-4", "focus = 0.0": "focus = 0.6"}
    for old, new in (changes | {"scale = 2.0": "scale = 1.1", "1.25": "1.0", "45.0": "0.0"}).items():
        text = text.replace(old, new)
    (work / "paper.toml").write_text(text)
    result = train(work / "eight", "paper", "--recipe", work / "paper.toml", "--weights", "none", "--steps", 800)
    print(f"paper: cage IoU {result['classes']['cage']['iou']:.3f} after {result['fitting_seconds']:.0f} s")


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("cages", type=Path)
parser.add_argument("work", type=Path)
parser.add_argument("--minutes", type=float, default=1.5)
parser.add_argument("--only", nargs="+", default=SEGMENTING)
arguments = parser.parse_args()
work = arguments.work
sys.stdout.reconfigure(line_buffering=True)
sites = [arguments.cages / "train" / f"site{number:02}" for number in (1, 2, 8, 10)]
raftmap.prepare_dataset(sites, work / "sites", val_share=0, overwrite=True)
for backbone in arguments.only:
    paper() if backbone == "paper" else row(backbone)
