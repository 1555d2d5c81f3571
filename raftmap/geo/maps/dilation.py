"""Which pixels lie within a distance of a set of pixels.

Sets are kept at one bit a pixel, so the work is the same for a clean map and a speckled one. SciPy's distance
transform takes tens of times as long, which would add minutes to `change` and `sample` on a whole mosaic.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from raftmap.errors import RaftmapError
from raftmap.geo.ground import Ground

MAX_REACH_PX = 256
"""The rows within reach of a strip are held in memory with it."""


def disc(distance_m: float, ground: Ground, option: str) -> np.ndarray:
    """For 0, 1, 2... rows away, how many columns away a pixel's centre may be and still lie within the distance."""
    across, down = ground.pixel_size
    limit_m = MAX_REACH_PX * min(across, down)
    if not 0 <= distance_m <= limit_m:
        raise RaftmapError(
            f"{option} {distance_m:g} is out of range; give 0 to {int(limit_m * 10) / 10:g}, which is "
            f"{MAX_REACH_PX} pixels of this map."
        )
    # A projection's scale error must not push a pixel at exactly the distance out of reach.
    distance_m *= 1.002
    rows = np.arange(int(distance_m / down) + 1)
    return (np.sqrt(np.maximum(distance_m**2 - (rows * down) ** 2, 0)) / across).astype(int)


def pack(mask: np.ndarray) -> np.ndarray:
    """A boolean strip as rows of 64-bit words."""
    height, width = mask.shape
    bits = np.zeros((height, (width + 63) // 64 * 8), np.uint8)
    bits[:, : (width + 7) // 8] = np.packbits(mask, axis=1, bitorder="little")
    return bits.view("<u8")


def unpack(bits: np.ndarray, width: int) -> np.ndarray:
    """The inverse of `pack`."""
    return np.unpackbits(bits.view(np.uint8), axis=1, count=width, bitorder="little").view(bool)


def with_surroundings[Item](
    strips: Iterable[tuple[Item, list[np.ndarray]]], reach: np.ndarray
) -> Iterator[tuple[Item, list[np.ndarray], list[np.ndarray]]]:
    """To each strip and its packed sets, add each set grown by a `disc`, with what reaches in from other strips."""
    margin = len(reach) - 1
    waiting: deque[tuple[Item, list[np.ndarray]]] = deque()
    above: list[np.ndarray] = []
    for strip in chain(strips, [None]):
        if strip is not None:
            waiting.append(strip)
        while waiting and (strip is None or sum(len(sets[0]) for _, sets in list(waiting)[1:]) >= margin):
            item, sets = waiting.popleft()
            above, grown = above or [bits[:0] for bits in sets], []
            for index, bits in enumerate(sets):
                below = np.concatenate([bits[:0], *(later[index][:margin] for _, later in waiting)])
                grown.append(_grow(above[index], bits, below, reach))
                above[index] = np.concatenate([above[index], bits[-margin - 1 :]])[-margin - 1 :]
            yield item, sets, grown


def _grow(above: np.ndarray, bits: np.ndarray, below: np.ndarray, reach: np.ndarray) -> np.ndarray:
    margin, (height, words) = len(reach) - 1, bits.shape
    above, below = above[max(len(above) - margin, 0) :], below[:margin]
    # Rows are shifted as one long string of bits, so spare words keep one row from running into the next.
    source = np.zeros((height + 2 * margin, words + reach[0] // 64 + 1), "<u8")
    source[margin - len(above) : margin + height + len(below), :words] = np.concatenate([above, bits, below])
    grown = np.zeros((height, source.shape[1]), "<u8")
    if source.any():
        flat, shifted = grown.reshape(-1), np.empty(grown.size, "<u8")
        # The nearest rows go in first, and so are widened the most.
        for rows_away, widen in enumerate(-np.diff(reach, append=0)):
            grown |= source[margin - rows_away :][:height]
            grown |= source[margin + rows_away :][:height]
            for _ in range(widen):
                from_left, from_right = flat[:-1] >> 63, flat[1:] << 63
                np.left_shift(flat, 1, out=shifted)
                shifted[1:] |= from_left
                shifted[:-1] |= from_right
                shifted |= flat >> 1
                flat |= shifted
    return np.ascontiguousarray(grown[:, :words])
