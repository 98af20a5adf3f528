"""Open the embedded index, and keep its search index in step with its store."""

import shutil
import threading
import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from quoth.documents import Document
from quoth.errors import IndexBusyError
from quoth.index.embedded.database import Database
from quoth.index.embedded.folder import claim_folder
from quoth.index.embedded.search import ENGINE, Searcher, SearchIndex
from quoth.index.embedded.store import Store
from quoth.index.embedded.view import EmbeddedView
from quoth.index.embedded.writer import EmbeddedWriter
from quoth.index.filters import Filter
from quoth.index.prepared import analyser_fingerprint
from quoth.index.workers import prepare_all
from quoth.language import CODES
from quoth.passages import Origin

_PAGE = 500


class EmbeddedIndex:
    """In `folder`, or in memory. With `wait`, a writer queues behind another process instead of failing."""

    def __init__(self, folder: Path | None, create: bool = True, wait: bool = False) -> None:
        self._folder = folder and folder.absolute()
        self._wait = wait
        if folder:
            claim_folder(folder, create)
        self._database = Database(self._folder and self._folder / "documents.db")
        self._writing, self._reloading = threading.Lock(), threading.Lock()
        self._searches: dict[str, SearchIndex] = {}
        self._searcher: tuple[int, Searcher] | None = None
        if not self._is_current():
            with self._write_lock(wait=True):
                if not self._is_current():
                    self._rebuild()

    @contextmanager
    def view(self, where: Filter) -> Iterator[EmbeddedView]:
        while True:
            with self._database.transaction() as store:
                state = store.state()
                if self._searcher and (loaded := self._searcher)[0] == state["generation"]:
                    yield EmbeddedView(store, state, loaded[1], where)
                    return
            # A searcher serves a generation only if that generation was current before and after it loaded.
            with self._reloading:
                searcher = self._search(state).searcher()
                if self._state()["generation"] == state["generation"]:
                    self._searcher = state["generation"], searcher

    @contextmanager
    def writer(self) -> Iterator[EmbeddedWriter]:
        with (
            self._write_lock(self._wait),
            self._database.transaction() as store,
            closing(self._search(store.state()).writer()) as search,
        ):
            writer = EmbeddedWriter(store, search)
            yield writer
            writer.commit()

    def get(self, doc: str) -> Document | None:
        with self._database.transaction() as store:
            return store.document(doc)

    def origins(self, after: str, limit: int) -> list[Origin]:
        with self._database.transaction() as store:
            return store.origins(after, limit)

    def __contains__(self, doc: str) -> bool:
        with self._database.transaction() as store:
            return bool(store.held([doc]))

    def __len__(self) -> int:
        with self._database.transaction() as store:
            return store.count()

    def close(self) -> None:
        self._database.close()
        self._searches, self._searcher = {}, None

    def _state(self) -> dict[str, Any]:
        with self._database.transaction() as store:
            return store.state()

    def _search(self, state: Mapping[str, Any]) -> SearchIndex:
        name = state["search"]
        if name not in self._searches:
            self._searches = {name: SearchIndex(self._folder and self._folder / name, create=False)}
        return self._searches[name]

    def _is_current(self) -> bool:
        state = self._state()
        if state.get("fingerprint") == _fingerprint():
            with suppress(ValueError, OSError):  # a search index that is lost or damaged is rebuilt too
                self._search(state)
                return True
        return False

    def _rebuild(self) -> None:
        """Derive everything from the stored documents again. It takes effect in one commit, or not at all."""
        name = f"search-{uuid.uuid4().hex[:8]}"
        if self._folder:
            (self._folder / name).mkdir()
        index = SearchIndex(self._folder and self._folder / name, create=True)
        with self._database.transaction() as store, closing(index.writer()) as search:
            writer = EmbeddedWriter(store, search)
            store.clear_term_counts()
            totals = dict.fromkeys(["terms", *(f"passages.{code}" for code in CODES)], 0)
            store.set_state({"fingerprint": _fingerprint(), "search": name, **totals})
            for batch in prepare_all(_stored(store)):
                for document in batch:
                    store.retire(document.origin.doc)
                writer.insert(batch)
            store.take_retired()  # the new search index never listed them
            writer.commit()
        self._searches = {name: index}
        for outdated in self._folder.glob("search-*") if self._folder else ():
            if outdated.name != name:
                shutil.rmtree(outdated, ignore_errors=True)

    @contextmanager
    def _write_lock(self, wait: bool) -> Iterator[None]:
        """Threads queue. The system releases the lock between processes if its holder is killed."""
        with self._writing:
            if self._folder is None:
                yield
                return
            import filelock

            lock = filelock.FileLock(self._folder / "write.lock")
            try:
                lock.acquire(blocking=wait)
            except filelock.Timeout:
                message = f"another process is writing to the index {self._folder}: try again when it ends"
                raise IndexBusyError(message) from None
            try:
                yield
            finally:
                lock.release()


def _fingerprint() -> str:
    return f"{analyser_fingerprint()} {ENGINE}"


def _stored(store: Store) -> Iterator[tuple[Document, str]]:
    """Every document with its source, a page at a time, so that the store can change meanwhile."""
    after = ""
    while docs := [origin.doc for origin in store.origins(after, _PAGE)]:
        for doc, held in store.held(docs).items():
            if document := store.document(doc):
                yield document, held.source
        after = docs[-1]
