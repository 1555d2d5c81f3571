"""A whole mosaic to a map: looked at first, streamed, and continued after an interruption."""

import time
from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import rasterio
from rasterio.windows import Window

from raftmap import __version__
from raftmap.backends.devices import core_count
from raftmap.bundle import LEARNT_FROM
from raftmap.doubts import doubt, doubts_so_far
from raftmap.errors import NothingToMapError, RaftmapError
from raftmap.geo.imagery.cloud import CloudRule
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.maps.tiles import TileStore
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.windows import Grid
from raftmap.inference.mosaic.blocks import MAX_READERS, BlockLabeller, Run, Scope, split_runs
from raftmap.inference.mosaic.journal import Journal, Outcome, open_journal
from raftmap.inference.predictor import Predictor
from raftmap.inference.screening.suitability import Suitability, check_suitability, spots_wanted
from raftmap.inference.screening.unobserved import Hidden, Screen, cloud_rule
from raftmap.parallel import map_ahead
from raftmap.progress import log, progress

_LEAST_SPOTS = 48
"""For the cloud rule, however few the network can afford."""
_MAX_LISTED_INPUTS = 100
_BLACK_SHARES = (0.001, 0.01)
"""Above these it is a doubt, and is refused."""


@dataclass(frozen=True)
class Preflight:
    """What was found."""

    cloud: CloudRule | None
    suitability: Suitability


def run_preflight(predictor: Predictor, labellers: Sequence[BlockLabeller], source: object, force: bool) -> Preflight:
    """Look at a mosaic, or at several small images as one. What the model cannot map is refused, unless forced."""
    if not labellers:
        return Preflight(None, Suitability())
    wanted, first = spots_wanted(predictor.bundle), labellers[0]
    each = -(-max(wanted, _LEAST_SPOTS) // len(labellers))
    spots = [spot for labeller in labellers for spot in labeller.look(each)]
    if len(labellers) > 1:
        spots = [replace(spot, scene=str(source)) for spot in spots]
    cloud = None
    if not first.scope.keep_cloud:
        cloud = cloud_rule(
            predictor.bundle, [spot.colour for spot in spots], _pixel_size_m(predictor, first.mosaic.grid)
        )
    clear = [clear for spot in spots if (clear := spot.screened(Screen(cloud))).usable()]
    count = min(wanted, len(clear))
    chosen = [clear[index * len(clear) // count] for index in range(count)]
    return Preflight(cloud, check_suitability(predictor, chosen, source, force))


def _pixel_size_m(predictor: Predictor, grid: Grid) -> float | None:
    if grid.crs is None:
        return predictor.bundle.pixel_size_m
    from raftmap.geo.ground import pixel_size_m

    sides = pixel_size_m(grid)
    return min(sides) if sides else None


class MosaicRun:
    """One mosaic on its way to `output`. Finished blocks are kept in `OUTPUT.partial` until the map is whole."""

    def __init__(
        self, predictor: Predictor, mosaic: Mosaic, outputs: Sequence[MapOutput], scope: Scope, force: bool
    ) -> None:
        self.predictor, self.mosaic, self.aoi = predictor, mosaic, scope.aoi
        self.outputs, self._force = outputs, force
        """The map, and perhaps the probabilities."""
        self.labeller = BlockLabeller(predictor, mosaic, scope, len(outputs) > 1)
        self.source, self.zoom = self.labeller.source, self.labeller.zoom
        if mosaic.scenes[0].unrectified:
            raise RaftmapError(f"{self.source} is placed only by control points; rectify it first, as with gdalwarp.")
        if mosaic.grid.crs is None and (size_m := predictor.bundle.pixel_size_m):
            doubt(f"{self.source.name} has no coordinate system, so it is taken to have {size_m:.3g} m pixels.")
        if source := predictor.bundle.settings.get(LEARNT_FROM):
            doubt(
                f"The model learnt from {source}, so this map's accuracy is unknown until a sample has been assessed."
            )
        if mosaic.grid.crs and not predictor.bundle.pixel_size_m:
            log.info("The model has no pixel size of its own, so %s is not resampled for it", self.source.name)
        self.seconds: dict[str, float] = defaultdict(float)
        """Time by stage. `read` is summed over readers, and overlaps the network within `predict`."""
        self.valid_px = self.reused_blocks = self._black_px = 0
        self.hidden = Hidden()

    def run(self, look: Preflight) -> None:
        """Predict what is not yet predicted, and write the outputs."""
        for text in look.suitability.doubts:
            doubt(text)
        self.labeller.screen = replace(self.labeller.screen, cloud=look.cloud)
        if self.zoom:
            log.info("Resampling to the model's %.3g m pixels", self.predictor.bundle.pixel_size_m)
        with ExitStack() as stack:
            journal = stack.enter_context(open_journal(Path(f"{self.outputs[0].path}.partial"), self._fingerprint()))
            if len(journal):
                log.info("Continuing an interrupted run: %d finished blocks are checked and kept", len(journal))
            stores = [stack.enter_context(output.tiles(self.mosaic.grid)) for output in self.outputs]
            started = time.perf_counter()
            self._predict(journal, stores)
            self.seconds["predict"], started = time.perf_counter() - started, time.perf_counter()
            self.mosaic.check_unchanged()
            self._check_observed()
            self._check_black()
            self._write(stores, self._provenance(look.suitability))
            self.seconds["write"] = time.perf_counter() - started

    def _fingerprint(self) -> dict[str, Any]:
        """All that labels depend on, but for the pixels: the journal checks those block by block."""
        predictor = self.predictor
        return {
            "raftmap": __version__,
            "model": predictor.bundle.digest,
            "engine": predictor.engine.setup.name,
            "precision": predictor.engine.setup.precision,
            "tile_px": predictor.tile_px,
            "size": (self.mosaic.grid.width, self.mosaic.grid.height),
            "zoom": self.zoom,
            "outputs": len(self.outputs),
        }

    def _predict(self, journal: Journal, stores: list[TileStore]) -> None:
        planned = self.labeller.plan()
        outcomes = self._outcomes(Run(planned, journal.checksums()), self.outputs[0].scratch)
        with progress(f"Predicting {self.source.name}", sum(map(_area, planned))) as advance, closing(outcomes):
            for outcome in outcomes:
                self.seconds["read"] += outcome.read_s
                self.valid_px += outcome.valid_px
                self._black_px += outcome.black_px
                self.hidden += outcome.hidden
                if layers := outcome.layers:
                    journal.add(outcome)
                elif outcome.valid_px:
                    layers = journal.layers(outcome.block)
                    self.reused_blocks += 1
                for store, pieces in zip(stores, layers, strict=False):
                    store.add(pieces)
                advance(_area(outcome.block))

    def _outcomes(self, whole: Run, scratch: Path) -> Generator[Outcome]:
        labeller, engine = self.labeller, self.predictor.engine
        if hasattr(engine, "label_runs"):
            yield from engine.label_runs(labeller, split_runs(whole))
        elif engine.setup.device == "GPU":
            # A GPU labels faster than one core decodes.
            readers = min(core_count(), MAX_READERS)
            labeller.cache_mb *= readers
            with gdal_settings(labeller.cache_mb):
                runs = map_ahead(lambda run: list(labeller.label(run, scratch)), split_runs(whole), readers)
                yield from chain.from_iterable(runs)
        else:
            yield from labeller.label(whole, scratch)

    def _write(self, stores: list[TileStore], provenance: dict[str, Any]) -> None:
        for output, store, classes in zip(self.outputs, stores, (self.predictor.bundle.classes, None), strict=False):
            output.write_tiles(store, classes, provenance)
        # The probabilities get their name only once the map has, so that they cannot block an interrupted run.
        for output in self.outputs:
            output.finish()

    def _check_observed(self) -> None:
        if self.valid_px:
            return
        if self.hidden.describe():
            cure = "pass --keep-cloud if it is ground" if self.hidden.cloud_pixels else "0 marks clear ground in a mask"
            raise NothingToMapError(f"{self.source} is wholly under thick cloud or the mask; {cure}.")
        place = f" inside {self.aoi}" if self.aoi else ""
        raise NothingToMapError(f"{self.source} has no valid pixel{place}; check its nodata value and its extent.")

    def _check_black(self) -> None:
        """Black fill that is mapped as water would count as observed, and the rafts under it as lost."""
        if (share := self._black_px / self.valid_px) < _BLACK_SHARES[0]:
            return
        found = f"{share:.1%} of {self.source.name} is solid black"
        if share > _BLACK_SHARES[1] and self.mosaic.grid.crs and not self._force:
            raise RaftmapError(
                f"{found}, which the file does not declare as nodata; declare 0 as nodata, or give --aoi or --mask, or "
                "pass --force if it is imagery. The finished work is kept."
            )
        doubt(f"{found}, and is mapped as imagery; if it is fill, declare 0 as nodata.")

    def _provenance(self, suitability: Suitability) -> dict[str, Any]:
        bundle, engine, scenes = self.predictor.bundle, self.predictor.engine.setup, self.mosaic.scenes
        scope, meaning = self.labeller.scope, bundle.meaning
        names = [scene.path.name for scene in scenes[:_MAX_LISTED_INPUTS]]
        validation = bundle.validation and {
            f"{name} IoU": round(scores["iou"], 4) for name, scores in bundle.validation["classes"].items()
        }
        return {
            "model": {"name": bundle.path.resolve().name, "kind": bundle.kind, "digest": bundle.digest}
            | {"pixel_size_m": bundle.pixel_size_m or "not known"}
            | ({"validation": validation} if validation else {}),
            "inputs": names + [f"and {len(scenes) - len(names)} more"] * (len(scenes) > len(names)),
            "settings": {"engine": engine.name, "precision": engine.precision, "tile_px": self.predictor.tile_px}
            | {"bands": scenes[0].indexes}
            | ({"band_names": meaning.describe(), "units": meaning.units()} if meaning and any(meaning.names) else {})
            | ({"aoi": Path(self.aoi).name} if self.aoi else {})
            | ({"mask": Path(scope.mask).name} if scope.mask else {})
            | ({"keep_cloud": True} if scope.keep_cloud else {})
            | ({"resampled_to_m": bundle.pixel_size_m} if self.zoom else {}),
            "check": suitability.to_json(),
            "doubts": doubts_so_far(),
            "unobserved": asdict(self.hidden),
            "versions": {"raftmap": __version__, "gdal": rasterio.__gdal_version__},
            "made": datetime.now(UTC).isoformat(timespec="seconds"),
        }


def _area(window: Window) -> int:
    return window.width * window.height
