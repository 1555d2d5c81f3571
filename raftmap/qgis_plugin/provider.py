"""The raftmap group of the Processing toolbox."""

from __future__ import annotations

import json
from pathlib import Path

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from . import DESCRIPTION
from .algorithm import COMMAND_SETTING, Step

_FOLDER = Path(__file__).parent


class Plugin:
    """What QGIS loads and unloads."""

    provider: Provider | None = None

    def initProcessing(self) -> None:
        if self.provider is None:
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None


class Provider(QgsProcessingProvider):
    """An algorithm for each step of a study."""

    def id(self) -> str:
        return "raftmap"

    def name(self) -> str:
        return "raftmap"

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return str(_FOLDER / "icon.svg")

    def load(self) -> bool:
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        title = "The raftmap program, if it is not found"
        ProcessingConfig.addSetting(Setting(self.name(), COMMAND_SETTING, title, "", valuetype=Setting.FILE))
        ProcessingConfig.readSettings()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        ProcessingConfig.removeSetting(COMMAND_SETTING)

    def loadAlgorithms(self) -> None:
        description = json.loads((_FOLDER / DESCRIPTION).read_text(encoding="utf-8"))
        for step in description["steps"]:
            self.addAlgorithm(Step(step, description["installation"]))

    def supportsNonFileBasedOutput(self) -> bool:
        return False

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif"]

    def supportedOutputRasterLayerFormatAndExtensions(self) -> list[tuple[str, str]]:
        """The same, as QGIS 4 asks for it."""
        return [("GTiff", "tif")]

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return ["gpkg", "geojson", "shp"]
