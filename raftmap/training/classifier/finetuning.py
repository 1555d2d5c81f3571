"""Training a classifier's backbone: augmented batches, a budget, and early stopping."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import keras, tf
from raftmap.progress import log
from raftmap.training.budget import Budget
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.classifier.features import Reader
from raftmap.training.classifier.recipe import Tuning
from raftmap.training.learner import Learner

_MAX_VALIDATION_SHARE = 0.12
_LEAST_CROP = 0.7
_SMOOTHING = 0.05
_SCRATCH_RATE = 10
_SPECTRAL_GAIN = 0.05

Validate = Callable[[keras.Model], float]


def augmented_batches(
    read: Reader,
    positions: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    spectral: bool,
    settings: Tuning,
    size: int,
    steps: int,
) -> tf.data.Dataset:
    """Endless raw pixels [size, side, side, bands] and labels. In an epoch an image comes as often as its weight."""
    random, example = np.random.default_rng(settings.seed + steps), read(positions[0])

    def draws() -> Iterator[tuple[int, int]]:
        while True:
            epoch = np.repeat(np.arange(len(labels)), (weights + random.random(len(labels))).astype(int))
            yield from ((positions[index], labels[index]) for index in random.permutation(epoch))

    def load(position: Any, label: Any) -> tuple[Any, Any]:
        return tf.ensure_shape(tf.numpy_function(read, [position], example.dtype), example.shape), label

    def augment(images: Any, batch_labels: Any) -> tuple[Any, Any]:
        extent = tf.random.uniform((size, 2), _LEAST_CROP, 1)
        corner = tf.random.uniform((size, 2)) * (1 - extent)
        # A box whose corners are swapped flips the image.
        flipped = tf.random.uniform((size, 2)) < [0.0 if settings.upright else 0.5, 0.5]
        boxes = tf.concat([tf.where(flipped, corner + extent, corner), tf.where(flipped, corner, corner + extent)], 1)
        crops = tf.image.crop_and_resize(images, boxes, tf.range(size), example.shape[:2])
        if spectral:  # The values themselves are the evidence.
            return crops * tf.random.uniform((size, 1, 1, 1), 1 - _SPECTRAL_GAIN, 1 + _SPECTRAL_GAIN), batch_labels
        gain, offset = (tf.random.uniform((size, 1, 1, 1), *limits) for limits in ((0.85, 1.15), (-15, 15)))
        return tf.clip_by_value((crops - 128) * gain + 128 + offset, 0, 255), batch_labels

    drawn = tf.data.Dataset.from_generator(draws, output_signature=(tf.TensorSpec((), tf.int64),) * 2)
    return drawn.map(load, tf.data.AUTOTUNE).batch(size, True).map(augment).prefetch(2)


def finetune(
    build: Callable[[], keras.Model],
    batches: Callable[[int, int], tf.data.Dataset],
    validate: Validate,
    start_loss: float | None,
    settings: Tuning,
    run: Checkpoint,
    saved: Path,
) -> tuple[list[np.ndarray], dict[str, Any]]:
    """Spend the budget, unless validation stops improving. Returns the weights with the least validation loss.

    Args:
        build: Makes the network, with its first weights.
        batches: Makes batches of a given size, for a run that has taken a given number of steps.
        validate: Gives a network's validation loss.
        start_loss: That of the first weights if they are pretrained, or None if they are random.
        settings: The budget and the optimiser's settings.
        run: How far an interrupted run had come.
        saved: Where to save that.
    """
    if start_loss is None:
        # Random layers must all learn, as must their statistics, and a rate that spares pretrained ones is too slow.
        rate = min(settings.learning_rate * _SCRATCH_RATE, 1)
        settings = replace(settings, top_share=1, frozen_norms=False, learning_rate=rate)
    if run.state or not run.best:
        learner = Learner(lambda: _freeze_below(build(), settings.top_share), _cross_entropy, settings)
        log.info("Fine-tuning on %s", learner)
        if not run.best:
            run.best = learner.network.get_weights()
            run.validations = [] if start_loss is None else [{"step": 0, "loss": start_loss}]
        _spend(learner, batches(settings.batch_size * learner.devices, run.steps), validate, settings, run, saved)
        run.state = []  # A finished run is kept until the folds after it have finished too.
        run.save(saved)
    return run.best, {"steps": run.steps, "best_step": run.best_step, "validation_losses": run.validations}


def _spend(
    learner: Learner, batches: tf.data.Dataset, validate: Validate, settings: Tuning, run: Checkpoint, saved: Path
) -> None:
    budget = Budget(learner, _MAX_VALIDATION_SHARE, run.steps, run.seconds)
    with run.continued(learner, saved) as save_if_due:
        for _, due in budget.spend(batches, "Fine-tuning"):
            if due:
                loss, earlier = validate(learner.network), [entry["loss"] for entry in run.validations]
                log.info("Step %d: validation loss %.3f", budget.steps, loss)
                if loss < min(earlier, default=math.inf):
                    run.best, run.best_step = learner.network.get_weights(), budget.steps
                run.validations.append({"step": budget.steps, "loss": loss})
            # Only now, so that a run that is interrupted in its last validation still has a step to take.
            run.steps, run.seconds = budget.steps, budget.seconds
            # While the rate is high, a loss that rises says little.
            stalled = sum(entry["step"] > run.best_step for entry in run.validations) >= settings.patience
            if due and stalled and budget.done > 0.5 and loss >= earlier[-1]:
                break
            save_if_due()


def _cross_entropy(labels: Any, logits: Any) -> Any:
    targets = tf.one_hot(labels, logits.shape[-1])
    return tf.reduce_mean(keras.losses.categorical_crossentropy(targets, logits, True, _SMOOTHING))


def _freeze_below(network: keras.Model, top_share: float) -> keras.Model:
    weighted = [layer for layer in network.layers if layer.weights]
    for index, layer in enumerate(weighted):
        layer.trainable = index >= int(len(weighted) * (1 - top_share))
    return network
