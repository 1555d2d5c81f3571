"""The training loop: a budget of minutes or steps, validation along the way, and checkpoints."""

import math
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from raftmap.errors import RaftmapError
from raftmap.metrics import Scores
from raftmap.progress import log, progress
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.learner import Learner

_VALIDATIONS = 12
_MAX_VALIDATION_SHARE = 0.04
_SAVE_INTERVAL_S = 15
_MAX_SAVING_SHARE = 0.01

Validate = Callable[[list[np.ndarray]], Scores]


def fit(learner: Learner, batches: Iterable, validate: Validate | None, run: Checkpoint, path: Path) -> None:
    """Spend the rest of the budget. Afterwards `run.best` holds the best weights: without validation, the last."""
    settings = learner.settings
    if run.state:
        learner.restore(run.state)
        log.info("Continuing an interrupted run from step %d", run.steps)
    clock = time.monotonic()
    validating_s, save_at = 0.0, clock + _SAVE_INTERVAL_S

    def spent() -> float:
        nonlocal clock
        run.seconds += (now := time.monotonic()) - clock
        clock = now
        return run.steps / settings.steps if settings.steps else run.seconds / (60 * settings.minutes)

    def save() -> None:
        run.state = learner.state()
        run.save(path)

    # The first step traces the graph for several seconds. The schedule starts after it, so that it keeps its warm-up.
    done, start = spent(), 0.0
    checked = int(done * _VALIDATIONS)
    with progress("Training", max(1 - done, 1e-9)) as advance:
        try:
            for pixels, mask in batches if done < 1 else ():
                loss = learner.step(pixels, mask, (done - start) / (1 - start))
                if not math.isfinite(loss):
                    raise RaftmapError(f"The loss became {loss} at step {run.steps}; lower the recipe's learning_rate.")
                run.steps += 1
                run.losses.append(round(loss, 5))
                before, done = done, spent()
                advance(done - before)
                if done >= 1:
                    break
                start = done if run.steps == 1 else start
                # A budget of steps validates at fixed steps, so that a seed gives one model.
                affordable = settings.steps or validating_s <= _MAX_VALIDATION_SHARE * run.seconds
                if validate and int(done * _VALIDATIONS) > checked and affordable and run.steps >= 50:
                    checked = int(done * _VALIDATIONS)
                    keep_if_best(learner, validate, run)
                    validating_s += time.monotonic() - clock
                if (now := time.monotonic()) > save_at:
                    save()
                    # A large network takes seconds to save.
                    save_at = now + max(_SAVE_INTERVAL_S, (time.monotonic() - now) / _MAX_SAVING_SHARE)
        except KeyboardInterrupt:
            if run.steps:
                save()
                log.info("Stopped at step %d; the same command continues from there", run.steps)
            raise
    if validate is None:
        run.best, run.best_step = learner.network.get_weights(), run.steps
    elif not run.validations or run.validations[-1]["step"] < run.steps:
        keep_if_best(learner, validate, run)
    save()


def keep_if_best(learner: Learner, validate: Validate, run: Checkpoint) -> None:
    """Validate the present weights, and make them `run.best` if none before were better."""
    weights = learner.network.get_weights()
    scores = validate(weights)
    if all(scores.mean_iou >= earlier["mean_iou"] for earlier in run.validations):
        run.best, run.best_step = weights, run.steps
    by_class = {name: scored.iou for name, scored in scores.classes.items()}
    run.validations.append({"step": run.steps, "mean_iou": scores.mean_iou, "iou": by_class})
    targets = ", ".join(f"{name} {iou:.3f}" for name, iou in list(by_class.items())[1:6])
    loss = f"loss {np.mean(run.losses[-50:]):.3f}, " if run.losses else ""
    log.info("Step %d: %svalidation IoU: %s", run.steps, loss, targets)
