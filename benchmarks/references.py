"""What commands are timed beside: the same job with other tools, or the part of it that no tool can avoid.

`python references.py JOB FILE...` prints one JSON object.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import rasterio


def read(*paths: str) -> dict:
    """Decode every block, and do nothing with it."""
    pixels = 0
    for path in paths:
        with rasterio.Env(GDAL_CACHEMAX=64 << 20), rasterio.open(path) as raster:
            pixels += sum(raster.read(window=window)[0].size for _, window in raster.block_windows(1))
    return {"pixels": pixels}


def decode(folder: str) -> dict:
    """Decode every JPEG."""
    from PIL import Image

    return {"pixels": sum(np.asarray(Image.open(path)).size for path in Path(folder).rglob("*.jpg"))}


def exactextract(path: str, zones: str) -> dict:
    """Raft pixels by zone. On a map of 0 and 1 that is `sum`, which is exactextract's cheapest statistic."""
    from exactextract import exact_extract

    features = json.loads(Path(zones).read_bytes())["features"]
    with rasterio.open(path) as raster:
        rows = exact_extract(raster, features, ["sum"], include_cols=["name"])
    return {row["properties"]["name"]: row["properties"]["sum"] for row in rows}


def shapes(*paths: str) -> dict:
    """Trace the rafts alone, and neither measure nor write them."""
    from rasterio import features

    objects = 0
    for path in paths:
        with rasterio.open(path) as raster:
            pixels = raster.read(1)
            objects += sum(1 for _ in features.shapes(pixels, mask=pixels == 1, transform=raster.transform))
    return {"objects": objects}


def difference(before: str, after: str) -> dict:
    """The usual script: whole arrays, a count of each transition, and a COG."""
    with rasterio.open(before) as first, rasterio.open(after) as second:
        codes = 2 * first.read(1) + second.read(1)
        profile = first.meta | {"driver": "COG", "compress": "deflate", "num_threads": "all_cpus"}
    with rasterio.open("difference.tif", "w", resampling="nearest", **profile) as target:
        target.write(codes, 1)
    return {code: int(np.count_nonzero(codes == code)) for code in range(4)}


def network(model: str, pixels: str, precision: str) -> dict:
    """The model's OpenVINO graph on so many pixels of zeros, with no margins, files or labels."""
    from raftmap.bundle import Bundle
    from raftmap.inference.engines.openvino import CompiledGraph, read_graph

    graph = read_graph(Bundle.load(model), precision)
    side = graph.input().partial_shape[2]
    side, threads = (side.get_length(), 4) if side.is_static else (1024, 1)
    compiled = CompiledGraph(graph, precision, streams=threads > 1)
    with ThreadPoolExecutor(threads) as pool:
        window = np.zeros((3, side, side), np.uint8).transpose(1, 2, 0)
        return {"windows": sum(1 for _ in pool.map(compiled.run, [window] * -(-int(pixels) // side**2)))}


def keras_fit(model: str, steps: str) -> dict:
    """Keras's own `fit` of the same network, on a batch of noise, and `save`. Nothing is read, scored or quantised."""
    import keras

    network, random = keras.saving.load_model(Path(model, "model.keras")), np.random.default_rng(0)
    network.compile("adamw", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    batch = random.random((8, 192, 192, 3), np.float32), random.integers(2, size=(8, 192, 192))
    network.fit((batch for _ in range(int(steps))), steps_per_epoch=int(steps), shuffle=False, verbose=0)
    network.save("fitted.keras")
    return {}


def keras_export(model: str) -> dict:
    """Keras's own export, which neither pads nor gives labels."""
    import keras

    keras.saving.load_model(Path(model, "model.keras")).export("exported", verbose=False)
    return {}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
