"""Any result's JSON form as tables, for notebooks and for QGIS."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

Row = dict[str, Any]

_KEYS = {"classes": "class", "zones": "zone", "dates": "date", "strata": "stratum", "objects": "class"}
"""What the keys of a mapping are, by its name. They are users' names, and never read as raftmap's own words."""
_BY_CLASS = ("outside_zones",)
_SENTENCES = ("notes", "doubts")
_SHOWN_ROWS = 60
_STYLE = 'cellspacing="0" cellpadding="4" style="border-collapse: collapse; margin-bottom: 1em"'


@dataclass(frozen=True)
class Table:
    """Rows that share their columns."""

    title: str
    rows: list[Row]

    def cells(self) -> list[list[str]]:
        """The header and the first rows as text, without the columns that are empty."""
        columns = list(dict.fromkeys(key for row in self.rows for key, value in row.items() if value is not None))
        shown = [[_text(row.get(column)) for column in columns] for row in self.rows[:_SHOWN_ROWS]]
        return [[column.replace("_", " ") for column in columns], *shown]

    @property
    def caption(self) -> str:
        """The title, and how much is left out."""
        cut = f" (the first {_SHOWN_ROWS} of {len(self.rows):,} rows)" if len(self.rows) > _SHOWN_ROWS else ""
        return self.title.replace("_", " ") + cut


def tables(result: Mapping[str, Any]) -> dict[str, Table]:
    """A table for each part of a result that gives figures by class, zone, date or stratum."""
    found = {
        name: list(_rows(part, _KEYS.get(name, "class"), {}))
        for name, part in result.items()
        if name in (*_KEYS, *_BY_CLASS) and isinstance(part, Mapping)
    }
    return {name: Table(name, rows) for name, rows in found.items() if rows}


def _rows(named: Mapping[str, Any], column: str, above: Row) -> Iterator[Row]:
    for name, entry in named.items():
        keys = above | {column: name}
        if not isinstance(entry, Mapping):
            yield keys | {"value": entry}
        elif column != "class" and entry and all(map(_is_figures, entry.values())):
            yield from _rows(entry, "class", keys)
        elif column != "class" and isinstance(entry.get("classes"), Mapping):
            yield from _rows(entry["classes"], "class", keys)
        else:
            yield keys | figures(entry)


def _is_figures(entry: Any) -> bool:
    return isinstance(entry, Mapping) and not any(map(_is_figures, entry.values())) and bool(entry)


def figures(result: Mapping[str, Any]) -> Row:
    """The single values of a result, with those of its small parts, such as `shift_m.east`."""
    found: Row = {}
    for name, value in result.items():
        if not isinstance(value, Mapping | list | tuple):
            found[name] = value
        elif name not in (*_KEYS, *_BY_CLASS) and not name.startswith("zone") and _is_figures(value):
            found |= {f"{name}.{key}": inner for key, inner in figures(value).items()}  # type: ignore[arg-type]
    return found


def to_html(result: Mapping[str, Any]) -> str:
    """A result as HTML that Jupyter, Qt and browsers all show. Its doubts come first."""
    parts = [f"<p><i>{escape(sentence)}</i></p>" for sentence in _sentences(result)]
    for table in _shown(result):
        header, *rows = table.cells()
        lines = ["".join(f'<th align="right">{escape(cell)}</th>' for cell in header)] if table.title else []
        lines += ["".join(f'<td align="right">{escape(cell)}</td>' for cell in row) for row in rows]
        parts += [f"<p><b>{escape(table.caption)}</b></p>"] * bool(table.title)
        parts.append(f"<table {_STYLE}>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>")
    return "\n".join(parts)


def to_text(result: Mapping[str, Any]) -> str:
    """The same as plain text."""
    lines = _sentences(result)
    for table in _shown(result):
        rows = table.cells()[0 if table.title else 1 :]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += [table.caption, *("  ".join(map(str.rjust, row, widths, strict=False)) for row in rows), ""]
    return "\n".join(lines).strip()


def _sentences(result: Mapping[str, Any]) -> list[str]:
    return [str(sentence) for name in _SENTENCES for sentence in result.get(name) or ()]


def _shown(result: Mapping[str, Any]) -> list[Table]:
    single = [
        {"name": re.sub("[_.]", " ", name), "value": value}
        for name, value in figures(result).items()
        if value is not None
    ]
    return [*tables(result).values(), *([Table("", single)] if single else [])]


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z,.2f}" if abs(value) >= 100 else f"{value:z.4f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
