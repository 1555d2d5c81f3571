"""Tables as spreadsheets save and open them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from raftmap.errors import RaftmapError, first_line
from raftmap.files.outputs import Output
from raftmap.files.paths import PathLike, as_text
from raftmap.files.text import read_text

Cell = str | float | None
Row = tuple[int, list[str]]
"""A line number, and that line's cells."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
_MAX_BYTES = 256 << 20
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)"
_RETYPED = re.compile(
    rf"\.?\d[\d.,:/ -]*(e[+-]?\d+|%)?|\(\d+\)|\d+[ /-]?{_MONTH}([ /-]?\d+)?|{_MONTH}[ /-]?\d+|\d+[年月][\d月日]+",
    re.IGNORECASE,
)
"""What a spreadsheet takes for a number or a date, such as the zones 007 and 3-1."""
_PLAIN_NUMBER = re.compile(r"(0|[1-9]\d{0,10})(\.\d{0,3}[1-9])?")
"""What it shows and saves unchanged even so."""
TOTALS = ("total", "totals", "grand total", "sum", "合计", "总计")
"""The names of a last row that adds up the others."""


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
                    return header, [_fit(path, row, len(header)) for row in rows if _is_record(row[1], header)]
    except (OSError, csv.Error) as error:
        raise RaftmapError(f"{path} cannot be read ({first_line(error)}); check the path and the file.") from error
    return None


def _is_record(cells: list[str], header: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and cells != header and filled[0].casefold().rstrip(":") not in TOTALS


def _fit(path: Path, row: Row, width: int) -> Row:
    line, cells = row
    if any(cells[width:]):
        raise RaftmapError(
            f"{path}, line {line}: there are more values than columns; put values that hold a comma in quotes."
        )
    return line, (cells + [""] * width)[:width]


def table_output(path: PathLike, *, overwrite: bool, inputs: Iterable[PathLike | None]) -> Output:
    """The output of a table."""
    if Path(path).suffix.lower() != ".csv":
        raise RaftmapError(f"{path}: tables are written as CSV; end the name with .csv.")
    return Output(path, overwrite=overwrite, inputs=inputs)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write a CSV file. None is an empty cell."""
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([_cell(value) for value in row] for row in chain([header], rows))


def _cell(value: Cell) -> Cell:
    if isinstance(value, float):
        return f"{value:z.6f}"
    if isinstance(value, str):
        retyped = _RETYPED.fullmatch(value.strip()) and not _PLAIN_NUMBER.fullmatch(value)
        # A spreadsheet would run the second kind as a formula.
        return "'" * bool(retyped or value.lstrip().startswith(("=", "+", "-", "@"))) + as_text(value)
    return value
