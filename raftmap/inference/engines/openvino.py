"""The CPU engine: a graph's coarse logits, and labels from them with no full-resolution logits."""

import numpy as np

from raftmap.backends.openvino import core, ov, processor
from raftmap.bundle import CPU_FILE, HELD_OUT_FILE, INT8_FILE, Bundle
from raftmap.inference.engines.base import Labelled, Setup

_TYPES = {"float32": ("f32", "FP32"), "bfloat16": ("bf16", "BF16"), "float16": ("f16", "FP16")}
_CHUNK_VALUES = 1 << 18


class CompiledGraph:
    """A graph that threads may share.

    With `streams` each core takes an image of its own. Without, all cores share one: for large windows that is as fast,
    and takes the memory of only one.
    """

    def __init__(self, graph: ov.Model, precision: str = "float32", threads: int = 0, streams: bool = False) -> None:
        self.setup = Setup("openvino", "CPU", precision)
        options = {
            # Left to itself, OpenVINO would choose bfloat16 wherever it can, checked or not.
            "INFERENCE_PRECISION_HINT": _TYPES.get(precision, _TYPES["float32"])[0],
            "INFERENCE_NUM_THREADS": threads,
            "NUM_STREAMS": core().get_property("CPU", "RANGE_FOR_STREAMS")[1] if streams else 1,
            "ENABLE_HYPER_THREADING": True,
            "ENABLE_CPU_PINNING": False,
        }
        self._compiled = core().compile_model(graph, "CPU", options)
        self._dtype = graph.input().element_type.to_dtype()
        self._idle: list[ov.InferRequest] = []

    def run(self, pixels: np.ndarray) -> np.ndarray:
        """The output for raw pixels [height, width, bands]. They are not copied if each band is contiguous."""
        planes = np.require(pixels.transpose(2, 0, 1), self._dtype, ["C", "W"])[None]
        try:
            request = self._idle.pop()
        except IndexError:
            request = self._compiled.create_infer_request()
        request.set_input_tensor(ov.Tensor(planes, shared_memory=True))
        request.start_async()
        request.wait()
        output = request.get_output_tensor().data[0].copy()
        self._idle.append(request)
        return output


class OpenVinoEngine:
    """Labels windows from the graph's coarse logits."""

    least_px = 0

    def __init__(self, graph: ov.Model, logit_px: int, precision: str = "float32", threads: int = 0) -> None:
        self._graph, self._logit_px = CompiledGraph(graph, precision, threads), logit_px
        self.setup = self._graph.setup

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]."""
        return upsample_labels(self._graph.run(pixels), self._logit_px, with_confidence)


def cpu_precisions(bundle: Bundle) -> list[str]:
    """The precisions in which this processor can run this model."""
    native = [name for name, (_, capability) in _TYPES.items() if capability in processor()]
    return native + ["int8"] * (INT8_FILE in bundle.checksums)


def read_graph(bundle: Bundle, precision: str, held_out: bool = False) -> ov.Model:
    """The model's OpenVINO graph, or the one from before it learnt its validation images."""
    name = HELD_OUT_FILE if held_out else INT8_FILE if precision == "int8" else CPU_FILE
    return core().read_model(bundle.read(name), bundle.read(name.replace(".xml", ".bin")))


def upsample_labels(logits: np.ndarray, factor: int, with_confidence: bool = False) -> Labelled:
    """The argmax of logits [classes, rows, columns] after bilinear upsampling by `factor`, which is 1 or even.

    Every pixel lies in a cell between four logits and is a weighted mean of them. Where one class leads at all four it
    leads throughout, so only the cells along outlines are interpolated.
    """
    if factor == 1:
        return _argmax(logits), _confidence(logits) if with_confidence else None
    padded = np.pad(logits, ((0, 0), (1, 1), (1, 1)), mode="edge")
    coarse = _argmax(padded)
    corner = coarse[:-1, :-1]
    mixed = (corner != coarse[:-1, 1:]) | (corner != coarse[1:, :-1]) | (corner != coarse[1:, 1:])
    labels = corner.repeat(factor, axis=1).repeat(factor, axis=0)
    confidence = np.empty_like(labels) if with_confidence else None

    for output, wanted, reduce in ((labels, mixed, _argmax), (confidence, np.ones_like(mixed), _confidence)):
        if output is None:
            continue
        cells = output.reshape(corner.shape[0], factor, corner.shape[1], factor)
        indexes = np.flatnonzero(wanted)
        chunk = max(_CHUNK_VALUES // (factor**2 * len(logits)), 1)
        for start in range(0, len(indexes), chunk):
            rows, columns = np.divmod(indexes[start : start + chunk], corner.shape[1])
            cells[rows, :, columns, :] = reduce(_interpolate(padded, rows, columns, factor)).transpose(2, 0, 1)

    inner = slice(factor // 2, -(factor // 2))
    return labels[inner, inner], None if confidence is None else confidence[inner, inner]


def _interpolate(logits: np.ndarray, rows: np.ndarray, columns: np.ndarray, factor: int) -> np.ndarray:
    """[classes, factor, factor, cells] for the cells whose top left logits are at `rows`, `columns`."""
    share = ((np.arange(factor, dtype=np.float32) + 0.5) / factor)[:, None]
    flat, index = logits.reshape(len(logits), 1, -1), rows * logits.shape[2] + columns
    top, bottom = (
        flat.take(left, axis=2) * (1 - share) + flat.take(left + 1, axis=2) * share
        for left in (index, index + logits.shape[2])
    )
    return top[:, None] + (bottom - top)[:, None] * share[..., None]


def _argmax(logits: np.ndarray) -> np.ndarray:
    """Over the first axis, plane by plane: `np.argmax` is ten times slower along a short axis."""
    best, labels = logits[0], np.zeros(logits.shape[1:], np.uint8)
    for class_id, plane in enumerate(logits[1:], 1):
        np.copyto(labels, class_id, where=plane > best)
        best = np.maximum(best, plane)
    return labels


def _confidence(logits: np.ndarray) -> np.ndarray:
    return np.rint(100 / np.exp(logits - logits.max(axis=0)).sum(axis=0)).astype(np.uint8)
