"""Run by QGIS's Python in the study's folder: what the desktop program does with raftmap's files and plugin."""

import json
import os
import sys
from pathlib import Path

from qgis import core, gui
from qgis.PyQt import QtCore, QtGui

application = core.QgsApplication([], True)
application.initQgis()
PLUGINS = Path(os.environ["QGIS_CUSTOM_CONFIG_PATH"], "profiles/default/python/plugins")
sys.path += [str(Path(application.pkgDataPath(), "python", "plugins")), str(PLUGINS)]

import raftmap_qgis  # noqa: E402
from processing.core.Processing import Processing  # noqa: E402
from processing.gui.Postprocessing import handleAlgorithmResults  # noqa: E402

Processing.initialize()
gui.QgsGui.editorWidgetRegistry().initEditors()
plugin = raftmap_qgis.classFactory(None)
plugin.initGui()
project = core.QgsProject.instance()


def open_layer(path):
    layer = core.QgsRasterLayer(path, path) if path.endswith(".tif") else core.QgsVectorLayer(path, path)
    assert layer.isValid(), path
    return project.addMapLayer(layer)


def show(layer, name, like):
    """Render a layer on the grid of a raster, over nothing, and return its legend."""
    settings = core.QgsMapSettings()
    settings.setLayers([layer])
    settings.setDestinationCrs(like.crs())
    settings.setOutputSize(QtCore.QSize(like.width(), like.height()))
    settings.setExtent(like.extent())
    settings.setBackgroundColor(QtGui.QColor(0, 0, 0, 0))
    job = core.QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    job.renderedImage().save(f"{name}.png")
    nodes = layer.legend().createLayerTreeModelLegendNodes(project.layerTreeRoot().findLayer(layer))
    return [text for node in nodes if not (text := node.data(0)).startswith("Band ")]


def choose_label(layer, choice):
    """Use the field's own list on the first point, and return the list."""
    index = layer.fields().indexOf("label")
    wrapper = gui.QgsGui.editorWidgetRegistry().create(layer, index, None, None)
    box = wrapper.widget()
    box.setCurrentText(choice)
    with core.edit(layer):
        layer.changeAttributeValue(next(layer.getFeatures()).id(), index, wrapper.value())
    return [box.itemText(at) for at in range(box.count())]


class Feedback(core.QgsProcessingFeedback):
    def __init__(self, cancel):
        super().__init__()
        self.shares = []
        self.progressChanged.connect(self.shares.append)
        if cancel:
            self.progressChanged.connect(self.cancel)


def run(name, cancel=False, **parameters):
    """As the toolbox's dialog does: run on another thread, and then load the results into the project."""
    algorithm = application.processingRegistry().createAlgorithmById(f"raftmap:{name}")
    context, feedback, before = core.QgsProcessingContext(), Feedback(cancel), set(project.mapLayers())
    context.setProject(project)
    if "OUTPUT" in parameters:
        parameters["OUTPUT"] = core.QgsProcessingOutputLayerDefinition(parameters["OUTPUT"], project)
    task = core.QgsProcessingAlgRunnerTask(algorithm, parameters, context, feedback)
    loop, ended = QtCore.QEventLoop(), []
    task.executed.connect(lambda *outcome: (ended.extend(outcome), loop.quit()))
    application.taskManager().addTask(task)
    loop.exec()
    succeeded, results = ended
    shares = list(feedback.shares)
    handleAlgorithmResults(algorithm, context, core.QgsProcessingFeedback(), parameters)
    loaded = [layer for key, layer in project.mapLayers().items() if key not in before]
    return {
        "result": json.loads(results["RESULT"]) if succeeded else None,
        "figures": Path(results["FIGURES"]).read_text(encoding="utf-8") if "FIGURES" in results else None,
        "log": feedback.textLog(), "shares": shares,
        "legends": [show(layer, f"loaded-{name}", image) for layer in loaded],
    }  # fmt: skip


def main():
    found = {"legends": {path: show(open_layer(path), path, image) for path in sys.argv[1:]}}
    found["choices"] = {
        path: choose_label(open_layer(path), "raft") for path in sys.argv[1:] if path.startswith("blank")
    }

    # A layer that is in no file, with a repeated `fid`, a filter and an edit that is not saved.
    zones = core.QgsVectorLayer(
        f"Polygon?crs={image.crs().authid()}&field=fid:integer&field=name:string", "区 1", "memory"
    )
    project.addMapLayer(zones)
    for name in ("filtered out", "west"):
        feature, half = core.QgsFeature(zones.fields()), image.extent()
        half.setXMaximum(half.center().x())
        feature.setGeometry(core.QgsGeometry.fromRect(half))
        feature.setAttributes([1, name])
        zones.dataProvider().addFeature(feature)
    zones.setSubsetString("name = 'west'")
    zones.startEditing()
    zones.changeAttributeValue(next(zones.getFeatures()).id(), 1, "<b>west")
    mapped = open_layer("2019.tif")
    found["area"] = run("area", MAP=mapped.id(), ZONES=zones.id(), ZONE_FIELD="name")
    found["sample"] = run("sample", MAP=mapped.id(), COUNT=30, OUTPUT="TEMPORARY_OUTPUT")
    found["predict"] = run("predict", MODEL="model", INPUT=[image.id()], OUTPUT="TEMPORARY_OUTPUT")
    found["series"] = run("series", MAP=[mapped.id(), open_layer("2011.tif").id()], OUTPUT="TEMPORARY_OUTPUT")
    found["cancelled"] = run(
        "train",
        cancel=True,
        DATA="marks.gpkg",
        IMAGE=image.id(),
        AOI="sea.gpkg",
        OUTPUT="never",
        MINUTES=30,
        WEIGHTS="none",
    )
    # As on a colleague's computer, which has the plugin from a zip and no raftmap.
    (file := PLUGINS / "raftmap_qgis" / "commands.json").write_text((text := file.read_text()).replace("/python", "/x"))
    plugin.provider.refreshAlgorithms()
    file.write_text(text)
    found["missing"] = run("area", MAP=mapped.id())
    print(json.dumps(found), flush=True)


image = open_layer("bay-2019.tif")
if __name__ == "__main__":
    main()
    os._exit(0)  # Python would take Qt's objects apart in the wrong order.
