"""A whole mosaic to a map, streamed, and continued after an interruption."""

import time
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import rasterio
from rasterio.windows import Window

from raftmap import __version__
from raftmap.errors import RaftmapError
from raftmap.geo.cog import write_map
from raftmap.geo.mosaic import Mosaic
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.spool import Spool
from raftmap.geo.windows import cover
from raftmap.inference.fitness import check_pixels
from raftmap.inference.journal import Journal, open_journal, pack
from raftmap.inference.predictor import Patch, Predictor
from raftmap.inference.tiling import PANEL_PX, in_panels
from raftmap.outputs import PathLike
from raftmap.progress import log, progress

if TYPE_CHECKING:
    from raftmap.geo.vectors import Region

_CACHE_MB_PER_BYTE = 36
_MAX_CACHE_MB = 288
_MAX_LISTED_INPUTS = 100


class MosaicRun:
    """One mosaic on its way to `output`. Finished blocks are kept in `OUTPUT.partial` until the map is whole."""

    def __init__(
        self, predictor: Predictor, mosaic: Mosaic, output: Path, aoi: PathLike | None, probabilities: Path | None
    ) -> None:
        self.predictor, self.mosaic, self.aoi = predictor, mosaic, aoi
        self.outputs = [output] if probabilities is None else [output, probabilities]
        self.source = mosaic.scenes[0].path
        check_pixels(predictor.bundle, self.source, mosaic.sample())
        self.zoom = predictor.zoom(self.source, mosaic.grid)
        self.region: Region | None = None
        if aoi is not None:
            from raftmap.geo import vectors

            self.region = vectors.Region.read(aoi, mosaic.grid)
        self.seconds: dict[str, float] = defaultdict(float)
        """Time by stage. Reading overlaps the network, whose time is summed over its streams."""
        self.valid_px = self.reused_blocks = 0

    def run(self) -> None:
        """Predict what is not yet predicted, then write the outputs."""
        if self.zoom:
            log.info("Resampling to the model's %.3g m pixels", self.predictor.bundle.pixel_size_m)
        with open_journal(self.outputs[0].with_name(self.outputs[0].name + ".partial"), self._fingerprint()) as journal:
            if len(journal):
                log.info("Continuing an interrupted run: %d finished blocks are checked and kept", len(journal))
            blocks = self._predict(journal)
            if not blocks:
                place = f" inside {self.aoi}" if self.aoi else ""
                raise RaftmapError(f"{self.source} has no valid pixel{place}; check its nodata value and its extent.")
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
        streams, blocks = self.predictor.engine.streams, []
        running: deque[Future] = deque()

        def store() -> None:
            seconds, *block = running.popleft().result()
            self.seconds["network"] += seconds
            journal.add(*block)

        cache_mb = min(_CACHE_MB_PER_BYTE * self.mosaic.bands * np.dtype(self.mosaic.dtype).itemsize, _MAX_CACHE_MB)
        with ThreadPoolExecutor(streams) as pool, gdal_settings(cache_mb), self.mosaic:
            try:
                for patch in self._patches(journal.scratch):
                    blocks.append(patch.block)
                    self.valid_px += int(patch.valid.sum()) if patch.valid is not None else _area(patch.block)
                    checksum = patch.checksum()
                    if journal.holds(patch.block, checksum):
                        self.reused_blocks += 1
                        continue
                    running.append(pool.submit(self._label, patch, checksum))
                    while len(running) > streams or (running and running[0].done()):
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

    def _label(self, patch: Patch, checksum: int) -> tuple:
        started = time.perf_counter()
        labels, confidence = map(pack, self.predictor.label(patch, len(self.outputs) > 1))
        return time.perf_counter() - started, patch.block, checksum, labels, confidence

    def _write(self, journal: Journal, blocks: list[Window]) -> None:
        # In panels, the tiles that a block leaves half-filled are still cached when its neighbour comes.
        blocks = sorted(blocks, key=lambda block: (block.col_off // PANEL_PX, block.row_off, block.col_off))
        provenance = self._provenance()
        # The map comes last: once it is there, the run is complete.
        for layer, output in reversed(list(enumerate(self.outputs))):
            log.info("Writing %s", output)
            stored = ((block, journal.block(block, layer)) for block in blocks)
            classes = None if layer else self.predictor.bundle.classes
            write_map(output, self.mosaic.grid, classes, stored, provenance, None if layer else journal.scratch)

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
