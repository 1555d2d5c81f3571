"""Named zones on a map's grid."""

import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from scipy import sparse

from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.ground import Ground, outline_areas_m2
from raftmap.geo.maps.classmap import BATCH_RUNS, Batch
from raftmap.geo.maps.inventory import BAND_ROWS
from raftmap.geo.maps.objects import add_up, count_pairs
from raftmap.geo.placing import joined_at_seam, layer_crs, to_pixels
from raftmap.geo.spans import ROW, Outlines, Spans, overlay
from raftmap.geo.vectors import Layer, check_polygons, polygons_only, read_layer

NO_NAME = "(no name)"
OUTSIDE = "(outside every zone)"
WHOLE_MAP = "(whole map)"
_KML_FIELDS = ("tessellate", "extrude", "visibility", "altitudeMode", "drawOrder", "icon")
"""GDAL gives these for every KML file, and they say only how to draw it."""


class Zones:
    """Polygons by name, in the file's order. Those that share a name are one zone, and zones may overlap.

    Zone i is group i. What lies outside every zone is the last group, `len(names)`.
    """

    def __init__(self, path: PathLike, ground: Ground, field: str | None, encoding: str | None) -> None:
        layer = read_layer(path, encoding=encoding, every_shape=True)
        check_polygons(layer)
        polygons = polygons_only(layer.geometries)
        members: dict[str, list[shapely.Geometry]] = {}
        features: dict[str, list[int]] = {}
        field = _name_field(layer, field)
        names = layer.values(field) if field else [str(number + 1) for number in range(len(polygons))]
        for index, (name, polygon) in enumerate(zip(names, polygons, strict=True)):
            if not polygon.is_empty:
                # Names that look the same are the same.
                name = " ".join(unicodedata.normalize("NFC", name).split())
                members.setdefault(name or NO_NAME, []).append(polygon)
                features.setdefault(name or NO_NAME, []).append(index)
        if not members:
            raise RaftmapError(f"{path} holds no polygons; draw zones as polygons, not points or lines.")
        merged = [parts[0] if len(parts) == 1 else shapely.union_all(parts) for parts in members.values()]
        joined = joined_at_seam(np.array(merged, dtype=object), layer_crs(layer, ground.grid), ground.grid)
        self._layer = Layer(path, joined, {}, layer.crs)
        self._ground = ground
        self.names = list(members)
        self.fields = {
            name: ["; ".join(filter(None, dict.fromkeys(texts[index] for index in own))) for own in features.values()]
            for name, texts in layer.fields.items()
            if name != layer.find_field(field or "") and any(texts) and name not in {*layer.rounded, *_KML_FIELDS}
        }
        """The file's other fields, with a text for each zone."""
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

    def partition(self, batch: Batch) -> Iterator[tuple[Batch, Spans]]:
        """As `split`, but disjoint and in order. Where zones overlap, a pixel is in the one further left."""
        for part, groups in self.split(batch):
            groups = groups[np.argsort(groups.start, kind="stable")]
            start = np.maximum(groups.start, np.r_[0, np.maximum.accumulate(groups.end)[:-1]])
            yield part, Spans(start, groups.end, groups.tag)[start < groups.end]

    def _cut(self, runs: Spans) -> Iterator[tuple[Spans, np.ndarray]]:
        """Any runs, which may overlap, cut into pieces that are tagged with groups, and each piece's own tag."""
        band = runs.row // BAND_ROWS
        for index in np.flatnonzero(np.bincount(band)):
            own = runs[band == index]
            cover = own.union()
            for _, groups in self.split(Batch(int(cover.row[0]), int(cover.row[-1]) + 1, cover)):
                for layer in _layers(own):
                    pieces, run = overlay(layer, groups)
                    yield pieces, layer.tag[run]

    def shares(self, bands: Iterable[Spans], count: int) -> sparse.csr_array:
        """Pixels as [object, group], from runs that are tagged with objects."""
        shape = (count, len(self.names) + 1)
        parts = [
            count_pairs(owner, pieces.tag, pieces.length, shape) for runs in bands for pieces, owner in self._cut(runs)
        ]
        return add_up([sparse.coo_array(shape, dtype=np.int64), *parts]).tocsr()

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


def _layers(runs: Spans) -> Iterator[Spans]:
    """The runs in sets that are each disjoint and in order."""
    runs = runs[np.argsort(runs.start, kind="stable")]
    while len(runs):
        clear = runs.start >= np.r_[0, np.maximum.accumulate(runs.end)[:-1]]
        yield runs[clear]
        runs = runs[~clear]


def main_groups(shared: sparse.csr_array) -> np.ndarray:
    """The group with most of each object, from pixels as [object, group]. At a tie it is the first."""
    entries, groups = shared.tocoo(), shared.shape[1]
    best = np.zeros(shared.shape[0], np.int64)
    np.maximum.at(best, entries.row, entries.data.astype(np.int64) * groups + groups - 1 - entries.col)
    return groups - 1 - best % groups


def counted_in(shared: sparse.csr_array, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Objects, and the groups that count them: the main one, and any overlapping zone that has more than half."""
    entries = shared.tocoo()
    counts = (entries.col == main_groups(shared)[entries.row]) | (2 * entries.data > pixels[entries.row])
    return entries.row[counts], entries.col[counts]


def read_zones(path: PathLike | None, ground: Ground, field: str | None, encoding: str | None) -> Zones | None:
    """The zones of `--zones` and `--zone-field`, or None when there are none."""
    if path is None and field is not None:
        raise RaftmapError(f"--zone-field {field} names a field of the zones file; give that file with --zones.")
    return None if path is None else Zones(path, ground, field, encoding)


def places[Figures, Extent](
    zones: dict[str, Figures], extents: dict[str, Extent], outside: Figures | None, whole: tuple[Figures, Extent]
) -> Iterator[tuple[str, Figures, Extent | None]]:
    """The rows of a table: each zone, what lies outside them, and the whole map."""
    yield from ((name, figures, extents[name]) for name, figures in zones.items())
    if outside is not None:
        yield OUTSIDE, outside, None
    yield WHOLE_MAP, *whole


def _name_field(layer: Layer, field: str | None) -> str | None:
    if not (field or layer.fields):
        return None
    field = field or (next(iter(layer.fields)) if len(layer.fields) == 1 else layer.find_field("name"))
    if field is None:
        raise RaftmapError(
            f"{layer.path}: say which field names the zones with --zone-field; its fields are: {layer.field_list}."
        )
    return field
