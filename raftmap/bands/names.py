"""One name for each band, whatever its sensor or its program calls it. The names are STAC's common names."""

import re
from collections.abc import Sequence

RGB = ("red", "green", "blue")
RADAR = ("vv", "vh", "hh", "hv")
SPECTRUM = (
    "coastal", "blue", "green", "yellow", "red", "rededge1", "rededge2", "rededge3", "nir", "nir08", "nir09", "cirrus",
    "swir16", "swir22", "pan", "lwir11", "lwir12", *RADAR,
)  # fmt: skip
"""Every name that is known, in the order that bands are stacked in."""
SCENE_CLASSES, PIXEL_QUALITY, CLOUD_FLAG = QUALITY = ("scl", "qa_pixel", "cloud_mask")
UDM2_BANDS = (3, 5, 6)
"""Of Planet's mask: shadow, heavy haze and cloud."""
STAND_INS = {"nir": "nir08", "nir08": "nir"}

SENTINEL_2 = {
    "1": "coastal", "2": "blue", "3": "green", "4": "red", "5": "rededge1", "6": "rededge2", "7": "rededge3",
    "8": "nir", "8a": "nir08", "9": "nir09", "10": "cirrus", "11": "swir16", "12": "swir22",
}  # fmt: skip
LANDSAT_OLI = {
    "1": "coastal", "2": "blue", "3": "green", "4": "red", "5": "nir", "6": "swir16", "7": "swir22", "8": "pan",
    "9": "cirrus", "10": "lwir11", "11": "lwir12",
}  # fmt: skip
LANDSAT_TM = {
    "1": "blue",
    "2": "green",
    "3": "red",
    "4": "nir",
    "5": "swir16",
    "6": "lwir11",
    "7": "swir22",
    "8": "pan",
}

_SPELLINGS = {name.replace("_", ""): name for name in (*SPECTRUM, *QUALITY)} | {
    "nearinfrared": "nir", "nearir": "nir", "nir1": "nir", "narrownir": "nir08", "rededge": "rededge1",
    "swir1": "swir16", "swir2": "swir22", "coastalblue": "coastal", "coastalaerosol": "coastal", "panchromatic": "pan",
}  # fmt: skip
_NUMBERED = re.compile(r"(sr_)?b(0?)(\d{1,2}|8a)(?![a-z\d])")
_POSITIONAL = re.compile(r"(band|layer|channel)[\W_]*\d+")
_POLARISED = re.compile(r"(?<![a-z])(vv|vh|hh|hv)(?![a-z])")


def common_names(labels: Sequence[str | None], sensor: dict[str, str] | None = None) -> tuple[str, ...]:
    """The name of each band of one image, or "" for none. A label that is not known stays, in lower case."""
    labels = [(label or "").strip().casefold() for label in labels]
    numbered = [_NUMBERED.match(label or "") for label in labels]
    sensor = sensor or _sensor([found for found in numbered if found])
    return tuple(
        sensor.get(found[3], "") if found else _spelt(label or "")
        for label, found in zip(labels, numbered, strict=True)
    )


def _spelt(label: str) -> str:
    plain = re.sub(r"\(.*\)|\bband\b|[\W_]", "", label)
    if plain in _SPELLINGS:
        return _SPELLINGS[plain]
    if found := _POLARISED.search(label):
        return found[1]
    return "" if _POSITIONAL.fullmatch(label) else label


def _sensor(numbered: list[re.Match]) -> dict[str, str]:
    """B5 is the red edge on Sentinel-2, near infrared on Landsat 8, and on most other imagery just the fifth band."""
    numbers = {found[3] for found in numbered}
    if any(found[1] for found in numbered):
        return LANDSAT_TM if {"1", "5", "7"} <= numbers and "6" not in numbers else LANDSAT_OLI
    if numbers == {str(number + 1) for number in range(len(numbers))}:
        return {}
    padded = any(found[2] for found in numbered)
    if padded or numbers & {"8a", "12"} or ("8" in numbers and "5" not in numbers):
        return SENTINEL_2
    # Whichever of the two it is.
    return {number: SENTINEL_2[number] for number in "234"} if "1" not in numbers else {}
