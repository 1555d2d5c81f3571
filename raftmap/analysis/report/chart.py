"""The report's chart: a panel of bars by date for the whole map, and for each of the largest zones."""

from typing import Any

from raftmap.analysis import wording
from raftmap.analysis.series import Series
from raftmap.analysis.zones import OUTSIDE, WHOLE_MAP

MAX_ZONES = 11


def chart_panels(series: Series, name: str) -> dict[str, Any]:
    """A class's panels, and the table of every place. The zones share one scale, so that they can be compared."""
    hectares: dict[str, dict[str, float]] = {}
    table: dict[str, list[str]] = {}
    for label, date in series.dates.items():
        for place, classes in date.places():
            hectares.setdefault(place, {})[label] = (own := classes[name]).hectares
            table.setdefault(place, []).append(f"{wording.hectares(own.hectares)} ({wording.count(own.objects)})")
    peak = {place: max(own.values()) for place, own in hectares.items()}
    zones = [place for place in hectares if place not in (OUTSIDE, WHOLE_MAP)]
    largest = set(sorted(zones, key=lambda place: -peak[place])[:MAX_ZONES])
    shown = [place for place in hectares if place in largest or place == OUTSIDE]
    return {
        "whole": (WHOLE_MAP, hectares[WHOLE_MAP], peak[WHOLE_MAP] or 1),
        "zones": [(place, hectares[place], max(map(peak.__getitem__, shown)) or 1) for place in shown],
        "table": table,
        "left_out": len(zones) - len(largest),
    }
