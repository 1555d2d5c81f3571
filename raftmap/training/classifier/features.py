"""Feature vectors of images, computed once and kept on disk."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from huggingface_hub import cached_assets_path

from raftmap.backends.devices import has_gpu
from raftmap.data.labels.photos import DECODING
from raftmap.errors import RaftmapError, first_line
from raftmap.inference.engines.classifier import ImageRunner
from raftmap.progress import progress, tracked

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras

_COMMIT_EVERY = 64

Reader = Callable[[int], np.ndarray]
"""Gives the square image at a position."""


def open_runner(network: keras.Model, read: Reader) -> ImageRunner:
    """The network as it is now, on the engine that predicts."""
    from raftmap.networks.to_openvino import to_openvino

    if has_gpu():
        return ImageRunner.on_keras(network)
    return ImageRunner.on_openvino(to_openvino(network, read(0).dtype.name))


def run_network(network: keras.Model, read: Reader, positions: Sequence[int] | np.ndarray) -> np.ndarray:
    """The network's outputs [images, values]."""
    outputs = np.empty((len(positions), network.output_shape[-1]), np.float32)
    if len(positions):
        vectors = tracked(open_runner(network, read).map(read, positions), "Computing features", len(positions))
        for row, (_, vector) in enumerate(vectors):
            outputs[row] = vector
    return outputs


def cached_features(
    key: str, width: int, runner: Callable[[], ImageRunner], read: Reader, digests: Sequence[str]
) -> tuple[np.ndarray, int]:
    """Features [images, values] of the images with these digests, and how many had to be computed."""
    path = cache_folder() / f"{key}.sqlite"
    features: np.ndarray = np.empty((len(digests), width), np.float32)
    missing = []
    try:
        with closing(sqlite3.connect(path, timeout=600)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS features (image TEXT PRIMARY KEY, vector BLOB)")
            for row, digest in enumerate(digests):
                if found := cache.execute("SELECT vector FROM features WHERE image = ?", (digest,)).fetchone():
                    features[row] = np.frombuffer(found[0], "<f4")
                else:
                    missing.append(row)
            with progress("Computing features", len(missing)) as advance:
                fresh = []
                for row, vector in runner().map(read, missing) if missing else ():
                    features[row] = vector
                    fresh.append((digests[row], features[row].astype("<f4").tobytes()))
                    advance(1)
                    if len(fresh) == _COMMIT_EVERY or row == missing[-1]:
                        with cache:
                            cache.executemany("REPLACE INTO features VALUES (?, ?)", fresh)
                        fresh.clear()
    except sqlite3.Error as error:
        raise RaftmapError(
            f"The feature cache {path} cannot be used ({first_line(error)}); delete it, or set HF_ASSETS_CACHE to "
            "a folder with free space."
        ) from error
    return features, len(missing)


def cache_folder() -> Path:
    """Where features and backbones are kept."""
    return cached_assets_path("raftmap", "features")


def features_key(extractor: keras.Model) -> str:
    """A digest of all that a vector depends on but the image: decoding, size, scaling, layers and weights."""
    scaling = extractor.get_layer("standardise")
    layers = [(type(layer).__name__, layer.output.shape) for layer in extractor.layers]
    key = hashlib.sha256(repr((DECODING, scaling.scale, scaling.offset, layers)).encode())
    for values in extractor.get_weights():
        key.update(np.ascontiguousarray(values).data)
    return key.hexdigest()[:24]
