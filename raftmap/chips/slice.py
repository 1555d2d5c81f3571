"""`slice`: a mosaic as 8-bit chips that Labelme opens."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from rasterio.windows import Window

from raftmap.bands.meaning import BandChoice, Wanted
from raftmap.chips.selection import choose_varied, describe_chip, read_thumbnail
from raftmap.chips.suggestions import Suggester
from raftmap.data.labels.chip_index import INDEX, Chip, ChipIndex, write_index
from raftmap.data.labels.labelme import write_suggestion
from raftmap.data.prepare.conversion import map_in_order
from raftmap.doubts import doubt, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike, as_path
from raftmap.geo.imagery.display import Stretch
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.imagery.pictures import STRIP_CACHE_MB, ChipReader, chip_name
from raftmap.geo.placing import Region
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.sources import files_behind
from raftmap.geo.windows import cover
from raftmap.progress import progress
from raftmap.results import Result

CHIP_SIZE = (621, 922)
"""Width and height."""
CHIP_SIDES_PX = range(16, 8193)
MAX_CHIPS = 1_000_000

_STRETCH_CHIPS = 64
_MIN_CANDIDATES = 10_000
_CANDIDATES_PER_CHIP = 20


@dataclass(frozen=True)
class SliceOptions:
    """The user's choices, as `slice_mosaic` documents them."""

    size: tuple[int, int] = CHIP_SIZE
    aoi: Path | None = None
    count: int | None = None
    bands: Wanted = field(default_factory=Wanted)
    skip: tuple[Path, ...] = ()
    seed: int = 0
    windows: tuple[Window, ...] = ()
    """Chips to cut in place of the lattice."""

    def __post_init__(self) -> None:
        if not all(side in CHIP_SIDES_PX for side in self.size):
            raise RaftmapError(
                f"--size {self.size[0]}x{self.size[1]} is out of range; give sides from {CHIP_SIDES_PX[0]} to "
                f"{CHIP_SIDES_PX[-1]} px."
            )
        if self.count is not None and self.count < 1:
            raise RaftmapError(f"--count {self.count} would give no chips; give 1 or more.")


@dataclass(frozen=True)
class SlicedMosaic(Result):
    """The result of `slice_mosaic`."""

    output: Path
    chips: tuple[Chip, ...]
    windows: int
    """How many chips the whole mosaic has, nodata included."""
    size: tuple[int, int]
    pixel_size_m: float | None
    suggested: bool
    """Whether each chip has a Labelme file of a model's polygons."""
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The result as `raftmap slice --json` prints it."""
        return {
            "output": str(self.output),
            "index": str(self.output / INDEX),
            "chips": len(self.chips),
            "windows": self.windows,
            "width": self.size[0],
            "height": self.size[1],
            "pixel_size_m": self.pixel_size_m,
            "suggestions": len(self.chips) if self.suggested else 0,
            "doubts": self.doubts,
        }


@with_doubts("doubts")
def slice_mosaic(
    mosaic: PathLike,
    output: PathLike,
    *,
    size: tuple[int, int] = CHIP_SIZE,
    aoi: PathLike | None = None,
    count: int | None = None,
    model: PathLike | None = None,
    bands: BandChoice = None,
    skip: Sequence[PathLike] = (),
    seed: int = 0,
    overwrite: bool = False,
) -> SlicedMosaic:
    """Cut a mosaic into 8-bit chips that Labelme opens, with an index that leads `prepare_dataset` back to it.

    Args:
        mosaic: A raster, a product, a folder of scenes, or a URL.
        output: The folder of chips to write.
        size: A chip's width and height in pixels. Chips on the right and bottom edges are cut short.
        aoi: Polygons of the area of interest. Chips wholly outside it are left out, as are chips of nodata.
        count: Write only this many chips: a varied set, or with `model` those that it is least sure of.
        model: A model folder. Its predictions are written as Labelme polygons, which count as labels only once a
            person has saved them.
        bands: The bands that are shown, and that `model` is given, by name or counted from 1.
        skip: Folders of earlier chips of this mosaic, whose ground is left out.
        seed: Seed of the samples that are drawn from very large mosaics.
        overwrite: Replace earlier chips. A folder that holds saved labels is never replaced.
    """
    source, output = as_path(mosaic), Path(output)
    with FolderOutput(output, INDEX, overwrite=overwrite, inputs=files_behind(source, aoi, model, *skip)) as folder:
        suggester = None if model is None else Suggester(model)
        bands = suggester.wanted(bands) if suggester else Wanted.of(bands)
        options = SliceOptions(size, None if aoi is None else Path(aoi), count, bands, tuple(map(Path, skip)), seed)
        return cut_chips(source, folder, options, suggester)


def cut_chips(source: Path, output: FolderOutput, options: SliceOptions, suggester: Suggester | None) -> SlicedMosaic:
    """Write the chips and their index."""
    reader = ChipReader.open(source, options.bands)
    in_strips = any(scene.strip_px > CHIP_SIDES_PX[-1] for scene in reader.mosaic.scenes)
    with gdal_settings(STRIP_CACHE_MB) if in_strips else gdal_settings(), reader.mosaic as mosaic:
        if suggester is not None:
            suggester.check(source, mosaic)
        everywhere = list(options.windows) or _list_windows(source, mosaic, options.size)
        windows = _keep_wanted(everywhere, source, mosaic, options)
        random = np.random.default_rng(options.seed)
        stretch = _fit_stretch(mosaic, windows, random, bool(options.bands.given))
        if options.count is not None and options.count < len(windows):
            windows = _draw(windows, max(_MIN_CANDIDATES, _CANDIDATES_PER_CHIP * options.count), random)
            windows = _choose(mosaic, windows, stretch, options.count, options.size, suggester)
        with progress("Writing chips", len(windows)) as advance:
            write, chips = partial(_write_chip, source, mosaic, stretch, suggester, output.draft), []
            # A model already uses every core.
            for chip in map(write, windows) if suggester else map_in_order(write, windows):
                chips += [chip] if chip else []
                advance(1)
            if not chips:
                where = f" within {options.aoi}" if options.aoi else ""
                raise RaftmapError(f"{source} holds only nodata{where}; check the file and its nodata value.")
            probed = options.bands.given or (mosaic.scenes[0].indexes if suggester else None)
            write_index(output.draft, source, probed, stretch, chips)
        mosaic.check_unchanged()
    if options.count is not None and len(chips) < options.count:
        doubt(f"{source} has only {len(chips)} chips to offer")
    return SlicedMosaic(
        output.path, tuple(chips), len(everywhere), options.size, reader.pixel_size_m, suggester is not None
    )


def _list_windows(source: Path, mosaic: Mosaic, size: tuple[int, int]) -> list[Window]:
    width, height = mosaic.grid.width, mosaic.grid.height
    if (count := -(-width // size[0]) * -(-height // size[1])) > MAX_CHIPS:
        raise RaftmapError(f"{source} would give {count:,} chips, and the limit is {MAX_CHIPS:,}; raise --size.")
    return list(cover(width, height, *size))


def _keep_wanted(windows: list[Window], source: Path, mosaic: Mosaic, options: SliceOptions) -> list[Window]:
    windows = list(filter(mosaic.touches, windows))
    if options.aoi is not None:
        windows = list(filter(Region.read(options.aoi, mosaic.grid).touches, windows))
    for folder in options.skip:
        if not (folder / INDEX).is_file() or not (index := ChipIndex(folder / INDEX)).is_cut_from(source):
            raise RaftmapError(f"--skip {folder} is not a folder of chips of {source}; name one that `slice` wrote.")
        width, height = options.size
        taken = {
            (row, column)
            for (top, bottom), (left, right) in map(Window.toranges, index.windows.values())
            for row in range(top // height, (bottom - 1) // height + 1)
            for column in range(left // width, (right - 1) // width + 1)
        }
        windows = [window for window in windows if (window.row_off // height, window.col_off // width) not in taken]
    if not windows:
        raise RaftmapError(f"{source} has no chips left inside --aoi and outside --skip; loosen one of them.")
    return windows


def _draw(windows: list[Window], count: int, random: np.random.Generator) -> list[Window]:
    """At most `count` of the windows, still in reading order."""
    return [windows[index] for index in np.sort(random.permutation(len(windows))[:count])]


def _fit_stretch(mosaic: Mosaic, windows: list[Window], random: np.random.Generator, in_order: bool) -> Stretch:
    """Fitted on the chips on offer, so that bright land outside the area of interest does not darken the sea."""
    found = [np.zeros((0, mosaic.bands), mosaic.dtype)]
    for index in random.permutation(len(windows)):
        pixels, valid = read_thumbnail(mosaic, windows[index])
        found += [pixels[valid]] if valid.any() else []
        if len(found) > _STRETCH_CHIPS:
            break
    return Stretch.fit(np.concatenate(found), None if in_order else mosaic.meaning, dull=True)


def _choose(
    mosaic: Mosaic,
    windows: list[Window],
    stretch: Stretch,
    count: int,
    size: tuple[int, int],
    suggester: Suggester | None,
) -> list[Window]:
    assess: Any = partial(suggester.doubt, mosaic) if suggester else partial(describe_chip, mosaic, stretch)
    found: dict[int, Any] = {}
    with progress("Choosing chips", len(windows)) as advance:
        for index, result in enumerate(map(assess, windows) if suggester else map_in_order(assess, windows)):
            if result is not None:
                found[index] = result
            advance(1)
    if suggester or not found:
        return [windows[index] for index in sorted(sorted(found, key=lambda index: -found[index])[:count])]
    return choose_varied(list(found.values()), count, size[0] * size[1])


def _write_chip(
    source: Path, mosaic: Mosaic, stretch: Stretch, suggester: Suggester | None, folder: Path, window: Window
) -> Chip | None:
    pixels, valid = mosaic.read(window)
    if valid is not None and not valid.any():
        return None
    rgb, name, unsure = stretch.apply(pixels), chip_name(source, window), None
    if valid is not None:
        rgb[~valid] = 0
    Image.fromarray(rgb).save(folder / f"{name}.jpg", quality=95, subsampling=0)
    if suggester is not None:
        unsure, polygons = suggester.suggest(mosaic, window)
        write_suggestion(folder / f"{name}.json", f"{name}.jpg", (window.height, window.width), polygons)
    return Chip(name, window, unsure)
