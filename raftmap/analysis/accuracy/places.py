"""Error-adjusted hectares by zone, and for gain, loss and net change."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from raftmap.analysis.accuracy.estimates import StratifiedSample
from raftmap.analysis.accuracy.result import Assessment, ChangeEstimate, Estimate
from raftmap.analysis.transitions import MOVED, flows
from raftmap.analysis.zones import OUTSIDE, Zones
from raftmap.doubts import doubt
from raftmap.geo.ground import M2_PER_HECTARE

MIN_ZONE_POINTS = 50
"""With fewer, a zone's figure would say more about other zones than about itself."""
_WHOLE = -1


@dataclass(frozen=True)
class PlaceEstimates:
    """A labelled sample and its zones. Groups are the zones, then what lies outside them."""

    sample: StratifiedSample
    total_m2: float
    names: list[str]
    truth: np.ndarray
    """Each point's index into `names`."""
    mapped_m2: np.ndarray
    """As [group, class], with the whole map last."""
    zone_m2: sparse.csr_array
    """As [group, stratum]."""
    zone_points: sparse.csr_array

    def add_to(self, result: Assessment, zones: Zones | None) -> Assessment:
        """The assessment with its figures by zone and for change."""
        result = replace(result, change=self._change(_WHOLE))
        if zones is None:
            return result
        groups = range(len(zones.names) + 1)
        *areas, outside = map(self._classes, groups)
        *changes, outside_change = map(self._change, groups)
        places = zip((*zones.names, OUTSIDE), (*areas, outside), strict=True)
        if few := [place for place, own in places if any(estimate.hectares is None for estimate in own.values())]:
            doubt(
                f"{len(few):,} place(s) have under {MIN_ZONE_POINTS} labelled points, and get no error-adjusted "
                f"figure; the first is {few[0]}. `raftmap sample --zones` gives each zone points of its own."
            )
        result = replace(result, zones=dict(zip(zones.names, areas, strict=True)), outside_zones=outside)
        if result.change:
            by_zone = dict(zip(zones.names, changes, strict=True))
            result = replace(result, zone_change=by_zone, outside_zones_change=outside_change)
        return result

    def _classes(self, group: int) -> dict[str, Estimate]:
        classes = zip(self.names, np.eye(len(self.names)), strict=True)
        return {
            name: self._estimate(own, group) for name, own in classes if name != MOVED or not flows(tuple(self.names))
        }

    def _change(self, group: int) -> dict[str, ChangeEstimate]:
        return {
            name: ChangeEstimate(*(self._estimate(own, group) for own in (signs > 0, signs < 0, signs)))
            for name, signs in flows(tuple(self.names)).items()
        }

    def _estimate(self, of_class: np.ndarray, group: int) -> Estimate:
        """The sum of the classes' areas, each times its number in `of_class`."""
        values, mapped = of_class[self.truth].astype(float), float(self.mapped_m2[group] @ of_class) / M2_PER_HECTARE
        if group == _WHOLE:
            points, (share, half_width) = len(values), self.sample.mean(values)
        else:
            inside, area_m2 = self.zone_points[[group]].toarray()[0] > 0, self.zone_m2[[group]].toarray()[0]
            if (points := int(inside.sum())) < MIN_ZONE_POINTS and area_m2.any():
                return Estimate(None, None, mapped, points)
            signed = bool(of_class.min() < 0)
            share, half_width = self.sample.part(values, inside, area_m2 / self.total_m2, signed=signed)
            share = share if signed else max(share, 0)
        hectares = float(self.total_m2) / M2_PER_HECTARE
        return Estimate(share * hectares, half_width * hectares, mapped, points)
