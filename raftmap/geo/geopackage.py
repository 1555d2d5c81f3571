"""raftmap's own layer in a GeoPackage, among the user's."""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pyogrio

from raftmap.errors import first_line

_SIGNED = "Written by raftmap. SHA-256: "
_STYLES = "layer_styles"


def is_reserved(layer: str) -> bool:
    """Whether the format keeps this name for a table of its own."""
    return layer.lower().startswith(("gpkg", "sqlite_", "rtree_", _STYLES))


def may_write(file: Path, layer: str) -> bool:
    """Whether a file is a GeoPackage in which this layer is absent, or is as raftmap wrote it."""
    try:
        with _connect(file, "ro&immutable=1") as database:
            described = database.execute(
                "SELECT description FROM gpkg_contents WHERE table_name = ? COLLATE NOCASE", [layer]
            )
            return _stored_name(database, layer) is None or described.fetchall() == [(_checksum(database, layer)[0],)]
    except OSError:
        return False


def copy(file: Path, draft: Path, layer: str) -> str:
    """Copy a GeoPackage to write a layer into, and return that layer's name as the file spells it."""
    shutil.copy(file, draft)
    with _connect(draft) as database:
        return _stored_name(database, layer) or layer


def set_style(file: Path, layer: str, style: str) -> None:
    """Give a layer this QGIS style in place of our earlier one. A default that the user has saved stays the default."""
    has_default = False
    with _connect(file) as database:
        query = f"SELECT rowid, styleQML, description, useAsDefault FROM {_STYLES} WHERE f_table_name = ?"
        for row, text, description, default in (
            database.execute(query, [layer]).fetchall() if _stored_name(database, _STYLES) else ()
        ):
            if description == _style_checksum(text or ""):
                database.execute(f"DELETE FROM {_STYLES} WHERE rowid = ?", [row])
            else:
                has_default |= bool(default)
    texts = {
        "f_table_catalog": "", "f_table_schema": "", "f_table_name": layer, "f_geometry_column": "geom",
        "styleName": "raftmap", "styleQML": style, "styleSLD": "", "description": _style_checksum(style), "owner": "",
        "ui": "",
    }  # fmt: skip
    columns = {name: np.array([text], dtype=object) for name, text in texts.items()}
    columns |= {"useAsDefault": np.array([not has_default]), "update_time": np.array(["NaT"], "datetime64[ms]")}
    pyogrio.raw.write(file, None, list(columns.values()), list(columns), layer=_STYLES, append=True)


def sign(file: Path, layer: str, count: int) -> None:
    """Read a layer of `count` features back, and make its checksum its description."""
    with _connect(file) as database:
        checksum, found = _checksum(database, layer)
        if found != count or database.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise OSError("it reads back incomplete")
        database.execute("UPDATE gpkg_contents SET description = ? WHERE table_name = ?", [checksum, layer])


@contextmanager
def _connect(file: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True)) as database, database:
            yield database
    except sqlite3.Error as error:
        raise OSError(first_line(error)) from error


def _stored_name(database: sqlite3.Connection, table: str) -> str | None:
    found = database.execute("SELECT name FROM sqlite_master WHERE name = ? COLLATE NOCASE", [table]).fetchone()
    return found and found[0]


def _checksum(database: sqlite3.Connection, layer: str) -> tuple[str, int]:
    """Of the columns and every value, and the number of features. A GIS changes a file's bytes by opening it."""
    rows = database.execute('SELECT * FROM "{}" ORDER BY 1'.format(layer.replace('"', '""')))
    digest, count = hashlib.sha256(ascii([column[0] for column in rows.description]).encode()), 0
    for row in rows:
        for value in row:
            digest.update(value if isinstance(value, bytes) else f"{value!a},".encode())
        count += 1
    return _SIGNED + digest.hexdigest(), count


def _style_checksum(style: str) -> str:
    return _SIGNED + hashlib.sha256(style.encode()).hexdigest()
