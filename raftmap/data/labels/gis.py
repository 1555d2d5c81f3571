"""GIS features over a mosaic as labelled images."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import shapely
from rasterio.windows import Window

from raftmap.classes import BACKGROUND, class_key
from raftmap.data.labels.class_lists import TARGET, distinct_names, read_class_list
from raftmap.data.labels.items import Item, ReadOptions, Source
from raftmap.data.labels.labelme import number_labels
from raftmap.data.labels.marks import Marks, find_outlined, meeting
from raftmap.data.labels.shapes import fill_polygons, widen
from raftmap.data.labels.tiles import choose_tiles, choose_unlabelled
from raftmap.data.records.tally import Tally
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.imagery.pictures import ChipReader, Picture, chip_name
from raftmap.geo.placing import Region, read_features
from raftmap.geo.vectors import FOLDER_FIELD, Layer, is_kml, read_layer
from raftmap.geo.windows import Grid
from raftmap.progress import log


def read_gis_labels(paths: Sequence[Path], options: ReadOptions) -> Source:
    """Cut the labelled part of the mosaic into tiles. The files say together what one file would say."""
    path = paths[0]
    if options.image is None:
        raise RaftmapError(f"{path} holds map features but no pixels; name the mosaic under them with --image.")
    reader = ChipReader.open(options.image, options.bands)
    grid = reader.mosaic.grid
    geometries, names, fields = zip(*(_read_named(file, grid, options) for file in paths), strict=True)
    labels, values = number_labels([name for own in names for name in own], path)
    files = np.repeat(range(len(paths)), list(map(len, names)))
    # Twice, for multi-part members of collections.
    parts, owners = shapely.get_parts(np.concatenate(geometries), return_index=True)
    parts, inner = shapely.get_parts(parts, return_index=True)
    pieces = [[part] if shapely.get_dimensions(part) == 2 else widen(part) for part in parts]
    areas = np.array([area for piece in pieces for area in piece], object)
    features = owners[inner].repeat(list(map(len, pieces)))
    tree, area_values = shapely.STRtree(areas), np.take(values, features)

    region = None if options.aoi is None else Region.read(options.aoi, grid)
    loose = np.ones(len(parts), bool) if region is None else ~shapely.intersects(parts, region.geometry.buffer(-0.5))
    if region and options.scoring:
        loose[:] = False
    elif region and loose.any():
        doubt(f"{path}: {loose.sum()} features lie outside --aoi, and are learnt as marks; delete any that are a test")
    if thin := np.count_nonzero((shapely.get_dimensions(parts) < 2) & ~loose):
        doubt(f"{path}: {thin} lines and points are drawn 10 px wide; buffer them first for a true width")
    marked = parts[loose], np.take(values, owners[inner])[loose], labels
    marks = Marks(*marked, find_outlined(*marked, reader.read, grid.window))

    def load(window: Window, near: np.ndarray, near_marks: np.ndarray) -> tuple[Picture, np.ndarray]:
        mask = marks.draw(window, near_marks)
        if region is not None:
            whole, inside = np.zeros_like(mask), region.mask(window)
            fill_polygons(whole, areas[near], area_values[near], window.col_off, window.row_off)
            np.copyto(mask, whole, where=True if inside is None else inside)
        return reader.read(window), mask

    windows = choose_tiles(grid.window, lambda w: len(marks.meeting(w)) > 0 or bool(region and region.touches(w)))
    name = partial(chip_name, options.image)

    def item(window: Window) -> Item:
        near = meeting(tree, window)
        # It is said to come from the file with most features there.
        origin = paths[int(np.bincount(files[np.unique(features[near])], minlength=1).argmax())]
        return Item(
            name(window), ".", origin, labels, partial(load, window, near, marks.meeting(window)), from_mosaic=True
        )

    items = list(map(item, windows))
    tally = marks.tally + Tally(others={BACKGROUND: 0}, complete=True) if region else marks.tally
    unlabelled = choose_unlabelled(reader, windows, name) if tally and not options.scoring else []
    return Source(items, unnamed=not any(fields), marks=tally, unlabelled=unlabelled)


def _read_named(path: Path, grid: Grid, options: ReadOptions) -> tuple[np.ndarray, list[str], str | None]:
    """A file's features in pixels, their classes, and the field that holds those."""
    field = options.label_field or _usual_field(path, options)
    features = read_features(path, grid, field=field, encoding=options.encoding)
    if features.values is not None and (blank := features.values.count("")):
        raise RaftmapError(f"{path}: {blank} features have no value in the field '{field}'; give each one its class.")
    return features.geometries, _name_features(features.values, len(features.geometries), options), field


def _usual_field(path: Path, options: ReadOptions) -> str | None:
    layer = read_layer(path, encoding=options.encoding)
    field = layer.label_field()
    if field is None and is_kml(path) and _folders_are_classes(layer, options):
        return FOLDER_FIELD
    if field:
        log.info("%s: classes come from the field '%s'", path, field)
    elif layer.fields:
        log.info("%s: all features are one class; --label-field can name one of: %s", path, layer.field_list)
    return field


def _folders_are_classes(layer: Layer, options: ReadOptions) -> bool:
    """They may also be places or dates, which a list of one other class shows."""
    folders = distinct_names(filter(None, layer.values(FOLDER_FIELD)))
    if options.classes:
        targets = set(map(class_key, read_class_list(options.classes, options.encoding).names.values())) - {BACKGROUND}
        return not targets.isdisjoint(map(class_key, folders)) or (len(targets) > 1 and len(folders) > 1)
    if len(folders) > 1:
        doubt(
            f"{layer.path}: its folders are taken to be classes ({', '.join(folders):.200}); if all are one class, "
            "give --classes a list with its name"
        )
    return len(folders) > 1


def _name_features(values: list[str] | None, count: int, options: ReadOptions) -> list[str]:
    """Each feature's class. A class list names numbered classes, and the only class of features without a field."""
    listed = read_class_list(options.classes, options.encoding).names if options.classes else {}
    if values is None:
        targets = set(listed.values()) - {BACKGROUND}
        return [targets.pop() if len(targets) == 1 else TARGET] * count
    # Numbers count from background. A list that starts at 0 without it would leave them one off.
    has_numbers = BACKGROUND in listed.values() or 0 not in listed
    numbered = {str(value): name for value, name in listed.items()} if has_numbers else {}
    return [value if value in listed.values() else numbered.get(value, value) for value in values]
