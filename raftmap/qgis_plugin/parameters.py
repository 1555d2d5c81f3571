"""A command's arguments and options as Processing parameters."""

from __future__ import annotations

from typing import Any

from qgis import core
from qgis.core import Qgis

EXTENT = "EXTENT"
PATH = "_PATH"
_SOURCES = Qgis.ProcessingSourceType
_ADVANCED = Qgis.ProcessingParameterFlag.Advanced


def define(option: dict[str, Any]) -> core.QgsProcessingParameterDefinition:
    """The parameter for an entry of the description."""
    kind, named = option["kind"], (option["name"], option["label"])
    common = {"defaultValue": option["default"], "optional": not option["required"] or option["takes_path"]}
    if option["writes"]:
        parameter = _destination(option, {"optional": not option["required"], "createByDefault": option["usual"]})
    elif kind == "raster" and option["many"]:
        parameter = core.QgsProcessingParameterMultipleLayers(*named, _SOURCES.Raster, **common)
    elif kind == "raster":
        parameter = core.QgsProcessingParameterRasterLayer(*named, **common)
    elif kind == "features" and option["many"]:
        parameter = core.QgsProcessingParameterMultipleLayers(*named, _SOURCES.VectorAnyGeometry, **common)
    elif kind in ("features", "polygons"):
        types = [_SOURCES.VectorPolygon if kind == "polygons" else _SOURCES.VectorAnyGeometry]
        parameter = core.QgsProcessingParameterFeatureSource(*named, types, **common)
    elif kind == "points":
        parameter = core.QgsProcessingParameterVectorLayer(*named, [_SOURCES.VectorPoint], **common)
    elif kind == "layer":
        parameter = core.QgsProcessingParameterMapLayer(*named, types=[_SOURCES.Raster, _SOURCES.Vector], **common)
    elif kind == "field":
        parameter = core.QgsProcessingParameterField(*named, parentLayerParameterName=option["of"], **common)
    elif kind in ("file", "folder"):
        behaviour = getattr(Qgis.ProcessingFileParameterBehavior, kind.capitalize())
        parameter = core.QgsProcessingParameterFile(*named, behaviour, **common)
    elif kind == "switch":
        parameter = core.QgsProcessingParameterBoolean(*named, option["default"])
    elif kind == "choice":
        parameter = core.QgsProcessingParameterEnum(*named, option["choices"], usesStaticStrings=True, **common)
    elif kind in ("integer", "number"):
        types = Qgis.ProcessingNumberParameterType
        parameter = core.QgsProcessingParameterNumber(
            *named, types.Integer if kind == "integer" else types.Double, **common
        )
    else:
        parameter = core.QgsProcessingParameterString(*named, multiLine=option["many"], **common)
    parameter.setHelp(option["help"])
    if not option["usual"] and not option["writes"]:
        parameter.setFlags(parameter.flags() | _ADVANCED)
    return parameter


def define_extent() -> core.QgsProcessingParameterDefinition:
    """An area of interest that needs no layer."""
    parameter = core.QgsProcessingParameterExtent(EXTENT, "Or only this extent", optional=True)
    parameter.setHelp("A rectangle, such as the current view, in place of an area of interest.")
    return parameter


def define_path(option: dict[str, Any]) -> core.QgsProcessingParameterDefinition:
    """Imagery that is no layer."""
    label = f"{option['label']} as a product's folder, zip or URL"
    parameter = core.QgsProcessingParameterString(option["name"] + PATH, label, optional=True)
    parameter.setHelp("In place of a layer: a Sentinel-2 or Landsat product, a STAC item, or a folder of scenes.")
    parameter.setFlags(parameter.flags() | _ADVANCED)
    return parameter


def _destination(option: dict[str, Any], common: dict[str, Any]) -> core.QgsProcessingParameterDefinition:
    kind, named = option["kind"], (option["name"], option["label"])
    if kind == "raster":
        return core.QgsProcessingParameterRasterDestination(*named, **common)
    if kind == "features":
        return core.QgsProcessingParameterVectorDestination(*named, **common)
    if kind == "folder":
        return core.QgsProcessingParameterFolderDestination(*named, **common)
    return core.QgsProcessingParameterFileDestination(*named, f"{kind.upper()} files (*.{kind})", **common)
