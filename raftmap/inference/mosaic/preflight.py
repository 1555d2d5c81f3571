"""The look at imagery that comes before its prediction: how bright its cloud is, and whether the model suits it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from raftmap.geo.imagery.cloud import CloudRule
from raftmap.geo.windows import Grid
from raftmap.inference.mosaic.blocks import BlockLabeller
from raftmap.inference.predictor import Predictor
from raftmap.inference.screening.suitability import Suitability, check_suitability, spots_wanted
from raftmap.inference.screening.unobserved import Screen, cloud_rule

_LEAST_SPOTS = 48
"""For the cloud rule, however few the network can afford."""


@dataclass(frozen=True)
class Look:
    """What was found."""

    cloud: CloudRule | None
    suitability: Suitability


def look_at(predictor: Predictor, labellers: Sequence[BlockLabeller], source: object, force: bool) -> Look:
    """Look at a mosaic, or at several small images as one. What the model cannot map is refused, unless forced."""
    if not labellers:
        return Look(None, Suitability())
    wanted, first = spots_wanted(predictor.bundle), labellers[0]
    each = -(-max(wanted, _LEAST_SPOTS) // len(labellers))
    spots = [spot for labeller in labellers for spot in labeller.look(each)]
    if len(labellers) > 1:
        spots = [replace(spot, scene=str(source)) for spot in spots]
    cloud = None
    if not first.scope.keep_cloud:
        cloud = cloud_rule(
            predictor.bundle, [spot.colour for spot in spots], _pixel_size_m(predictor, first.mosaic.grid)
        )
    clear = [clear for spot in spots if (clear := spot.screened(Screen(cloud))).usable()]
    count = min(wanted, len(clear))
    chosen = [clear[index * len(clear) // count] for index in range(count)]
    return Look(cloud, check_suitability(predictor, chosen, source, force))


def _pixel_size_m(predictor: Predictor, grid: Grid) -> float | None:
    if grid.crs is None:
        return predictor.bundle.pixel_size_m
    from raftmap.geo.ground import pixel_size_m

    sides = pixel_size_m(grid)
    return min(sides) if sides else None
