"""Reading windows from files that are stored in full-width strips."""

from pathlib import Path

import numpy as np
from rasterio.windows import Window

from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.imagery.scene import Pixels
from raftmap.geo.windows import overlap, within

_CHUNK_BYTES = 8 << 20


class StripCache:
    """Decodes each row once, and keeps the current band of rows in scratch files rather than in memory.

    A window of a striped file costs as much as its whole width, and a band of windows is too large to cache. Read from
    one thread, from the top down; rows that were passed are decoded again if they are asked for.
    """

    def __init__(self, source: Mosaic, folder: Path) -> None:
        self.source, self.folder, self.grid = source, folder, source.grid
        row_bytes = self.grid.width * source.bands * np.dtype(source.dtype).itemsize
        self._rows = max(_CHUNK_BYTES // row_bytes, 1)
        self._masked: dict[int, bool] = {}

    def read(self, window: Window) -> Pixels:
        """The pixels of a window."""
        planes = np.empty((self.source.bands, window.height, window.width), self.source.dtype)
        valid = None
        for top in range(window.row_off // self._rows * self._rows, window.row_off + window.height, self._rows):
            chunk = Window(0, top, self.grid.width, min(self._rows, self.grid.height - top))
            if top not in self._masked:
                self._decode(chunk)
            shared = overlap(window, chunk)
            here, there = within(shared, window), within(shared, chunk)
            planes[:, *here] = self._map(top, "pixels", self.source.dtype, chunk)[:, *there]
            if self._masked[top]:
                valid = np.ones(planes.shape[1:], bool) if valid is None else valid
                valid[here] = self._map(top, "valid", "bool", chunk)[0][there]
        return planes.transpose(1, 2, 0), None if valid is None or valid.all() else valid

    def release(self, row: int) -> None:
        """Delete what lies wholly above `row`."""
        for top in [top for top in self._masked if top + self._rows <= row]:
            (self.folder / f"{top}.pixels").unlink()
            if self._masked.pop(top):
                (self.folder / f"{top}.valid").unlink()

    def _decode(self, chunk: Window) -> None:
        pixels, valid = self.source.read(chunk)
        (self.folder / f"{chunk.row_off}.pixels").write_bytes(np.ascontiguousarray(pixels.transpose(2, 0, 1)).data)
        if valid is not None:
            (self.folder / f"{chunk.row_off}.valid").write_bytes(valid.data)
        self._masked[chunk.row_off] = valid is not None

    def _map(self, top: int, kind: str, dtype: str, chunk: Window) -> np.ndarray:
        return np.memmap(self.folder / f"{top}.{kind}", dtype, "r").reshape(-1, chunk.height, chunk.width)
