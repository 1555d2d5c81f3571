"""From a window of imagery to its labels: the one path of prediction, evaluation and validation."""

import math
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from isal import isal_zlib
from rasterio.windows import Window

from raftmap import settings
from raftmap.bands.conversion import plan_conversion
from raftmap.bands.meaning import Bands
from raftmap.bundle import Bundle, Footprint
from raftmap.classes import IGNORE
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.imagery.mosaic import ArrayImagery, Imagery
from raftmap.geo.imagery.resampling import Resampled
from raftmap.geo.windows import Grid, cover, within
from raftmap.inference.engines.base import Engine, Labelled
from raftmap.inference.engines.selection import open_engine
from raftmap.inference.input_checks import check_pixels, zoom_for
from raftmap.inference.specks import remove_specks
from raftmap.inference.tiling import block_side, choose_tile, context_window, observed_tiles

Zoom = tuple[float, float] | None


@dataclass(frozen=True)
class Patch:
    """A block's pixels as the network takes them, and the way back from its labels to the block."""

    block: Window
    core: Window
    """The tiles of the block that hold valid pixels."""
    pixels: np.ndarray
    """[height, width, bands], with context, and with nodata filled."""
    keep: tuple[Any, ...]
    """The index that takes the core out of the network's labels."""
    valid: np.ndarray | None
    """For the block."""

    def checksum(self) -> int:
        """Changes with anything in the input that the block's labels depend on."""
        checksum = isal_zlib.crc32(np.ascontiguousarray(self.pixels.transpose(2, 0, 1)).data)
        return checksum if self.valid is None else isal_zlib.crc32(np.packbits(self.valid).data, checksum)


def load_model(model: PathLike, classes: PathLike | None = None, encoding: str | None = None) -> Bundle:
    """A model folder, or a frozen `.pb` with its list of classes."""
    if Path(model).suffix.lower() == ".pb" and not Path(model).is_dir():
        from raftmap.inference.engines.frozen import describe_frozen

        return describe_frozen(Path(model), classes, encoding)
    bundle = Bundle.load(model)
    if classes is not None:
        raise RaftmapError(f"{model} names its own classes; --classes is for a frozen .pb.")
    return bundle


class Predictor:
    """A model on an engine.

    Args:
        model: A model folder.
        engine: `auto` is TensorFlow where it has a GPU, and otherwise OpenVINO.
        precision: `auto` is the fastest form that passed the model's check against float32.
        tile_px: The side of a tile: 500, unless the model has its own. It sets the windows that the network sees.
        threads: How many cores the CPU engine uses, or 0 for all.
    """

    def __init__(
        self,
        model: PathLike | Bundle,
        engine: settings.Engine | Engine = "auto",
        precision: settings.Precision = "auto",
        tile_px: int | None = None,
        *,
        threads: int = 0,
    ) -> None:
        bundle = model if isinstance(model, Bundle) else load_model(model)
        self.tile_px, footprint = choose_tile(tile_px, bundle)
        self.bundle = replace(bundle, footprint=footprint)
        self.engine = (
            open_engine(self.bundle, engine, precision, self.tile_px, threads) if isinstance(engine, str) else engine
        )

    def zoom(self, source: object, grid: Grid) -> Zoom:
        """The resampling that imagery on this grid needs for the model, if any."""
        if self.bundle.pixel_size_m is None or grid.crs is None:
            return None
        from raftmap.geo.ground import pixel_size_m

        return zoom_for(self.bundle, source, pixel_size_m(grid))

    def block_px(self, zoom: Zoom) -> int:
        """The side of a block on the input's grid."""
        bundle = self.bundle
        # A tile that is part of the model covers the same ground at any pixel size.
        most = max(zoom or (1,)) if bundle.footprint.tile_px else max(1, *(zoom or (1,)))
        in_bytes = self.engine.setup.precision == "int8" and bundle.dtype == "uint8" and not zoom
        return max(round(block_side(self.tile_px, bundle.footprint, bundle.bands, in_bytes) / most), 1)

    def reach_px(self, zoom: Zoom) -> int:
        """How far beyond a block `load` may read, on the input's grid."""
        footprint = self.bundle.footprint
        reach_px = max(footprint.margin_px, footprint.pooled_px, self.engine.least_px)
        return math.ceil((reach_px + footprint.stride_px + 3) / min(zoom or (1,))) + 3

    def first_read(self, block: Window, grid: Grid, zoom: Zoom) -> Window:
        """The window that `load` reads first. Without resampling it reads no other."""
        return block if zoom else context_window(block, self.bundle.footprint, grid, self.engine.least_px)

    def load(self, imagery: Imagery, block: Window, zoom: Zoom, inside: np.ndarray | None = None) -> Patch | None:
        """Read what a block needs, or return None if it has no valid pixel `inside` the area of interest."""
        footprint, fill = self.bundle.footprint, self.bundle.fill
        context = partial(context_window, footprint=footprint, least_px=self.engine.least_px)
        window = self.first_read(block, imagery.grid, zoom)
        pixels, observed = imagery.read(window)
        valid = inside
        if observed is not None:
            valid = observed[within(block, window)] if inside is None else observed[within(block, window)] & inside
        if valid is not None and not valid.any():
            return None
        # An engine that pads every block to one size gains nothing from a smaller core.
        whole = self.engine.least_px or footprint.tile_px
        core = block if valid is None or whole else observed_tiles(block, valid, self.tile_px)

        keep: tuple[Any, ...]
        if zoom:
            view = Resampled(imagery, zoom, fill)
            under, (rows, columns) = view.locate(core)
            seen = context(under, grid=view.grid)
            pixels, observed = view.read(seen)
            keep = rows + (under.row_off - seen.row_off), columns + (under.col_off - seen.col_off)
        else:
            seen = context(core, grid=imagery.grid)
            pixels, observed = (
                pixels[within(seen, window)],
                None if observed is None else observed[within(seen, window)],
            )
            keep = within(core, seen)
        return Patch(block, core, fill_gaps(pixels, observed, fill, footprint), keep, valid)

    def label(self, patch: Patch, with_confidence: bool = False) -> Labelled:
        """Run the network. Labels and confidence cover the block, with 255 for nodata."""
        labels, confidence = self.engine.label(patch.pixels, with_confidence)
        if any(speck_px := self.bundle.speck_px):
            labels = np.array(labels)
            removed = remove_specks(labels, speck_px, self.bundle.classes.background or 0)
            if confidence is not None:
                confidence = np.array(confidence)
                confidence.flat[removed] = 100 - confidence.flat[removed]
        return _place(labels, patch), None if confidence is None else _place(confidence, patch)

    def predict_window(
        self, imagery: Imagery, window: Window, with_confidence: bool = True, zoom: Zoom = None
    ) -> Labelled:
        """Labels, and confidence in per cent, for a window of imagery. Nodata is 255."""
        zoom = zoom or self.zoom("the imagery", imagery.grid)
        layers = np.full((1 + with_confidence, window.height, window.width), IGNORE, np.uint8)
        side = self.block_px(zoom)
        for part in cover(window.width, window.height, side, side):
            block = Window(window.col_off + part.col_off, window.row_off + part.row_off, part.width, part.height)
            if patch := self.load(imagery, block, zoom):
                for layer, values in zip(layers, self.label(patch, with_confidence), strict=False):
                    layer[part.toslices()] = values
        return layers[0], layers[1] if with_confidence else None

    def checked(self, pixels: np.ndarray, name: object, valid: np.ndarray | None) -> Imagery:
        """Raw pixels [height, width, bands] as imagery in the model's type. Other bands or units are refused."""
        picture = ArrayImagery(pixels, valid)
        wanted = replace(self.bundle.wanted(), as_stored=True)
        retyped = plan_conversion(Bands.unnamed(pixels.shape[2]), pixels.dtype.name, wanted, name, picture.sample)
        picture.pixels = retyped.apply(pixels)
        check_pixels(self.bundle, name, picture.sample())
        return picture

    def label_all(self, imagery: Imagery, zoom: Zoom = None) -> np.ndarray:
        """Labels for the whole of some imagery that is known to suit the model."""
        return self.predict_window(imagery, imagery.grid.window, False, zoom)[0]


def fill_gaps(pixels: np.ndarray, observed: np.ndarray | None, fill: np.ndarray, footprint: Footprint) -> np.ndarray:
    """Pad to the stride, and put `fill` there and over nodata. Each band stays contiguous, as the CPU engine likes."""
    height, width, bands = pixels.shape
    # A network that pools over its window is always shown one of the size that it was trained on.
    sides = max(height, footprint.pooled_px), max(width, footprint.pooled_px)
    shape = (bands, *(side + -side % footprint.stride_px for side in sides))
    if observed is None and shape[1:] == (height, width):
        return pixels
    planes = np.empty(shape, pixels.dtype)
    planes[:] = fill[:, None, None]
    np.copyto(planes[:, :height, :width], pixels.transpose(2, 0, 1), where=True if observed is None else observed)
    return planes.transpose(1, 2, 0)


def _place(values: np.ndarray, patch: Patch) -> np.ndarray:
    if patch.valid is None:
        return values[patch.keep]
    block = np.full(patch.valid.shape, IGNORE, np.uint8)
    core = within(patch.core, patch.block)
    np.copyto(block[core], values[patch.keep], where=patch.valid[core])
    return block
