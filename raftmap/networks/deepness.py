"""A network as an ONNX file, in the form that the QGIS plugin Deepness loads."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from raftmap import __version__
from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.networks.model_input import ModelInput
from raftmap.settings import MAX_TILE_PX, ONNX_TILE_PX

_OVERLAP_PERCENT = 25


def choose_side(bundle: Bundle, tile_px: int | None) -> int:
    """The side of the input. Deepness takes it from the graph, and refuses a graph that leaves it open."""
    stride, own_px = bundle.footprint.stride_px, bundle.footprint.pooled_px
    if own_px and tile_px not in (None, own_px):
        raise RaftmapError(f"{bundle.path} pools over {own_px} px, and other sizes change its map; leave --tile out.")
    if tile_px is None:
        # Overlapping tiles then all start on the network's stride, as those of `predict` do.
        step = stride * 100 // _OVERLAP_PERCENT
        return own_px or math.ceil(ONNX_TILE_PX / step) * step
    if tile_px % stride or not 0 < tile_px <= MAX_TILE_PX:
        raise RaftmapError(
            f"--tile {tile_px} does not suit {bundle.path}; give a multiple of {stride}, up to {MAX_TILE_PX}."
        )
    return tile_px


def write_onnx(bundle: Bundle, path: Path, side_px: int) -> None:
    """Write a graph from raw values over 255, as float32 [batch, bands, side, side], to class probabilities."""
    from raftmap.backends.onnx import to_onnx
    from raftmap.backends.tensorflow import tf
    from raftmap.networks.storage import load_network

    network, fill = load_network(bundle), bundle.fill.astype("float32")

    def serve(image: Any) -> dict[str, Any]:
        pixels = tf.transpose(image, [0, 2, 3, 1]) * 255
        if bundle.dtype.startswith("float"):
            # With any other condition, the converter would choose by multiplying, which keeps NaN.
            pixels = tf.where(tf.math.is_nan(tf.reduce_sum(pixels, -1, keepdims=True)), 0.0, pixels)
        # Deepness gives nodata as black. The network has only ever been shown the model's fill there.
        pixels += tf.cast(tf.equal(tf.reduce_max(tf.abs(pixels), -1, keepdims=True), 0), tf.float32) * fill
        logits = network(pixels, training=False)
        return {"probabilities": tf.nn.softmax(tf.transpose(logits, [0, 3, 1, 2]), axis=1)}

    model = to_onnx(serve, tf.TensorSpec((None, bundle.bands, side_px, side_px), tf.float32, "image"))
    for end, channels in ((model.graph.input[0], bundle.bands), (model.graph.output[0], len(bundle.classes))):
        batch, *others = end.type.tensor_type.shape.dim
        batch.dim_param = "batch"
        for dimension, size in zip(others, (channels, side_px, side_px), strict=True):
            dimension.dim_value = size
    model.producer_name, model.producer_version = "raftmap", __version__
    for key, value in _metadata(bundle, side_px).items():
        model.metadata_props.add(key=key, value=json.dumps(value))
    path.write_bytes(model.SerializeToString())


def _metadata(bundle: Bundle, side_px: int) -> dict[str, Any]:
    footprint = bundle.footprint
    overlap = math.ceil(200 * footprint.margin_px / side_px) if footprint.tile_px else _OVERLAP_PERCENT
    return {
        "model_type": "Segmentor",
        "class_names": dict(enumerate(bundle.classes.names)),
        **({} if bundle.pixel_size_m is None else {"resolution": round(100 * bundle.pixel_size_m, 2)}),
        # Its manual has the first name, and its code the second.
        "tiles_size": side_px,
        "tile_size": side_px,
        "tiles_overlap": overlap if footprint.margin_px else 0,
        # Its threshold and its median filter would change the areas that the model was calibrated for.
        "seg_thresh": 0.0,
        "seg_small_segment": 0,
        # Deepness passes over these. The type is that of the raw values, which are divided by 255.
        **asdict(ModelInput.of(bundle)),
    }
