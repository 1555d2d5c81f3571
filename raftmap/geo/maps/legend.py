"""A map's legend, in the `.aux.xml` file that QGIS, ArcGIS and GDAL read beside a raster.

A GeoTIFF's own colour table always has 256 opaque entries without names. A `.qml` file would do for QGIS alone, and
`rafts.tif` would have to share it with `rafts.shp`.
"""

import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from raftmap.classes import ClassTable
from raftmap.files.outputs import LEGEND_MARK

_INTEGER, _TEXT = 0, 2
_COLUMNS = (
    ("Value", _INTEGER, 5), ("Class", _TEXT, 2), ("Red", _INTEGER, 6), ("Green", _INTEGER, 7), ("Blue", _INTEGER, 8),
    ("Alpha", _INTEGER, 9),
)  # fmt: skip
"""Each with its GDALRATFieldType and GDALRATFieldUsage."""
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def write_legend(file: Path, classes: ClassTable, clear: int | None) -> None:
    """Give band 1 the classes' names and colours, keeping whatever GDAL has put in the file.

    The class `clear` is transparent, so that the imagery shows through it.
    """
    root = ElementTree.parse(file).getroot() if file.exists() else Element("PAMDataset")
    SubElement(SubElement(root, "Metadata", domain="RAFTMAP"), "MDI", key=LEGEND_MARK).text = "1"
    if (band := root.find("PAMRasterBand")) is None:
        band = SubElement(root, "PAMRasterBand", band="1")
    categories = SubElement(band, "CategoryNames")
    table = SubElement(band, "GDALRasterAttributeTable", tableType="thematic")
    for index, column in enumerate(_COLUMNS):
        definition = SubElement(table, "FieldDefn", index=str(index))
        for tag, value in zip(("Name", "Type", "Usage"), column, strict=True):
            SubElement(definition, tag).text = str(value)
    for class_id, (name, colour) in enumerate(zip(classes.names, classes.colours, strict=True)):
        SubElement(categories, "Category").text = name = _NOT_XML.sub(" ", name)
        row = SubElement(table, "Row", index=str(class_id))
        for cell in (class_id, name, *colour, 0 if class_id == clear else 255):
            SubElement(row, "F").text = str(cell)
    file.write_bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=False))
