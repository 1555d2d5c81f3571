"""The names of a map's classes: our own tag, or other tools' category names and raster attribute tables."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pyogrio
import rasterio.shutil
from pyogrio.errors import DataLayerError, DataSourceError
from rasterio.io import MemoryFile

from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.geo.maps.cog import CLASSES_TAG

_NAME_COLUMNS = ("classname", "classnames", "class", "name", "label", "category", "landcover", "类别", "名称")
_NAME_USAGE, _MIN_USAGE, _MAX_USAGE, _VALUE_USAGE = "2", "3", "4", "5"
_TEXT_TYPE = "2"
_UNPRINTABLE = r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]"


def json_tag(raster: Any, name: str, kind: type) -> Any:
    """A tag's value, or an empty one of its kind. Another tool may use the same tag for something else."""
    try:
        value = json.loads(raster.tags()[name])
    except KeyError, ValueError:
        return kind()
    return value if isinstance(value, kind) else kind()


def class_names(raster: Any) -> dict[int, str]:
    """The name of each pixel value that has one, in an open rasterio dataset."""
    names = dict(enumerate(json_tag(raster, CLASSES_TAG, list))) or _foreign_names(raster)
    # A control character would break a style or a page.
    return {value: re.sub(_UNPRINTABLE, " ", str(name)).strip() for value, name in names.items()}


def _foreign_names(raster: Any) -> dict[int, str]:
    # rasterio has no call for either, but GDAL writes both into a VRT, from whatever format held them.
    with MemoryFile(ext=".vrt") as file:
        rasterio.shutil.copy(raster, file.name, driver="VRT")
        text = file.read()
    try:
        band = ElementTree.fromstring(text.decode()).find("VRTRasterBand")
    except UnicodeError, ElementTree.ParseError:
        doubt(f"The class names of {Path(raster.name).name} are not UTF-8, so its classes are named by their values.")
        return {}
    if band is None:
        return {}
    categories = {value: own.text or "" for value, own in enumerate(band.iterfind("CategoryNames/Category"))}
    table = band.find("GDALRasterAttributeTable")
    return _named(categories) or (table is not None and _from_table(raster.name, table)) or _from_dbf(raster.name)


def _named(names: dict[int, str]) -> dict[int, str]:
    return {value: name.strip() for value, name in sorted(names.items()) if name.strip()}


def _name_column(path: str, texts: Sequence[str]) -> str | None:
    keys = {name.casefold().replace("_", "").replace(" ", ""): name for name in texts}
    known = next((keys[key] for key in _NAME_COLUMNS if key in keys), None)
    if known is None and len(texts) > 1:
        doubt(
            f"Any of {', '.join(texts)} could name the classes of {Path(path).name}, so they are named by their "
            "values; call the right column ClassName."
        )
    return known or (texts[0] if len(texts) == 1 else None)


def _from_table(path: str, table: ElementTree.Element) -> dict[int, str]:
    fields = {own.findtext("Name", ""): own for own in table.iterfind("FieldDefn")}
    rows = [dict(zip(fields, (cell.text or "" for cell in row), strict=False)) for row in table.iterfind("Row")]

    def used_as(usage: str) -> list[str]:
        return [name for name, own in fields.items() if own.findtext("Usage") == usage]

    texts = [name for name, own in fields.items() if own.findtext("Type") == _TEXT_TYPE]
    if (column := _name_column(path, used_as(_NAME_USAGE) or texts)) is None:
        return {}
    keys = used_as(_VALUE_USAGE) or [name for name in fields if name.casefold() == "value"]
    if not keys and (lows := used_as(_MIN_USAGE)):
        if any(row[lows[0]] != row[high] for row in rows for high in used_as(_MAX_USAGE)):
            doubt(f"The attribute table of {Path(path).name} names ranges, so its classes are named by their values.")
            return {}
        keys = lows
    first, step = float(table.get("Row0Min", 0)), float(table.get("BinSize", 1))
    values = [row[keys[0]] if keys else first + step * index for index, row in enumerate(rows)]
    return _by_value(path, values, [row[column] for row in rows])


def _from_dbf(path: str) -> dict[int, str]:
    """ArcGIS's table, which GDAL reads by itself only from version 3.11."""
    file = next((own for end in (".vat.dbf", ".VAT.DBF") if (own := Path(path + end)).is_file()), None)
    if file is None:
        return {}
    try:
        # Without a .cpg, GDAL would take Chinese names for Latin-1.
        stated = any(file.with_suffix(end).is_file() for end in (".cpg", ".CPG"))
        meta, _, _, cells = pyogrio.raw.read(file, read_geometry=False, encoding=None if stated else "UTF-8")
    except (UnicodeError, DataSourceError, DataLayerError) as error:
        raise RaftmapError(
            f"{file} is damaged, or its text is not UTF-8; rebuild it, or write its encoding, such as GBK, into "
            f"{file.with_suffix('.cpg').name}."
        ) from error
    columns = dict(zip(meta["fields"], cells, strict=True))
    key = next((name for name in columns if name.casefold() == "value"), None)
    column = _name_column(path, [name for name, cells in columns.items() if cells.dtype == object])
    if key is None or column is None:
        return {}
    return _by_value(path, columns[key].tolist(), [name or "" for name in columns[column]])


def _by_value(path: str, values: Sequence[Any], names: Sequence[str]) -> dict[int, str]:
    try:
        return _named({int(float(value)): name for value, name in zip(values, names, strict=True)})
    except ValueError, TypeError, OverflowError:
        raise RaftmapError(f"{path}: its attribute table has values that are no numbers; rebuild the table.") from None
