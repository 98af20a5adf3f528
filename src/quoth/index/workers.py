"""Spread the preparing of documents over every core."""

import signal
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from quoth.cores import usable_cores
from quoth.documents import Document
from quoth.errors import QuothError
from quoth.index.prepared import Prepared, prepare
from quoth.parallel import map_ahead

Item = TypeVar("Item")
Done = TypeVar("Done")

_BATCH_BYTES = 300_000
_ITEM_BYTES = 300  # what handling any item costs, in bytes of text
_MAX_WORKERS = 16  # more would only wait for the one writer


def prepare_all(documents: Iterable[tuple[Document, str]]) -> Iterator[list[Prepared]]:
    """Prepare (document, source) pairs, in order, a batch at a time."""
    return in_workers(_prepare_batch, batches(documents, lambda pair: len(pair[0].text)))


def batches(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item) + _ITEM_BYTES
        if total >= _BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def in_workers(work: Callable[[Item], Done], tasks: Iterable[Item]) -> Iterator[Done]:
    """`map`, in worker processes when there are enough tasks to pay for starting them."""
    tasks = iter(tasks)
    first = list(islice(tasks, 3))
    workers = min(usable_cores(), _MAX_WORKERS)
    if len(first) < 3 or workers == 1:
        yield from map(work, chain(first, tasks))
        return
    # loky, unlike multiprocessing, neither forks a threaded process nor imports the caller's script again.
    import loky

    executor = loky.ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        yield from map_ahead(executor, work, chain(first, tasks), ahead=2 * workers + 1)
    except loky.BrokenProcessPool as error:
        raise QuothError("an indexing worker died, perhaps for lack of memory: run again to go on") from error
    finally:
        executor.shutdown(kill_workers=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its workers


def _prepare_batch(batch: list[tuple[Document, str]]) -> list[Prepared]:
    return [prepare(document, source) for document, source in batch]
