"""Spread the preparing of documents over every core."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from quoth.cores import usable_cores
from quoth.documents import Document
from quoth.index.prepared import Prepared, prepare

Item = TypeVar("Item")
Done = TypeVar("Done")

_BATCH_BYTES = 300_000
_ITEM_BYTES = 300  # what handling any item costs, in bytes of text
_SLOT_BYTES = 6_000_000  # a larger batch takes the room of several, so that huge documents go one by one
_FEWEST_BATCHES = 3  # fewer do not pay for starting workers
_MAX_WORKERS = 8  # more would only wait for the one writer


def prepare_all(documents: Iterable[tuple[Document, str]]) -> Iterator[list[Prepared]]:
    """Prepare (document, source) pairs, in order, a batch at a time."""
    return in_workers(prepare, documents, lambda pair: len(pair[0].text))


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


def in_workers(
    work: Callable[[list[Item]], Done], items: Iterable[Item], size: Callable[[Item], int]
) -> Iterator[Done]:
    """Apply `work` to batches of the items, in order, and in worker processes if there are enough."""
    count, tasks = _peek(batches(items, size), _FEWEST_BATCHES)
    workers = min(usable_cores(), _MAX_WORKERS)
    if count < _FEWEST_BATCHES or workers == 1:
        yield from map(work, tasks)
        return
    from quoth.index.pool import map_in_processes

    def slots(batch: list[Item]) -> int:
        return 1 + sum(map(size, batch)) // _SLOT_BYTES

    yield from map_in_processes(work, tasks, workers, 2 * workers + 1, slots)


def _peek(items: Iterator[Item], most: int) -> tuple[int, Iterator[Item]]:
    """How many items there are, up to `most`, and all of them."""
    first = list(islice(items, most))
    return len(first), chain((first.pop(0) for _ in range(len(first))), items)
