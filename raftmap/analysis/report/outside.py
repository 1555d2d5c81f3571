"""The report's list of objects that lie outside every zone."""

from typing import Any

import numpy as np

from raftmap.analysis.features import Describer
from raftmap.analysis.zones import Zones, main_groups
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.maps.inventory import take_inventory, whole_objects
from raftmap.geo.maps.tracing import trace

MAX_LISTED = 500


def list_outside(class_map: ClassMap, zones: Zones) -> dict[str, Any] | None:
    """The number of objects that `area` counts there, and the largest of them. It is None if they are too many."""
    if (inventory := take_inventory(class_map, class_map.ground, "Listing objects")) is None:
        return None
    objects = inventory.objects
    shared = zones.shares(inventory.bands, len(objects))
    outside = np.flatnonzero(main_groups(shared) == len(zones.names))
    listed = outside[np.argsort(-objects.area_m2[outside], kind="stable")][:MAX_LISTED]
    describer, rows = Describer(class_map.ground, None, "pixels", with_places=True), {}
    for numbers, runs in whole_objects([own[np.isin(own.tag, listed)] for own in inventory.bands], len(objects)):
        places = describer.place(trace(runs))
        for index, number in enumerate(numbers):
            rows[number] = {
                "class": class_map.name(int(objects.kind[number])),
                "area": objects.area_m2[number],
                "share": shared[number, -1] / inventory.pixels[number],
                "place": {name: own[index] for name, own in places.items()},
            }
    return {"count": len(outside), "rows": [rows[number] for number in listed]}
