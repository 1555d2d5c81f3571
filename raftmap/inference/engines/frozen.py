"""Frozen graphs from the official DeepLab toolchain, as models to predict with."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from raftmap import settings
from raftmap.bundle import Bundle, Footprint, Scaling
from raftmap.data.labels.class_lists import read_class_list
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike
from raftmap.inference.engines.base import Labelled, Setup

_INPUT, _OUTPUT = "ImageTensor", "SemanticPredictions"
_WINDOW_PX = 513
"""The largest input that the official export takes by default."""
_MAX_BYTES = 1 << 30
_HARMLESS = {"Assert", "If", "While"}


def describe_frozen(path: Path, classes: PathLike | None, encoding: str | None) -> Bundle:
    """What prediction needs to know of a `.pb`. Each tile gets whatever context fits in a 513 px window."""
    if not path.is_file() or path.stat().st_size > _MAX_BYTES:
        raise RaftmapError(f"{path} is not a file of up to {_MAX_BYTES >> 20} MB; name a frozen graph.")
    if classes is None:
        raise RaftmapError(f"{path} does not name its classes; pass its class_names.txt as --classes.")
    listed = read_class_list(Path(classes), encoding)
    if [listed.names.get(class_id) for class_id in range(len(listed.table))] != list(listed.table.names):
        raise RaftmapError(f"{classes} must name the graph's classes from 0 on, each once, one on each line.")
    with path.open("rb") as file:
        checksums = {path.name: hashlib.file_digest(file, "sha256").hexdigest()}
    footprint = Footprint(1, (_WINDOW_PX - settings.TILE_PX) // 2, 1, settings.TILE_PX)
    scaling = Scaling([127.5] * 3, [127.5] * 3, [0] * 3, [255] * 3)
    return Bundle(path, "frozen", listed.table, 3, "uint8", scaling, footprint, checksums=checksums)


class FrozenEngine:
    """Runs the graph in a TensorFlow session, as its own toolchain does."""

    least_px = 0

    def __init__(self, bundle: Bundle) -> None:
        from google.protobuf.message import DecodeError

        from raftmap.backends.tensorflow import GPUS, native_logs_hidden, tf, use_exact_float32

        use_exact_float32()
        self._bundle = bundle
        self.setup = Setup("tensorflow", "GPU" if GPUS else "CPU", "float32")
        try:
            definition = tf.compat.v1.GraphDef.FromString(bundle.path.read_bytes())
            with native_logs_hidden(), tf.Graph().as_default() as graph:
                tf.import_graph_def(definition, name="")
            self._image, self._labels = (graph.get_tensor_by_name(f"{name}:0") for name in (_INPUT, _OUTPUT))
        except (DecodeError, ValueError, KeyError, tf.errors.OpError) as error:
            raise RaftmapError(
                f"{bundle.path} is not a frozen graph with {_INPUT} and {_OUTPUT} ({first_line(error)}); "
                "write one with DeepLab's export_model.py."
            ) from error
        if self._image.dtype != tf.uint8 or not self._image.shape.is_compatible_with([1, None, None, 3]):
            raise RaftmapError(f"{bundle.path} does not take 8-bit RGB; predict with the model that it came from.")
        _refuse_side_effects(bundle.path, definition, graph)
        self._session = tf.compat.v1.Session(graph=graph)

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, 3]."""
        from raftmap.backends.tensorflow import tf
        from raftmap.errors import is_out_of_memory

        path, classes = self._bundle.path, len(self._bundle.classes)
        if with_confidence:
            raise RaftmapError(f"{path} gives labels only; leave --probabilities out.")
        try:
            labels = self._session.run(self._labels, {self._image: pixels[None]})
            cause = None if labels.shape == (1, *pixels.shape[:2]) else f"it returns the shape {labels.shape}"
        except (tf.errors.OpError, ValueError) as error:
            if is_out_of_memory(error):
                raise RaftmapError(f"{path} ran out of memory; close other programs.") from error
            cause = first_line(error)
        if cause:
            raise RaftmapError(
                f"{path} cannot label {pixels.shape[1]} x {pixels.shape[0]} px ({cause}); export it with a crop size "
                f"of at least {max(*pixels.shape, _WINDOW_PX)}, or lower a --tile that is above {_WINDOW_PX}."
            )
        if not 0 <= labels.min() <= labels.max() < classes:
            raise RaftmapError(f"{path} gives class {labels.max()}, but --classes names only 0 to {classes - 1}.")
        return labels[0].astype(np.uint8), None


def _refuse_side_effects(path: Path, definition: Any, graph: Any) -> None:
    """A graph is a program, which could read and write files. A frozen network has no need of any state."""
    nodes = [*definition.node, *(node for function in definition.library.function for node in function.node_def)]
    for operation in {node.op for node in nodes} - _HARMLESS:
        if graph.op_def_for_type(operation).is_stateful or "File" in operation or "PyFunc" in operation:
            raise RaftmapError(f"{path} uses {operation}, which a frozen network has no need of; export it again.")
