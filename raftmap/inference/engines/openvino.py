"""The CPU engine."""

import numpy as np

from raftmap.backends.openvino import core, ov, processor
from raftmap.bundle import CPU_FILE, HELD_OUT_FILE, INT8_FILE, Bundle
from raftmap.inference.engines.selection import Setup
from raftmap.inference.engines.upsampling import Labelled, upsample_labels

_TYPES = {"float32": ("f32", "FP32"), "bfloat16": ("bf16", "BF16"), "float16": ("f16", "FP16")}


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
