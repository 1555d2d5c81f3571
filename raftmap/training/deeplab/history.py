"""How a run has gone, as numbers and as curves."""

import json
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from raftmap.classes import ClassTable
from raftmap.files.contact_sheets import save_figure
from raftmap.training.checkpoint import Checkpoint

_MAX_LINES = 8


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
