"""Run by the QGIS desktop for `pictures.py`: open the study and the toolbox, and save the window."""

import os

from qgis import core
from qgis.PyQt import QtCore, QtWidgets
from qgis.utils import iface


def arrange():
    window = iface.mainWindow()
    window.resize(1200, 680)
    for path in ("bay-2019.tif", "2019.tif"):
        iface.addRasterLayer(path, path.removesuffix(".tif"))
    core.QgsProject.instance().addMapLayer(core.QgsVectorLayer("points.gpkg", "points"))
    for bar in window.findChildren(QtWidgets.QToolBar, options=QtCore.Qt.FindChildOption.FindDirectChildrenOnly):
        bar.setVisible(bar.objectName() in ("mFileToolBar", "mMapNavToolBar"))
    for dock in window.findChildren(QtWidgets.QDockWidget):
        dock.setVisible(dock.objectName() in ("Layers", "ProcessingToolbox"))
    toolbox = window.findChild(QtWidgets.QDockWidget, "ProcessingToolbox")
    toolbox.searchBox.setText("raftmap")
    layers = window.findChild(QtWidgets.QDockWidget, "Layers")
    window.resizeDocks([layers, toolbox], [210, 350], QtCore.Qt.Orientation.Horizontal)
    QtCore.QTimer.singleShot(2000, zoom)


def zoom():
    canvas = iface.mapCanvas()
    canvas.zoomToFullExtent()
    canvas.zoomByFactor(0.62)
    iface.messageBar().clearWidgets()
    QtCore.QTimer.singleShot(5000, save)


def save():
    iface.mapCanvas().waitWhileRendering()
    iface.mainWindow().grab().save("qgis.png")
    os._exit(0)


QtCore.QTimer.singleShot(1000, arrange)
