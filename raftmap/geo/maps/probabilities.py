"""The raster of `predict --probabilities`, read along a map's runs."""

from typing import Self

import numpy as np
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import ClassMap, strip_reader, strip_windows
from raftmap.geo.maps.parts import holds_probabilities
from raftmap.geo.rasters import open_raster, reading
from raftmap.geo.spans import Spans, column, expand
from raftmap.geo.windows import Grid

_PER_CENT = 100


class Probabilities:
    """An open raster of each pixel's probability in per cent, on the grid of its map."""

    def __init__(self, path: PathLike, class_map: ClassMap) -> None:
        self._path, self._map, self._raster = path, class_map, open_raster(path)
        if not holds_probabilities(self._raster) or Grid.of(self._raster) != class_map.grid:
            self._raster.close()
            raise self._mismatch()
        self._reader, self._windows = strip_reader(self._read, class_map.grid), strip_windows(class_map.grid)
        self._top, self._strip = 0, np.empty((0, 0))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._raster.close()

    def sums(self, runs: Spans) -> np.ndarray:
        """Each run's sum of probabilities, as fractions. The runs are the next batch's, in reading order."""
        if not len(runs):
            return np.zeros(0)
        if (row := runs.row[0]) >= self._top + len(self._strip):
            window = next(own for own in self._windows if own.row_off + own.height > row)
            self._top, self._strip = window.row_off, np.empty((window.height, window.width), self._raster.dtypes[0])
            self._reader.read(window, self._strip)
        run, pixel = expand((runs.row - self._top) * self._map.grid.width + column(runs.start), runs.length)
        if (values := self._strip.reshape(-1)[pixel]).max() > _PER_CENT:
            raise self._mismatch()
        return np.bincount(run, values) / _PER_CENT

    def _read(self, window: Window, out: np.ndarray) -> None:
        with reading(self._path, window):
            self._raster.read(1, window=window, out=out)

    def _mismatch(self) -> RaftmapError:
        return RaftmapError(
            f"{self._path} does not hold the probabilities of {self._map.path}; give the file that "
            "`raftmap predict --probabilities` wrote with that map."
        )
