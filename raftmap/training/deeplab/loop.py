"""DeepLab's loss and training loop: validation along the way, and checkpoints."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import tf
from raftmap.metrics import Scores
from raftmap.progress import log
from raftmap.training.budget import Budget
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.learner import Learner

_LEAST_STEPS = 50
_MAX_VALIDATION_SHARE = 0.04
_AVERAGED_SHARE = 0.08
_AVERAGING_INTERVAL = 0.005

Validate = Callable[[list[np.ndarray]], Scores]
Batches = Callable[[bool], Iterable]
"""Makes endless batches: of the training images, or if it is given True of the validation images too."""


def fit(
    learner: Learner, batches: Batches, held_out: float, validate: Validate | None, run: Checkpoint, path: Path
) -> None:
    """Spend the rest of the budget: the share `held_out` of it with validation, and then on all the labels.

    Afterwards `run.best` holds the weights that validated best, and the learner the last.
    """
    budget = Budget(learner, _MAX_VALIDATION_SHARE, run.steps, run.seconds)
    averaged = budget.done

    def both_phases() -> Iterator:
        if validate is None or budget.done < held_out:
            for batch in batches(False):
                yield batch
                if validate and budget.done >= held_out:
                    break
            log.info("Validation has done its work, so its images are learnt too from step %d", run.steps)
        yield from batches(True)

    with run.continued(learner, path) as save_if_due:
        validating = validate is not None and budget.done < held_out
        for loss, due in budget.spend(both_phases(), "Training"):
            run.steps, run.seconds = budget.steps, budget.seconds
            run.losses.append(round(loss, 5))
            last = validating and budget.done >= held_out
            if budget.done - averaged >= _AVERAGING_INTERVAL or last or not run.average:
                # A run that has ended has settled by itself.
                _average(learner, run, 1 if budget.done >= 1 else (budget.done - averaged) / _horizon(budget.done))
                averaged = budget.done
            if validate and validating and (last or (due and run.steps >= _LEAST_STEPS)):
                keep_if_best(run.average, validate, run)
            validating &= not last
            save_if_due()
    run.state = learner.state()
    run.save(path)


def _horizon(done: float) -> float:
    """The share of the budget that the average looks back over. Early weights are too far from later ones."""
    return min(done / 6, _AVERAGED_SHARE)


def _average(learner: Learner, run: Checkpoint, share: float) -> None:
    """While the rate is high the weights jump about, and their average is much like those of a finished run."""
    weights = learner.network.get_weights()
    run.average = [old + (new - old) * min(share, 1) for old, new in zip(run.average or weights, weights, strict=True)]


def keep_if_best(weights: list[np.ndarray], validate: Validate, run: Checkpoint) -> None:
    """Validate these weights, and make them `run.best` if none before were better."""
    scores = validate(weights)
    if all(scores.mean_iou >= earlier["mean_iou"] for earlier in run.validations):
        run.best, run.best_step = weights, run.steps
    by_class = {name: scored.iou for name, scored in scores.classes.items()}
    run.validations.append({"step": run.steps, "mean_iou": scores.mean_iou, "iou": by_class})
    targets = ", ".join(f"{name} {iou:.3f}" for name, iou in list(by_class.items())[:6])
    loss = f"loss {np.mean(run.losses[-50:]):.3f}, " if run.losses else ""
    log.info("Step %d: %svalidation IoU: %s", run.steps, loss, targets)


def segmentation_loss(mask: Any, logits: Any, dice_weight: float) -> Any:
    """Cross-entropy plus soft Dice, over labelled pixels. Dice weighs each class in the batch alike, however rare."""
    classes = logits.shape[-1]
    # Classes first: reductions along a last axis of two are slow on a CPU.
    logits = tf.transpose(tf.reshape(logits, (-1, classes)))
    truth = tf.one_hot(tf.reshape(mask, (-1,)), classes, axis=0)  # All zero where the mask is 255.
    log_p = logits - tf.reduce_logsumexp(logits, axis=0, keepdims=True)
    p = tf.exp(log_p) * tf.reduce_sum(truth, axis=0, keepdims=True)
    counts = tf.reduce_sum(truth, axis=1)
    cross_entropy = -tf.reduce_sum(truth * log_p) / tf.maximum(tf.reduce_sum(counts), 1)
    dice = (2 * tf.reduce_sum(p * truth, axis=1) + 1) / (tf.reduce_sum(p, axis=1) + counts + 1)
    present = tf.cast(counts > 0, tf.float32)
    return cross_entropy + dice_weight * tf.reduce_sum((1 - dice) * present) / tf.maximum(tf.reduce_sum(present), 1)
