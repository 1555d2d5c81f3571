"""A budget of minutes or steps, spent one step at a time."""

import math
import time
from collections.abc import Iterable, Iterator

from raftmap.errors import RaftmapError
from raftmap.progress import progress
from raftmap.training.learner import Learner

_VALIDATIONS = 12
_MAX_IDLE_S = 20


class Budget:
    """The clock of a run, which drives its learning rate and says when to validate.

    Args:
        learner: What takes the steps. Its settings hold the budget.
        validation_share: The most of a budget of minutes that validation may take.
        steps: Those that an interrupted run had taken.
        seconds: Those that it had spent.
    """

    def __init__(self, learner: Learner, validation_share: float, steps: int = 0, seconds: float = 0) -> None:
        self._learner, self._validation_share = learner, validation_share
        self.steps, self.seconds = steps, seconds
        self._clocks, self._validating_s = (time.monotonic(), time.process_time()), 0.0

    @property
    def done(self) -> float:
        """The share that was spent at the end of the last step."""
        return self._learner.settings.share_spent(self.steps, self.seconds)

    def spend(self, batches: Iterable, description: str) -> Iterator[tuple[float, bool]]:
        """Learn until the budget ends. After each step, yield its loss and whether the caller should validate now."""
        start, checked = 0.0, int(self.done * _VALIDATIONS)

        def losses() -> Iterator[float]:
            for pixels, targets in batches:
                yield from [
                    self._learner.step(pixels, targets, (self.done - start) / (1 - start))
                ] * self._learner.abreast

        with progress(description, max(1 - self.done, 1e-9)) as advance:
            for loss in losses() if self.done < 1 else ():
                before = self.done
                if not math.isfinite(loss):
                    raise RaftmapError(
                        f"The loss became {loss} at step {self.steps}; lower the recipe's learning_rate."
                    )
                self.steps += 1
                self._tick()
                advance(self.done - before)
                # The first step traces the graph for seconds. The schedule starts after it, so it keeps its warm-up.
                start = min(self.done, 0.5) if self.steps == 1 else start
                # A budget of steps validates at fixed steps, so that a seed gives one model.
                affordable = self._learner.settings.steps or self._validating_s <= self._validation_share * self.seconds
                due = self.done >= 1 or (bool(affordable) and int(self.done * _VALIDATIONS) > checked)
                yield loss, due
                if self.done >= 1:
                    return
                if due:
                    checked = int(self.done * _VALIDATIONS)
                    self._validating_s += self._tick()

    def _tick(self) -> float:
        """Spend the time since the last tick. A long idle spell is a laptop's sleep, which Windows's clock counts."""
        before, self._clocks = self._clocks, (time.monotonic(), time.process_time())
        passed_s, busy_s = (now - then for now, then in zip(self._clocks, before, strict=True))
        spent_s = min(passed_s, _MAX_IDLE_S + 10 * busy_s)
        self.seconds += spent_s
        return spent_s
