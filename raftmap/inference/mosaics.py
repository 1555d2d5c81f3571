"""A whole mosaic to a map, streamed, and continued after an interruption."""

import time
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import rasterio
from rasterio.windows import Window

from raftmap import __version__
from raftmap.errors import NothingToMapError, RaftmapError
from raftmap.geo.cog import write_map
from raftmap.geo.mosaic import Mosaic, Picture
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spool import Spool
from raftmap.geo.windows import cover
from raftmap.inference.fitness import check_pixels
from raftmap.inference.journal import Journal, open_journal, pack
from raftmap.inference.predictor import Patch, Predictor
from raftmap.inference.tiling import PANEL_PX, in_panels
from raftmap.outputs import PathLike, staged
from raftmap.progress import log, progress

if TYPE_CHECKING:
    from raftmap.geo.vectors import Region

# While one worker unpacks and compresses its labels, the other keeps the engine busy.
_WORKERS = 2
_CACHE_MB_PER_BYTE = 28
_MAX_CACHE_MB = 224
_MAX_LISTED_INPUTS = 100


class MosaicRun:
    """One mosaic on its way to `output`. Finished blocks are kept in `OUTPUT.partial` until the map is whole."""

    def __init__(
        self, predictor: Predictor, mosaic: Mosaic, output: Path, aoi: PathLike | None, probabilities: Path | None
    ) -> None:
        self.predictor, self.mosaic, self.aoi = predictor, mosaic, aoi
        self.outputs = [output] if probabilities is None else [output, probabilities]
        self.source = mosaic.scenes[0].path
        self._unchecked = False
        if mosaic.dtype == predictor.bundle.dtype == "uint8":  # Then there are no units to differ in.
            check_pixels(predictor.bundle, self.source, np.empty((0, mosaic.bands), np.uint8))
        else:
            for scene in mosaic.scenes:
                check_pixels(predictor.bundle, scene.path, sample := mosaic.sample(scene))
                self._unchecked |= not sample.size
        if mosaic.scenes[0].unrectified:
            log.warning("%s is placed only by control points, which the map cannot keep; warp it first", self.source)
        elif mosaic.grid.crs is None and (size_m := predictor.bundle.pixel_size_m):
            log.warning("%s has no coordinate system, so it is taken to have %.3g m pixels", self.source, size_m)
        self.zoom = predictor.zoom(self.source, mosaic.grid)
        self.region: Region | None = None
        if aoi is not None:
            from raftmap.geo import vectors

            try:
                self.region = vectors.Region.read(aoi, mosaic.grid)
            except RaftmapError as error:
                raise NothingToMapError(str(error)) from error
        self.seconds: dict[str, float] = defaultdict(float)
        """Time by stage. `read` is part of `predict`, and overlaps the network."""
        self.valid_px = self.reused_blocks = self._black_px = 0

    def run(self) -> None:
        """Predict what is not yet predicted, then write the outputs."""
        if self.zoom:
            log.info("Resampling to the model's %.3g m pixels", self.predictor.bundle.pixel_size_m)
        with open_journal(self.outputs[0].with_name(self.outputs[0].name + ".partial"), self._fingerprint()) as journal:
            if len(journal):
                log.info("Continuing an interrupted run: %d finished blocks are checked and kept", len(journal))
            started = time.perf_counter()
            blocks = self._predict(journal)
            self.seconds["predict"] = time.perf_counter() - started
            if not blocks:
                place = f" inside {self.aoi}" if self.aoi else ""
                raise NothingToMapError(
                    f"{self.source} has no valid pixel{place}; check its nodata value and its extent."
                )
            if self._black_px > 0.01 * self.valid_px:
                log.warning(
                    "%.0f%% of %s is pure black, and is mapped as imagery; if it is a border, declare 0 as nodata or "
                    "give --aoi", 100 * self._black_px / self.valid_px, self.source,
                )  # fmt: skip
            started = time.perf_counter()
            self._write(journal, blocks)
            self.seconds["write"] = time.perf_counter() - started

    def _fingerprint(self) -> dict[str, Any]:
        """All that labels depend on, but for the pixels: the journal checks those block by block."""
        predictor = self.predictor
        return {
            "raftmap": __version__,
            "model": predictor.bundle.digest,
            "engine": predictor.engine.name,
            "precision": predictor.engine.precision,
            "tile_px": predictor.tile_px,
            "size": (self.mosaic.grid.width, self.mosaic.grid.height),
            "zoom": self.zoom,
            "outputs": len(self.outputs),
        }

    def _predict(self, journal: Journal) -> list[Window]:
        """Fill the journal, and return the blocks that hold valid pixels."""
        blocks = []
        running: deque[Future] = deque()

        def store() -> None:
            journal.add(*running.popleft().result())

        cache_mb = min(_CACHE_MB_PER_BYTE * self.mosaic.bands * np.dtype(self.mosaic.dtype).itemsize, _MAX_CACHE_MB)
        with ThreadPoolExecutor(_WORKERS) as pool, gdal_settings(cache_mb), self.mosaic:
            try:
                for patch in self._patches(journal.scratch):
                    blocks.append(patch.block)
                    self._inspect(patch)
                    checksum = patch.checksum()
                    if journal.holds(patch.block, checksum):
                        self.reused_blocks += 1
                        continue
                    running.append(pool.submit(self._label, patch, checksum))
                    while len(running) > _WORKERS or (running and running[0].done()):
                        store()
            except (RaftmapError, KeyboardInterrupt):
                while running:
                    store()
                raise
            while running:
                store()
        return blocks

    def _patches(self, scratch: Path) -> Iterator[Patch]:
        """Read each block that has valid pixels, in the order that suits the file's layout."""
        mosaic, side = self.mosaic, self.predictor.block_px(self.zoom)
        spool = Spool(mosaic, scratch) if any(scene.strip_px > PANEL_PX for scene in mosaic.scenes) else None
        order = cover(mosaic.grid.width, mosaic.grid.height, side, side) if spool else in_panels(mosaic.grid, side)
        blocks = [b for b in order if mosaic.touches(b) and (self.region is None or self.region.touches(b))]
        with progress(f"Predicting {self.source.name}", sum(map(_area, blocks))) as advance:
            for block in blocks:
                started = time.perf_counter()
                if spool:
                    spool.release(block.row_off - self.predictor.reach_px(self.zoom))
                inside = self.region.mask(block) if self.region else None
                patch = self.predictor.load(spool or mosaic, block, self.zoom, inside)
                self.seconds["read"] += time.perf_counter() - started
                if patch:
                    yield patch
                advance(_area(block))

    def _inspect(self, patch: Patch) -> None:
        """Count the block's pixels, and look for what the first sample of a mostly empty mosaic could not show."""
        valid_px = _area(patch.block) if patch.valid is None else int(np.count_nonzero(patch.valid))
        self.valid_px += valid_px
        sample = Picture(patch.pixels[::2, ::2]).sample()
        sample = sample[(sample != self.predictor.bundle.fill).any(axis=1)]
        if sample.size:
            self._black_px += round(valid_px * float(np.mean(~sample.any(axis=1))))
            if self._unchecked:
                check_pixels(self.predictor.bundle, self.source, sample)
                self._unchecked = False

    def _label(self, patch: Patch, checksum: int) -> tuple:
        labels, confidence = map(pack, self.predictor.label(patch, len(self.outputs) > 1))
        return patch.block, checksum, labels, confidence

    def _write(self, journal: Journal, blocks: list[Window]) -> None:
        # In panels, the tiles that a block leaves half-filled are still cached when its neighbour comes.
        blocks = sorted(blocks, key=lambda block: (block.col_off // PANEL_PX, block.row_off, block.col_off))
        provenance = self._provenance()
        grid, classes = self.mosaic.grid, self.predictor.bundle.classes
        log.info("Writing %s", " and ".join(output.name for output in self.outputs))
        # The probabilities get their name only once the map has, so that they cannot block an interrupted run.
        with ExitStack() as stack:
            for output in self.outputs[1:]:
                confidence = ((block, journal.block(block, 1)) for block in blocks)
                write_map(stack.enter_context(staged(output)), grid, None, confidence, provenance)
            labels = ((block, journal.block(block, 0)) for block in blocks)
            write_map(self.outputs[0], grid, classes, labels, provenance, journal.scratch)

    def _provenance(self) -> dict[str, Any]:
        bundle, engine, scenes = self.predictor.bundle, self.predictor.engine, self.mosaic.scenes
        names = [scene.path.name for scene in scenes[:_MAX_LISTED_INPUTS]]
        validation = bundle.validation and {
            f"{name} IoU": round(scores["iou"], 4) for name, scores in bundle.validation["classes"].items()
        }
        return {
            "model": {"name": bundle.path.resolve().name, "kind": bundle.kind, "digest": bundle.digest}
            | ({"validation": validation} if validation else {}),
            "inputs": names + [f"and {len(scenes) - len(names)} more"] * (len(scenes) > len(names)),
            "settings": {"engine": engine.name, "precision": engine.precision, "tile_px": self.predictor.tile_px}
            | {"bands": scenes[0].indexes}
            | ({"aoi": Path(self.aoi).name} if self.aoi else {})
            | ({"resampled_to_m": bundle.pixel_size_m} if self.zoom else {}),
            "versions": {"raftmap": __version__, "gdal": rasterio.__gdal_version__},
            "made": datetime.now(UTC).isoformat(timespec="seconds"),
        }


def _area(window: Window) -> int:
    return window.width * window.height
