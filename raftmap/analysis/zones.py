"""Named zones on a map's grid."""

import unicodedata
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
import shapely

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.ground import Ground, outline_areas_m2
from raftmap.geo.maps.classmap import BATCH_RUNS, Batch
from raftmap.geo.placing import joined_at_seam, layer_crs, to_pixels
from raftmap.geo.spans import ROW, Outlines, Spans
from raftmap.geo.vectors import Layer, check_polygons, polygons_only, read_layer

NO_NAME = "(no name)"
OUTSIDE = "(outside every zone)"
WHOLE_MAP = "(whole map)"

Figures = TypeVar("Figures")
Extent = TypeVar("Extent")


class Zones:
    """Polygons by name, in the file's order. Those that share a name are one zone, and zones may overlap.

    Zone i is group i. What lies outside every zone is the last group, `len(names)`.
    """

    def __init__(self, path: PathLike, ground: Ground, field: str | None, encoding: str | None) -> None:
        layer = read_layer(path, encoding=encoding, every_shape=True)
        check_polygons(layer)
        polygons = polygons_only(layer.geometries)
        members: dict[str, list[shapely.Geometry]] = {}
        for name, polygon in zip(_zone_names(layer, field), polygons, strict=True):
            if not polygon.is_empty:
                # Names that look the same are the same.
                name = " ".join(unicodedata.normalize("NFC", name).split())
                members.setdefault(name or NO_NAME, []).append(polygon)
        if not members:
            raise RaftmapError(f"{path} holds no polygons; draw zones as polygons, not points or lines.")
        merged = [parts[0] if len(parts) == 1 else shapely.union_all(parts) for parts in members.values()]
        joined = joined_at_seam(np.array(merged, dtype=object), layer_crs(layer, ground.grid), ground.grid)
        self._layer = Layer(path, joined, {}, layer.crs)
        self._ground = ground
        self.names = list(members)
        self.polygons = polygons_only(to_pixels(self._layer, ground.grid))
        """Each zone in pixel coordinates."""
        self._outlines = Outlines(self.polygons)

    def split(self, batch: Batch) -> Iterator[tuple[Batch, Spans]]:
        """The batch with the spans of every group, in as many parts as it takes to keep their overlay small."""
        width, runs = self._ground.grid.width, batch.runs
        inside = self._outlines.fill(batch.top, batch.bottom, width)
        pieces = (np.searchsorted(runs.start, inside.end) - np.searchsorted(runs.end, inside.start) + 1).sum()
        if pieces > 4 * BATCH_RUNS and batch.bottom - batch.top > 1:
            del inside
            middle = (batch.top + batch.bottom) // 2
            cut = int(np.searchsorted(runs.start, middle * ROW))
            yield from self.split(Batch(batch.top, middle, runs[:cut]))
            yield from self.split(Batch(middle, batch.bottom, runs[cut:]))
        else:
            outside = inside.complement(batch.top, batch.bottom, width).tagged(len(self.names))
            yield batch, Spans.join([inside, outside])

    def whole_areas_m2(self, on_map_m2: np.ndarray) -> np.ndarray:
        """Each zone's area with any part beyond the map's edge, from the area of its pixels on the map."""
        grid, own = self._ground.grid, self._layer.geometries
        lost_parts = shapely.get_num_geometries(own) > shapely.get_num_geometries(self.polygons)
        # Half a pixel over the edge adds no pixel centre.
        beyond = lost_parts | ~shapely.covers(
            shapely.box(-0.5, -0.5, grid.width + 0.5, grid.height + 0.5), self.polygons
        )
        crs = layer_crs(self._layer, grid)
        areas = on_map_m2.copy()
        if crs is not None and self._ground.georeferenced:
            areas[beyond] = outline_areas_m2(own[beyond], crs)
        else:
            areas[beyond] = shapely.area(self.polygons[beyond]) * np.prod(self._ground.pixel_size)
        return np.fmax(areas, on_map_m2)


def read_zones(path: PathLike | None, ground: Ground, field: str | None, encoding: str | None) -> Zones | None:
    """The zones of `--zones` and `--zone-field`, or None when there are none."""
    if path is None and field is not None:
        raise RaftmapError(f"--zone-field {field} names a field of the zones file; give that file with --zones.")
    return None if path is None else Zones(path, ground, field, encoding)


def places(
    zones: dict[str, Figures], extents: dict[str, Extent], outside: Figures | None, whole: tuple[Figures, Extent]
) -> Iterator[tuple[str, Figures, Extent | None]]:
    """The rows of a table: each zone, what lies outside them, and the whole map."""
    yield from ((name, figures, extents[name]) for name, figures in zones.items())
    if outside is not None:
        yield OUTSIDE, outside, None
    yield WHOLE_MAP, *whole


def _zone_names(layer: Layer, field: str | None) -> list[str]:
    if not (field or layer.fields):
        return [str(number + 1) for number in range(len(layer.geometries))]
    field = field or (next(iter(layer.fields)) if len(layer.fields) == 1 else layer.find_field("name"))
    if field is None:
        raise RaftmapError(
            f"{layer.path}: say which field names the zones with --zone-field; its fields are: {layer.field_list}."
        )
    return layer.values(field)
