"""SMOTE's new points between neighbours of a class. Among a backbone's features that takes no network."""

from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import NearestNeighbors

_NEIGHBOURS = 5


@dataclass(frozen=True)
class Synthetic:
    """New images or new feature vectors, each with its class and the two images that it lies between."""

    values: np.ndarray
    labels: np.ndarray
    parents: np.ndarray
    """Positions as [image, 2]: the original, and its neighbour."""

    @property
    def is_images(self) -> bool:
        """Whether the values are images."""
        return self.values.ndim == 4


def synthesise_features(
    features: np.ndarray, positions: np.ndarray, labels: np.ndarray, wanted: np.ndarray, seed: int
) -> Synthetic:
    """New vectors from the backbone's own of the images at `positions`. Nothing is decoded, so no texture is lost.

    Two or three images cannot show how their class varies, so each new vector also takes a random image's departure
    from the mean of its own class.
    """
    codes, random = features[positions], np.random.default_rng(seed)
    spread = codes.std(axis=0)
    between, parents = interpolate(codes, codes / (spread + 0.1 * spread.mean() + 1e-12), labels, wanted, random)
    present, rows = np.unique(labels, return_inverse=True)
    means = np.array([codes[labels == class_id].mean(axis=0) for class_id in present])
    lenders = random.integers(len(codes), size=len(between))
    return Synthetic(between + codes[lenders] - means[rows[lenders]], labels[parents[:, 0]], positions[parents])


def interpolate(
    codes: np.ndarray, places: np.ndarray, labels: np.ndarray, wanted: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Random codes between those of neighbours among `places`, and the rows of each one's two parents."""
    parents = np.concatenate([_pairs(places, np.flatnonzero(labels == c), n, random) for c, n in enumerate(wanted)])
    share = random.random((len(parents), 1), np.float32)
    return codes[parents[:, 0]] * (1 - share) + codes[parents[:, 1]] * share, parents


def _pairs(codes: np.ndarray, members: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """`count` images of a class, each with one of its nearest neighbours in that class."""
    if not count:
        return np.empty((0, 2), int)
    nearest = NearestNeighbors(n_neighbors=min(_NEIGHBOURS, len(members) - 1)).fit(codes[members]).kneighbors()[1]
    originals = random.integers(len(members), size=count)
    return members[np.column_stack([originals, nearest[originals, random.integers(nearest.shape[1], size=count)]])]
