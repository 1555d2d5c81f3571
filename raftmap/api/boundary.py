"""What `raftmap.NAME` adds to a function: objects as inputs, progress in notebooks, and errors in Python's words."""

import inspect
import logging
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import wraps
from typing import Any

from raftmap.api.inputs import Inputs
from raftmap.api.keywords import in_keywords
from raftmap.doubts import reworded
from raftmap.errors import RaftmapError
from raftmap.progress import in_notebook, log


def public(function: Callable) -> Callable:
    """The function as users call it."""
    signature = inspect.signature(function)

    @contextmanager
    def called(arguments: tuple, keywords: dict[str, Any]) -> Iterator[Any]:
        try:
            given = signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{function.__qualname__}() {error}") from None
        with ExitStack() as stack:
            inputs = Inputs(function, stack)

            def reword(text: str) -> str:
                return in_keywords(inputs.by_keyword(text), signature.parameters, [*arguments, *keywords.values()])

            try:
                with reworded(reword), _shown(reword):
                    for name, value in given.arguments.items():
                        given.arguments[name] = inputs.convert(signature.parameters[name], value)
                    result = function(*given.args, **given.kwargs)
                yield result, stack
            except RaftmapError as error:
                error.args = (reword(str(error)),)
                raise

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        with called(arguments, keywords) as (result, stack):
            if isinstance(result, AbstractContextManager):  # It goes on running, and still reads its inputs.
                weakref.finalize(result, stack.pop_all().close)
            return result

    @contextmanager
    @wraps(function)
    def enter(*arguments: Any, **keywords: Any) -> Iterator[Any]:
        with called(arguments, keywords) as (opening, _), opening as opened:
            yield opened

    chosen: Any = enter if inspect.isgeneratorfunction(inspect.unwrap(function)) else call
    chosen.__module__ = "raftmap"  # Where pickle finds it.
    return chosen


class _Cell(logging.Handler):
    def __init__(self, reword: Callable[[str], str]) -> None:
        super().__init__()
        self._reword = reword

    def emit(self, record: logging.LogRecord) -> None:
        print(self._reword(record.getMessage()), file=sys.stderr if record.levelno > logging.INFO else sys.stdout)


@contextmanager
def _shown(reword: Callable[[str], str]) -> Iterator[None]:
    """Print the log in a notebook's cell, unless the user has set it up. Libraries add root handlers unasked."""
    with ExitStack() as stack:
        if in_notebook() and not (log.level or log.handlers or log.isEnabledFor(logging.INFO)):
            log.addHandler(handler := _Cell(reword))
            stack.callback(log.removeHandler, handler)
            log.setLevel(logging.INFO)
            stack.callback(log.setLevel, logging.NOTSET)
            stack.callback(setattr, log, "propagate", log.propagate)
            log.propagate = False
        yield
