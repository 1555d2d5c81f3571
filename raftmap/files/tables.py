"""Tables as spreadsheets save and open them."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from raftmap.errors import RaftmapError, first_line
from raftmap.files.outputs import check_output
from raftmap.files.paths import PathLike
from raftmap.files.text import read_text

Cell = str | float | None
Row = tuple[int, list[str]]
"""A line number, and that line's cells."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
_MAX_BYTES = 256 << 20


def column_key(name: str) -> str:
    """The form in which columns are compared: `Image path` is `image_path`, and `Easting (m)` is `easting`."""
    return "_".join(name.casefold().split("(")[0].split())


def read_table(
    path: Path, encoding: str | None, is_header: Callable[[list[str]], object]
) -> tuple[list[str], list[Row]] | None:
    """The first row whose column keys pass `is_header`, with any delimiter, and the records after it, as long as it."""
    try:
        text = read_text(path, encoding, _MAX_BYTES)
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
            rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
            for _, header in islice(rows, _HEADER_WITHIN_ROWS):
                if is_header(list(map(column_key, header))):
                    return header, [_fit(path, row, len(header)) for row in rows if any(row[1]) and row[1] != header]
    except (OSError, csv.Error) as error:
        raise RaftmapError(f"{path} cannot be read ({first_line(error)}); check the path and the file.") from error
    return None


def _fit(path: Path, row: Row, width: int) -> Row:
    line, cells = row
    if any(cells[width:]):
        raise RaftmapError(
            f"{path}, line {line}: there are more values than columns; put values that hold a comma in quotes."
        )
    return line, (cells + [""] * width)[:width]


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
