"""Time to accuracy on the cage data, beside U-Net on ResNet-34 from segmentation-models-pytorch.

    python benchmarks/training.py CAGES WORK PYTHON [--minutes 5] [--seeds 0 1]

PYTHON is that of an environment with segmentation-models-pytorch. The peer gets the minutes, and raftmap half of them.
Both train on the same images.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from measuring import measure

import raftmap
from raftmap.data.prepare.prepare import read_samples
from raftmap.networks.design import BACKBONES
from raftmap.networks.downloads import find_weights

PEER = """
import sys, time, numpy as np, torch, segmentation_models_pytorch as smp
from safetensors.torch import load_file
work, weights, seconds, seed = sys.argv[1], sys.argv[2], float(sys.argv[3]), int(sys.argv[4])
torch.manual_seed(seed)
random = np.random.default_rng(seed)
train, test = (list(np.load(f"{work}/{name}.npz").values()) for name in ("train", "test"))
model = smp.Unet("resnet34", encoder_weights=None, classes=2).to(memory_format=torch.channels_last)
model.encoder.load_state_dict(load_file(weights))
optimiser, dice = torch.optim.AdamW(model.parameters(), 1e-3), smp.losses.DiceLoss("multiclass")

def tensors(images):
    stack = torch.from_numpy(np.stack(images)).permute(0, 3, 1, 2)
    return (stack[:, :3] - 115.0) / 58, stack[:, 3].long()

def crop():
    image = train[random.integers(len(train))]
    top, left = (random.integers(side - 159) for side in image.shape[:2])
    return np.rot90(image[top : top + 160, left : left + 160], random.integers(4))[:: random.choice((-1, 1))]

started, steps = time.monotonic(), 0
while (done := (time.monotonic() - started) / seconds) < 1:
    optimiser.param_groups[0]["lr"] = 1e-3 * min(0.02 + done / 0.03, 1) * (1 - done) ** 0.9
    pixels, mask = tensors([crop() for _ in range(8)])
    logits = model(pixels * (0.8 + 0.4 * torch.rand(8, 1, 1, 1)) + 0.4 * (torch.rand(8, 3, 1, 1) - 0.5))
    optimiser.zero_grad()
    (torch.nn.functional.cross_entropy(logits, mask) + dice(logits, mask)).backward()
    optimiser.step()
    steps += 1
both = either = 0
with torch.no_grad():
    for pixels, mask in (tensors([image]) for image in test):
        found = model.eval()(pixels).argmax(1) == 1
        both, either = both + (found & (mask == 1)).sum(), either + (found | (mask == 1)).sum()
print(f"cage IoU {both / either:.4f}, {steps} steps")
"""

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
for name in ("cages", "work", "peer"):
    parser.add_argument(name, type=Path)
parser.add_argument("--minutes", type=float, default=5)
parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
arguments = parser.parse_args()
work, test = arguments.work, arguments.cages / "test"
dataset = raftmap.prepare_dataset(arguments.cages / "train", work / "dataset", overwrite=True).dataset
for name, samples in (("train", dataset.samples("train")), ("test", read_samples(test, dataset.classes))):
    np.savez(work / f"{name}.npz", *(np.dstack([s.image, s.mask]) for s in samples if min(s.mask.shape) >= 160))

weights = find_weights("imagenet", BACKBONES["resnet34"])
peer = measure(arguments.peer, "-c", PEER, work, weights, 60 * arguments.minutes, arguments.seeds[0])
print(f"U-Net, {arguments.minutes:g} minutes: {peer.output.strip()}", flush=True)
for seed in arguments.seeds:
    command = sys.executable, "-m", "raftmap", "train", "deeplab", dataset.path, "-o", work / "model", "--overwrite"
    measure(*command, "--minutes", arguments.minutes / 2, "--seed", seed)
    iou = raftmap.evaluate(work / "model", test).classes["cage"].iou
    print(f"raftmap, {arguments.minutes / 2:g} minutes, seed {seed}: cage IoU {iou:.4f}", flush=True)
