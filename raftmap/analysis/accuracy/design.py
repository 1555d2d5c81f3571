"""How a file's points were drawn, and where. Both are known exactly, or the user is asked."""

import re

import numpy as np
import shapely
from scipy import special

from raftmap.analysis import DEFAULT_POINTS
from raftmap.analysis.accuracy.sampling import (
    DESIGN_FIELD,
    MAX_POINTS,
    PIXEL_FIELD,
    POINT_FIELD,
    Census,
    SampleDesign,
    Strata,
    allocate,
    default_buffer_m,
    name_pixels,
    pick_pixels,
)
from raftmap.analysis.zones import Zones
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.placing import to_pixels
from raftmap.geo.spans import ROW
from raftmap.geo.vectors import Layer

_OFF_CENTRE_PX = 0.3
_BY_CHANCE = 0.001


def locate_points(
    layer: Layer, drawn_on: ClassMap, buffer_m: float | None, zones: Zones | None
) -> tuple[Strata, Census, np.ndarray]:
    """The points' strata, their census, and each point's column and row, which are -1 off the map."""
    if (shapely.get_num_coordinates(layer.geometries) > 1).any():
        raise RaftmapError(f"{layer.path} has features of several points; split them so that each has its own label.")
    grid, design = drawn_on.grid, _recorded_design(layer)
    places = shapely.bounds(to_pixels(layer, grid))[:, :2]
    on_map = ((places >= 0) & (places < [grid.width, grid.height])).all(axis=1, keepdims=True)
    pixels = np.where(on_map, places, -1).astype(np.int64)
    if design and buffer_m not in (None, design.buffer_m):
        raise RaftmapError(f"{layer.path} records a buffer of {design.buffer_m:g} m; drop --buffer.")
    if design is None and buffer_m is None:
        strata, census = _undeclared_strata(layer, drawn_on, places, pixels)
        return strata, strata.census(pixels, zones) if zones else census, pixels
    by_zone = design is not None and design.by_zone
    if by_zone and zones is None:
        raise RaftmapError(f"{layer.path} was drawn by zone, and its points are weighted so; give the same --zones.")
    strata = Strata(drawn_on, design.buffer_m if design else round(buffer_m or 0, 3), zones if by_zone else None)
    census = strata.census(pixels, zones)
    if design and design.map_digest != census.digest:
        raise RaftmapError(
            f"{layer.path} was not drawn on {drawn_on.path}{' with these zones' * by_zone}, and its points are "
            "weighted by the map that they were drawn on; name that map with `assess --sampled-map`, or draw a "
            "new sample."
        )
    if design or buffer_m or _drawn_pixels(layer):
        _check_places(layer, places, pixels)
    return strata, census, pixels


def _recorded_design(layer: Layer) -> SampleDesign | None:
    texts = set(layer.values(DESIGN_FIELD)) if layer.find_field(DESIGN_FIELD) else set()
    designs = set(map(SampleDesign.parse, texts))
    if len(designs) > 1:
        raise RaftmapError(
            f"{layer.path}: the field '{DESIGN_FIELD}' differs between points, so some were added or come from "
            "another sample, which would bias the estimate; keep only the points of one sample."
        )
    design = designs.pop() if designs else None
    if design is None and any(text.lower().startswith("raftmap") for text in texts):
        raise RaftmapError(
            f"{layer.path}: the field '{DESIGN_FIELD}' was changed; restore it from the original sample."
        )
    return design


def _drawn_pixels(layer: Layer) -> list[str] | None:
    texts = [text.lower() for text in layer.values(PIXEL_FIELD)] if layer.find_field(PIXEL_FIELD) else []
    return texts if any(re.fullmatch(r"c\d+r\d+", text) for text in texts) else None


def _off_centre(places: np.ndarray) -> np.ndarray:
    return ~(np.abs(places % 1 - 0.5) <= _OFF_CENTRE_PX).all(axis=1)


def _check_places(layer: Layer, places: np.ndarray, pixels: np.ndarray) -> None:
    """A point that has left its pixel takes another stratum's weight, and may have been labelled at either place."""
    drawn = _drawn_pixels(layer)
    moved = np.not_equal(drawn, name_pixels(pixels)) if drawn else _off_centre(places)
    if moved.any():
        raise RaftmapError(
            f"{layer.path}: {moved.sum():,} points are not where they were drawn, and the first is feature "
            f"{moved.argmax() + 1}; use the file that `raftmap sample` wrote, or export it with at least 7 decimals of "
            "a degree, and move no point."
        )


def _undeclared_strata(
    layer: Layer, drawn_on: ClassMap, places: np.ndarray, pixels: np.ndarray
) -> tuple[Strata, Census]:
    """The default strata if the default draw gives these very pixels. Another tool's points have one for each class."""
    strata = Strata(drawn_on, default_buffer_m(drawn_on))
    census = strata.census(pixels)
    if _drawn_pixels(layer):
        _check_places(layer, places, pixels)
    centred = not _off_centre(places).any()
    numbers = [text for text in layer.values(POINT_FIELD) if text.isdecimal()] if layer.find_field(POINT_FIELD) else []
    counts = dict.fromkeys([DEFAULT_POINTS, len(pixels), max(map(int, numbers), default=0)])
    if centred and any(_is_default_draw(strata, census, pixels, count) for count in counts):
        return strata, census
    if strata.has_buffer and (_drawn_pixels(layer) or (centred and numbers) or _crowd(strata, census)):
        raise RaftmapError(
            f"{layer.path} has no '{DESIGN_FIELD}' field, and its points look like those of `raftmap sample`, whose "
            "weights depend on it; restore the field, or give the --buffer that they were drawn with (by default "
            f"{strata.buffer_m:g}), or --buffer 0 if they are random within each class."
        )
    doubt(
        "The points are taken as a random sample stratified by map class; the estimates and intervals hold only if "
        "they are one, which --buffer 0 confirms."
    )
    by_class = Strata(drawn_on, 0)
    return by_class, by_class.census(pixels)


def _is_default_draw(strata: Strata, census: Census, pixels: np.ndarray, count: int) -> bool:
    # A draw that takes in most of a small map would hold any points.
    if not max(len(pixels), 2 * len(strata.names)) <= count <= min(MAX_POINTS, census.pixels.sum() / 2):
        return False
    drawn = pick_pixels(strata, census, allocate(strata, census, count), np.random.default_rng(0))
    return bool(np.isin(pixels[:, 1] * ROW + pixels[:, 0], np.concatenate(drawn)).all())


def _crowd(strata: Strata, census: Census) -> bool:
    """Whether more points lie near objects than a sample by class could have. That is only ever a reason to ask."""
    far, near = strata.values.index(strata.values[-1]), len(strata.values) - 1
    near_points, far_points = (np.count_nonzero(census.of_points == index) for index in (near, far))
    near_share = census.area_m2[near] / max(census.area_m2[[far, near]].sum(), 1e-9)
    return bool(near_points and special.bdtrc(near_points - 1, near_points + far_points, near_share) < _BY_CHANCE)
