"""Results on standard output. Users' names are printed as they are, never read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from raftmap import tabulation
from raftmap.doubts import Doubt
from raftmap.progress import is_watched, send_event

if TYPE_CHECKING:
    from raftmap.metrics import ClassScores, Scores


def print_json(result: dict[str, Any]) -> None:
    """Print one JSON object."""
    print(json.dumps(result, indent=2, allow_nan=False, default=str))
    if is_watched():
        send_event(html=tabulation.to_html(result), text=tabulation.to_text(result))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> None:
    """Print a table whose first `text_columns` columns are text and whose others are figures. Nothing is cut short."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, title in enumerate(header):
        table.add_column(Text(title), justify="left" if index < text_columns else "right")
    for row in rows:
        table.add_row(*map(Text, row))
    Console(width=10_000).print(table)


def print_notes(notes: Iterable[str]) -> None:
    """Print a result's notes. On a terminal, its doubts have been shown already as warnings."""
    for note in notes:
        if not (isinstance(note, Doubt) and sys.stdout.isatty() and sys.stderr.isatty()):
            print(note)


def area_bias(scores: "ClassScores") -> str:
    """A class's area bias, for a table."""
    return "no labels" if scores.area_bias is None else f"{scores.area_bias:+.1%}"


def print_scores(scores: "Scores") -> None:
    """Print scores by class, the rarest first: the targets are what matters."""
    by_size = sorted(zip(map(sum, scores.confusion), scores.classes.items(), strict=True), key=lambda pair: pair[0])
    rows = [
        [name, *(f"{v:.3f}" for v in (s.iou, s.precision, s.recall, s.f1)), area_bias(s)] for _, (name, s) in by_size
    ]
    print_table(["class", "IoU", "precision", "recall", "F1", "area bias"], rows)
    print(f"mean IoU {scores.mean_iou:.3f}, accuracy {scores.accuracy:.4f}, kappa {scores.kappa:.3f}")


def print_image_scores(scores: "Scores") -> None:
    """Print a classifier's scores by class."""
    rows = [
        [name, f"{sum(counts):,}", *(f"{v:.3f}" for v in (s.precision, s.recall, s.f1))]
        for (name, s), counts in zip(scores.classes.items(), scores.confusion, strict=True)
    ]
    print_table(["class", "images", "precision", "recall", "F1"], rows)
    print(f"accuracy {scores.accuracy:.4f}, macro F1 {scores.macro_f1:.3f}, kappa {scores.kappa:.3f}")
