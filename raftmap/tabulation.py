"""Any result's JSON form as tables, for notebooks and for QGIS."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

Row = dict[str, Any]

_TABLES = {
    "classes": "classes {class}",
    "zones": "zones {zone} {class}",
    "outside_zones": "outside_zones {class}",
    "zone_coverage": "zone_coverage {zone}",
    "zone_unobserved_hectares": "zone_unobserved_hectares {zone}",
    "change": "change {class}",
    "zone_change": "zone_change {zone} {class}",
    "outside_zones_change": "outside_zones_change {class}",
    "dates": "dates {date} classes {class}",
    "dates_by_zone": "dates {date} zones {zone} {class}",
    "dates_outside_zones": "dates {date} outside_zones {class}",
    "shifts": "dates {date}",
    "ledger": "ledger {class}",
    "objects": "objects {class}",
    "strata": "strata {stratum}",
    "sites": "sites {site}",
    "left_out": "left_out {reason}",
    "places": "places {id}",
    "maps": "maps {map} area classes {class}",
    "hectares": "hectares {year}",
}
"""The way to each table's rows. The keys in braces are users' names, which are never read as raftmap's own words."""
_PARTS = {way.split()[0] for way in _TABLES.values()}
_SENTENCES = ("notes", "doubts", "warnings")
_LISTED = ("classes", "band_names", "scales", "offsets")
"""The lists that are short enough for a cell."""
_SHOWN_ROWS = 60
_STYLE = 'cellspacing="0" cellpadding="4" style="border-collapse: collapse; margin-bottom: 1em"'


@dataclass(frozen=True)
class Table:
    """Rows that share their columns."""

    title: str
    rows: list[Row]

    def cells(self) -> list[list[str]]:
        """The header and the first rows as text, without the columns that are empty."""
        filled = {key for row in self.rows for key, value in row.items() if value is not None}
        columns = [key for key in dict.fromkeys(key for row in self.rows for key in row) if key in filled]
        shown = [[_text(row.get(column)) for column in columns] for row in self.rows[:_SHOWN_ROWS]]
        return [list(map(_words, columns)), *shown]

    @property
    def caption(self) -> str:
        """The title, and how much is left out."""
        cut = f" (the first {_SHOWN_ROWS} of {len(self.rows):,} rows)" if len(self.rows) > _SHOWN_ROWS else ""
        return _words(self.title) + cut


def tables(result: Mapping[str, Any]) -> dict[str, Table]:
    """A table for each part of a result that gives figures by class, zone, date or the like."""
    own = {name: part for name, part in result.items() if not _is_result(part)}
    found = {name: list(_rows(own, way.split(), {})) for name, way in _TABLES.items()}
    return {name: Table(name, rows) for name, rows in found.items() if rows}


def _is_result(part: Any) -> bool:
    """A report holds whole results, one of them under a table's name."""
    return isinstance(part, Mapping) and isinstance(part.get("notes"), list)


def _rows(part: Any, way: list[str], keys: Row) -> Iterator[Row]:
    if not way:
        if row := figures(part if isinstance(part, Mapping) else {"value": part}):
            yield keys | row
    elif way[0].startswith("{"):
        if isinstance(part, list):
            named = [(own.get("label", at), own) for at, own in enumerate(part, 1) if isinstance(own, Mapping)]
        else:
            named = list(part.items()) if isinstance(part, Mapping) else []
        for name, entry in named:
            yield from _rows(entry, way[1:], keys | {way[0].strip("{}"): name})
    elif isinstance(part, Mapping):
        yield from _rows(part.get(way[0]), way[1:], keys)


def figures(result: Mapping[str, Any]) -> Row:
    """The single values of a result, with those of its small parts, such as `shift_m.east`."""
    found: Row = {}
    for name, value in result.items():
        if name.endswith("_range"):
            found |= dict(zip((f"{name}.low", f"{name}.high"), value or (), strict=False))
        elif isinstance(value, Mapping):
            if name not in _PARTS:
                found |= {f"{name}.{key}": inner for key, inner in value.items() if _is_single(inner)}
        elif _is_single(value):
            found[name] = value
        elif name in _LISTED:
            found[name] = ", ".join(map(str, value))
    return found


def _is_single(value: Any) -> bool:
    return not isinstance(value, Mapping | list | tuple)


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
    return "\n".join(lines).strip("\n")


def _sentences(result: Mapping[str, Any]) -> list[str]:
    return [str(sentence) for name in _SENTENCES for sentence in result.get(name) or ()]


def _shown(result: Mapping[str, Any]) -> list[Table]:
    single = [{"name": _words(name), "value": value} for name, value in figures(result).items() if value is not None]
    return [*tables(result).values(), *([Table("", single)] if single else [])]


def _words(key: str) -> str:
    return re.sub("[_.]", " ", key)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z,.2f}" if abs(value) >= 100 else f"{value:z.4f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
