"""Where the scenes of a mosaic lie on its grid."""

import math
from typing import TYPE_CHECKING

from affine import Affine
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.geo.imagery.scene import Scene
from raftmap.geo.windows import Grid

if TYPE_CHECKING:
    from raftmap.geo.imagery.warping import Warp

_PIXEL_RATIOS = (0.95, 1.05)


def arrange(scenes: list[Scene]) -> tuple[Grid, list[Window], dict[Scene, Warp]]:
    """The grid that holds all scenes, the window of each in it to the nearest pixel, and the way to those elsewhere."""
    first = scenes[0]
    places, warps = [first.grid.window], {}
    for scene in scenes[1:]:
        _check_alike(scene, first)
        if scene.grid.crs == first.grid.crs:
            places.append(_place(scene, first))
        else:
            warp = warps[scene] = _warp(scene, first)
            places.append(Window(*warp.origin, warp.place.width, warp.place.height))
    if first.bands == 1 and not first.meaning.names[0] and len(places) > 1 and len(set(places)) == 1:
        raise RaftmapError(
            f"{first.path} and {scenes[1].path.name} have one band each and cover the same ground; if they are the "
            "bands of one scene, end their names with the band, as in scene_B04.tif or scene_red.tif."
        )
    left, top = min(place.col_off for place in places), min(place.row_off for place in places)
    places = [Window(place.col_off - left, place.row_off - top, place.width, place.height) for place in places]
    width, height = max(p.col_off + p.width for p in places), max(p.row_off + p.height for p in places)
    return Grid(width, height, first.grid.transform @ Affine.translation(left, top), first.grid.crs), places, warps


def _check_alike(scene: Scene, first: Scene) -> None:
    if first.grid.crs is None or scene.grid.crs is None:
        raise RaftmapError(
            f"{scene.path if first.grid.crs else first.path} has no coordinate system, so it cannot be joined "
            "to other scenes; give a folder as the output to map each image separately."
        )
    if (scene.bands, scene.dtype) != (first.bands, first.dtype):
        raise RaftmapError(
            f"{scene.path} has {scene.bands} {scene.dtype} band(s) but {first.path} has {first.bands} "
            f"{first.dtype}; choose bands with --bands, or map them separately."
        )


def _place(scene: Scene, first: Scene) -> Window:
    grid = scene.grid
    to_first = ~first.grid.transform @ grid.transform
    left, top = to_first @ (0, 0)
    if max(math.dist(to_first @ (x, y), (left + x, top + y)) for x, y in ((grid.width, 0), (0, grid.height))) > 0.5:
        raise _other_grid(scene, first)
    return Window(round(left), round(top), grid.width, grid.height)


def _warp(scene: Scene, first: Scene) -> Warp:
    """Scenes of one CRS never wait for PROJ to load."""
    from raftmap.geo.imagery.warping import Warp

    warp = Warp(scene.path, scene.grid, first.grid)
    if not _PIXEL_RATIOS[0] < warp.pixel_ratio < _PIXEL_RATIOS[1]:
        raise _other_grid(scene, first)
    return warp


def _other_grid(scene: Scene, first: Scene) -> RaftmapError:
    return RaftmapError(
        f"{scene.path} differs from {first.path} in pixel size or rotation; warp them to one grid, or give a folder "
        "as the output to map each separately."
    )
