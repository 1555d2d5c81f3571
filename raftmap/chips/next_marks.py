"""`suggest`: the places where another mark would teach a model most."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from rasterio.windows import Window
from scipy import ndimage

from raftmap.bands.meaning import BandChoice
from raftmap.bundle import Bundle
from raftmap.chips.slice import SliceOptions, cut_chips
from raftmap.chips.suggestions import Suggester
from raftmap.data.labels.chip_index import INDEX
from raftmap.doubts import doubt, with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike, as_path
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.imagery.resampling import Resampled
from raftmap.geo.placing import Region
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.sources import files_behind
from raftmap.geo.vector_output import layer_output
from raftmap.geo.windows import cover, overlap
from raftmap.inference.engines.openvino import CompiledGraph, read_graph
from raftmap.inference.screening.spots import Spot
from raftmap.inference.views import view_logits
from raftmap.progress import tracked
from raftmap.results import Result

MAX_PLACES = 200
_TILE_PX = 512
_MAX_TILES = 256
_GAINS = (1.0, 1.6, 0.6)
_OUTLINE_PX = 12
_PLACE_PX = 48
_CHIP_PX = 384
_APART_PX = 300
_STYLE = Path(__file__).with_name("next_marks.qml")


@dataclass(frozen=True)
class Place:
    """Where a mark is wanted."""

    column: float
    row: float
    doubt: float
    """The share of the ground there on which the model is unsure or changes its mind."""
    guess: str
    look: tuple[float, ...] = field(repr=False)
    """Colour and contrast in the model's standard deviations, and the classes' probabilities."""


@dataclass(frozen=True)
class NextMarks(Result):
    """The result of `suggest_marks`."""

    output: Path
    places: tuple[Place, ...]
    chips: Path | None
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        places = [{key: value for key, value in vars(place).items() if key != "look"} for place in self.places]
        return vars(self) | {"output": str(self.output), "places": places, "chips": self.chips and str(self.chips)}


@with_doubts("doubts")
def suggest_marks(
    model: PathLike,
    mosaic: PathLike,
    output: PathLike,
    *,
    count: int = 12,
    chips: PathLike | None = None,
    aoi: PathLike | None = None,
    bands: BandChoice = None,
    overwrite: bool = False,
) -> NextMarks:
    """Write the places where another mark would help most: unlike each other, and where the model is unsure.

    Args:
        model: A model folder.
        mosaic: The imagery that it is to map. Of a large one, a sample of 67 million pixels is searched.
        output: The points to write, for a GIS.
        count: How many places.
        chips: A folder for a chip round each place, with the model's polygons to correct in Labelme.
        aoi: Polygons of the area of interest.
        bands: As in `predict`.
        overwrite: Whether earlier outputs may be replaced.
    """
    if not 1 <= count <= MAX_PLACES:
        raise RaftmapError(f"--count {count} is out of range; give 1 to {MAX_PLACES}.")
    source, inputs = as_path(mosaic), list(files_behind(model, mosaic, aoi))
    with gdal_settings(), ExitStack() as stack:
        points = stack.enter_context(layer_output(output, overwrite=overwrite, inputs=inputs))
        folder = chips and stack.enter_context(FolderOutput(chips, INDEX, overwrite=overwrite, inputs=inputs))
        suggester = Suggester(model)
        imagery = stack.enter_context(Mosaic.open(source, wanted := suggester.wanted(bands)))
        suggester.check(source, imagery)
        region = None if aoi is None else Region.read(aoi, imagery.grid)
        places = _choose(list(_search(suggester.bundle, imagery, suggester.zoom, region)), count)
        if not places:
            raise RaftmapError(f"{source} holds only nodata where it was searched; check the file and --aoi.")
        if len(places) < count:
            doubt(f"{source} has only {len(places)} places to offer")
        fields = {
            "id": np.arange(1, len(places) + 1),
            "class": np.array([place.guess for place in places], object),
            "doubt": np.array([place.doubt for place in places]),
        }
        located = shapely.points([(place.column, place.row) for place in places])
        points.write(imagery.grid, "Point", [(located, fields)], lambda: _STYLE.read_text(encoding="utf-8"))
        if folder:
            corners = ((int(place.column) - _CHIP_PX // 2, int(place.row) - _CHIP_PX // 2) for place in places)
            windows = tuple(overlap(Window(*corner, _CHIP_PX, _CHIP_PX), imagery.grid.window) for corner in corners)
            cut_chips(source, folder, SliceOptions(bands=wanted, windows=windows), suggester)
    return NextMarks(points.path, tuple(places), None if chips is None else Path(chips))


def _search(bundle: Bundle, mosaic: Mosaic, zoom: tuple[float, float] | None, region: Region | None) -> Iterator[Place]:
    """The most doubtful place of each tile."""
    graph, view = CompiledGraph(read_graph(bundle, "float32")), Resampled(mosaic, zoom or (1, 1), bundle.fill)
    side_px = bundle.footprint.pooled_px or _TILE_PX
    tiles = cover(mosaic.grid.width, mosaic.grid.height, *(round(side_px / times) for times in zoom or (1, 1)))
    wanted = [tile for tile in tiles if mosaic.touches(tile) and (region is None or region.touches(tile))]
    drawn = np.sort(np.random.default_rng(0).permutation(len(wanted))[:_MAX_TILES])
    for tile in tracked((wanted[index] for index in drawn), "Searching", len(drawn)):
        pixels, valid = mosaic.read(tile)
        inside = region.restrict(tile, valid) if region else valid
        if not Spot(pixels, inside).usable():
            continue
        spot = Spot(view.read(view.locate(tile)[0])[0], None) if zoom else Spot(pixels, valid)
        views = [view_logits(graph, bundle, spot.tinted(0, gain), spot.valid, [n])[0] for n, gain in enumerate(_GAINS)]
        yield _most_doubtful(bundle, spot, np.array(views), tile, inside)


def _most_doubtful(bundle: Bundle, spot: Spot, logits: np.ndarray, tile: Window, inside: np.ndarray | None) -> Place:
    cell_px = bundle.footprint.logit_px
    rows, columns = (max(side // cell_px, 1) for side in spot.pixels.shape[:2])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))[..., :rows, :columns]
    mean = (odds / odds.sum(axis=1, keepdims=True)).mean(axis=0)
    # Every outline is doubtful along a thin line, and more outlines would not change that.
    unsure = ndimage.grey_opening(np.minimum(2 * (1 - mean.max(axis=0)), 1), max(_OUTLINE_PX // cell_px, 1))
    down, across = (
        ((np.arange(n) + 0.5) * size / n).astype(int) for n, size in ((rows, tile.height), (columns, tile.width))
    )
    allowed = np.ones((rows, columns), bool) if inside is None else inside[np.ix_(down, across)]
    near = ndimage.uniform_filter(unsure * allowed, _PLACE_PX // cell_px, mode="constant")
    row, column = np.unravel_index(np.where(allowed, near, -1).argmax(), near.shape)
    around = tuple(slice(max(at * cell_px - _PLACE_PX, 0), at * cell_px + _PLACE_PX) for at in (row, column))
    part, spread = Spot(spot.pixels[around], None), np.array(bundle.scaling.std)
    look = np.nan_to_num([*part.colour / spread, part.contrast / spread.mean(), *mean[:, row, column]])
    x, y = tile.col_off + int(across[column]) + 0.5, tile.row_off + int(down[row]) + 0.5
    guess = bundle.classes.names[mean[:, row, column].argmax()]
    return Place(x, y, round(float(near[row, column]), 3), guess, tuple(look.tolist()))


def _choose(places: list[Place], count: int) -> list[Place]:
    """The most doubtful first. Each makes those that look like it count for less, and rules out its neighbours."""
    looks, spots = np.array([place.look for place in places]), np.array([(p.column, p.row) for p in places])
    worth, chosen = np.array([place.doubt + 1e-6 for place in places]), list[Place]()
    while len(chosen) < count and worth.any():
        chosen.append(places[best := int(worth.argmax())])
        worth *= 1 - 0.5 * np.exp(-np.linalg.norm(looks - looks[best], axis=1))
        worth[np.linalg.norm(spots - spots[best], axis=1) < _APART_PX] = 0
    return chosen
