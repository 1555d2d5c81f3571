"""Tables as CSV files for spreadsheets."""

import csv
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from raftmap.errors import RaftmapError
from raftmap.files.outputs import check_output
from raftmap.files.paths import PathLike

Cell = str | float | None


def check_table(path: PathLike, *, overwrite: bool, inputs: Iterable[PathLike | None]) -> None:
    """Refuse a path that a table cannot be written to."""
    if Path(path).suffix.lower() != ".csv":
        raise RaftmapError(f"{path}: tables are written as CSV; end the name with .csv.")
    check_output(path, overwrite=overwrite, inputs=inputs)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write a CSV file. None is an empty cell."""
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([_cell(value) for value in row] for row in chain([header], rows))


def _cell(value: Cell) -> Cell:
    if isinstance(value, float):
        return f"{value:z.6f}"
    # A spreadsheet would run such a name as a formula.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value
