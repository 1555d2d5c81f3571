"""Compare every backbone with timm's, or for DINOv2 with that of transformers, on the same weights.

python benchmarks/timm_parity.py PYTHON

PYTHON is that of an environment with timm and transformers. Where pretrained weights cannot be downloaded, timm's model
gets random ones. Backbones are compared whole, and dilated to an output stride of 8 where timm can do that.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from raftmap.backends.tensorflow import keras
from raftmap.errors import RaftmapError
from raftmap.networks.backbones import build_backbone
from raftmap.networks.backbones.dinov2 import dinov2_small
from raftmap.networks.design import BACKBONES, SEGMENTING, TRANSFORMER
from raftmap.networks.downloads import find_weights
from raftmap.networks.weights import load_weights

TIMM = """
import sys, numpy, timm, torch, transformers
from safetensors.torch import load_file, save_file
image = torch.from_numpy(numpy.load("image.npy")).permute(0, 3, 1, 2)
torch.set_grad_enabled(False)
for name, repository, weights, stride in zip(*[iter(sys.argv[1:])] * 4):
    if name == "dinov2_small":
        features = transformers.AutoModel.from_pretrained(repository)(image).last_hidden_state
    else:
        options = {} if stride == "32" else {"output_stride": int(stride)}
        model = timm.create_model(repository.split("/")[1].split(".")[0], **options)
        if weights.startswith("random"):
            for module in model.modules():
                if isinstance(module, torch.nn.BatchNorm2d):
                    module.weight.uniform_(0.2, 0.8), module.bias.uniform_(-0.3, 0.3)
                    module.momentum = 1.0
            model.train()(image)
            save_file(model.state_dict(), weights)
        else:
            model.load_state_dict(load_file(weights), strict=name != "inception_v3")
        features = model.eval().forward_features(image).permute(0, 2, 3, 1)
    numpy.save(f"{name}-{stride}.npy", features.numpy())
"""

CONVOLUTIONAL = [name for name in SEGMENTING if name != TRANSFORMER]


def weights_of(name: str, stride: int) -> str:
    try:
        return str(find_weights("imagenet", BACKBONES[name]))
    except RaftmapError:
        return f"random-{name}-{stride}.safetensors"


cases = [(name, 32) for name in (*CONVOLUTIONAL, "dinov2_small")]
cases += [(name, 8) for name in CONVOLUTIONAL if name not in ("inception_v3", "xception")]
files = {case: weights_of(*case) for case in cases}
image, errors = np.random.default_rng(0).standard_normal((1, 168, 168, 3), np.float32), []
with tempfile.TemporaryDirectory() as folder:
    np.save(Path(folder, "image.npy"), image)
    arguments = [
        str(part) for (n, stride), file in files.items() for part in (n, BACKBONES[n].repository, file, stride)
    ]
    subprocess.run([sys.argv[1], "-c", TIMM, *arguments], cwd=folder, check=True)
    for (name, stride), file in files.items():
        pixels = keras.Input(image.shape[1:])
        levels = dinov2_small(pixels) if name == "dinov2_small" else build_backbone(name, pixels, output_stride=stride)
        backbone = keras.Model(pixels, levels[max(levels)])
        load_weights(backbone, Path(folder, file))
        theirs = np.load(Path(folder, f"{name}-{stride}.npy"))
        errors.append(np.abs(backbone(image) - theirs).max() / np.abs(theirs).max())
        kind = "random" if file.startswith("random") else "pretrained"
        print(f"{name}, {kind}, output stride {stride}: largest difference {errors[-1]:.1e} of the largest value")
sys.exit(int(max(errors) > 1e-3))
