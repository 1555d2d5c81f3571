"""Changing one label in a file of points, and nothing else. A label is on the disk before `write` returns."""

import json
import os
import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pyogrio

from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike, find_child, split_options
from raftmap.files.text import read_text

_SPATIAL_FUNCTIONS = ("ST_IsEmpty", "ST_MinX", "ST_MaxX", "ST_MinY", "ST_MaxY")
_BUSY_S = 3
_MAX_BYTES = 1 << 30


def label_file(path: PathLike) -> type[LabelFile]:
    """The kind of file that a path names."""
    kinds = {".gpkg": _GeoPackage, ".geojson": _GeoJson, ".json": _GeoJson, ".shp": _Shapefile}
    if (kind := kinds.get(Path(split_options(path)[0]).suffix.lower())) is None:
        raise RaftmapError(f"{path}: answers can be saved only to a .gpkg, .geojson or .shp; save the points as one.")
    return kind


class LabelFile:
    """The field `field` of a file's features, which are counted from 0 in the order that GDAL reads them."""

    places: list[Any]
    """What tells each feature from any other, so that no answer lands on another point if the file is replaced."""

    def __init__(self, path: PathLike, field: str, scratch: Path) -> None:
        file, self._options = split_options(path)
        self.path, self._file, self._field, self._scratch = path, Path(file).resolve(), field, scratch
        with self._explained():
            self.places = self._open()

    def write(self, index: int, label: str) -> None:
        """Save a feature's label."""
        with self._explained():
            if not self._write(index, label):
                raise RaftmapError(f"{self.path} has other points than at the start; run `raftmap review` again.")

    def check_label(self, label: str) -> None:
        """Refuse a label that the field cannot hold."""

    def styles(self) -> list[str]:
        """The QGIS styles that go with the file, raftmap's first."""
        style = self._file.with_suffix(".qml")
        return [style.read_text(encoding="utf-8", errors="replace")] if style.is_file() else []

    def _open(self) -> list[Any]:
        raise NotImplementedError

    def _write(self, index: int, label: str) -> bool:
        raise NotImplementedError

    def _not_text(self) -> RaftmapError:
        return RaftmapError(
            f"{self.path}: the field '{self._field}' does not hold text; name a text field with --label-field."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, ValueError, KeyError, struct.error) as error:
            raise RaftmapError(
                f"{self.path} cannot be written ({first_line(error)}); close it in other programs, and check its "
                "permissions and the free space."
            ) from error


class _GeoPackage(LabelFile):
    def _open(self) -> list[Any]:
        layers = [name for name, kind in pyogrio.list_layers(self._file) if kind is not None]
        self._layer = self._options.get("layername") or layers[0]
        info = pyogrio.read_info(self._file, self._layer)
        if dict(zip(info["fields"], info["dtypes"], strict=True))[self._field] != "object":
            raise self._not_text()
        table, field, key, shape = map(_quoted, (self._layer, self._field, info["fid_column"], info["geometry_name"]))
        self._update = f"UPDATE {table} SET {field} = ? WHERE {key} = ? AND {shape} = ?"
        self._file.open("r+b").close()
        with self._connect() as database:
            return database.execute(f"SELECT {key}, {shape} FROM {table} ORDER BY {key}").fetchall()

    def _write(self, index: int, label: str) -> bool:
        with self._connect() as database:
            return database.execute(self._update, [label, *self.places[index]]).rowcount == 1

    def styles(self) -> list[str]:
        query = "SELECT styleQML FROM layer_styles WHERE f_table_name = ? ORDER BY styleName != 'raftmap'"
        with self._explained(), self._connect() as database:
            styled = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'layer_styles'").fetchall()
            return [text or "" for (text,) in (database.execute(query, [self._layer]) if styled else ())]

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        address = f"{self._file.as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, timeout=_BUSY_S, uri=True)) as database, database:
            # The spatial index's triggers name these, and call them only when a shape or an id changes.
            for name in _SPATIAL_FUNCTIONS:
                database.create_function(name, 1, lambda _: None)
            yield database


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


class _GeoJson(LabelFile):
    def _open(self) -> list[Any]:
        self._file.open("r+b").close()
        return [feature["geometry"] for feature in self._load()["features"]]

    def _load(self) -> dict[str, Any]:
        return json.loads(read_text(self._file, None, _MAX_BYTES))

    def _write(self, index: int, label: str) -> bool:
        """The file is read again each time, so that what a GIS has saved meanwhile stays."""
        document = self._load()
        features = document["features"]
        if len(features) != len(self.places) or features[index]["geometry"] != self.places[index]:
            return False
        features[index]["properties"] = (features[index].get("properties") or {}) | {self._field: label}
        with (draft := self._scratch / ".labelled").open("w", encoding="utf-8") as file:
            file.write(json.dumps(document, ensure_ascii=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(self._file, draft)
        draft.replace(self._file)
        return True


class _Shapefile(LabelFile):
    """A dBASE table has records of one length, so a label is written in its place. GDAL's wheels cannot do that."""

    def _open(self) -> list[Any]:
        folder, stem = self._file.parent, self._file.stem
        self._table, page = find_child(folder, f"{stem}.dbf") or self._file, find_child(folder, f"{stem}.cpg")
        self._is_unicode = page is not None and page.read_bytes().strip().upper() in (b"UTF-8", b"UTF8", b"65001")
        with self._table.open("r+b") as file:
            content = file.read()
        count, start, self._length = struct.unpack_from("<IHH", content, 4)
        self._columns, offset = content[32:start], 1
        for name, kind, width in struct.iter_unpack("<11sc4xB15x", self._columns[: len(self._columns) // 32 * 32]):
            if name.split(b"\0")[0] == self._field.encode() and kind == b"C":
                self._cell = slice(offset, offset + width)
                break
            offset += width
        else:
            raise self._not_text()
        starts = range(start, start + count * self._length, self._length)
        return [(at, self._others(content[at : at + self._length])) for at in starts if content[at : at + 1] != b"*"]

    def _others(self, record: bytes) -> bytes:
        return record[: self._cell.start] + record[self._cell.stop :]

    def check_label(self, label: str) -> None:
        if len(label.encode()) > self._cell.stop - self._cell.start or not (self._is_unicode or label.isascii()):
            raise RaftmapError(
                f"{self.path}: the field '{self._field}' cannot hold '{label}'; save the points as a .gpkg."
            )

    def _write(self, index: int, label: str) -> bool:
        start, others = self.places[index]
        with self._table.open("r+b", buffering=0) as file:
            columns = file.read(32 + len(self._columns))[32:]
            file.seek(start)
            if columns != self._columns or self._others(file.read(self._length)) != others:
                return False
            file.seek(start + self._cell.start)
            file.write(label.encode().ljust(self._cell.stop - self._cell.start))
            os.fsync(file.fileno())
        return True
