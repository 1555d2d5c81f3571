"""What the report's viewer shows: an overlay for each date and for the change, each over its own imagery."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from raftmap.analysis.change import ChangeTally
from raftmap.analysis.dates import Date, Dates
from raftmap.analysis.report import figures
from raftmap.analysis.report.backdrop import Backdrop
from raftmap.analysis.report.figures import Overlay, Stage, View, capture_views, draw_density, draw_zones
from raftmap.analysis.zones import Zones
from raftmap.files.paths import PathLike
from raftmap.geo.maps.classmap import Batch, find_runs
from raftmap.geo.products.scenes import list_scenes
from raftmap.geo.rasters import open_raster
from raftmap.geo.windows import Grid
from raftmap.parallel import map_ahead

_THREADS = 2


def draw_viewer(
    dates: Dates, tally: ChangeTally | None, images: Sequence[PathLike], zones: Zones | None
) -> dict[str, Any]:
    """The values of `report_maps.html`. Drawing the change also fills in its `tally`."""
    dates.kinds(dates.read[0])
    grid, ground, stage = dates.first.grid, dates.first.ground, Stage(dates.first.ground)
    # Each date with imagery of its own adds as much to the file as the first did.
    close_ups = max(2 * figures.MAX_CLOSE_UPS // max(len(images), 2), 1)
    if tally is None:
        ends = [_overlay(dates, dates.read[0])]
        views = capture_views(_batches(dates.read[0], grid), grid, ends[0].is_object, close_ups)
    else:
        ends = _change_overlays(tally, dates)
        views = capture_views(tally.batches(), grid, ends[0].is_object | ends[1].is_object, close_ups)
    layers = [_draw(overlay, views) for overlay in ends]
    for position, date in enumerate(dates.read[1:-1], 1):
        overlay, windows = _overlay(dates, date), [view.window for view in views[1:]]
        layers.insert(position, _draw(overlay, capture_views(_batches(date, grid), grid, overlay.is_object, windows)))

    backdrops = []
    for index, image in enumerate(images):
        date = dates.read[index] if len(images) > 1 else _date_of(image, dates)
        backdrop = Backdrop(image, date.map.source_grid(grid)[0])
        shows = (
            range(len(layers))
            if len(images) == 1
            else range(index, len(layers) if date is dates.read[-1] else index + 1)
        )
        backdrops.append(
            {"shows": list(shows), "urls": [backdrop.jpeg(view.window, view.tags.shape) for view in views]}
        )
        for layer in shows:
            layers[layer]["imagery"] = Path(image).name
    latest = ends[1 if tally else 0]
    return {
        "stage": stage,
        "tiles": [{"window": view.window, "centre": stage.middle(view.window)} for view in views],
        "layers": layers,
        "backdrops": backdrops,
        "reduction": grid.width / views[0].tags.shape[1],
        "latest": len(dates.read) - 1,
        "density": draw_density(views[0], latest.is_object, latest.of_tag < len(latest.classes), ground),
        "outlines": zones and draw_zones(zones, stage, shapely.box(0, 0, grid.width, grid.height)),
    }


def _draw(overlay: Overlay, views: list[View]) -> dict[str, Any]:
    key = overlay.key(np.unique(views[0].tags))
    return {"title": overlay.title, "key": key, "urls": list(map_ahead(overlay.png, views, _THREADS)), "imagery": None}


def _date_of(image: PathLike, dates: Dates) -> Date:
    """The latest date that was mapped on this image's grid, and so shares its shift. Without one, it is the first."""
    with open_raster(list_scenes(image)[0]) as raster:
        grid = Grid.of(raster)
    return next((date for date in reversed(dates.read) if date.map.grid == grid), dates.read[0])


def _overlay(dates: Dates, date: Date) -> Overlay:
    kinds = dates.kinds(date)
    of_tag = np.array([*(kinds[value] for value in date.map.values), len(dates.names)])
    return Overlay(date.label, {name: dates.targets.get(name) for name in dates.names}, of_tag)


def _batches(date: Date, grid: Grid) -> Iterator[Batch]:
    values = date.map.values
    for top, strip in date.map.strips("Drawing", grid):
        for batch, (pixels,) in find_runs(top, strip):
            tags = np.where(date.map.observed(pixels), np.searchsorted(values, pixels), len(values))
            yield replace(batch, runs=batch.runs.tagged(tags))


def _change_overlays(tally: ChangeTally, dates: Dates) -> list[Overlay]:
    comparison = tally.comparison
    table, legend = comparison.classes, comparison.legend
    classes = {name: dates.targets.get(name) for name in legend.names}
    before, after, _ = np.indices(comparison.shape).reshape(3, -1)
    unchanged = {f"{name}, unchanged": colour for name, colour in classes.items()}
    changes = dict(list(zip(table.names, table.colours, strict=True))[len(classes) :])
    return [
        Overlay(dates.labels[0], classes, before),
        Overlay(dates.labels[-1], classes, after),
        Overlay("Change", unchanged | changes, comparison.codes),
    ]
