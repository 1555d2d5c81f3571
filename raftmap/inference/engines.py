"""What runs the network, and at which precision."""

import shutil
import sys
from typing import Protocol, get_args

import numpy as np

from raftmap import settings
from raftmap.bundle import CPU_FILE, INT8_FILE, Bundle
from raftmap.errors import RaftmapError
from raftmap.inference.upsampling import Labelled, upsample_labels
from raftmap.progress import log
from raftmap.runtime import core, ov, processor

_OPENVINO_TYPES = {"float32": ("f32", "FP32"), "bfloat16": ("bf16", "BF16"), "float16": ("f16", "FP16")}


class Engine(Protocol):
    """Labels windows whose sides are multiples of the network's stride. Threads may share it."""

    name: str
    device: str
    precision: str

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]."""


class OpenVinoEngine:
    """The CPU engine. All cores share one window: a window each was no faster, and took memory for each."""

    name, device = "openvino", "CPU"

    def __init__(self, graph: ov.Model, logit_px: int, precision: str = "float32") -> None:
        self.precision, self._logit_px = precision, logit_px
        self._compiled = core().compile_model(
            graph,
            "CPU",
            {
                # Left to itself, OpenVINO would choose bfloat16 wherever it can, checked or not.
                "INFERENCE_PRECISION_HINT": _OPENVINO_TYPES.get(precision, _OPENVINO_TYPES["float32"])[0],
                "NUM_STREAMS": 1,
                "ENABLE_HYPER_THREADING": True,
                "ENABLE_CPU_PINNING": False,
            },
        )
        self._dtype = graph.input().element_type.to_dtype()
        self._idle: list[ov.InferRequest] = []

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]. They are not copied if each band is contiguous."""
        planes = np.require(pixels.transpose(2, 0, 1), self._dtype, ["C", "W"])[None]
        try:
            request = self._idle.pop()
        except IndexError:
            request = self._compiled.create_infer_request()
        request.set_input_tensor(ov.Tensor(planes, shared_memory=True))
        request.start_async()
        request.wait()
        labelled = upsample_labels(request.get_output_tensor().data[0], self._logit_px, with_confidence)
        self._idle.append(request)
        return labelled


def open_engine(bundle: Bundle, engine: str, precision: str) -> Engine:
    """The engine that `--engine` and `--precision` ask for."""
    for option, value, known in (("engine", engine, settings.Engine), ("precision", precision, settings.Precision)):
        if value not in get_args(known):
            raise RaftmapError(f"{value!r} is no {option}; choose one of {', '.join(get_args(known))}.")
    if engine == "tensorflow" or (engine == "auto" and precision != "int8" and _has_gpu()):
        from raftmap.inference.tensorflow_engine import TensorFlowEngine

        return TensorFlowEngine(bundle, "float32" if precision == "auto" else precision)

    passed = [check for check in bundle.precision_checks if check["passed"] and check["processor"] == processor()]
    if precision == "auto":
        fastest = max(passed, key=lambda check: check["speedup"], default=None)
        precision = fastest["precision"] if fastest and fastest["speedup"] > 1 else "float32"
    elif precision not in cpu_precisions(bundle):
        raise RaftmapError(
            f"{bundle.path} cannot run in {precision} on this processor; choose {' or '.join(cpu_precisions(bundle))}."
        )
    elif precision not in ("float32", *(check["precision"] for check in passed)):
        log.warning("%s has not been shown to give this model's float32 areas on this kind of processor", precision)
    return OpenVinoEngine(read_graph(bundle, precision), bundle.footprint.logit_px, precision)


def cpu_precisions(bundle: Bundle) -> list[str]:
    """The precisions in which this processor can run this model."""
    native = [name for name, (_, capability) in _OPENVINO_TYPES.items() if capability in processor()]
    return native + ["int8"] * (INT8_FILE in bundle.checksums)


def read_graph(bundle: Bundle, precision: str) -> ov.Model:
    """The model's OpenVINO graph."""
    name = INT8_FILE if precision == "int8" else CPU_FILE
    return core().read_model(bundle.read(name), bundle.read(name.replace(".xml", ".bin")))


def _has_gpu() -> bool:
    """TensorFlow takes seconds to start, so it is asked only on Linux with an NVIDIA driver."""
    if sys.platform != "linux" or not shutil.which("nvidia-smi"):
        return False
    from raftmap.framework import GPUS

    if not GPUS:
        log.info("TensorFlow can use no GPU here, so the CPU is used; `pip install .[gpu]` adds CUDA on Linux and WSL")
    return bool(GPUS)
