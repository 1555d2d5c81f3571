"""How much each training image counts, and how many synthetic ones each class gets."""

from dataclasses import replace

import numpy as np

from raftmap.training.classifier.recipe import Balancing, ClassifierRecipe

_MAX_COPIES = 10
_MAX_AUTO_SYNTHETIC = 10_000


def with_balance_chosen(recipe: ClassifierRecipe, counts: np.ndarray) -> ClassifierRecipe:
    """`auto` is DeepSMOTE-F1 where that can make features and needs few enough, and otherwise class weights."""
    if (settings := recipe.balancing).balance != "auto":
        return recipe
    suits = (recipe.fitting.mode, recipe.network.head, settings.synthesise) == ("bottleneck", "softmax", "features")
    few = synthetic_counts(counts).sum() <= _MAX_AUTO_SYNTHETIC
    return replace(recipe, balancing=replace(settings, balance="deepsmote-f1" if suits and few else "weights"))


def target_counts(counts: np.ndarray, sampler: str, settings: Balancing) -> np.ndarray:
    """Each class's size after `ros`, `rus` or `ros-rus`. The floor and the cap are multiples of the mean size."""
    mean = counts[counts > 0].mean()
    targets = counts.astype(float)
    if "rus" in sampler:
        targets = np.minimum(targets, max(settings.cap * mean, 1))
    if "ros" in sampler:
        # Together, the paper oversamples tiny classes less.
        floor = np.minimum(settings.floor * mean, _MAX_COPIES * counts if sampler == "ros-rus" else np.inf)
        targets = np.maximum(targets, floor * (counts > 0))
    return targets.round().astype(int)


def image_weights(labels: np.ndarray, class_count: int, settings: Balancing, random: np.random.Generator) -> np.ndarray:
    """For a sampler, how many times each image is drawn; for `weights`, its class's weight; and otherwise 1."""
    counts = np.bincount(labels, minlength=class_count)
    method = settings.sampler if settings.balance == "two-phase" else settings.balance
    if method == "weights":
        return len(labels) / np.count_nonzero(counts) / counts[labels]
    weights = np.ones(len(labels))
    if method in ("ros", "rus", "ros-rus"):
        for class_id, target in enumerate(target_counts(counts, method, settings)):
            if len(members := np.flatnonzero(labels == class_id)):
                copies, extra = divmod(target, len(members))
                weights[members] = copies
                weights[random.choice(members, extra, replace=False)] += 1
    return weights


def synthetic_counts(counts: np.ndarray, confusion: np.ndarray | None = None) -> np.ndarray:
    """DeepSMOTE fills each class up to the largest. With a validation `confusion`, each gap is weighed by 1 - F1.

    That F1 counts one more miss and one more false alarm, or a class whose only validation image was right would get
    nothing. A class of one image has no neighbour to move towards, and gets none.
    """
    gaps = np.where(counts > 1, counts.max() - counts, 0)
    if confusion is None or not gaps.any():
        return gaps
    need = gaps * (1 - 2 * np.diag(confusion) / (confusion.sum(axis=0) + confusion.sum(axis=1) + 2))
    return np.diff(np.round(np.cumsum(need) / need.sum() * gaps.sum()), prepend=0).astype(int)
