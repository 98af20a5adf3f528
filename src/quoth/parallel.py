"""Run work on an executor without running far ahead of whoever uses the results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")


def map_ahead(
    executor: Executor,
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    ahead: int,
    weight: Callable[[Task], int] = lambda _: 1,
) -> Iterator[Done]:
    """Like `executor.map`, but no task starts while those in flight weigh `ahead`, so memory stays flat."""
    pending: deque[Future[Done]] = deque()
    weights: deque[int] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            weights.append(weight(task))
            while pending and (sum(weights) >= ahead or pending[0].done()):
                weights.popleft()
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
