"""The scales and offsets that Sentinel-2 and Landsat keep beside their band files."""

import math
import re
from xml.etree import ElementTree

from raftmap.bands.names import LANDSAT_OLI, LANDSAT_TM, SENTINEL_2
from raftmap.errors import RaftmapError

Storages = dict[str, tuple[float, float]]
"""The scale and the offset of each band, by its common name."""

LANDSAT_ID = re.compile(r"L([COTE])\d\d_L([12])[A-Z]{2}_\d{6}_\d{8}_\d{8}_(\d\d)_(?:T1|T2|RT)", re.IGNORECASE)
_SURFACE_REFLECTANCE = (2.75e-05, -0.2)
"""The same in every Level 2 scene of Collection 2."""


def sentinel_storages(content: bytes, name: object) -> Storages:
    """From MTD_MSIL1C.xml or MTD_MSIL2A.xml. Products from before baseline 04.00 list no offsets."""
    try:
        root = ElementTree.fromstring(content)
        steps = float(root.findtext(".//BOA_QUANTIFICATION_VALUE") or root.findtext(".//QUANTIFICATION_VALUE") or "")
        listed = (*root.iter("BOA_ADD_OFFSET"), *root.iter("RADIO_ADD_OFFSET"))
        offsets = {int(offset.attrib["band_id"]): float(offset.text or "") for offset in listed}
        return {band: (1 / steps, offsets.get(i, 0) / steps) for i, band in enumerate(SENTINEL_2.values())}
    except ElementTree.ParseError, ValueError, KeyError, ZeroDivisionError:
        raise RaftmapError(f"{name} is damaged, so the product's units are not known; download it again.") from None


def landsat_bands(scene: re.Match) -> dict[str, str]:
    """The common name of each band number, for a match of `LANDSAT_ID`."""
    return LANDSAT_OLI if scene[1].upper() in "CO" else LANDSAT_TM


def landsat_storages(scene: re.Match, content: bytes | None) -> Storages:
    """From an MTL file as text, XML or JSON, if there is one. It gives the values of its own level first."""
    bands, text = landsat_bands(scene), (content or b"").decode("latin-1")

    def number(key: str) -> float | None:
        found = re.search(rf'{key}[\s=>":]+(-?\d[\d.]*(?:[eE][-+]?\d+)?)', text)
        return float(found[1]) if found else None

    if content is None:
        return dict.fromkeys(bands.values(), _SURFACE_REFLECTANCE) if (scene[2], scene[3]) == ("2", "02") else {}
    # Level 1 leaves the height of the sun to its users.
    sun = math.sin(math.radians(number("SUN_ELEVATION") or 90)) if scene[2] == "1" else 1
    found = {
        name: (number(f"REFLECTANCE_MULT_BAND_{n}"), number(f"REFLECTANCE_ADD_BAND_{n}")) for n, name in bands.items()
    }
    return {
        name: (scale / sun, offset / sun) for name, (scale, offset) in found.items() if scale and offset is not None
    }
