"""One peer on one mosaic. prediction.py runs this in the peers' environment.

The `same` peers get raftmap's trained network as a frozen TorchScript module in channels-last layout, PyTorch's
fastest plain form. geoai also gets raftmap's window and overlap; geo-inference always overlaps by half.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import rasterio
import torch
from torch.nn import functional


class Twin(torch.nn.Module):
    def __init__(self, path, input_scale, softmax):
        super().__init__()
        stored = np.load(path)
        self.steps, self.input_scale, self.softmax = json.loads(str(stored["steps"])), input_scale, softmax
        self.arrays = {name: torch.from_numpy(stored[name]) for name in stored if name != "steps"}

    def forward(self, image):
        values = {"image": (image.float() * self.input_scale).contiguous(memory_format=torch.channels_last)}
        for step in self.steps:
            x = values[step["name"]] = self.layer(step, [values[name] for name in step["inputs"]])
        return x.softmax(1) if self.softmax else x

    def layer(self, step, inputs):
        x, weights = inputs[0], [self.arrays.get(f"{step['name']}/{index}") for index in range(4)]
        match step["kind"]:
            case "Conv2D" | "DepthwiseConv2D":
                depthwise, rate = step["kind"] != "Conv2D", step["dilation_rate"][0]
                kernel = weights[0].permute((2, 3, 0, 1) if depthwise else (3, 2, 0, 1)).contiguous()
                pad = step["kernel_size"][0] // 2 * rate if step["padding"] == "same" else 0
                groups = len(kernel) if depthwise else 1
                return functional.conv2d(x, kernel, weights[1], step["strides"], pad, rate, int(groups))
            case "BatchNormalization":
                return functional.batch_norm(x, weights[2], weights[3], weights[0], weights[1], eps=step["epsilon"])
            case "Rescaling":
                return x * torch.tensor(step["scale"])[:, None, None] + torch.tensor(step["offset"])[:, None, None]
            case "AveragePooling2D":
                return functional.avg_pool2d(x, step["pool_size"])
            case "ZeroPadding2D":
                return functional.pad(x, [*step["padding"][1], *step["padding"][0]])
            case "UpSampling2D":
                return functional.interpolate(x, scale_factor=float(step["size"][0]), mode="bilinear")
            case "ReLU":
                return functional.relu6(x, inplace=True)
            case "Concatenate":
                return torch.cat(inputs, 1)
            case "Add":
                return x + inputs[1]
        raise ValueError(step["kind"])


def frozen(twin):
    with torch.no_grad():
        return torch.jit.freeze(torch.jit.trace(twin.eval(), torch.zeros(1, 3, 64, 64)))


peer, mosaic, network, ours, work = sys.argv[1:]
output = Path(work, "peer.tif")
if peer == "geo-inference-same":
    from geo_inference.geo_inference import GeoInference

    frozen(Twin(network, 1, softmax=True)).save(script := str(Path(work, "twin.pt")))
    inference = GeoInference(model=script, work_dir=work, device="cpu", num_classes=2)
    started = time.perf_counter()
    output = Path(work, inference(mosaic, workers=torch.get_num_threads()))
else:
    from geoai.train import semantic_inference_on_geotiff
    from segmentation_models_pytorch import Unet

    same = peer == "geoai-same"
    model = frozen(Twin(network, 255, softmax=False)) if same else Unet("resnet34", encoder_weights=None, classes=2)
    options = {"window_size": 2352, "overlap": 352, "batch_size": 1} if same else {}
    started = time.perf_counter()
    semantic_inference_on_geotiff(model, mosaic, str(output), device=torch.device("cpu"), quiet=True, **options)
seconds = time.perf_counter() - started

with rasterio.open(output) as theirs, rasterio.open(ours) as mine:
    report = f"{seconds:.1f} s, {theirs.width * theirs.height / 1e6 / seconds:.2f} Mpx/s"
    if peer.endswith("same"):
        first, second = theirs.read(1) == 1, mine.read(1) == 1
        report += f", IoU with raftmap's map {(first & second).sum() / (first | second).sum():.3f}"
output.unlink()
print(report)
