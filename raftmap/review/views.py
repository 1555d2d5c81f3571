"""Pictures of the imagery round a point."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from rasterio.windows import Window

from raftmap.bands.meaning import Wanted
from raftmap.bands.names import RGB
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, as_path, as_text
from raftmap.geo.ground import pixel_size_m
from raftmap.geo.imagery.display import Stretch
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.maps.cog import FORMAT_TAG
from raftmap.geo.placing import to_pixels
from raftmap.geo.rasters import open_raster
from raftmap.geo.vectors import Layer

PICTURE_PX = 512
_MOST_GAIN = 8
_CHECKS = (
    np.where(np.add.outer(*[np.arange(PICTURE_PX) // 16] * 2) % 2, 110, 140).astype(np.uint8)[..., None].repeat(3, 2)
)
"""What is shown for nodata. Black could be taken for water."""


class Date:
    """One date's imagery, and where the points lie on it."""

    def __init__(self, path: PathLike, bands: Sequence[int | str] | None, layer: Layer) -> None:
        if bands and len(bands) not in (1, 3):
            raise RaftmapError(f"The page shows one band or three, and --bands gives {len(bands)}; choose among them.")
        mosaic = _open(path := as_path(path), tuple(bands or ()))
        with open_raster(mosaic.scenes[0].source) as raster:
            if FORMAT_TAG in raster.tags() or (raster.count == 1 and mosaic.scenes[0].palette is not None):
                raise RaftmapError(f"{path} is a map, and a sample is labelled blind; give the imagery as --image.")
        self.name, self._mosaic = as_text(path.name), mosaic
        with mosaic:
            self._stretch = Stretch.fit(mosaic.sample(), None if bands else mosaic.meaning)
        self.pixel_m = pixel_size_m(mosaic.grid)
        """Across and down, or None without georeferencing."""
        size = [mosaic.grid.width, mosaic.grid.height]
        self._places = np.nan_to_num(shapely.bounds(to_pixels(layer, mosaic.grid))[:, :2], nan=-1e9)
        if outside := np.count_nonzero(((self._places < 0) | (self._places >= size)).any(axis=1)):
            doubt(f"{outside:,} points lie beyond {path}; check that it is the imagery that was mapped.")

    def close(self) -> None:
        """Close the imagery's files."""
        self._mosaic.close()

    def picture(self, index: int, span_px: tuple[float, float], own_contrast: bool) -> np.ndarray:
        """RGB with a point exactly in its middle, over `span_px` pixels across and down, which stay sharp-edged.

        With `own_contrast` it is stretched by these pixels alone, which brings out faint rafts.
        """
        grid, steps = self._mosaic.grid, (np.arange(PICTURE_PX) + 0.5) / PICTURE_PX - 0.5
        x, y = (
            np.floor(middle + steps * span).astype(np.int64)
            for middle, span in zip(self._places[index], span_px, strict=True)
        )
        across, down = (x >= 0) & (x < grid.width), (y >= 0) & (y < grid.height)
        picture = _CHECKS.copy()
        if not (across.any() and down.any()):
            return picture
        x, y = x[across], y[down]
        window = Window(int(x[0]), int(y[0]), int(x[-1] - x[0]) + 1, int(y[-1] - y[0]) + 1)
        height, width = min(window.height, len(y)), min(window.width, len(x))
        pixels, valid = self._mosaic.read(window, (height, width))
        rgb = self._stretch.apply(pixels)
        if own_contrast and (valid is None or valid.any()):
            rgb = _heighten(rgb, valid)
        rows = y - y[0] if height < len(y) else np.arange(height)
        columns = x - x[0] if width < len(x) else np.arange(width)
        part = np.s_[down.argmax() : down.argmax() + len(y), across.argmax() : across.argmax() + len(x)]
        if valid is None:
            picture[part] = rgb.take(columns, 1).take(rows, 0)
        else:
            np.copyto(picture[part], rgb.take(columns, 1).take(rows, 0), where=valid[rows][:, columns, None])
        return picture


def _open(path: Path, bands: tuple[int | str, ...]) -> Mosaic:
    """People can judge a point through thin cloud, so a product's mask hides nothing here."""
    mosaic = Mosaic.open(path, Wanted(bands, keep_cloud=True))
    if not bands and mosaic.bands > len(RGB) and set(RGB) <= set(mosaic.meaning.names) and not mosaic.meaning.assumed:
        return Mosaic.open(path, Wanted(RGB, keep_cloud=True))  # A product's other bands are slow to decode.
    return mosaic


def _heighten(rgb: np.ndarray, valid: np.ndarray | None) -> np.ndarray:
    """Differences from the usual colour, enlarged alike in all bands. A stretch of each band would invent colours."""
    seen = (rgb.reshape(-1, 3) if valid is None else rgb[valid])[::7]
    usual = np.median(seen, axis=0).astype(np.float32)
    gain = np.clip(100 / (np.percentile(np.abs(seen - usual), 95) + 1), 1, _MOST_GAIN)
    return ((rgb - usual) * np.float32(gain) + (usual - usual.mean() + 128)).clip(0, 255).astype(np.uint8)


def span_px(date: Date, first: Date, side_px: int) -> tuple[float, float]:
    """The pixels of a date, across and down, that cover the square of ground that is `side_px` wide at the first."""
    if date.pixel_m is None or first.pixel_m is None:
        return side_px, side_px
    side_m = side_px * first.pixel_m[0]
    return side_m / date.pixel_m[0], side_m / date.pixel_m[1]
