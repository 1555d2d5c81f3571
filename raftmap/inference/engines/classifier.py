"""Running a classifier, or its backbone alone, over many images."""

import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from raftmap.backends.devices import core_count
from raftmap.bundle import Bundle
from raftmap.data.labels.photos import to_square
from raftmap.inference.engines.base import Labelled, Setup
from raftmap.parallel import map_ahead

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras

_GPU_BATCH = 32


class ImageRunner:
    """A network that turns each square image into one vector. Threads may share it."""

    def __init__(self, run: Callable[[list[np.ndarray]], Any], setup: Setup, side_px: int, batch_size: int) -> None:
        self.run, self.setup, self.side_px, self._batch_size = run, setup, side_px, batch_size

    @classmethod
    def on_openvino(cls, graph: Any, precision: str = "float32", threads: int = 0, streams: bool = True) -> ImageRunner:
        """Run an OpenVINO graph."""
        from raftmap.inference.engines.openvino import CompiledGraph

        compiled = CompiledGraph(graph, precision, threads, streams)
        return cls(lambda images: [compiled.run(image) for image in images], compiled.setup, graph.input().shape[-1], 1)

    @classmethod
    def on_keras(cls, network: keras.Model, precision: str = "float32") -> ImageRunner:
        """Run a Keras network, on the GPU if there is one."""
        from raftmap.backends.tensorflow import GPUS, compile_function, keras, use_exact_float32
        from raftmap.networks.storage import with_precision

        use_exact_float32()
        network, device = with_precision(network, precision), threading.Lock()
        function = compile_function(lambda x: network(keras.ops.cast(x, "float32"), training=False), xla=False)

        def run(images: list[np.ndarray]) -> np.ndarray:
            with device:
                return keras.ops.convert_to_numpy(function(np.stack(images)))

        setup = Setup(keras.backend.backend(), "GPU" if GPUS else "CPU", precision)
        return cls(run, setup, network.input_shape[1], _GPU_BATCH)

    def map[Item](
        self, read: Callable[[Item], np.ndarray | Exception], items: Iterable[Item]
    ) -> Iterator[tuple[Item, np.ndarray | Exception]]:
        """Each item with its vector, in order, or with the error that `read` returned. All cores decode."""

        def work(batch: list[Item]) -> list[tuple[Item, Any]]:
            images = [read(item) for item in batch]
            readable = [image for image in images if isinstance(image, np.ndarray)]
            vectors = iter(self.run(readable) if readable else ())
            return [
                (item, i if isinstance(i, Exception) else next(vectors)) for item, i in zip(batch, images, strict=True)
            ]

        remaining = iter(items)
        for results in map_ahead(work, iter(lambda: list(islice(remaining, self._batch_size)), []), 2 * core_count()):
            yield from results


def rank_classes(bundle: Bundle, logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Class ids from the best on, and their calibrated probabilities. Balancing may put a less likely class first."""
    order = np.argsort(-logits, kind="stable")
    return order, softmax(logits + bundle.probability_offsets)[order]


def softmax(logits: np.ndarray) -> np.ndarray:
    """Probabilities along the last axis. `predict` does not otherwise import SciPy's."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


class TileClassifier:
    """A classifier as an engine for mosaics: every pixel of a tile gets the tile's class."""

    least_px = 0

    def __init__(self, bundle: Bundle, runner: ImageRunner) -> None:
        self._bundle, self._runner, self.setup = bundle, runner, runner.setup

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]."""
        order, chances = rank_classes(self._bundle, self._runner.run([to_square(pixels, self._runner.side_px)])[0])
        labels, confidence = (
            np.full(pixels.shape[:2], value, np.uint8) for value in (order[0], round(100 * chances[0]))
        )
        return labels, confidence if with_confidence else None
