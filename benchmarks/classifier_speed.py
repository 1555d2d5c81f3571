"""Images per second beside timm, and memory against the number of images.

    python benchmarks/classifier_speed.py IMAGES WORK PYTHON MODEL... [--many MODEL]

IMAGES is a folder of JPEGs, of which 200 are used. PYTHON is that of an environment with timm. Times leave out start-up
and loading the model, on both sides. `--many` is a small model, to predict 10,000 and 100,000 images with.
"""

import argparse
import os
import shutil
import sys
import time
from pathlib import Path

from measuring import measure

from raftmap.bundle import Bundle
from raftmap.data.labels.photos import Photo
from raftmap.inference.engines.selection import open_classifier

TIMM_NAMES = {"dinov2_small": "vit_small_patch14_dinov2", "xception": "legacy_xception"}
TIMM = """
import sys, time, timm, torch
from PIL import Image
from torchvision.transforms import v2
name, side, *files = sys.argv[1:]
side = int(side)
model = timm.create_model(name, **({"img_size": side} if "vit" in name else {}))
model = model.eval().to(memory_format=torch.channels_last)
standardise = v2.Normalize([0.5] * 3, [0.5] * 3)
prepare = v2.Compose([v2.Resize((side, side)), v2.ToImage(), v2.ToDtype(torch.float32, True), standardise])

def rate(size, files):
    started = time.perf_counter()
    with torch.inference_mode():
        for start in range(0, len(files), size):
            batch = torch.stack([prepare(Image.open(file).convert("RGB")) for file in files[start : start + size]])
            model(batch.contiguous(memory_format=torch.channels_last))
    return len(files) / (time.perf_counter() - started)

rate(1, files[:2])
best = max((1, 4, 16), key=lambda size: rate(size, files[:16]))
print(rate(best, files), best)
"""

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
for name in ("images", "work", "peer"):
    parser.add_argument(name, type=Path)
parser.add_argument("models", type=Path, nargs="*")
parser.add_argument("--many", type=Path)
parser.add_argument("--count", type=int, default=200)
arguments = parser.parse_args()
files = sorted(arguments.images.rglob("*.jpg"))[: arguments.count]

for count in (10_000, 100_000) if arguments.many else ():
    (folder := arguments.work / f"images-{count}").mkdir(parents=True, exist_ok=True)
    sources = [Path(shutil.copy(file, arguments.work)) for file in files]
    for index in range(len(list(folder.iterdir())), count):
        os.link(sources[index % len(sources)], folder / f"{index}.jpg")
    command = sys.executable, "-m", "raftmap", "predict", arguments.many, folder, "-o", arguments.work / "classes.csv"
    run = measure(*command, "--overwrite")
    print(f"{count:,} images: {run.seconds:.0f} s, {run.peak_mb:.0f} MB", flush=True)

for bundle in map(Bundle.load, arguments.models):
    runner, backbone = open_classifier(bundle, "auto", "auto"), bundle.settings["network"]["backbone"]
    for some in (files[:4], files):
        started = time.perf_counter()
        list(runner.map(lambda file, side_px=runner.side_px: Photo(file, "").read(side_px), some))
    ours = len(files) / (time.perf_counter() - started)
    theirs, batch = measure(
        arguments.peer, "-c", TIMM, TIMM_NAMES.get(backbone, backbone), runner.side_px, *files
    ).output.split()
    print(f"{backbone}: {ours:.1f} images/s; timm {float(theirs):.1f} at batch {batch}: {ours / float(theirs):.2f} x")
