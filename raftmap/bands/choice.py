"""Which bands of an image to read: the user's, or those with the names that are wanted, or by their places."""

from collections.abc import Sequence
from dataclasses import replace

from raftmap.bands.meaning import Bands, Wanted
from raftmap.bands.names import SENTINEL_2, SPECTRUM, STAND_INS, common_names
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError


def choose_bands(own: Bands, wanted: Wanted, source: object, default: Sequence[int]) -> tuple[list[int], Bands]:
    """The places of the bands to read, from 0, and what they mean. `default` are those that hold an image's data."""
    like = wanted.like.bands if wanted.like and not wanted.as_stored else None
    if like and not wanted.given and (places := _by_name(own, like, default)) is not None:
        if places != sorted(places) and len(places) > 3 and (own.assumed or like.assumed):
            doubt(
                f"{source}: the bands are matched by colour tags that any 8-bit file gets; --bands gives their order."
            )
        return places, own.take(places)
    asked = wanted.given or wanted.usual
    places = [_place(own, band, source) for band in asked] or list(default)
    chosen = own.take(places)
    if own.assumed and wanted.numbers and places[:3] != [0, 1, 2]:
        # Numbers are how users correct such tags.
        chosen = replace(Bands.unnamed(len(places)), scales=chosen.scales, offsets=chosen.offsets)
    if like and wanted.like and not wanted.given and _disagree(chosen, like):
        raise RaftmapError(
            f"{source} has the bands {own.describe()}, but {wanted.like.name} has {like.describe()}; use imagery "
            "with those bands, or say with --bands which stand for them."
        )
    return places, chosen


def _by_name(own: Bands, like: Bands, default: Sequence[int]) -> list[int] | None:
    """Bands that are found by name, and between them the unnamed ones in order, if that leaves no choice."""
    if own.assumed and len(default) != len(like.names):
        return None  # Four-band imagery is tagged red, green and blue even where blue comes first.
    found = [_find(own, name) if like.names.count(name) == 1 else None for name in like.names]
    missing = [name for name, place in zip(like.names, found, strict=True) if place is None]
    spare = [place for place in default if place not in found] if missing else []
    if len(missing) == len(found) or len(spare) != len(missing):
        return None
    if any(name in SPECTRUM and own.names[place] in SPECTRUM for name, place in zip(missing, spare, strict=True)):
        return None
    return [spare.pop(0) if place is None else place for place in found]


def _find(own: Bands, name: str) -> int | None:
    for candidate in filter(None, (name, STAND_INS.get(name))):
        if candidate in own.names:
            # Several dates in one file have each name several times.
            return own.names.index(candidate) if own.names.count(candidate) == 1 else None
    return None


def _disagree(own: Bands, like: Bands) -> bool:
    if len(own.names) != len(like.names):
        return not own.assumed and set(own.names + like.names) <= set(SPECTRUM)
    pairs = zip(own.names, like.names, strict=True)
    return any({one, other} <= set(SPECTRUM) and other not in (one, STAND_INS.get(one)) for one, other in pairs)


def _place(own: Bands, band: int | str, source: object) -> int:
    if not isinstance(band, str):
        if not 1 <= band <= len(own.names):
            raise RaftmapError(f"{source} has {len(own.names)} band(s), so --bands cannot name band {band}.")
        return band - 1
    # B2 to B4 aside, only Sentinel-2's way of writing them tells which sensor is meant.
    certain = band.casefold().startswith(("b0", "b8a", "b12")) or "rededge1" in own.names
    (name,) = common_names([band], SENTINEL_2 if certain else None)
    if name not in own.names:
        raise RaftmapError(f"{source} has no band named {band}; give --bands numbers, or some of {own.describe()}.")
    return own.names.index(name)
