"""How a run has gone: saved so that an interrupted one continues, and drawn as curves."""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from raftmap.classes import ClassTable
from raftmap.errors import RaftmapError
from raftmap.files.contact_sheets import save_figure
from raftmap.files.scratch import scratch_folder

_ARRAYS = ("best", "average", "state")
_MAX_LINES = 8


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


def write_curves(run: Checkpoint, classes: ClassTable, folder: Path) -> None:
    """Write `curves.png` and `history.json`."""
    history = {"loss": run.losses, "validation": run.validations, "best_step": run.best_step}
    (folder / "history.json").write_text(json.dumps(history, ensure_ascii=False), encoding="utf-8")

    figure = Figure(figsize=(10, 3.8), layout="constrained")
    loss, iou = figure.subplots(1, 2, sharex=True)
    steps, span = np.arange(1, len(run.losses) + 1), max(len(run.losses) // 40, 1)
    loss.plot(steps, run.losses, color="0.85", linewidth=0.6)
    loss.plot(steps[span - 1 :] - span // 2, np.convolve(run.losses, np.ones(span) / span, "valid"), color="0.15")
    loss.set(title="Training loss", xlabel="step", ylim=(0, None))
    iou.set(title="Validation IoU", xlabel="step", ylim=(0, 1.02))
    if run.validations:
        at = [entry["step"] for entry in run.validations]
        lines = iou.plot(at, [entry["mean_iou"] for entry in run.validations], "--", color="0.4")
        for name, colour in zip(classes.names[:_MAX_LINES], classes.colours, strict=False):
            lines += iou.plot(at, [entry["iou"][name] for entry in run.validations], ".-", color=np.divide(colour, 255))
        lines.append(iou.axvline(run.best_step, color="0.6", linestyle=":"))
        iou.legend(lines, ["mean", *classes.names[:_MAX_LINES], "kept"], loc="lower right")
    else:
        iou.text(0.5, 0.5, "no validation images", ha="center", transform=iou.transAxes)
    save_figure(figure, folder / "curves.png")
