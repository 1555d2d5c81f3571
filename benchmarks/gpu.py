"""A mosaic from file to COG on the GPU, beside a plain loop of one tile at a time with the same network.

    python benchmarks/gpu.py MODEL MOSAIC.tif WORK [--precision auto]

The target is 10 s for 50,000 x 50,000 px on an H100, and 5 times the loop. With KERAS_BACKEND=jax it needs neither
TensorFlow nor OpenVINO. Both times leave out importing the back end; raftmap's includes compiling, and the loop's
leaves out writing and margins.
"""

import argparse
import time
from itertools import islice
from pathlib import Path

import numpy as np
import rasterio

import raftmap
from raftmap.backends.tensorflow import compile_function, keras
from raftmap.bundle import Bundle
from raftmap.geo.windows import cover
from raftmap.networks.storage import load_network

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
for name in ("model", "mosaic", "work"):
    parser.add_argument(name, type=Path)
parser.add_argument("--precision", default="auto")
arguments = parser.parse_args()

result = raftmap.predict(
    arguments.model, arguments.mosaic, arguments.work / "map.tif", engine="tensorflow", precision=arguments.precision,
    overwrite=True,
)  # fmt: skip
ours = result.pixels / 1e6 / result.seconds
stages = ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in result.stage_seconds.items())
print(
    f"{result.engine} on the {result.device} in {result.precision}: {result.seconds:.1f} s, {ours:.1f} Mpx/s ({stages})"
)

network = load_network(Bundle.load(arguments.model))
label = compile_function(lambda tile: keras.ops.argmax(network(keras.ops.cast(tile, "float32")), axis=-1), xla=False)
with rasterio.open(arguments.mosaic) as raster:
    times = [time.perf_counter()]
    for window in islice(cover(raster.width, raster.height, 500, 500), 1000):
        tile = np.zeros((1, 512, 512, raster.count), raster.dtypes[0])
        tile[0, : window.height, : window.width] = raster.read(window=window).transpose(1, 2, 0)
        keras.ops.convert_to_numpy(label(tile))
        times.append(time.perf_counter())
loop = 0.25 / np.diff(times)[1:].mean()
print(f"One tile at a time: {loop:.1f} Mpx/s; raftmap is {ours / loop:.1f} times that")
