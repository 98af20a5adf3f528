"""Run work on an executor without running far ahead of whoever uses the results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")


def map_ahead(executor: Executor, work: Callable[[Task], Done], tasks: Iterable[Task], ahead: int) -> Iterator[Done]:
    """Like `executor.map`, but with at most `ahead` tasks in flight, so memory stays flat."""
    pending: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
