"""The GPU engine. It is written in `keras.ops`, so the same code runs on a CPU, and on JAX."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from raftmap import settings
from raftmap.backends.devices import free_gpu_bytes
from raftmap.backends.tensorflow import GPUS, compile_function, keras, use_exact_float32
from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError, is_out_of_memory
from raftmap.inference.engines.base import Labelled, Setup
from raftmap.inference.tiling import DeviceTiles, block_side
from raftmap.networks.storage import load_network, with_precision
from raftmap.progress import log

ops = keras.ops

# A window's memory, as a multiple of its largest layer's: its neighbours and scratch space live too.
_LIVE_LAYERS = 6
_XLA = bool(GPUS)
"""On a CPU, XLA is several times slower."""


class KerasEngine:
    """A block goes to the device once. It is sliced, labelled and stitched there, and only uint8 comes back.

    Every block is padded to one size, and the places of its tiles are data, so one compiled function serves a mosaic.

    Args:
        bundle: The model.
        precision: `float32`, `bfloat16` or `float16`.
        tile_px: The side of a tile.
    """

    def __init__(self, bundle: Bundle, precision: str, tile_px: int = settings.TILE_PX) -> None:
        use_exact_float32()
        footprint = bundle.footprint
        self.setup = Setup(keras.backend.backend(), "GPU" if GPUS else "CPU", precision)
        self._network = with_precision(load_network(bundle), precision)
        self._any_size = (bundle.bands, None, None), "float32" if bundle.dtype != "uint8" else "uint8"
        block_px = block_side(tile_px, footprint, bundle.bands)
        self._tiles_across = max(round(block_px / tile_px), 1)
        self._slicing = DeviceTiles.of(-(-block_px // self._tiles_across), footprint)
        # A network that pools over its window is given one tile at a time, already cut.
        self._pools = footprint.tile_px is not None
        self.least_px = 0 if self._pools else self._slicing.window_px
        self.batch_size = self._fit_batch()
        self._functions: dict[tuple[bool, int], Callable] = {}
        self._device = threading.Lock()

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]."""
        height, width, bands = pixels.shape
        planes = pixels.transpose(2, 0, 1)
        if self._pools or min(height, width) < self.least_px:
            layers = self._call(with_confidence, planes.astype(self._any_size[1], copy=False))
        else:
            across = max(self._tiles_across, self._slicing.count(max(height, width)))
            canvas = np.zeros((bands, *[self._slicing.canvas_px(across)] * 2), pixels.dtype)
            canvas[:, :height, :width] = planes
            rows, columns = (self._slicing.indexes(side, across) for side in (height, width))
            layers = self._call(with_confidence, canvas, *rows, *columns)[:, :height, :width]
        return layers[0], layers[1] if with_confidence else None

    def _call(self, with_confidence: bool, planes: np.ndarray, *indexes: np.ndarray) -> np.ndarray:
        while True:
            batch_size = self.batch_size if indexes else 0
            try:
                with self._device:
                    if (with_confidence, batch_size) not in self._functions:
                        self._functions[with_confidence, batch_size] = self._compile(with_confidence, batch_size)
                    return ops.convert_to_numpy(self._functions[with_confidence, batch_size](planes, *indexes))
            except Exception as error:
                if not is_out_of_memory(error):
                    raise
                if batch_size <= 1:
                    raise RaftmapError(
                        "The GPU has too little free memory for one tile; close other programs, or lower --tile."
                    ) from error
                self.batch_size = min(self.batch_size, batch_size // 2)
                log.info("The GPU ran out of memory; going on with up to %d tiles at a time", self.batch_size)

    def _compile(self, with_confidence: bool, batch_size: int) -> Callable:
        if batch_size:
            return compile_function(partial(self._label_block, with_confidence, batch_size), _XLA)
        # Small images come in many sizes, and XLA would compile for each.
        return compile_function(
            lambda planes: self._label_windows(with_confidence, planes[None])[0], False, self._any_size
        )

    def _label_block(
        self, with_confidence: bool, batch_size: int, planes: Any, rows: Any, row_of: Any, columns: Any, column_of: Any
    ) -> Any:
        """Planes [bands, canvas, canvas] to [layers, canvas, canvas], with the indexes of `DeviceTiles.indexes`."""
        bands, side = planes.shape[0], self._slicing.window_px
        across = rows.shape[0] // side
        spread = ops.take(ops.take(planes, rows, axis=1), columns, axis=2)
        windows = ops.transpose(ops.reshape(spread, (bands, across, side, across, side)), (1, 3, 0, 2, 4))
        batch_size = max(size for size in range(1, batch_size + 1) if across**2 % size == 0)
        batches = ops.reshape(windows, (-1, batch_size, bands, side, side))
        label = partial(self._label_windows, with_confidence)
        labelled = label(batches[0]) if batch_size == across**2 else ops.map(label, batches)
        tiles = ops.transpose(ops.reshape(labelled, (across, across, -1, side, side)), (2, 0, 3, 1, 4))
        return ops.take(
            ops.take(ops.reshape(tiles, (-1, across * side, across * side)), row_of, axis=1), column_of, axis=2
        )

    def _label_windows(self, with_confidence: bool, planes: Any) -> Any:
        """Raw planes [batch, bands, height, width] to uint8 [batch, layers, height, width]."""
        logits = self._network(ops.transpose(ops.cast(planes, "float32"), (0, 2, 3, 1)), training=False)
        layers = [ops.argmax(logits, axis=-1)]
        if with_confidence:
            layers.append(ops.round(100 * ops.max(ops.softmax(logits), axis=-1)))
        return ops.stack([ops.cast(layer, "uint8") for layer in layers], axis=1)

    def _fit_batch(self) -> int:
        """As many tiles of a block as there seems to be room for."""
        most = (self._tiles_across + 1) ** 2
        if not GPUS or not (free := free_gpu_bytes()):
            return most
        side = self._slicing.window_px
        probe = keras.Input((side, side, self._network.input_shape[-1]))
        outputs = keras.Model(self._network.input, [layer.output for layer in self._network.layers[1:]])(probe)
        widest = max(int(np.prod(output.shape[1:])) for output in outputs)
        return int(np.clip(free // (4 * _LIVE_LAYERS * widest), 1, most))
