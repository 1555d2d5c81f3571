"""A scene in one CRS on a mosaic's grid in another, such as a tile of the next UTM zone."""

from collections.abc import Callable

import numpy as np
from rasterio.windows import Window

from raftmap.geo.datums import find_transformer
from raftmap.geo.imagery.scene import Pixels
from raftmap.geo.windows import Grid, apply_affine

_LATTICE_PX = 64


class Warp:
    """Each pixel of `place` on the grid `onto` takes the nearest of the scene.

    Places are interpolated on a lattice that is fixed to the grid. GDAL's warper fits its own to each window that is
    read, and the map would then depend on the tiles.
    """

    def __init__(self, name: object, own: Grid, onto: Grid) -> None:
        self._own, self._onto = own, onto
        remedy = "warp the scenes to one coordinate system"
        self._project = find_transformer(own.crs, onto.crs, own, name, remedy)
        steps = np.linspace(0, 1, 33)
        outline = np.array([(x, y) for x in steps for y in steps]) * (own.width, own.height)
        places = self._move(outline, own, onto, "FORWARD")
        (left, top), (right, bottom) = np.floor(places.min(axis=0)), np.ceil(places.max(axis=0))
        self.place = Window.from_slices((0, int(bottom - top)), (0, int(right - left)))
        self.origin = int(left), int(top)
        """Of `place`, on the grid."""
        corner, across, down = self._move(np.array([(0.0, 0), (1, 0), (0, 1)]), own, onto, "FORWARD")
        self.pixel_ratio = float(abs(np.linalg.det([across - corner, down - corner])) ** 0.5)
        """The side of the scene's pixels over that of the grid's."""

    def read(self, read: Callable[[Window, tuple[int, int]], Pixels], window: Window, shape: tuple[int, int]) -> Pixels:
        """A window of `place` at this shape, given a way to read the scene's own."""
        columns, rows = self._sources(window, shape)
        inside = (columns >= 0) & (columns < self._own.width) & (rows >= 0) & (rows < self._own.height)
        rows, columns = rows.clip(0, self._own.height - 1), columns.clip(0, self._own.width - 1)
        under = Window.from_slices(*((int(own.min()), int(own.max()) + 1) for own in (rows, columns)))
        step = max(window.width // shape[1], 1)
        pixels, valid = read(under, (-(-under.height // step), -(-under.width // step)))
        nearest = (rows - under.row_off) // step * pixels.shape[1] + (columns - under.col_off) // step
        planes = np.stack([plane.take(nearest) for plane in np.moveaxis(pixels, 2, 0)])
        inside &= True if valid is None else valid.take(nearest)
        return planes.transpose(1, 2, 0), None if inside.all() else inside

    def _sources(self, window: Window, shape: tuple[int, int]) -> list[np.ndarray]:
        """The scene's column and row under each pixel."""
        knots, weights = [], []
        for (start, stop), count in zip(window.toranges(), shape, strict=True):
            centres = (start + (np.arange(count) + 0.5) * (stop - start) / count) / _LATTICE_PX
            cells = centres.astype(int)
            knots.append(np.arange(cells[0], cells[-1] + 2) * _LATTICE_PX)
            weights.append((cells - cells[0], centres - cells))
        lattice = np.stack(np.meshgrid(knots[1], knots[0]), axis=-1) + self.origin
        moved = self._move(lattice.reshape(-1, 2), self._onto, self._own, "INVERSE").T.reshape(2, *lattice.shape[:2])
        (row, down), (column, across) = weights
        found = []
        for plane in moved:
            lines = plane[:, column] * (1 - across) + plane[:, column + 1] * across
            found.append(np.floor(lines[row] + np.diff(lines, axis=0)[row] * down[:, None]).astype(np.int32))
        return found

    def _move(self, points: np.ndarray, start: Grid, end: Grid, direction: str) -> np.ndarray:
        x, y = apply_affine(start.transform, points).T
        moved = self._project.transform(x, y, direction=direction)
        return apply_affine(~end.transform, np.column_stack(moved))
