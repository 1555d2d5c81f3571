"""95% intervals for a classifier's accuracy and macro F1."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

import numpy as np

_ROUNDS, _DRAWS = 40, 100


def score_intervals(answers: Iterable[tuple[Hashable, int, int]], class_count: int) -> dict[str, list[float]]:
    """The intervals, from each image's group, its labelled class and its predicted class.

    Whole groups get random weights, as in the Bayesian bootstrap. The lower bound is of the data and one more group
    that is all wrong, and the upper with one that is all right, so a small test without a mistake proves no certainty.
    For the accuracy of independent images, that is Clopper and Pearson's interval.
    """
    from scipy import sparse  # Only here, so that `predict` need not wait for it.

    by_group = defaultdict(list)
    for group, labelled, predicted in answers:
        by_group[group].append((labelled, predicted))
    alike = Counter(tuple(sorted(own)) for own in by_group.values())
    kind, labels, called = np.array([(index, *pair) for index, pairs in enumerate(alike) for pair in pairs]).T
    tables = [
        sparse.csr_array((np.ones(len(kind)) * counted, (kind, ids)), shape=(len(alike), class_count))
        for counted, ids in ((labels == called, labels), (1, labels), (1, called))
    ]
    present, random, unit = np.unique(labels), np.random.default_rng(0), np.eye(class_count)
    usual_size, bounds = np.mean([len(own) for own in by_group.values()]), []

    def scores(hits: np.ndarray, labelled: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        f1 = 2 * hits[:, present] / (labelled + predicted)[:, present]
        return np.array([hits.sum(axis=1) / labelled.sum(axis=1), f1.mean(axis=1)])

    for _ in range(_ROUNDS):
        weights = random.gamma(list(alike.values()), size=(_DRAWS, len(alike)))
        hits, labelled, predicted = (weights @ table for table in tables)
        # The extra group's class is any one alike, since a rare class counts for as much as a common one.
        own = random.choice(present, _DRAWS)
        other, size = (
            (own + random.integers(1, class_count, _DRAWS)) % class_count,
            random.exponential(usual_size, _DRAWS),
        )
        extra, mistaken = unit[own] * size[:, None], unit[other] * size[:, None]
        worse = scores(hits, labelled + extra, predicted + mistaken)
        bounds.append([worse, scores(hits + extra, labelled + extra, predicted + extra)])
    low, high = np.concatenate(bounds, axis=-1)
    pairs = np.column_stack([np.percentile(low, 2.5, axis=1), np.percentile(high, 97.5, axis=1)]).round(4).tolist()
    return dict(zip(("accuracy_interval", "macro_f1_interval"), pairs, strict=True))
