"""The one place that imports tf2onnx, which imports TensorFlow."""

import logging
from collections.abc import Callable
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import native_logs_hidden, tf

with native_logs_hidden():
    import onnx
    from tf2onnx import convert, handler, utils

_OPSET = 15
"""ONNX Runtime has read this since 1.9, and QGIS plugins bring old versions of it."""


@handler.tf_op("Erfc")
class _Erfc:
    """TensorFlow's exact GELU uses this, and the converter lacks it."""

    @classmethod
    def version_9(cls, graph: Any, node: Any, **_: Any) -> None:
        one = graph.make_const(utils.make_name("one"), np.ones((), np.float32))
        error = graph.make_node("Erf", [node.input[0]])
        node.type = "Sub"
        graph.replace_inputs(node, [one.output[0], error.output[0]])


def to_onnx(function: Callable, image: Any) -> onnx.ModelProto:
    """A function of one tensor, which `image` describes, as a checked ONNX model."""
    logging.getLogger("tf2onnx").setLevel(logging.ERROR)
    with native_logs_hidden():
        model, _ = convert.from_function(tf.function(function, autograph=False), [image], opset=_OPSET)
    # The converter leaves an operation that it does not know in place, with only a line in its log.
    onnx.checker.check_model(model)
    return model
