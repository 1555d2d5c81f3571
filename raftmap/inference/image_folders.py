"""`predict` to a folder: each input by itself, as a mask and an overlay, and as a map if it has a place."""

import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from raftmap import __version__
from raftmap.bands.meaning import Wanted
from raftmap.bundle import Bundle
from raftmap.classes import IGNORE
from raftmap.doubts import doubt, doubts_so_far, own_doubts
from raftmap.errors import NothingToMapError, RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.urls import is_url
from raftmap.geo.imagery.display import Stretch, overlay
from raftmap.geo.imagery.mosaic import ArrayImagery, Mosaic
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.products.scenes import list_scenes
from raftmap.geo.rasters import Source, open_raster
from raftmap.inference.input_checks import check_pixels
from raftmap.inference.mosaic.blocks import BlockLabeller, Scope
from raftmap.inference.mosaic.run import MosaicRun, Preflight, run_preflight
from raftmap.inference.predictor import Predictor
from raftmap.inference.screening.unobserved import Hidden, Screen
from raftmap.progress import progress, tracked

FOLDER_MARKER = "raftmap-predictions.json"
_MAX_OVERLAY_PX = 25_000_000
_MAX_CHIP_PX = 1 << 22
"""Smaller images are too little to judge a model by, so those of one folder are checked together."""
_CHECKED_CHIPS = 48


def name_outputs(named: list[Path], output: Path) -> dict[Source, str]:
    """Each input's name in the output, without a suffix. Subfolders are kept, so that like names stay apart."""
    local = [path for path in named if not is_url(path)]
    # `resolve` would follow links out of the folder, and `absolute` would keep "..", which leads out of the output.
    places = {path: Path(os.path.abspath(path)) for path in local}  # noqa: PTH100
    scenes = list_scenes([places.get(path, path) for path in named])
    scenes = [scene for scene in scenes if not scene.path.resolve().is_relative_to(output.resolve())]
    if len({path.anchor for path in places.values()}) > 1:
        raise RaftmapError(f"{named[0]} and another input are on different drives; predict each drive separately.")
    folders = [path if path.is_dir() else path.parent for path in places.values()]
    folders += [scene.path.parent for scene in scenes if not is_url(scene.path)]
    root = Path(os.path.commonpath(folders or [Path(os.sep)]))
    below = {s: Path(*s.path.parts[2:]) if is_url(s.path) else s.path.relative_to(root) for s in scenes}
    names = {scene: path.with_suffix("").as_posix() for scene, path in below.items()}
    if len({name.casefold() for name in names.values()}) < len(names):
        names = {scene: path.as_posix() for scene, path in below.items()}
    if len(set(names.values())) < len(names) or any(".." in path.parts for path in below.values()):
        raise RaftmapError(f"{named[0]} and another input would have one name in {output}; predict them separately.")
    return names


@dataclass
class FolderRun:
    """Some inputs on their way to a folder, which is written whole or not at all."""

    predictor: Predictor
    scope: Scope
    bands: Wanted
    force: bool
    valid_px: int = 0
    hidden: Hidden = field(default_factory=Hidden)
    _unmasked: set[Source] = field(default_factory=set)

    def run(self, files: dict[Source, str], output: FolderOutput) -> None:
        """Label each file, under its name."""
        looks, skipped = self._look(list(files)), []
        folder = output.draft
        with progress("Predicting", len(files)) as advance:
            for file, name in files.items():
                try:
                    self._predict(file, looks[file], folder, name)
                except NothingToMapError as error:
                    skipped.append((file, error))
                advance(1)
            if len(skipped) == len(files):
                raise (
                    skipped[0][1]
                    if skipped
                    else RaftmapError(f"{output.path} holds all the images; choose another output.")
                )
            for file, _ in skipped:
                place = " in the area of interest" if self.scope.aoi else ""
                doubt(f"{file} is left out: it has no valid pixel{place}, or none that is clear.")
            bundle = self.predictor.bundle
            described: dict[str, Any] = {
                "raftmap": __version__,
                "model": bundle.digest,
                "classes": bundle.classes.to_json(),
            }
            described |= {"doubts": doubts_so_far(), "unobserved": asdict(self.hidden)}
            (folder / FOLDER_MARKER).write_text(json.dumps(described, indent=2, ensure_ascii=False), encoding="utf-8")

    def _look(self, files: list[Source]) -> dict[Source, Preflight]:
        """Check every input first, as one that failed later would cost all the work."""
        groups: dict[Path, list[Source]] = {}
        missed = None
        for file in tracked(files, "Checking inputs", len(files)):
            with Mosaic.open(file, self.bands) as scene:
                if scene.grid.crs:
                    check_pixels(self.predictor.bundle, file, scene.sample())
            small = scene.grid.width * scene.grid.height < _MAX_CHIP_PX
            groups.setdefault(file.path.parent if small else file.path, []).append(file)
            try:
                self.scope.open_mask(scene.grid)
            except NothingToMapError as error:
                self._unmasked.add(file)
                missed = error
        if missed and len(self._unmasked) == len(files):
            raise missed
        looks: dict[Source, Preflight] = {}
        for source, members in groups.items():
            chosen = members[:: len(members) // _CHECKED_CHIPS + 1]
            labellers = [labeller for labeller in map(self._labeller, chosen) if labeller]
            look = run_preflight(self.predictor, labellers, members[0] if len(members) == 1 else source, self.force)
            look = replace(
                look,
                suitability=replace(
                    look.suitability, doubts=[f"{source.name}: {text}" for text in look.suitability.doubts]
                ),
            )
            for text in look.suitability.doubts:
                doubt(text)
            looks |= dict.fromkeys(members, look)
        return looks

    def _scope(self, file: Source) -> Scope:
        """One mask may serve many scenes, and need not reach them all."""
        return replace(self.scope, mask=None) if file in self._unmasked else self.scope

    def _labeller(self, file: Source) -> BlockLabeller | None:
        try:
            with Mosaic.open(file, self.bands) as mosaic:
                return BlockLabeller(self.predictor, mosaic, self._scope(file), False)
        except RaftmapError:
            return None  # Its own turn will tell whether it is left out, refused, or readable as a plain picture.

    def _predict(self, file: Source, look: Preflight, folder: Path, name: str) -> None:
        scope = self._scope(file)
        with Mosaic.open(file, self.bands) as mosaic:
            grid = mosaic.grid
            small = grid.width * grid.height <= _MAX_OVERLAY_PX
            placed = grid.crs or mosaic.scenes[0].unrectified or not grid.transform.is_identity
            if placed or not file.path.is_file() or scope.aoi or scope.mask or not small:
                with MapOutput(folder / "maps" / f"{name}.tif") as output, own_doubts():
                    (run := MosaicRun(self.predictor, mosaic, [output], scope, self.force)).run(look)
                self.valid_px, self.hidden = self.valid_px + run.valid_px, self.hidden + run.hidden
                if small:
                    with open_raster(output.path) as written:
                        _save_pictures(
                            mosaic.read(grid.window)[0], written.read(1), self.predictor.bundle, folder, name
                        )
                return
        from raftmap.geo.imagery.pictures import read_picture  # Decoded exactly as `evaluate` decodes it.

        read = read_picture(file.path, self.bands)
        labels = self.predictor.label_all(self.predictor.checked(read.pixels, file, read.valid))
        picture = ArrayImagery(read.pixels, read.valid)
        _, cloud, _ = Screen(look.cloud).apply(picture, picture.grid.window, picture.valid)
        if cloud is not None:
            labels[cloud] = IGNORE
        self.valid_px += int(np.count_nonzero(labels != IGNORE))
        self.hidden += Hidden.measure(picture.grid, picture.grid.window, cloud, None)
        _save_pictures(read.pixels, labels, self.predictor.bundle, folder, name)


def _save_pictures(pixels: np.ndarray, labels: np.ndarray, bundle: Bundle, folder: Path, name: str) -> None:
    classes = bundle.classes
    mask_path, overlay_path = folder / "masks" / f"{name}.png", folder / "overlays" / f"{name}.jpg"
    for path in (mask_path, overlay_path):
        path.parent.mkdir(parents=True, exist_ok=True)
    mask = Image.fromarray(labels)
    mask.putpalette(np.array(classes.colours + ((255, 255, 255),) * (256 - len(classes)), np.uint8).tobytes())
    mask.save(mask_path, compress_level=1)
    rgb = Stretch.fit(pixels[::4, ::4][labels[::4, ::4] != IGNORE], bundle.meaning).apply(pixels)
    Image.fromarray(overlay(rgb, labels, classes)).save(overlay_path, quality=90)
