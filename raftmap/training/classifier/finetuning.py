"""Training a classifier's backbone: augmented batches, a budget, and early stopping."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import keras, tf
from raftmap.progress import log
from raftmap.training.budget import Budget
from raftmap.training.classifier.features import Reader
from raftmap.training.classifier.recipe import Tuning
from raftmap.training.learner import Learner

_MAX_VALIDATION_SHARE = 0.12
_LEAST_CROP = 0.7
_SMOOTHING = 0.05
_SCRATCH_RATE = 10


def augmented_batches(
    read: Reader,
    positions: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    side_px: int,
    settings: Tuning,
    size: int,
) -> tf.data.Dataset:
    """Endless raw pixels [size, side, side, 3] and labels. In each epoch an image comes as often as its weight says."""
    random = np.random.default_rng(settings.seed)

    def draws() -> Iterator[tuple[int, int]]:
        while True:
            epoch = np.repeat(np.arange(len(labels)), (weights + random.random(len(labels))).astype(int))
            yield from ((positions[index], labels[index]) for index in random.permutation(epoch))

    def load(position: Any, label: Any) -> tuple[Any, Any]:
        return tf.ensure_shape(tf.numpy_function(read, [position], tf.uint8), (side_px, side_px, 3)), label

    def augment(images: Any, batch_labels: Any) -> tuple[Any, Any]:
        extent = tf.random.uniform((size, 2), _LEAST_CROP, 1)
        corner = tf.random.uniform((size, 2)) * (1 - extent)
        # A box whose corners are swapped flips the image.
        flipped = tf.random.uniform((size, 2)) < [0.0 if settings.upright else 0.5, 0.5]
        boxes = tf.concat([tf.where(flipped, corner + extent, corner), tf.where(flipped, corner, corner + extent)], 1)
        crops = tf.image.crop_and_resize(images, boxes, tf.range(size), (side_px, side_px))
        gain, offset = (tf.random.uniform((size, 1, 1, 1), *limits) for limits in ((0.85, 1.15), (-15, 15)))
        return tf.clip_by_value((crops - 128) * gain + 128 + offset, 0, 255), batch_labels

    drawn = tf.data.Dataset.from_generator(draws, output_signature=(tf.TensorSpec((), tf.int64),) * 2)
    return drawn.map(load, tf.data.AUTOTUNE).batch(size, True).map(augment).prefetch(2)


def finetune(
    build: Callable[[], keras.Model],
    batches: Callable[[int], tf.data.Dataset],
    validate: Callable[[keras.Model], float],
    start_loss: float | None,
    settings: Tuning,
) -> tuple[list[np.ndarray], dict[str, Any]]:
    """Spend the budget, unless validation stops improving. Returns the weights with the least validation loss.

    Args:
        build: Makes the network, with its first weights.
        batches: Makes batches of a given size.
        validate: Gives a network's validation loss.
        start_loss: That of the first weights if they are pretrained, or None if they are random.
        settings: The budget and the optimiser's settings.
    """
    if start_loss is None:
        # Random layers must all learn, as must their statistics, and a rate that spares pretrained ones is too slow.
        rate = min(settings.learning_rate * _SCRATCH_RATE, 1)
        settings = replace(settings, top_share=1, frozen_norms=False, learning_rate=rate)
    learner = Learner(lambda: _freeze_below(build(), settings.top_share), _cross_entropy, settings)
    log.info("Fine-tuning on %s", learner)
    best, history = learner.network.get_weights(), {0: math.inf if start_loss is None else start_loss}
    budget = Budget(learner, _MAX_VALIDATION_SHARE)
    for _, due in budget.spend(batches(settings.batch_size * learner.devices), "Fine-tuning"):
        if not due:
            continue
        history[budget.steps] = loss = validate(learner.network)
        log.info("Step %d: validation loss %.3f", budget.steps, loss)
        best_step = min(history, key=history.__getitem__)
        best = learner.network.get_weights() if best_step == budget.steps else best
        # While the rate is high, a loss that rises says little.
        stalled = sum(step > best_step for step in history) >= settings.patience and budget.done > 0.5
        if stalled and loss >= sorted(history.items())[-2][1]:
            break
    losses = [{"step": step, "loss": loss} for step, loss in history.items() if math.isfinite(loss)]
    return best, {"steps": budget.steps, "best_step": best_step, "validation_losses": losses}


def _cross_entropy(labels: Any, logits: Any) -> Any:
    targets = tf.one_hot(labels, logits.shape[-1])
    return tf.reduce_mean(keras.losses.categorical_crossentropy(targets, logits, True, _SMOOTHING))


def _freeze_below(network: keras.Model, top_share: float) -> keras.Model:
    weighted = [layer for layer in network.layers if layer.weights]
    for index, layer in enumerate(weighted):
        layer.trainable = index >= int(len(weighted) * (1 - top_share))
    return network
