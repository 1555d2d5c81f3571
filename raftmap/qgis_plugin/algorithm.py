"""One command as a Processing algorithm."""

from __future__ import annotations

import html
import json
import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig
from qgis import core
from qgis.core import QgsProcessingException
from qgis.PyQt.QtCore import QVariant
from qgis.PyQt.QtGui import QIcon

from . import layers, process
from .parameters import EXTENT, PATH, define, define_extent, define_path

COMMAND_SETTING = "RAFTMAP_COMMAND"


class Step(core.QgsProcessingAlgorithm):
    """Runs `raftmap COMMAND --json` on the layers that were chosen."""

    def __init__(self, step: dict[str, Any], installation: dict[str, str]) -> None:
        super().__init__()
        self._step, self._installation = step, installation

    def createInstance(self) -> Step:
        return Step(self._step, self._installation)

    def name(self) -> str:
        return self._step["name"]

    def displayName(self) -> str:
        return self._step["title"]

    def group(self) -> str:
        return self._step["group"]

    def groupId(self) -> str:
        return re.sub("[^a-z]", "", self.group().lower())

    def icon(self) -> QIcon:
        return self.provider().icon()

    def shortDescription(self) -> str:
        return html.escape(self._step["help"])

    def shortHelpString(self) -> str:
        usual = [option for option in self._step["options"] if option["usual"]]
        lines = [f"<b>{html.escape(option['label'])}:</b> {html.escape(option['help'])}" for option in usual]
        return "\n".join([self.shortDescription(), *lines])

    def initAlgorithm(self, configuration: Any = None) -> None:
        for option in self._step["options"]:
            self.addParameter(define(option))
            if option["takes_extent"]:
                self.addParameter(define_extent())
            if option["takes_path"]:
                self.addParameter(define_path(option))
        if self._step["has_result"]:
            self.addOutput(core.QgsProcessingOutputString("RESULT", "The result as JSON"))
        if self._step["has_figures"]:
            self.addOutput(core.QgsProcessingOutputHtml("FIGURES", "Figures"))

    def prepareAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> bool:
        """Layers are read here, on the main thread, which alone may touch them."""
        self._options: list[str] = []
        self._arguments: list[str] = []
        self._subject = ""
        for option in (option for option in self._step["options"] if not option["writes"]):
            values = self._values(option, parameters, context)
            if option["takes_extent"] and _is_given(parameters.get(EXTENT)):
                if values:
                    raise QgsProcessingException(f"Give either “{option['label']}” or an extent, not both.")
                crs = self.parameterAsExtentCrs(parameters, EXTENT, context)
                values = [layers.extent_file(self.parameterAsExtentGeometry(parameters, EXTENT, context), crs, context)]
            if option["takes_path"]:
                path = self.parameterAsString(parameters, option["name"] + PATH, context).strip().strip('"')
                if (values and path) or (option["required"] and not (values or path)):
                    raise QgsProcessingException(
                        f"Give “{option['label']}” either as a layer or, under Advanced, as a path."
                    )
                values = values or [path] * bool(path)
            if option["kind"] == "raster" and values and not self._subject:
                self._subject = Path(values[0]).stem
            if not option["flag"]:
                self._arguments += values
            elif option["kind"] == "switch":
                self._options += values
            else:
                self._options += [f"{option['flag']}={value}" for value in values]
        return True

    def _values(self, option: dict[str, Any], parameters: dict[str, Any], context: Any) -> list[str]:
        """A parameter as the command takes it. What is not given is left to the command's default."""
        kind, asked = option["kind"], (parameters, option["name"], context)
        if not _is_given(parameters.get(option["name"])):
            return []
        if kind == "switch":
            wanted = self.parameterAsBoolean(*asked)
            return [] if wanted == option["default"] else [option["flag"] if wanted else option["opposite"]]
        if kind in ("integer", "number"):
            return [repr((self.parameterAsInt if kind == "integer" else self.parameterAsDouble)(*asked))]
        if kind in ("features", "polygons") and not option["many"]:
            if (source := self.parameterAsSource(*asked)) is None:
                raise QgsProcessingException(self.invalidSourceError(parameters, option["name"]))
            return [layers.copy_features(source, context)]
        if kind in ("raster", "features", "layer", "points"):
            chosen = self.parameterAsLayerList(*asked) if option["many"] else [self.parameterAsLayer(*asked)]
            if not (chosen and all(layer is not None and layer.isValid() for layer in chosen)):
                raise QgsProcessingException(f"“{option['label']}” cannot be opened; check the layer and its file.")
            if kind == "points":
                return [layers.own_file(chosen[0])]
            is_raster = [isinstance(layer, core.QgsRasterLayer) for layer in chosen]
            return [
                layers.raster_path(layer) if is_raster[at] else layers.copy_features(layer, context)
                for at, layer in enumerate(chosen)
            ]
        text = self.parameterAsString(*asked)
        return [line.strip() for line in text.splitlines() if line.strip()] if option["many"] else [text]

    def processAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> dict[str, Any]:
        outputs, options = {}, list(self._options)
        # Not when preparing: QGIS would forget there that they are to be loaded.
        for option in self._step["options"]:
            if option["writes"] and _is_given(parameters.get(name := option["name"])):
                is_layer = option["kind"] in ("raster", "features")
                read = self.parameterAsOutputLayer if is_layer else self.parameterAsFileOutput
                suffix = self.parameterDefinition(name).defaultFileExtension() if option["kind"] != "folder" else ""
                stem = f"{self._subject}-{self.name() if name == 'OUTPUT' else name.lower()}"
                if path := read(
                    {name: layers.named_if_temporary(parameters[name], stem, suffix, context)}, name, context
                ):
                    outputs[name] = path
                    options.append(f"{option['flag']}={path}")
        results, words = dict(outputs), [*self._step["command"], "--json", *options, "--", *self._arguments]
        try:
            chosen = ProcessingConfig.getSetting(COMMAND_SETTING) or ""
            command, variables = process.find_command(chosen, self._installation)
            environment = {**process.clean_environment(os.environ, core.QgsApplication.prefixPath()), **variables}
            tell = partial(self._tell, results, context, feedback)
            result = process.run([*command, *words], environment, feedback.isCanceled, tell)
        except process.Failed as error:
            context.setLayersToLoadOnCompletion({})
            raise QgsProcessingException(self._in_own_words(str(error))) from None
        if result is None:
            # Not a result: what lies at the output's name is from an earlier run.
            context.setLayersToLoadOnCompletion({})
            raise QgsProcessingException("Cancelled.")
        for path in outputs.values():
            if path.lower().endswith(".csv"):
                layers.load_table(path, context)
            layers.style_on_loading(path, context)
        if self._step["has_result"]:
            results["RESULT"] = json.dumps(result)  # Not a temporary file, which `qgis_process` deletes as it ends.
        return results

    def _tell(self, results: dict[str, Any], context: Any, feedback: Any, event: dict[str, Any]) -> None:
        if "share" in event:
            if event["share"] == 0:
                feedback.setProgressText(event["doing"])
            feedback.setProgress(100 * event["share"])
        elif "html" in event and self._step["has_figures"]:
            results["FIGURES"] = core.QgsProcessingUtils.generateTempFilename(f"{self.name()}.html", context)
            figures = layers.without_copies(event["html"])
            page = f'<!DOCTYPE html><meta charset="utf-8"><title>raftmap {self.name()}</title>{figures}'
            Path(results["FIGURES"]).write_text(page, encoding="utf-8")
            feedback.pushFormattedMessage(figures, layers.without_copies(event["text"]))
        elif "line" in event:
            line = self._in_own_words(event["line"])
            (feedback.pushWarning if line.startswith("warning: ") else feedback.pushInfo)(line)

    def _in_own_words(self, message: str) -> str:
        """A message with the dialog's labels in place of the command's flags, and layers in place of their copies."""
        message = layers.without_copies(message)
        labels = {option["flag"]: f"“{option['label']}”" for option in self._step["options"]}
        return re.sub(r"(?<!\S)--[a-z][a-z-]*", lambda found: labels.get(found[0], found[0]), message)


def _is_given(value: Any) -> bool:
    return not (
        value is None
        or (isinstance(value, QVariant) and value.isNull())
        or (isinstance(value, (str, list)) and not value)
    )
