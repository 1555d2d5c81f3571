"""The objects of several dates, followed through all of them and placed in zones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from raftmap.analysis import wording
from raftmap.analysis.dates import Dates
from raftmap.analysis.tracking import UNCERTAIN, Histories, Tracker
from raftmap.analysis.zones import Zones, counted_in
from raftmap.doubts import doubt
from raftmap.geo.maps.dilation import disc
from raftmap.geo.maps.inventory import Inventory
from raftmap.geo.spans import Spans

TOO_MANY = "has too many objects to follow, as a speckled map does; leave the specks out with --min-area"


@dataclass(frozen=True)
class Ledger:
    """The result of `follow`."""

    histories: Histories
    unobserved: list[Spans]
    """Each band's pixels that any date did not observe."""
    classes: int
    shared: sparse.csr_array | None
    """Pixels as [object, group], if there are zones."""

    def count(self, chosen: np.ndarray, date: int | None = None) -> np.ndarray:
        """The number of chosen objects as `count_objects` gives it, or their square metres at a date."""
        own, shared = self.histories, None if self.shared is None else self.shared[np.flatnonzero(chosen)]
        amounts = None if date is None else own.area_m2[chosen, date]
        return count_objects(own.kind[chosen], own.pixels[chosen], shared, self.classes, amounts)

    def raise_doubts(self, names: list[str]) -> None:
        """Say what belongs beside any count of new or removed objects."""
        for kind, size_m2 in self.histories.speck_m2.items():
            specks = np.count_nonzero((self.histories.status == UNCERTAIN) & (self.histories.kind == kind))
            doubt(
                f"{specks:,} objects of '{names[kind]}' are counted as uncertain, not as new or removed: one date "
                f"alone shows them, and most objects of up to {wording.count(size_m2)} m2 do not last. They are in the "
                "hectares, unless --min-area leaves them out."
            )


def count_objects(
    kind: np.ndarray,
    pixels: np.ndarray,
    shared: sparse.csr_array | None,
    classes: int,
    amounts: np.ndarray | None = None,
) -> np.ndarray:
    """Counts, or sums of the objects' `amounts`, as [class, group]. The last group is the whole map."""
    amounts = np.ones(len(kind), int) if amounts is None else amounts
    counts = np.zeros((classes, 1 if shared is None else shared.shape[1] + 1), amounts.dtype)
    np.add.at(counts[:, -1], kind, amounts)
    if shared is not None:
        owner, group = counted_in(shared, pixels)
        np.add.at(counts, (kind[owner], group), amounts[owner])
    return counts


def follow(
    dates: Dates,
    tolerance_m: float,
    zones: Zones | None,
    zonings: Sequence[Zones | None] = (),
    also: Callable[[Inventory], None] = lambda _: None,
) -> Ledger | None:
    """Read the dates, and follow their objects unless they are too many. `also` sees each date's inventory."""
    disc(tolerance_m, dates.first.ground, "--tolerance")
    tracker = None
    for inventory in dates.inventories(zonings):
        if inventory is not None and not dates.crowded:
            also(inventory)
            if tracker is None:
                tracker = Tracker(inventory, dates.first.ground, tolerance_m)
            else:
                tracker.add(inventory)
        del inventory
    if tracker is None or dates.crowded:
        return None
    histories = tracker.histories()
    shared = zones.shares(histories.bands, len(histories.id)) if zones else None
    return Ledger(histories, tracker.unobserved(), len(dates.names), shared)
