"""Finding copies of one image, also after they were saved again, resized, flipped or turned."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from raftmap.geo.imagery.pictures import Picture

_LEAST_CORRELATION = 0.99
_ORDERINGS = 20
_SIGN_BITS = 16


def fingerprint(picture: Picture) -> np.ndarray | None:
    """The coarse pattern of an image as a unit vector, or None if it has none."""
    small = picture.miniature().astype(np.float64)
    # Differences along both axes remove the smooth gradients in which all open water looks alike.
    pattern = np.diff(np.diff(small, axis=0), axis=1).ravel()
    length = np.linalg.norm(pattern)
    return (pattern / length).astype(np.float32) if length > 1e-5 * np.abs(small).max() else None


def link_similar(fingerprints: Sequence[np.ndarray | None]) -> list[tuple[int, int]]:
    """Pairs of positions whose images are the same picture."""
    known = [(index, vector) for index, vector in enumerate(fingerprints) if vector is not None]
    if len(known) < 2:
        return []
    positions = np.array([index for index, _ in known])
    vectors, random = np.array([vector for _, vector in known]), np.random.default_rng(0)
    links: set[tuple[int, int]] = set()
    # Comparing all pairs would grow with the square. Sorted by the signs of random projections, even a copy with the
    # least correlation is next to its original about every second time.
    for _ in range(_ORDERINGS):
        # A direction that is the sum of its own flips and turns gives all of a picture's the same projection.
        directions = np.sum(list(_orientations(random.normal(size=(1 + _SIGN_BITS, vectors.shape[1])))), axis=0)
        projections = directions.astype(np.float32) @ vectors.T
        order = np.lexsort([projections[0], *(projections[1:] > 0)])
        earlier, later = vectors[order[:-1]], vectors[order[1:]]
        close = np.max([np.vecdot(turned, later) for turned in _orientations(earlier)], axis=0) >= _LEAST_CORRELATION
        links.update(zip(positions[order[:-1][close]].tolist(), positions[order[1:][close]].tolist(), strict=True))
    return sorted(links)


def _orientations(vectors: np.ndarray) -> Iterator[np.ndarray]:
    """The fingerprints [count, values] of the pictures under each flip and turn. A flip negates differences."""
    side = math.isqrt(vectors.shape[1])
    square = vectors.reshape(-1, side, side)
    for patterns in (square, square.swapaxes(1, 2)):
        for axes, sign in (((), 1), ((1,), -1), ((2,), -1), ((1, 2), 1)):
            yield sign * np.flip(patterns, axes).reshape(vectors.shape)
