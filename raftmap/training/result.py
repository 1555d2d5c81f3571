"""What the training functions return."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from raftmap.metrics import Scores
from raftmap.results import Result


@dataclass(frozen=True)
class Trained(Result):
    """What training made."""

    model: Path
    scores: Scores
    scored_on: str
    """`val`, `test` or `folds`; or `train` if there is no validation split, and those scores flatter the model.

    From partial labels it is `val_marks` or `train_marks`, and without labels `its own map`. Those are no map's scores.
    """
    details: dict[str, Any] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    def written(self) -> Path:
        """The model's folder."""
        return self.model

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        return {
            "model": str(self.model),
            "scored_on": self.scored_on,
            **self.scores.to_json(),
            **self.details,
            "doubts": self.doubts,
        }
