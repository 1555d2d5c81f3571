"""From blocks of a mosaic to compressed tiles of its map. Local runs, GPUs and clusters all do only this."""

import operator
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from rasterio.windows import Window, union

from raftmap.files.paths import PathLike
from raftmap.geo.imagery.mosaic import ArrayImagery, Imagery, Mosaic, Prefetched
from raftmap.geo.imagery.nodata import is_black
from raftmap.geo.imagery.strip_cache import StripCache
from raftmap.geo.maps.tiles import cut_pieces
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import Grid, grow, overlap, within
from raftmap.inference.input_checks import check_pixels
from raftmap.inference.mosaic.journal import Outcome
from raftmap.inference.predictor import Patch, Predictor
from raftmap.inference.screening.spots import Spot, read_spots
from raftmap.inference.screening.unobserved import Hidden, Screen
from raftmap.inference.tiling import PANEL_PX, in_panels
from raftmap.parallel import map_ahead

if TYPE_CHECKING:
    from raftmap.geo.imagery.user_mask import UserMask
    from raftmap.geo.placing import Region

MAX_READERS = 12
"""For one GPU."""
# While one thread unpacks and compresses its labels, the other keeps the engine busy.
_THREADS = 2
_CACHE_MB_PER_BYTE = 28
_MAX_CACHE_MB = 224
_SHARED_ROWS = 1000


@dataclass(frozen=True)
class Run:
    """Neighbouring blocks that are best read by one reader, in this order."""

    blocks: list[Window]
    known: Mapping[Window, int]
    """The checksums of those that are already labelled."""


@dataclass(frozen=True)
class Scope:
    """The user's wishes as to which ground is mapped."""

    aoi: PathLike | None = None
    mask: PathLike | None = None
    keep_cloud: bool = False

    def open_mask(self, grid: Grid) -> UserMask | None:
        """The mask on this grid, if there is one."""
        if self.mask is None:
            return None
        from raftmap.geo.imagery.user_mask import UserMask

        return UserMask(self.mask, grid)


class BlockLabeller:
    """A model, a mosaic, and the ground that is to be mapped."""

    def __init__(self, predictor: Predictor, mosaic: Mosaic, scope: Scope, with_confidence: bool) -> None:
        self.predictor, self.mosaic, self.scope, self.with_confidence = predictor, mosaic, scope, with_confidence
        self.source = mosaic.scenes[0].path
        self._unchecked = False
        if mosaic.dtype == predictor.bundle.dtype == "uint8":  # Then there are no units to differ in.
            check_pixels(predictor.bundle, self.source, np.empty((0, mosaic.bands), np.uint8))
        else:
            for scene in mosaic.scenes:
                check_pixels(predictor.bundle, scene.path, sample := mosaic.sample(scene))
                self._unchecked |= not sample.size
        self.zoom = predictor.zoom(self.source, mosaic.grid)
        self._striped = any(scene.strip_px > PANEL_PX for scene in mosaic.scenes)
        self.cache_mb = min(_CACHE_MB_PER_BYTE * mosaic.bands * np.dtype(mosaic.dtype).itemsize, _MAX_CACHE_MB)
        self.region: Region | None = None
        if scope.aoi is not None:
            from raftmap.geo import placing

            self.region = placing.Region.read(scope.aoi, mosaic.grid)
        self.screen = Screen(None, scope.open_mask(mosaic.grid))
        """Its cloud rule comes from a look at the whole mosaic, which a cluster's workers take from the client."""

    def look(self, count: int) -> list[Spot]:
        """Some windows of the ground that is to be mapped, with any cloud still in them."""
        with gdal_settings(self.cache_mb), Mosaic(self.mosaic.scenes) as mosaic:
            return read_spots(mosaic, self.zoom, count, self.region, Screen(mask=self.screen.mask))

    def plan(self) -> list[Window]:
        """The blocks that may hold valid pixels, in the order that suits the file's layout."""
        grid, side = self.mosaic.grid, self.predictor.block_px(self.zoom)
        pixel_bytes = self.mosaic.bands * np.dtype(self.mosaic.dtype).itemsize
        panel_px = min((self.cache_mb << 20) // ((side + _SHARED_ROWS) * pixel_bytes), PANEL_PX)
        order = iter(in_panels(grid, self.mosaic.covered(), side, grid.width + side if self._striped else panel_px))
        if self.region and not self.predictor.bundle.footprint.tile_px:
            # Only what the area needs is read, which matters most on a server.
            extent = self.region.extent(grid)
            order = (part for block in order if (part := overlap(block, extent)))
        return [b for b in order if self.region is None or self.region.touches(b)]

    def label(self, run: Run, scratch: Path | None = None) -> Iterator[Outcome]:
        """One outcome for each block. Reading overlaps the network. Threads may label several runs at once."""
        with gdal_settings(self.cache_mb), Mosaic(self.mosaic.scenes) as mosaic:
            yield from map_ahead(operator.call, self._read(mosaic, run, scratch), _THREADS)

    def _read(self, mosaic: Mosaic, run: Run, scratch: Path | None) -> Iterator[Callable[[], Outcome]]:
        """Read each block, and yield the work that is left for it."""
        with tempfile.TemporaryDirectory(prefix=".raftmap_", dir=scratch) as folder:
            strips = StripCache(mosaic, Path(folder)) if self._striped else None
            for block in run.blocks:
                started = time.perf_counter()
                if strips:
                    reach_px = self.screen.cloud.reach_px if self.screen.cloud else 0
                    strips.release(block.row_off - max(self.predictor.reach_px(self.zoom), reach_px))
                patch, hidden = self._load(strips or mosaic, mosaic, block)
                seen = Outcome(block, time.perf_counter() - started, hidden=hidden)
                yield partial(self._label, self._inspect(seen, patch), patch, run.known.get(block))

    def _load(self, source: Imagery, mosaic: Mosaic, block: Window) -> tuple[Patch | None, Hidden]:
        """The network is shown cloud and masked ground as they are. Only their labels are dropped."""
        grid, cloud = source.grid, self.screen.cloud
        near = grow(block, cloud.buffer_px if cloud else 0, grid.width, grid.height)
        imagery = Prefetched(source, union(self.predictor.first_read(block, grid, self.zoom), near))
        valid = imagery.read(block)[1]
        flagged = None
        if valid is not None and (flagged := mosaic.flagged(block)) is not None:
            flagged &= ~valid  # Another scene may show that ground.
        if self.region:
            valid = self.region.restrict(block, valid)
            flagged = None if flagged is None else self.region.restrict(block, flagged)
        clear, *hidden = self.screen.apply(imagery, block, valid)
        left_out = Hidden.measure(grid, block, *hidden) + Hidden.measure(grid, block, flagged, None)
        return self.predictor.load(imagery, block, self.zoom, clear), left_out

    def _inspect(self, outcome: Outcome, patch: Patch | None) -> Outcome:
        """Count the block's pixels, and look for what the first sample of a mostly empty mosaic could not show."""
        if patch is None:
            return outcome
        block = patch.block
        valid_px = block.width * block.height if patch.valid is None else int(np.count_nonzero(patch.valid))
        if self._unchecked:
            sample = ArrayImagery(patch.pixels[::2, ::2]).sample()
            if (sample := sample[(sample != self.predictor.bundle.fill).any(axis=1)]).size:
                check_pixels(self.predictor.bundle, self.source, sample)
                self._unchecked = False
        black_px = _solid_black_px(patch)
        return replace(outcome, valid_px=valid_px, black_px=black_px, checksum=patch.checksum())

    def _label(self, outcome: Outcome, patch: Patch | None, known: int | None) -> Outcome:
        if patch is None or outcome.checksum == known:
            return outcome
        layers = (layer for layer in self.predictor.label(patch, self.with_confidence) if layer is not None)
        return replace(outcome, layers=[cut_pieces(self.mosaic.grid, patch.block, layer) for layer in layers])


def _solid_black_px(patch: Patch) -> int:
    """Roughly how many of a block's valid pixels lie in black patches of 16 px or more, which no shadow is."""
    if not is_black(patch.pixels[::16, ::16]).any():
        return 0
    black = is_black(patch.pixels[::4, ::4]).repeat(4, 0).repeat(4, 1)[patch.keep]
    if patch.valid is not None:
        black = black & patch.valid[within(patch.core, patch.block)]
    rows, columns = (side // 16 for side in black.shape)
    return 256 * int(black[: 16 * rows, : 16 * columns].reshape(rows, 16, columns, 16).all(axis=(1, 3)).sum())


def split_runs(whole: Run) -> list[Run]:
    """One run for each stretch of a row, for several readers to share."""
    rows = (list(row) for _, row in groupby(whole.blocks, lambda block: block.row_off))
    return [Run(row, {block: whole.known[block] for block in row if block in whole.known}) for row in rows]
