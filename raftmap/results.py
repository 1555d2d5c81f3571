"""What every function's result can do."""

from pathlib import Path
from typing import Any

from raftmap import tabulation
from raftmap.errors import RaftmapError

_FINEST_FIRST = ("dates_by_zone", "dates", "zones", "classes")


class Result:
    """A result. It shows as tables in Jupyter, gives rows for pandas, and stands for its file in a later call."""

    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        raise NotImplementedError

    def rows(self, table: str | None = None) -> list[dict[str, Any]]:
        """Flat rows, as for `pandas.DataFrame(result.rows())`.

        Args:
            table: One of the tables that the result shows, such as `classes` or `zones`. The default is the finest:
                by date or zone where there are any. A result without tables is one row.
        """
        result = self.to_json()
        found = tabulation.tables(result)
        if table is None:
            table = next((name for name in (*_FINEST_FIRST, *found) if name in found), None)
        elif table not in found:
            raise RaftmapError(f"This result has no table {table!r}; it has {', '.join(found) or 'none'}.")
        return [tabulation.figures(result)] if table is None else found[table].rows

    def written(self) -> Path | None:
        """The file or folder that was written, if there is one."""
        return getattr(self, "output", None)

    def _repr_html_(self) -> str:
        return tabulation.to_html(self.to_json())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """IPython would prefer a dataclass's own `repr` to an inherited `_repr_pretty_`."""
        return {"text/plain": tabulation.to_text(self.to_json())}
