"""How well an ONNX export, tiled as its metadata tells Deepness to, agrees with `predict` in float32.

usage: python benchmarks/deepness.py MODEL IMAGE
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnxruntime

import raftmap
from raftmap.backends.devices import core_count
from raftmap.geo.imagery.mosaic import Mosaic


def tiled(file: Path, pixels: np.ndarray) -> np.ndarray:
    """Labels from overlapping tiles, of which the middles are kept. Beyond the edge is black."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = core_count()  # By default it takes cores that the process was not given.
    session = onnxruntime.InferenceSession(file, options)
    side = session.get_inputs()[0].shape[-1]
    margin = side * json.loads(session.get_modelmeta().custom_metadata_map["tiles_overlap"]) // 200
    step, (height, width, _) = side - 2 * margin, pixels.shape
    padded = np.pad(pixels, ((margin, side), (margin, side), (0, 0))).transpose(2, 0, 1)
    labels = np.zeros((height + step, width + step), np.uint8)
    for top in range(0, height, step):
        for left in range(0, width, step):
            tile = np.float32(padded[None, :, top : top + side, left : left + side] / 255)
            found = session.run(None, {"image": tile})[0][0].argmax(axis=0)
            labels[top : top + step, left : left + step] = found[margin : margin + step, margin : margin + step]
    return labels[:height, :width]


def main() -> None:
    model, image = sys.argv[1:]
    with Mosaic.open(image) as mosaic, tempfile.TemporaryDirectory() as folder:
        expected = raftmap.Predictor(model, precision="float32").label_all(mosaic)
        found = tiled(
            raftmap.export_model(model, Path(folder, "model.onnx")).output, mosaic.read(mosaic.grid.window)[0]
        )
    found, expected = found[expected != 255], expected[expected != 255]
    area = np.count_nonzero(found) / np.count_nonzero(expected) - 1
    print(f"{np.mean(found == expected):.4%} of {len(found):,} pixels agree; the objects' area differs by {area:+.3%}")


if __name__ == "__main__":
    main()
