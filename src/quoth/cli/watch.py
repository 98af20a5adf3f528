"""Keep a collection in step with its files while a server runs."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import quoth
from quoth.cli.terminal import warn

_PAUSE_SECONDS = 1
_MAX_PAUSE_SECONDS = 60
_REST_RATIO = 50  # a large folder is looked through less often, to leave the cores to questions


@contextmanager
def watching(collection: quoth.Collection, paths: Sequence[str]) -> Iterator[None]:
    if not paths:
        yield
        return
    stop = threading.Event()
    told = _sync(collection, paths)  # opening the collection has just named these
    watcher = threading.Thread(target=_watch, args=(collection, paths, told, stop), name="quoth-watch", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()


def _watch(collection: quoth.Collection, paths: Sequence[str], told: set[str], stop: threading.Event) -> None:
    pause: float = _PAUSE_SECONDS
    while not stop.wait(pause):
        began = time.thread_time()
        problems = _sync(collection, paths)
        pause = min(_PAUSE_SECONDS + _REST_RATIO * (time.thread_time() - began), _MAX_PAUSE_SECONDS)
        for problem in sorted(problems - told):
            warn(problem)
        told = problems


def _sync(collection: quoth.Collection, paths: Sequence[str]) -> set[str]:
    """Sync, and return what went wrong. The server goes on with what the index holds."""
    try:
        report = collection.sync(*paths)
    except quoth.SyncError as error:
        report = error.report
    except (quoth.QuothError, OSError) as error:
        return {str(error)}
    return {file.message for file in report.failed}
