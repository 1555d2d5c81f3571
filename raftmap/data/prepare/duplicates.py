"""Finding copies of one image, also after they were saved again or resized."""

from collections.abc import Sequence

import numpy as np

from raftmap.geo.imagery.pictures import Picture

_MAX_DISTANCE = 0.14
"""Between unit vectors, this is a correlation of 0.99."""
_ORDERINGS = 12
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
    # Comparing all pairs would grow with the square. Sorted by the signs of random projections, even a copy at the
    # greatest distance is next to its original about every second time.
    for _ in range(_ORDERINGS):
        projections = random.normal(size=(1 + _SIGN_BITS, vectors.shape[1])).astype(np.float32) @ vectors.T
        order = np.lexsort([projections[0], *(projections[1:] > 0)])
        close = np.linalg.norm(np.diff(vectors[order], axis=0), axis=1) <= _MAX_DISTANCE
        links.update(zip(positions[order[:-1][close]].tolist(), positions[order[1:][close]].tolist(), strict=True))
    return sorted(links)
