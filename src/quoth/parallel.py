"""Run work in threads, without running far ahead of whoever uses the results.

`concurrent.futures` takes its locks in Python code, so Ctrl-C can leave one held and the program hung.
These threads share only `SimpleQueue`s, which no interrupt can break.
"""

import atexit
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")

_WAKE_SECONDS = 0.1  # a signal that comes just before a wait begins is only handled once the wait ends


def map_ahead(
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    threads: int,
    ahead: int,
    weight: Callable[[Task], int] = lambda _: 1,
    abort: Callable[[], None] = lambda: None,
) -> Iterator[Done]:
    """Like `map`, but no task starts while those in flight weigh `ahead`, so memory stays flat.

    However the iterator ends, it calls `abort` and then waits for the work in progress.
    """
    pending: deque[SimpleQueue[Done | BaseException]] = deque()
    weights: deque[int] = deque()
    with closing(_Crew(work, threads, abort)) as crew:
        for task in tasks:
            pending.append(crew.submit(task))
            weights.append(weight(task))
            while pending and (sum(weights) >= ahead or not pending[0].empty()):
                weights.popleft()
                yield _wait_for(pending.popleft())
        while pending:
            yield _wait_for(pending.popleft())


class _Crew(Generic[Task, Done]):
    def __init__(self, work: Callable[[Task], Done], size: int, abort: Callable[[], None]) -> None:
        self._work, self._size, self._abort = work, size, abort
        self._orders: SimpleQueue[tuple[Task, SimpleQueue[Done | BaseException]] | None] = SimpleQueue()
        self._threads: list[Thread] = []
        self._is_closed = False
        atexit.register(self.close)  # an iterator may be left unfinished, with a thread inside a library

    def submit(self, task: Task) -> SimpleQueue[Done | BaseException]:
        """Where the task's result, or its error, will be put."""
        if len(self._threads) < self._size:
            thread = Thread(target=self._serve, name="quoth-worker", daemon=True)
            thread.start()
            self._threads.append(thread)
        reply: SimpleQueue[Done | BaseException] = SimpleQueue()
        self._orders.put((task, reply))
        return reply

    def close(self) -> None:
        self._is_closed = True
        self._orders.put(None)
        self._abort()
        while self._threads:
            self._threads.pop().join()
        atexit.unregister(self.close)

    def _serve(self) -> None:
        while (order := self._orders.get()) and not self._is_closed:
            task, reply = order
            try:
                reply.put(self._work(task))
            except BaseException as error:
                reply.put(error)
            del order, task, reply  # a huge document must not stay in memory while this thread idles
        self._orders.put(None)  # for the next thread


def _wait_for(reply: SimpleQueue[Done | BaseException]) -> Done:
    while True:
        with suppress(Empty):
            done = reply.get(timeout=_WAKE_SECONDS)
            break
    if isinstance(done, BaseException):
        raise done
    return done
