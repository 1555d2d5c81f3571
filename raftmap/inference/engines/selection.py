"""Choosing what runs a network, and at which precision. An engine's library is loaded only once it is chosen."""

from typing import TYPE_CHECKING, get_args

from raftmap import settings
from raftmap.backends.devices import has_gpu
from raftmap.bundle import Bundle
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.inference.engines.base import Engine

if TYPE_CHECKING:
    from raftmap.inference.engines.classifier import ImageRunner


def open_engine(
    bundle: Bundle, engine: str, precision: str, tile_px: int = settings.TILE_PX, threads: int = 0
) -> Engine:
    """The engine that `--engine` and `--precision` ask for. On a CPU it uses `threads`, or with 0 every core."""
    if bundle.kind == "frozen":
        from raftmap.inference.engines.frozen import FrozenEngine

        if engine not in ("auto", "tensorflow") or precision not in ("auto", "float32"):
            raise RaftmapError(f"{bundle.path} runs as it is, on TensorFlow; leave --engine and --precision out.")
        return FrozenEngine(bundle)
    if bundle.kind == "classifier":
        from raftmap.inference.engines.classifier import TileClassifier

        return TileClassifier(bundle, open_classifier(bundle, engine, precision, threads, streams=False))
    on_keras, precision = choose_setup(bundle, engine, precision)
    if on_keras:
        from raftmap.inference.engines.keras import KerasEngine

        return KerasEngine(bundle, precision, tile_px)
    from raftmap.inference.engines.openvino import OpenVinoEngine, read_graph

    return OpenVinoEngine(read_graph(bundle, precision), bundle.footprint.logit_px, precision, threads)


def open_classifier(bundle: Bundle, engine: str, precision: str, threads: int = 0, streams: bool = True) -> ImageRunner:
    """A stored classifier, from raw pixels to calibrated logits."""
    from raftmap.inference.engines.classifier import ImageRunner

    on_keras, precision = choose_setup(bundle, engine, precision)
    if on_keras:
        from raftmap.networks.storage import load_network

        return ImageRunner.on_keras(load_network(bundle), precision)
    from raftmap.inference.engines.openvino import read_graph

    return ImageRunner.on_openvino(read_graph(bundle, precision), precision, threads, streams)


def choose_setup(bundle: Bundle, engine: str, precision: str) -> tuple[bool, str]:
    """Whether to run on Keras rather than OpenVINO, and the precision."""
    for option, value, known in (("engine", engine, settings.Engine), ("precision", precision, settings.Precision)):
        if value not in get_args(known):
            raise RaftmapError(f"{value!r} is no {option}; choose one of {', '.join(get_args(known))}.")
    on_keras = engine == "tensorflow" or (engine == "auto" and precision != "int8" and has_gpu())
    if on_keras:
        from raftmap.backends.tensorflow import accelerator

        hardware, possible = accelerator(), ["float32", "bfloat16", "float16"]
    else:
        from raftmap.inference.engines.openvino import cpu_precisions, processor

        hardware, possible = processor(), cpu_precisions(bundle)

    passed = [check for check in bundle.precision_checks if check["passed"] and check["processor"] == hardware]
    if precision == "auto":
        fastest = max(passed, key=lambda check: check["speedup"], default=None)
        return on_keras, fastest["precision"] if fastest and fastest["speedup"] > 1 else "float32"
    if precision not in possible:
        raise RaftmapError(
            f"{bundle.path} cannot run in {precision} on this engine and processor; choose {' or '.join(possible)}."
        )
    if precision not in ("float32", *(check["precision"] for check in passed)):
        doubt(f"{precision} has not been shown to give this model's float32 results on this kind of processor.")
    return on_keras, precision
