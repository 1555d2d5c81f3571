"""How far a run has come, saved so that an interrupted one continues."""

import hashlib
import json
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.scratch import scratch_folder
from raftmap.progress import log

if TYPE_CHECKING:
    from raftmap.training.learner import Learner

_ARRAYS = ("best", "average", "state")
_SAVE_INTERVAL_S = 15
_MAX_SAVING_SHARE = 0.01


@dataclass
class Checkpoint:
    """How far a run has come."""

    fingerprint: str
    """Of the data and the settings."""
    steps: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)
    validations: list[dict[str, Any]] = field(default_factory=list)
    """Each has its `step`, and its scores."""
    best_step: int = 0
    best: list[np.ndarray] = field(default_factory=list)
    """The network's weights at `best_step`."""
    average: list[np.ndarray] = field(default_factory=list)
    """A running average of its weights, which is what validation scores."""
    state: list[np.ndarray] = field(default_factory=list)
    """The latest weights, and the optimiser's."""

    @classmethod
    def beside(cls, output: FolderOutput, job: object, overwrite: bool, number: int = 1) -> tuple[Checkpoint, Path]:
        """The state of a model's run, and its file: `OUTPUT.partial.npz`, then `OUTPUT.partial-2.npz` and so on.

        `job` is the run's settings and data, in any form that JSON takes.
        """
        path = output.scratch.with_name(f"{output.draft.name}.partial{f'-{number}' if number > 1 else ''}.npz")
        return cls.load(path, hashlib.sha256(json.dumps(job).encode()).hexdigest(), overwrite), path

    @classmethod
    def load(cls, path: Path, fingerprint: str, overwrite: bool) -> Checkpoint:
        """The saved state of this very run, or a new one. Another run's is given up only with `overwrite`."""
        if not path.exists():
            return cls(fingerprint)
        try:
            with np.load(path, allow_pickle=False) as stored:
                arrays: Any = {key: [stored[name] for name in stored if name.startswith(key)] for key in _ARRAYS}
                saved = cls(**json.loads(stored["progress"].tobytes()), **arrays)
        except ValueError, KeyError, TypeError, EOFError, OSError, zipfile.BadZipFile:
            raise RaftmapError(f"{path} is damaged or not raftmap's; move it away, or choose another output.") from None
        if saved.fingerprint == fingerprint:
            return saved
        if not overwrite:
            raise RaftmapError(
                f"{path} is left from a run with other data or settings; repeat that command to continue it, or pass "
                "--overwrite to start afresh."
            )
        return cls(fingerprint)

    def save(self, path: Path) -> None:
        """Replace the file at `path` in one move."""
        progress = {key: value for key, value in vars(self).items() if key not in _ARRAYS}
        arrays: dict[str, Any] = {f"{key}{i}": a for key in _ARRAYS for i, a in enumerate(getattr(self, key))}
        with scratch_folder(path.parent) as folder:
            np.savez(
                draft := folder / "run.npz", progress=np.frombuffer(json.dumps(progress).encode(), np.uint8), **arrays
            )
            draft.replace(path)

    @contextmanager
    def continued(self, learner: Learner, path: Path) -> Iterator[Callable[[], None]]:
        """Restore the learner. The function that is yielded saves when that is due, and so does an interruption."""
        if self.state:
            learner.restore(self.state)
            log.info("Continuing an interrupted run from step %d", self.steps)
        save_at = time.monotonic() + _SAVE_INTERVAL_S

        def save() -> None:
            self.state = learner.state()
            self.save(path)

        def save_if_due() -> None:
            nonlocal save_at
            if (now := time.monotonic()) > save_at:
                save()
                # A large network takes seconds to save.
                save_at = now + max(_SAVE_INTERVAL_S, (time.monotonic() - now) / _MAX_SAVING_SHARE)

        try:
            yield save_if_due
        except KeyboardInterrupt:
            if self.steps:
                save()
                log.info("Stopped at step %d; the same command continues from there", self.steps)
            raise
