"""One pool of threads for all reading. ONNX Runtime releases the GIL, so each thread fills a core."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from quoth.cores import usable_cores

LANES = 2  # windows of one question in progress at once; with more, most would prove not to be needed

Task = TypeVar("Task")
Done = TypeVar("Done")


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(usable_cores(), "quoth-reader")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child process has none of its parent's threads


def threads_for_a_call() -> int:
    """Cores beyond one for each lane share the work inside a call, as far as matrices this small allow."""
    return min(max(usable_cores() // LANES, 1), 4)


def submit(work: Callable[..., Done], *arguments: object) -> Future[Done]:
    return _pool().submit(work, *arguments)


def on_all_cores(work: Callable[[Task], Done], tasks: Sequence[Task]) -> list[Done]:
    return list(_pool().map(work, tasks) if len(tasks) > 1 else map(work, tasks))
