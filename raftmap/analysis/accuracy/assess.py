"""A map's accuracy against a reference."""

from pathlib import Path

import shapely

from raftmap.analysis.accuracy.from_points import assess_points
from raftmap.analysis.accuracy.reference import read_points
from raftmap.analysis.accuracy.result import Assessment
from raftmap.analysis.accuracy.wall_to_wall import assess_polygons, assess_raster
from raftmap.analysis.zones import read_zones
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, split_options
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.placing import Region
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.vectors import Layer, is_vector, read_layer

_TABLES = (".csv", ".tsv", ".txt")


@with_doubts("notes")
def assess_map(
    map_path: PathLike,
    reference: PathLike,
    *,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    zones: PathLike | None = None,
    zone_field: str | None = None,
    sampled_map: PathLike | None = None,
    buffer_m: float | None = None,
    crs: str | None = None,
    pixel_size_m: float | None = None,
    encoding: str | None = None,
) -> Assessment:
    """Score a map. A sample also gives error-adjusted hectares with 95% intervals, and polygons give object counts.

    Args:
        map_path: A raster of class numbers, which may be a change map.
        reference: Labelled points (a vector or CSV file), polygons round every object, or a class raster.
        label_field: The field with the true class, if it is not `label`, `reference`, `truth` or `class`.
        aoi: The part of the map that polygons or a raster are complete for.
        zones: Polygons to give error-adjusted figures for. A sample that was drawn by zone needs the same ones.
        zone_field: The field that names the zones.
        sampled_map: The map that the points were drawn on, if it is not this one.
        buffer_m: For points that do not record their design: the buffer that `draw_sample` was given, or 0 if they
            are random within each class.
        crs: The CRS of a CSV file's `x` and `y`, if it is not the map's.
        pixel_size_m: The side of a pixel, for a map without georeferencing.
        encoding: The text encoding of a CSV file or Shapefile that is not UTF-8.
    """
    with gdal_settings():
        class_map = ClassMap(map_path, pixel_size_m)
        region = None if aoi is None else Region.read(aoi, class_map.grid)
        suffix = Path(split_options(reference)[0]).suffix.lower()
        if suffix in (".xlsx", ".xls", ".ods"):
            raise RaftmapError(f"{reference} is a workbook; save the sheet of points as CSV UTF-8.")
        layer: Layer | None
        if suffix in _TABLES:
            layer = read_points(reference, class_map.grid, crs, encoding)
        else:
            _refuse(crs, "--crs", reference, "is only for CSV files")
            layer = read_layer(reference, encoding=encoding) if is_vector(reference) else None
        dimensions = {2} if layer is None else set(shapely.get_dimensions(layer.geometries).tolist())
        if layer is not None and dimensions == {0}:
            _refuse(aoi, "--aoi", reference, "is not for a sample, which stands for the whole map")
            drawn_on = None if sampled_map is None else ClassMap(sampled_map, pixel_size_m)
            zoning = read_zones(zones, class_map.ground, zone_field, encoding)
            return assess_points(class_map, layer, label_field, drawn_on, buffer_m, zoning)
        if dimensions != {2}:
            raise RaftmapError(f"{reference} holds lines or a mixture of shapes; give only points or only polygons.")
        _refuse(sampled_map, "--sampled-map", reference, "is only for points")
        _refuse(zones or zone_field, "--zones", reference, "is only for points")
        _refuse(buffer_m, "--buffer", reference, "is only for points")
        if layer is None:
            return assess_raster(class_map, ClassMap(reference), region)
        return assess_polygons(class_map, layer, label_field, region)


def is_sample(reference: PathLike, encoding: str | None) -> bool:
    """Whether a reference holds points."""
    if Path(split_options(reference)[0]).suffix.lower() in _TABLES:
        return True
    return (
        is_vector(reference) and not shapely.get_dimensions(read_layer(reference, encoding=encoding).geometries).any()
    )


def _refuse(value: object, option: str, reference: PathLike, reason: str) -> None:
    if value is not None:
        raise RaftmapError(f"{reference}: {option} {reason}; drop {option}.")
