"""From QGIS's layers to files that raftmap reads, and from its files to styled layers."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from qgis import core
from qgis.core import Qgis, QgsProcessingException

_COPY = ".layer.gpkg"
_KEY = "raftmap_fid"
"""A layer's own `fid` field may repeat its values, which a GeoPackage's key must not."""


def raster_path(layer: core.QgsRasterLayer) -> str:
    """The file behind a raster layer."""
    if layer.providerType() != "gdal":
        raise QgsProcessingException(f"{layer.name()} is a web map, not a file; export it as a GeoTIFF, and use that.")
    if layer.crs().isValid() and layer.crs() != layer.dataProvider().crs():
        raise QgsProcessingException(
            f"{layer.name()} has its CRS only in this project, and raftmap reads the file's; store it there with "
            "Raster > Projections > Assign Projection."
        )
    return layer.source()


def own_file(layer: core.QgsVectorLayer) -> str:
    """The file behind a layer that is to be changed in place."""
    parts = core.QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    if layer.providerType() != "ogr" or layer.isEditable():
        raise QgsProcessingException(f"{layer.name()} is being edited or is no file; save it, and stop editing.")
    if Path(core.QgsProcessingUtils.tempFolder()) in Path(parts["path"]).parents:
        raise QgsProcessingException(
            f"{layer.name()} is temporary, and QGIS would delete the answers with it; draw the sample again to a file."
        )
    named = parts.get("layerName") and parts["path"].lower().endswith(".gpkg")
    return f"{parts['path']}|layername={parts['layerName']}" if named else parts["path"]


def copy_features(source: Any, context: core.QgsProcessingContext) -> str:
    """A file of what a layer shows now: with its unsaved edits, filter, joins and CRS, whatever it is stored in."""
    request = core.QgsFeatureRequest()
    if isinstance(source, core.QgsProcessingFeatureSource):
        # raftmap repairs shapes itself, and QGIS could be set to drop them.
        features = source.getFeatures(request, Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks)
    else:
        features = source.getFeatures(request)
    return _write(source.sourceName(), source.fields(), source.sourceCrs(), features, context)


def extent_file(outline: core.QgsGeometry, crs: Any, context: core.QgsProcessingContext) -> str:
    """A file of one polygon."""
    feature = core.QgsFeature()
    feature.setGeometry(outline)
    return _write("extent", core.QgsFields(), crs, [feature], context)


def without_copies(text: str) -> str:
    """Text in which each copy of a layer goes by the layer's name."""
    folder = re.escape(core.QgsProcessingUtils.tempFolder()).replace("/", r"[/\\]")
    return re.sub(rf"{folder}[/\\]\w+[/\\]([\w-]*){re.escape(_COPY)}", r"\1", text)


def _write(name: str, fields: core.QgsFields, crs: Any, features: Any, context: core.QgsProcessingContext) -> str:
    # Messages and reports name the file, so it is named after the layer.
    path = core.QgsProcessingUtils.generateTempFilename(_plain(name) + _COPY, context)
    options = core.QgsVectorFileWriter.SaveVectorOptions()
    options.driverName, options.layerName, options.fileEncoding = "GPKG", "features", "UTF-8"
    options.layerOptions = [f"FID={_KEY}", "GEOMETRY_NAME=raftmap_shape", "SPATIAL_INDEX=NO"]
    writer = core.QgsVectorFileWriter.create(
        path, fields, Qgis.WkbType.Unknown, crs, context.transformContext(), options
    )
    try:
        if writer.hasError() or not all(writer.addFeature(_straight(feature)) for feature in features):
            raise QgsProcessingException(f"{name} could not be copied for raftmap: {writer.errorMessage()}")
    finally:
        del writer  # This closes the file.
    return path


def named_if_temporary(destination: Any, stem: str, suffix: str, context: core.QgsProcessingContext) -> Any:
    """QGIS calls every temporary file OUTPUT, and raftmap tells dates apart by their maps' names."""
    is_definition = isinstance(destination, core.QgsProcessingOutputLayerDefinition)
    if (destination.sink.staticValue() if is_definition else destination) != core.QgsProcessing.TEMPORARY_OUTPUT:
        return destination
    path = core.QgsProcessingUtils.generateTempFilename(f"{_plain(stem)}.{suffix}".rstrip("."), context)
    if not is_definition:
        return path
    renamed = core.QgsProcessingOutputLayerDefinition(destination)
    renamed.sink, renamed.destinationName = (
        core.QgsProperty.fromValue(path),
        destination.destinationName or _plain(stem),
    )
    return renamed


def _plain(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)[-60:]


def _straight(feature: core.QgsFeature) -> core.QgsFeature:
    geometry = feature.geometry()
    if core.QgsWkbTypes.isCurvedType(geometry.wkbType()):
        geometry.convertToStraightSegment()
        feature.setGeometry(geometry)
    return feature


class _OwnStyle(core.QgsProcessingLayerPostProcessorInterface):
    """Processing loads its results without the style that they carry."""

    def postProcessLayer(self, layer: core.QgsMapLayer, context: Any, feedback: Any) -> None:
        if isinstance(layer, core.QgsVectorLayer):
            layer.loadDefaultStyle()
            layer.triggerRepaint()


_stylers: list[_OwnStyle] = []
"""QGIS takes these over, but does not keep their Python halves alive."""


def style_on_loading(path: str, context: core.QgsProcessingContext) -> None:
    """Give an output its own style, if it is to be loaded."""
    if context.willLoadLayerOnCompletion(path):
        _stylers.append(_OwnStyle())
        context.layerToLoadOnCompletionDetails(path).setPostProcessor(_stylers[-1])


def load_table(path: str, context: core.QgsProcessingContext) -> None:
    """Add a CSV file to the project when the run ends."""
    if context.project() is not None:
        details = core.QgsProcessingContext.LayerDetails(Path(path).stem, context.project())
        context.addLayerToLoadOnCompletion(path, details)
