"""Compare the Keras MobileNetV2 with timm's, on the same ImageNet weights.

python benchmarks/timm_parity.py PYTHON

PYTHON is that of an environment with timm.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from raftmap.framework import keras
from raftmap.networks.design import IMAGENET_REPOSITORIES
from raftmap.networks.downloads import find_weights
from raftmap.networks.mobilenet import mobilenet_v2
from raftmap.networks.weights import load_weights

TIMM = """
import sys, numpy, timm, torch
model = timm.create_model("mobilenetv2_100.ra_in1k", pretrained=True, features_only=True).eval()
with torch.no_grad():
    levels = model(torch.from_numpy(numpy.load("image.npy")).permute(0, 3, 1, 2))
numpy.savez("levels.npz", *(level.permute(0, 2, 3, 1).numpy() for level in levels))
"""

image = np.random.default_rng(0).standard_normal((2, 224, 288, 3), np.float32)
with tempfile.TemporaryDirectory() as folder:
    np.save(Path(folder, "image.npy"), image)
    subprocess.run([sys.argv[1], "-c", TIMM], cwd=folder, check=True)
    expected = list(np.load(Path(folder, "levels.npz")).values())

pixels = keras.Input((None, None, 3))
levels = mobilenet_v2(pixels, blocks=17, output_stride=32)
backbone = keras.Model(pixels, list(levels.values()))
load_weights(backbone, find_weights("imagenet", IMAGENET_REPOSITORIES["mobilenet_v2"]))
errors = [
    np.abs(ours - theirs).max() / np.abs(theirs).max() for ours, theirs in zip(backbone(image), expected, strict=True)
]
for stride, error in zip(levels, errors, strict=True):
    print(f"stride {stride}: largest difference {error:.1e} of the largest value")
sys.exit(int(max(errors) > 1e-4))
