"""What a cluster's worker does. It keeps the last model and mosaic that it was asked for open."""

import hashlib
import os
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from rasterio.env import set_gdal_config

from raftmap import __version__
from raftmap.bands.meaning import Wanted
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.cloud import CloudRule
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.rasters import Source
from raftmap.inference.engines.base import Setup
from raftmap.inference.mosaic.blocks import BlockLabeller, Run, Scope
from raftmap.inference.mosaic.journal import Outcome
from raftmap.inference.predictor import Predictor, load_model

_OPENING = threading.RLock()


@dataclass(frozen=True)
class ModelSpec:
    """How to load the client's model, and how to tell that it is the same."""

    path: Path
    classes: Path | None
    encoding: str | None
    digest: str
    engine: Any
    precision: Any
    tile_px: int | None
    version: str = __version__
    setup: Setup | None = None
    """What the first workers chose. One that joins later must compute as they do."""


@dataclass(frozen=True)
class MosaicSpec:
    """How to open the client's mosaic, and how to tell that it is the same."""

    paths: tuple[Source, ...]
    bands: Wanted
    scope: Scope
    cloud: CloudRule | None
    with_confidence: bool
    stamp: str
    token: str = field(default_factory=secrets.token_hex)
    """A worker outlives its clients, and must not serve a later one from files as they were."""

    @classmethod
    def of(cls, labeller: BlockLabeller) -> MosaicSpec:
        """Describe what the client has opened."""
        mosaic, scope, cloud = labeller.mosaic, labeller.scope, labeller.screen.cloud
        aoi, mask = (None if path is None else _located(Path(path)) for path in (scope.aoi, scope.mask))
        scope = replace(scope, aoi=aoi, mask=mask)
        paths = tuple(_located_source(scene.source) for scene in mosaic.scenes)
        return cls(paths, mosaic.scenes[0].wanted, scope, cloud, labeller.with_confidence, _stamp(labeller))


def attempt(function: Callable, *arguments: Any) -> Any:
    """The function's result, or the user's mistake. Raised, it would travel with causes that cannot be pickled."""
    try:
        return function(*arguments)
    except (RaftmapError, OSError) as error:
        return RaftmapError(str(error))


def open_model(model: ModelSpec) -> Setup:
    """Load the model, and say how it runs here."""
    return _predictor(model).engine.setup


def open_mosaic(model: ModelSpec, mosaic: MosaicSpec) -> None:
    """Refuse imagery that is missing here, or is not the client's."""
    with _OPENING:
        _labeller(model, mosaic)


def label_run(model: ModelSpec, mosaic: MosaicSpec, run: Run) -> list[Outcome]:
    """Label some blocks."""
    with _OPENING:
        labeller = _labeller(model, mosaic)
    return list(labeller.label(run))


def _predictor(model: ModelSpec) -> Predictor:
    if model.version != __version__:
        raise RaftmapError(f"A worker has raftmap {__version__}; install raftmap {model.version} on every machine.")
    with _OPENING:
        predictor = _load(replace(model, setup=None))
    if model.setup not in (None, predictor.engine.setup):
        raise RaftmapError(f"A new worker runs {predictor.engine.setup}; name one --engine and --precision for all.")
    return predictor


@lru_cache(1)
def _load(model: ModelSpec) -> Predictor:
    from distributed import get_worker

    this = get_worker()
    # Set by a local cluster, whose workers are named 0, 1 and so on.
    if len(cards := os.environ.get("RAFTMAP_CARDS", "").split(",")) > 1:
        os.environ["CUDA_VISIBLE_DEVICES"] = cards[this.name % len(cards)]
    bundle = load_model(model.path, model.classes, model.encoding)
    if bundle.digest != model.digest:
        raise RaftmapError(f"{model.path} is another model here than on the client; copy it again.")
    return Predictor(bundle, model.engine, model.precision, model.tile_px, threads=this.state.nthreads)


@lru_cache(1)
def _labeller(model: ModelSpec, spec: MosaicSpec) -> BlockLabeller:
    with Mosaic.open(spec.paths, spec.bands) as mosaic:
        labeller = BlockLabeller(_predictor(model), mosaic, spec.scope, spec.with_confidence)
        labeller.screen = replace(labeller.screen, cloud=spec.cloud)
        if _stamp(labeller) != spec.stamp:
            raise RaftmapError(
                f"{spec.paths[0]}, the mask or the area of interest differs from the client's; copy it again."
            )
    # Each run restores the limit that it found, and GDAL's own is 5% of the machine's memory.
    set_gdal_config("GDAL_CACHEMAX", labeller.cache_mb << 20)
    return labeller


def _located(path: Path) -> Path:
    """A local file's full path. GDAL's virtual paths stay as they are."""
    return path.absolute() if path.exists() else path


def _located_source(source: Source) -> Source:
    """A product's VRT names its files in full already."""
    return Source(path := _located(source.path), str(path)) if source.gdal_name == str(source.path) else source


def _stamp(labeller: BlockLabeller) -> str:
    """Tells another area of interest apart, and most other rasters, without reading them whole."""
    mosaic, grid, area = labeller.mosaic, labeller.mosaic.grid, labeller.region and labeller.region.digest
    mask = labeller.screen.mask
    scenes = [
        (s.nodata.values, [file.stat().st_size for file in s.files.files if file.is_file()]) for s in mosaic.scenes
    ]
    place = grid.width, grid.height, grid.transform, grid.crs and grid.crs.to_epsg(), area, mask and mask.digest
    return hashlib.sha256(repr((place, scenes)).encode() + mosaic.sample().tobytes()).hexdigest()
