"""Finding copies of one image, also after they were saved again or resized."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from raftmap.data.pictures import ImageData

_MAX_DISTANCE = 0.14
"""Between unit vectors, this is a correlation of 0.99."""
_NEIGHBOURS = 6
_SEARCH_DIMENSIONS = 12


def fingerprint(picture: ImageData) -> np.ndarray | None:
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
    vectors, first, copy_of = np.unique([vector for _, vector in known], axis=0, return_index=True, return_inverse=True)
    links = list(zip(positions[first][copy_of], positions, strict=True))
    # A projection only shortens distances, so searching in few dimensions is quick and loses no match.
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(vectors.shape[1], _SEARCH_DIMENSIONS)))[0]
    short = vectors @ basis
    _, nearest = KDTree(short).query(short, _NEIGHBOURS, distance_upper_bound=_MAX_DISTANCE)
    one, rank = np.nonzero(nearest < len(vectors))
    other = nearest[one, rank]
    close = np.linalg.norm(vectors[one] - vectors[other], axis=1) <= _MAX_DISTANCE
    links += zip(positions[first[one[close]]], positions[first[other[close]]], strict=True)
    return [(int(one), int(other)) for one, other in links if one != other]
