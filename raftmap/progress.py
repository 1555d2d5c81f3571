"""Progress on standard error or in a notebook. It is shown when the `raftmap` logger is at INFO."""

import html
import json
import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

log = logging.getLogger("raftmap")

_LOG_INTERVAL_S = 10
_BAR_INTERVAL_S = 0.25
_CELL_INTERVAL_S = 0.5

Advance = Callable[[float], None]


def is_watched() -> bool:
    """Whether a program, such as the QGIS plugin, has asked for events."""
    return os.environ.get("RAFTMAP_EVENTS") == "1"


def in_notebook() -> bool:
    """Whether this is Jupyter's kernel. If it is, IPython has been imported already."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def send_event(**event: object) -> None:
    """Tell that program something, as one line of JSON on standard error."""
    print("raftmap-event " + json.dumps(event) + "\n", end="", file=sys.stderr, flush=True)


def progress(description: str, total: float) -> AbstractContextManager[Advance]:
    """Yield a function to call with each amount of work done: a bar on a terminal, a line now and then in a log."""
    if is_watched():
        return _events(description, total)
    if log.isEnabledFor(logging.INFO) and in_notebook():
        return _cell(description, total)
    return (_bar if log.isEnabledFor(logging.INFO) and sys.stderr.isatty() else _lines)(description, total)


@contextmanager
def _bar(description: str, total: float) -> Iterator[Advance]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=2) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def _cell(description: str, total: float) -> Iterator[Advance]:
    """A bar that needs no widgets. Work that is over at once shows none."""
    from IPython.display import DisplayHandle

    handle, is_shown = DisplayHandle(), False

    def show(share: float, left: timedelta | None = None) -> None:
        nonlocal is_shown
        text = f"{description}: {share:.0%}" + ("" if left is None else f", {left} left")
        bar = f'<progress value="{share:.3f}"></progress> {html.escape(text)}'
        (handle.update if is_shown else handle.display)({"text/html": bar, "text/plain": text}, raw=True)
        is_shown = True

    yield _every(_CELL_INTERVAL_S, total, show)
    if is_shown:
        show(1)


@contextmanager
def _events(description: str, total: float) -> Iterator[Advance]:
    send_event(doing=description, share=0)
    yield _every(_BAR_INTERVAL_S, total, lambda share, _: send_event(doing=description, share=share))


@contextmanager
def _lines(description: str, total: float) -> Iterator[Advance]:
    yield _every(
        _LOG_INTERVAL_S, total, lambda share, left: log.info("%s: %.0f%%, %s left", description, 100 * share, left)
    )


def _every(interval_s: float, total: float, report: Callable[[float, timedelta], object]) -> Advance:
    """Report the share that is done, and the time that is left, at most this often."""
    started = reported = time.monotonic()
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, reported
        done += amount
        now = time.monotonic()
        if now - reported >= interval_s and 0 < done < total:
            reported = now
            report(done / total, timedelta(seconds=round((now - started) * (total - done) / done)))

    return advance


def tracked[Item](items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """The items, with progress as each is done with."""
    with progress(description, total) as advance:
        for item in items:
            yield item
            advance(1)
