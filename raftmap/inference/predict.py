"""`predict`: rasters to maps, and plain pictures to masks and overlays."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from raftmap import settings
from raftmap.bands.meaning import BandChoice, Wanted
from raftmap.bundle import Bundle
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import IMAGE_SUFFIXES, PathLike, as_path, as_paths
from raftmap.files.tables import table_output
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.sources import files_behind
from raftmap.inference.engines.base import Engine, Setup
from raftmap.inference.image_folders import FOLDER_MARKER, FolderRun, name_outputs
from raftmap.inference.mosaic.blocks import Scope
from raftmap.inference.mosaic.run import MosaicRun, run_preflight
from raftmap.inference.predictor import Predictor, load_model
from raftmap.inference.screening.unobserved import Hidden
from raftmap.progress import log
from raftmap.results import Result

_MAP_SUFFIXES = (".tif", ".tiff")


@dataclass(frozen=True)
class Prediction(Result):
    """What `predict` made."""

    output: Path
    inputs: int
    pixels: int
    """The valid pixels that were labelled."""
    seconds: float
    engine: str
    device: str
    precision: str
    stage_seconds: dict[str, float] = field(default_factory=dict)
    """For a map: `check`, then `predict`, of which reading took `read` while the network ran, and then `write`."""
    reused_blocks: int = 0
    """Blocks that an interrupted run had finished."""
    unreadable: int = 0
    """For a `.csv`, the images that have an error in place of a class."""
    unobserved: Hidden = field(default_factory=Hidden)
    """What thick cloud and the mask hid."""
    check: dict[str, Any] | None = None
    """For a map: the `verdict` on whether the model suits the imagery, the `windows` seen, and the `area_shift`."""
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        return asdict(self) | {"output": str(self.output)}


@with_doubts("doubts")
def predict(
    model: PathLike,
    inputs: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    aoi: PathLike | None = None,
    mask: PathLike | None = None,
    keep_cloud: bool = False,
    force: bool = False,
    tile: int | None = None,
    engine: settings.Engine = "auto",
    precision: settings.Precision = "auto",
    probabilities: PathLike | None = None,
    bands: BandChoice = None,
    classes: PathLike | None = None,
    encoding: str | None = None,
    top: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
) -> Prediction:
    """Label imagery with a model.

    Args:
        model: A model folder, or a frozen `.pb` from the official DeepLab toolchain.
        inputs: Rasters, products, pictures, folders of them, or URLs.
        output: A `.tif`, to join all inputs into one map: a Cloud Optimized GeoTIFF of class ids on their grid, with
            255 for nodata. An interrupted run continues when it is repeated. Or a folder, to label each input by
            itself: it gets `masks/` and `overlays/`, and `maps/` for georeferenced or very large inputs. Or for a
            classifier a `.csv`, with a row for each image.
        aoi: Polygons outside which nothing is predicted.
        mask: Polygons, or a raster that is not 0, where the ground was not observed. It becomes nodata.
        keep_cloud: Whether to map what looks like thick cloud or a product flags as cloud. Otherwise it is nodata.
        force: Whether to map imagery that the model is found not to suit. The map then carries that doubt.
        tile: The side of a tile in pixels: 500, unless the model has its own.
        engine: `auto` is TensorFlow where it has a GPU, and otherwise OpenVINO.
        precision: `auto` is the fastest form that passed the model's check against float32.
        probabilities: A second `.tif`, for the probability of each pixel's class in per cent.
        bands: The bands to use, in order, by name or counted from 1. By default, those that the model was trained with.
        classes: For a frozen graph, a file with the name of each class on a line.
        encoding: That file's encoding, if it is not Unicode.
        top: For a `.csv`, how many classes each row gives: 3 by default.
        workers: How many Dask workers to start on this machine. Call this under `if __name__ == "__main__":`.
        scheduler: The address of a Dask cluster instead.
        overwrite: Whether an earlier output may be replaced.
    """
    started = time.perf_counter()
    named, output, bundle = as_paths(inputs), Path(output), load_model(model, classes, encoding)
    wanted, suffix = replace(bundle.wanted(bands), keep_cloud=keep_cloud), output.suffix.lower()
    if top is not None and suffix != ".csv":
        raise RaftmapError(f"--top is for a classifier's .csv, and {output} gives each pixel one class; leave it out.")
    protected = [model, aoi, mask, classes, *named]
    job = _Job(
        bundle, named, output, wanted, Scope(aoi, mask and as_path(mask), keep_cloud), force, overwrite, protected
    )

    def open_predictor() -> Predictor:
        runner: settings.Engine | Engine = engine
        if workers is not None or scheduler:
            from raftmap.inference.mosaic.cluster import ModelSpec, open_cluster

            listed = None if classes is None else Path(classes).absolute()
            spec = ModelSpec(bundle.path.absolute(), listed, encoding, bundle.digest, engine, precision, tile)
            runner = stack.enter_context(open_cluster(spec, workers, scheduler))
        predictor = Predictor(bundle, runner, precision, tile)
        log.info("Predicting with %s", predictor.engine.setup)
        return predictor

    with gdal_settings(), ExitStack() as stack:
        if suffix in _MAP_SUFFIXES:
            result = _to_map(job, open_predictor, None if probabilities is None else Path(probabilities))
        elif suffix == ".csv" or bundle.kind == "classifier":
            if bundle.kind != "classifier" or aoi or mask or tile or probabilities or workers or scheduler:
                raise RaftmapError(f"{output}: a .csv is for a classifier on whole images; name a .tif for a map.")
            result = _to_table(job, engine, precision, settings.TOP_CLASSES if top is None else top)
        else:
            if suffix in {*IMAGE_SUFFIXES, ".gpkg", ".shp"} or probabilities:
                raise RaftmapError(f"{output} cannot hold this output; name a .tif for a map, or a folder for masks.")
            result = _to_folder(job, open_predictor)
    return replace(result, seconds=time.perf_counter() - started)


@dataclass(frozen=True)
class _Job:
    """What the three kinds of output share."""

    bundle: Bundle
    inputs: list[Path]
    output: Path
    bands: Wanted
    scope: Scope
    force: bool
    overwrite: bool
    protected: list[PathLike | None]

    def sources(self, *more: Path) -> Iterator[Path]:
        return chain(more, files_behind(*self.protected))

    def result(self, setup: Setup, inputs: int, pixels: int) -> Prediction:
        return Prediction(self.output, inputs, pixels, 0, setup.name, setup.device, setup.precision)


def _to_map(job: _Job, open_predictor: Callable[[], Predictor], confidence: Path | None) -> Prediction:
    if confidence and (confidence.suffix.lower() not in _MAP_SUFFIXES or confidence.resolve() == job.output.resolve()):
        raise RaftmapError(f"{confidence} cannot hold the probabilities; name a .tif other than the map.")
    takes_photos = job.bundle.kind == "classifier" and job.bundle.meaning is None
    grey = takes_photos and not job.bands.numbers and Mosaic.open(job.inputs).bands == 1
    with (
        Mosaic.open(job.inputs, (1, 1, 1) if grey else job.bands) as mosaic,
        ExitStack() as stack,
    ):  # Grey is repeated, as for photos.
        outputs = [
            stack.enter_context(MapOutput(path, overwrite=job.overwrite, inputs=job.sources(*mosaic.files)))
            for path in filter(None, (job.output, confidence))
        ]
        run = MosaicRun(open_predictor(), mosaic, outputs, job.scope, job.force)
        started = time.perf_counter()
        found = run_preflight(run.predictor, [run.labeller], run.source, job.force)
        run.seconds["check"] = time.perf_counter() - started
        run.run(found)
    return replace(
        job.result(run.predictor.engine.setup, len(mosaic.scenes), run.valid_px), stage_seconds=dict(run.seconds),
        reused_blocks=run.reused_blocks, unobserved=run.hidden, check=found.suitability.to_json(),
    )  # fmt: skip


def _to_folder(job: _Job, open_predictor: Callable[[], Predictor]) -> Prediction:
    with FolderOutput(job.output, FOLDER_MARKER, overwrite=job.overwrite, inputs=job.sources()) as folder:
        files = name_outputs(job.inputs, job.output)
        run = FolderRun(open_predictor(), job.scope, job.bands, job.force)
        run.run(files, folder)
    result = job.result(run.predictor.engine.setup, len(files), run.valid_px)
    return replace(result, unobserved=run.hidden)


def _to_table(job: _Job, engine: str, precision: str, top: int) -> Prediction:
    from raftmap.inference.photos import classify_files

    with table_output(job.output, overwrite=job.overwrite, inputs=job.protected) as table:
        setup, count, unreadable = classify_files(
            job.bundle, job.inputs, table.draft, engine, precision, job.bands, top
        )
    return replace(job.result(setup, count, 0), unreadable=unreadable)
