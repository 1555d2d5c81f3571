"""Doubts: what was assumed or left out. Each is logged once, and travels with the result that it bears on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from typing import Any

from raftmap.progress import log

_gathering: ContextVar[tuple[dict[Doubt, None], ...]] = ContextVar("gathering", default=())
_wording: ContextVar[Callable[[str], str]] = ContextVar("wording", default=str)


class Doubt(str):
    """A sentence that has been logged as a warning."""


def doubt(text: str) -> None:
    """Warn of something that bears on the result in hand."""
    # A file's name may hold bytes that are no text.
    text, gathering = _wording.get()(text).encode(errors="backslashreplace").decode(), _gathering.get()
    if not gathering or text not in gathering[0]:
        log.warning("%s", text)
    for found in gathering:
        found[Doubt(text)] = None


def doubts_so_far() -> list[str]:
    """The doubts of the result in hand, for the files that it writes."""
    return [text for found in _gathering.get()[-1:] for text in found]


@contextmanager
def own_doubts() -> Iterator[None]:
    """Begin a result of its own. Its doubts also reach any result that it is a part of."""
    token = _gathering.set((*_gathering.get(), {}))
    try:
        yield
    finally:
        _gathering.reset(token)


@contextmanager
def reworded(reword: Callable[[str], str]) -> Iterator[None]:
    """Put the doubts that arise meanwhile into the caller's words."""
    token = _wording.set(reword)
    try:
        yield
    finally:
        _wording.reset(token)


def with_doubts[**Arguments, Result](
    field: str,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Make a function put the doubts that arise in it first in this list of its result, which is a dataclass."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def gather(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
            with own_doubts():
                result: Any = function(*arguments, **keywords)
                return replace(result, **{field: list(dict.fromkeys([*doubts_so_far(), *getattr(result, field)]))})

        return gather

    return decorate
