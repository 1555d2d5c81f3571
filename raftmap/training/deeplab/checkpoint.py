"""The state of a training run, saved so that an interrupted run continues."""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.errors import RaftmapError
from raftmap.files.outputs import staged

_ARRAYS = ("best", "average", "state")


@dataclass
class Checkpoint:
    """How far a run has come."""

    fingerprint: str
    """Of the data and the settings."""
    steps: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)
    validations: list[dict[str, Any]] = field(default_factory=list)
    """Each has `step`, `mean_iou`, and `iou` by class."""
    best_step: int = 0
    best: list[np.ndarray] = field(default_factory=list)
    """The network's weights at `best_step`."""
    average: list[np.ndarray] = field(default_factory=list)
    """A running average of its weights, which is what validation scores."""
    state: list[np.ndarray] = field(default_factory=list)
    """The latest weights, and the optimiser's."""

    @classmethod
    def load(cls, path: Path, fingerprint: str, overwrite: bool) -> "Checkpoint":
        """The saved state of this very run, or a new one. Another run's is given up only with `overwrite`."""
        if not path.exists():
            return cls(fingerprint)
        try:
            with np.load(path, allow_pickle=False) as stored:
                arrays: Any = {key: [stored[name] for name in stored if name.startswith(key)] for key in _ARRAYS}
                saved = cls(**json.loads(stored["progress"].tobytes()), **arrays)
            if saved.fingerprint == fingerprint:
                return saved
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            pass
        if not overwrite:
            raise RaftmapError(
                f"{path} is left from a run with other data or settings, or is damaged; repeat that command to "
                "continue it, or pass --overwrite to start afresh."
            )
        return cls(fingerprint)

    def save(self, path: Path) -> None:
        """Replace the file at `path` in one move."""
        progress = {key: value for key, value in vars(self).items() if key not in _ARRAYS}
        arrays: dict[str, Any] = {f"{key}{i}": a for key in _ARRAYS for i, a in enumerate(getattr(self, key))}
        with staged(path) as target, target.open("wb") as file:
            np.savez(file, progress=np.frombuffer(json.dumps(progress).encode(), np.uint8), **arrays)
