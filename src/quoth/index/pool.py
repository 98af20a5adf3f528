"""Worker processes that take their tasks on a pipe.

They are fresh interpreters, so no threaded process is forked and the caller's script is never imported
again. They share nothing but their pipes, and end when those close: even `kill -9` leaves nothing behind.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from quoth.errors import QuothError
from quoth.parallel import map_ahead

Task = TypeVar("Task")
Done = TypeVar("Done")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_ALLOCATIONS_BETWEEN_SWEEPS = 200_000  # indexing makes few cycles, and its caches are slow to scan


def map_in_processes(
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    workers: int,
    ahead: int,
    weight: Callable[[Task], int] = lambda _: 1,
) -> Iterator[Done]:
    """`map_ahead`, in processes that last as long as the iterator."""
    with closing(Pool()) as pool:
        yield from map_ahead(partial(pool.run, work), tasks, workers, ahead, weight, abort=pool.kill)


class Pool:
    """Starts a worker whenever a thread calls `run` and none is idle."""

    def __init__(self) -> None:
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._is_killed = False

    def run(self, work: Callable[[Task], Done], task: Task) -> Done:
        try:
            worker = self._take()
            assert worker.stdin and worker.stdout
            pickle.dump((work, task), worker.stdin)
            worker.stdin.flush()
            done: Done | Exception = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise QuothError("a worker died, perhaps for lack of memory: run again to go on") from error
        self._idle.put(worker)
        if isinstance(done, Exception):
            raise done
        return done

    def kill(self) -> None:
        """Make every `run` in progress, and every later one, fail at once."""
        self._is_killed = True
        for worker in self._workers:
            worker.kill()

    def close(self) -> None:
        for worker in self._workers:
            with suppress(OSError), worker:  # leaving closes its pipes and reaps it
                worker.kill()

    def _take(self) -> subprocess.Popen[bytes]:
        with suppress(Empty):
            return self._idle.get_nowait()
        command = [sys.executable, "-c", _PROGRAM, *map(str, sys.path)]
        # In a group of its own it never gets Ctrl-C, which is for its parent to handle.
        worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
        self._workers.append(worker)
        if self._is_killed:  # before this worker was listed
            worker.kill()
        return worker


def serve() -> None:
    """A worker's life."""
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a parser prints must not pass for a result
    gc.set_threshold(_ALLOCATIONS_BETWEEN_SWEEPS)
    tasks: SimpleQueue[tuple[Callable[[Any], object], object]] = SimpleQueue()
    threading.Thread(target=_receive, args=[tasks], daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            pickle.dump(_attempt(*tasks.get()), results)
            results.flush()
    os._exit(0)


def _receive(tasks: SimpleQueue[Any]) -> None:
    """Reading in a thread notices at once that the parent is gone, however long the task in hand."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _attempt(work: Callable[[Task], Done], task: Task) -> Done | Exception:
    try:
        return work(task)
    except Exception as error:
        return error
