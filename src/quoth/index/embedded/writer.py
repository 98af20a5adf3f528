"""Writing the embedded index, so that a crash at any moment leaves every document whole.

A commit has three steps:
1. tantivy commits the new passages. Readers ignore them, since the store does not know their keys.
2. The store commits. This is the moment at which documents change.
3. tantivy drops the old passages, which readers have ignored since step 2.
The next writer undoes a lone step 1 and finishes a missing step 3.
"""

import os
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from quoth.index.embedded.search import SearchWriter
from quoth.index.embedded.store import Store
from quoth.index.prepared import Prepared
from quoth.index.protocol import Held, SourceState

_COMMIT_SECONDS = 10
_MAX_TALLY = 150_000  # distinct terms; bounds the memory that the tally takes


class _Tally:
    """Counts over passages that came, or that went."""

    def __init__(self) -> None:
        self.passages: Counter[str] = Counter()
        self.occurrences: Counter[str] = Counter()
        self.totals: Counter[str] = Counter()

    def count(self, terms: list[str], language: str) -> None:
        self.occurrences.update(terms)
        self.passages.update(set(terms))
        self.totals["terms"] += len(terms)
        self.totals[f"passages.{language}"] += 1

    def subtract(self, other: "_Tally") -> None:
        self.passages.subtract(other.passages)
        self.occurrences.subtract(other.occurrences)
        self.totals.subtract(other.totals)


class EmbeddedWriter:
    """Works inside the store's open transaction, under the index's write lock."""

    def __init__(self, store: Store, search: SearchWriter) -> None:
        self._store, self._search = store, search
        self._committed_number = store.last_number()
        self._has_added = False
        self._came, self._went = _Tally(), _Tally()
        self._start_afresh()

    def held(self, docs: Collection[str]) -> dict[str, Held]:
        return self._store.held(docs)

    def sources(self, path: str) -> dict[str, SourceState]:
        return self._store.sources(path)

    def documents_from(self, source: str) -> Iterator[str]:
        return self._store.documents_from(source)

    def put(self, documents: Sequence[Prepared]) -> None:
        self._retire([document.origin.doc for document in documents])
        self.insert(documents)
        self._commit_if_due()

    def delete(self, docs: Collection[str]) -> None:
        self._retire(docs)
        self._commit_if_due()

    def set_source(self, source: str, state: SourceState | None) -> None:
        self._store.set_source(source, state)

    def insert(self, documents: Sequence[Prepared]) -> None:
        """Add documents that the store does not hold."""
        if not documents:
            return
        if not self._has_added:
            self._search.delete_after(self._committed_number)  # their numbers are about to be used again
            self._has_added = True
        self._search.add(self._store.insert(documents))
        for document in documents:
            for passage in document.passages:
                self._count(self._came, passage.terms.split(), passage.language)

    def commit(self) -> None:
        connection = self._store.connection
        if connection.total_changes > self._changes_at_commit:
            self._store_counts()
            self._search.commit()
            # Not a count, which an index put in this one's place might share.
            self._store.set_state({"generation": os.urandom(8).hex()})
            self._next_transaction()
        if retired := self._store.take_retired():
            self._search.delete(retired)
            self._search.commit()
            self._next_transaction()
        self._start_afresh()

    def _retire(self, docs: Collection[str]) -> None:
        for doc, held in self._store.held(docs).items():
            for passage in self._store.passages(doc):
                self._count(self._went, passage.terms, passage.language.code)
            self._store.retire(doc)
            self._store.set_source(held.source, SourceState(""))

    def _count(self, tally: _Tally, terms: list[str], language: str) -> None:
        tally.count(terms, language)
        if len(tally.passages) > _MAX_TALLY:
            self._store_counts()

    def _store_counts(self) -> None:
        self._came.subtract(self._went)
        self._store.add_term_counts(self._came.passages, self._came.occurrences)
        state = self._store.state()
        self._store.set_state({name: state.get(name, 0) + change for name, change in self._came.totals.items()})
        self._came, self._went = _Tally(), _Tally()

    def _commit_if_due(self) -> None:
        if time.monotonic() > self._due:
            self.commit()

    def _next_transaction(self) -> None:
        self._store.connection.commit()
        self._store.connection.execute("BEGIN")

    def _start_afresh(self) -> None:
        self._due = time.monotonic() + _COMMIT_SECONDS
        self._changes_at_commit = self._store.connection.total_changes
