"""Work in threads, with a cap on what is in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from raftmap.errors import RaftmapError

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_ahead(function: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """`map`, in order, at most `threads` items ahead of the caller. If `items` fails, work in hand is yielded first."""
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        try:
            for item in items:
                running.append(pool.submit(function, item))
                while len(running) > threads or (running and running[0].done()):
                    yield running.popleft().result()
        except (RaftmapError, KeyboardInterrupt):
            yield from (future.result() for future in running if not future.exception())
            raise
        yield from (future.result() for future in running)
