"""Results on standard output. Users' names are printed as they are, never read as markup."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from raftmap import tabulation
from raftmap.doubts import Doubt
from raftmap.progress import is_watched, send_event

if TYPE_CHECKING:
    from raftmap.metrics import ClassScores, Scores

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def print_json(result: dict[str, Any]) -> None:
    """Print one JSON object."""
    print(json.dumps(result, indent=2, allow_nan=False, default=str))
    if is_watched():
        send_event(html=tabulation.to_html(result), text=tabulation.to_text(result))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> None:
    """Print a table whose first `text_columns` columns are text and whose others are figures. Nothing is cut short."""
    # Rich's own tables take 18 s over the 40,000 rows of a map with many classes and zones.
    from rich.cells import cell_len

    lines = [[_CONTROL.sub(" ", cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, cells)) for cells in zip(*lines, strict=True)]

    def aligned(row: list[str]) -> str:
        pads = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = zip(row, pads, strict=True)
        return "   ".join(cell + pad if at < text_columns else pad + cell for at, (cell, pad) in enumerate(cells))

    rule = "─" if "utf" in (sys.stdout.encoding or "").lower() else "-"
    print(aligned(lines[0]), rule * (sum(widths) + 3 * len(widths) - 3), *map(aligned, lines[1:]), sep="\n")


def print_notes(notes: Iterable[str]) -> None:
    """Print a result's notes. On a terminal, its doubts have been shown already as warnings."""
    for note in notes:
        if not (isinstance(note, Doubt) and sys.stdout.isatty() and sys.stderr.isatty()):
            print(note)


def area_bias(scores: ClassScores) -> str:
    """A class's area bias, for a table."""
    return "no labels" if scores.area_bias is None else f"{scores.area_bias:+.1%}"


def print_scores(scores: Scores) -> None:
    """Print scores by class, the rarest first: the targets are what matters."""
    by_size = sorted(zip(map(sum, scores.confusion), scores.classes.items(), strict=True), key=lambda pair: pair[0])
    rows = [
        [name, *(f"{v:.3f}" for v in (s.iou, s.precision, s.recall, s.f1)), area_bias(s)] for _, (name, s) in by_size
    ]
    print_table(["class", "IoU", "precision", "recall", "F1", "area bias"], rows)
    print(f"mean IoU {scores.mean_iou:.3f}, accuracy {scores.accuracy:.4f}, kappa {scores.kappa:.3f}")


def print_image_scores(scores: Scores, figures: Mapping[str, Any]) -> None:
    """Print a classifier's scores by class, and the intervals that `figures` holds."""
    rows = [
        [name, f"{sum(counts):,}", *(f"{v:.3f}" for v in (s.precision, s.recall, s.f1))]
        for (name, s), counts in zip(scores.classes.items(), scores.confusion, strict=True)
    ]
    print_table(["class", "images", "precision", "recall", "F1"], rows)
    print(f"accuracy {scores.accuracy:.4f}, macro F1 {scores.macro_f1:.3f}, kappa {scores.kappa:.3f}")
    accuracy, f1 = ("{:.3f} to {:.3f}".format(*figures[f"{key}_interval"]) for key in ("accuracy", "macro_f1"))
    print(f"95% intervals: accuracy {accuracy}, macro F1 {f1}")
