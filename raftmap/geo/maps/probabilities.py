"""The raster of `predict --probabilities`, read along a map's runs."""

from typing import Self

import numpy as np
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import ClassMap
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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._raster.close()

    def sums(self, runs: Spans) -> np.ndarray:
        """Each run's sum of probabilities, as fractions. The runs are one batch's, in reading order."""
        if not len(runs):
            return np.zeros(0)
        top, width = int(runs.row[0]), self._map.grid.width
        with reading(self._path, window := Window(0, top, width, int(runs.row[-1]) + 1 - top)):
            rows = self._raster.read(1, window=window)
        run, pixel = expand((runs.row - top) * width + column(runs.start), runs.length)
        if (values := rows.reshape(-1)[pixel]).max() > _PER_CENT:
            raise self._mismatch()
        return np.bincount(run, values) / _PER_CENT

    def _mismatch(self) -> RaftmapError:
        return RaftmapError(
            f"{self._path} does not hold the probabilities of {self._map.path}; give the file that "
            "`raftmap predict --probabilities` wrote with that map."
        )
