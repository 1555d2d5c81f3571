"""The Keras network as an engine, for GPUs."""

from typing import Any

import numpy as np

from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.framework import GPUS, keras, tf
from raftmap.inference.upsampling import Labelled
from raftmap.networks.storage import load_network, with_precision
from raftmap.progress import log

ops = keras.ops


class TensorFlowEngine:
    """Raw pixels go to the device, and only uint8 comes back."""

    name = "tensorflow"

    def __init__(self, bundle: Bundle, precision: str) -> None:
        if precision == "int8":
            raise RaftmapError("int8 runs only on the CPU engine; pass --engine openvino.")
        if precision != "float32":
            log.warning("%s has not been shown to give this model's float32 areas on this engine", precision)
        tf.config.experimental.enable_tensor_float_32_execution(False)  # Recent GPUs would round to 10 bits.
        self.device, self.precision = "GPU" if GPUS else "CPU", precision
        self._network = with_precision(load_network(bundle), precision)
        signature = [tf.TensorSpec((None, None, bundle.bands), bundle.dtype)]
        self._labels = tf.function(lambda pixels: self._run(pixels)[0], input_signature=signature)
        self._both = tf.function(self._run, input_signature=signature)

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]."""
        if not with_confidence:
            return self._labels(pixels).numpy(), None
        labels, confidence = self._both(pixels)
        return labels.numpy(), confidence.numpy()

    def _run(self, pixels: Any) -> tuple[Any, Any]:
        logits = self._network(ops.cast(pixels, "float32")[None], training=False)[0]
        confidence = ops.round(100 * ops.max(ops.softmax(logits), axis=-1))
        return ops.cast(ops.argmax(logits, axis=-1), "uint8"), ops.cast(confidence, "uint8")
