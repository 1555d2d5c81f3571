"""Work in threads, with a cap on what is in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import takewhile

from raftmap.errors import RaftmapError


def map_ahead[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], threads: int, items_per_thread: int = 1
) -> Iterator[Result]:
    """`map`, in order, only a few items ahead of the caller. If `items` fails, work in hand is yielded first."""
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        try:
            for item in items:
                running.append(pool.submit(copy_context().run, function, item))
                while len(running) > items_per_thread * threads or (running and running[0].done()):
                    result = running[0].result()  # One that fails stays first, so that nothing after it is yielded.
                    running.popleft()
                    yield result
        except RaftmapError, KeyboardInterrupt:
            yield from (future.result() for future in takewhile(lambda done: not done.exception(), running))
            raise
        yield from (future.result() for future in running)
