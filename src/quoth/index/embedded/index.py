"""Open the embedded index, and keep its search index in step with its store."""

import os
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from quoth.documents import Document
from quoth.errors import IndexBusyError, InputError, QuothError
from quoth.index.embedded.database import FileDatabase, MemoryDatabase
from quoth.index.embedded.fields import ENGINE
from quoth.index.embedded.folder import DATABASE, SEARCH_PREFIX, claim_folder, is_read_only, write_lock
from quoth.index.embedded.search import SearchIndex
from quoth.index.embedded.searcher import Searcher
from quoth.index.embedded.store import Store, passages_by_language
from quoth.index.embedded.view import EmbeddedView
from quoth.index.embedded.writer import EmbeddedWriter
from quoth.index.filters import Filter
from quoth.index.fingerprints import analyser_fingerprint
from quoth.index.workers import prepare_all
from quoth.passages import Origin

_PAGE = 500


class EmbeddedIndex:
    """In `folder`, or in memory. With `wait`, a writer queues behind another process instead of failing."""

    def __init__(self, folder: Path | None, create: bool = True, wait: bool = False) -> None:
        if folder:
            claim_folder(folder, create)
        self.folder = folder and folder.absolute()
        self._wait = wait
        self._is_read_only = folder is not None and is_read_only(folder)
        self._database = FileDatabase(self.folder / DATABASE, self._is_read_only) if self.folder else MemoryDatabase()
        self._writing = threading.Lock()
        self._in_memory: SearchIndex | None = None
        self._loaded: tuple[str, Searcher] | None = None  # with the generation of the store that it serves
        self._load_or_rebuild()

    @contextmanager
    def view(self, where: Filter) -> Iterator[EmbeddedView]:
        while True:
            with self._database.reading() as store:
                state, loaded = store.state(), self._loaded
                if loaded and loaded[0] == state.get("generation"):
                    yield EmbeddedView(store, state, loaded[1], where)
                    return
            self._load_or_rebuild()

    @contextmanager
    def writer(self) -> Iterator[EmbeddedWriter]:
        if self._is_read_only:
            raise InputError(f"the index {self.folder} is read-only")
        with (
            self._locked(self._wait),
            self._database.writing() as store,
            closing(self._search(store.state()).writer()) as search,
        ):
            writer = EmbeddedWriter(store, search)
            yield writer
            writer.commit()

    def get(self, doc: str) -> Document | None:
        with self._database.reading() as store:
            return store.document(doc)

    def origins(self, after: str, limit: int) -> list[Origin]:
        with self._database.reading() as store:
            return store.origins(after, limit)

    def __contains__(self, doc: str) -> bool:
        with self._database.reading() as store:
            return bool(store.held([doc]))

    def __len__(self) -> int:
        with self._database.reading() as store:
            return store.count()

    def close(self) -> None:
        self._database.close()
        self._in_memory = self._loaded = None

    def _state(self) -> dict[str, Any]:
        if not self._database.exists():
            return {}
        with self._database.reading() as store:
            return store.state() if store.exists() else {}

    def _search(self, state: Mapping[str, Any]) -> SearchIndex:
        return self._in_memory or SearchIndex(self.folder and self.folder / state["search"])

    def _load(self) -> bool:
        """Load the search index, unless it is outdated, lost or damaged."""
        state = self._state()
        while state.get("fingerprint") == _fingerprint():
            searcher = self._search(state).searcher(self._is_read_only)
            # A searcher serves a generation only if that generation was current before and after it loaded.
            before, state = state, self._state()
            if before == state:
                if searcher is None or searcher.passages < sum(passages_by_language(state).values()):
                    return False
                self._loaded = state["generation"], searcher
                return True
        return False

    def _load_or_rebuild(self) -> None:
        while not self._load():
            if self._is_read_only:
                raise QuothError(f"the index {self.folder} must be rebuilt, but is read-only: open a writable copy")
            # Whoever holds the lock rebuilds first, and may then write for hours: so look again, do not queue.
            with suppress(IndexBusyError), self._locked(wait=False):
                return

    @contextmanager
    def _locked(self, wait: bool) -> Iterator[None]:
        """The right to write, to an index whose two halves agree. Threads always queue for it."""
        with self._writing, write_lock(self.folder, wait) if self.folder else nullcontext():
            if not self._load():
                self._rebuild()
                if not self._load():
                    raise QuothError(f"the index {self.folder}: its search index cannot be opened")
            yield

    def _rebuild(self) -> None:
        """Derive everything from the stored documents again. It takes effect in one commit, or not at all."""
        self._database.create()
        self._delete_unused_searches()  # a rebuild that was interrupted left one, perhaps on a full disk
        name = SEARCH_PREFIX + os.urandom(4).hex()
        index = SearchIndex(self.folder and self.folder / name)
        index.create()
        with self._database.writing() as store, closing(index.writer()) as search:
            writer = EmbeddedWriter(store, search)
            store.clear_derived()
            store.set_state({"fingerprint": _fingerprint(), "search": name})
            for batch in prepare_all(_stored(store)):
                for document in batch:
                    store.retire(document.origin.doc)
                writer.insert(batch)
            store.take_retired()  # the new search index never listed them
            writer.commit()
        self._in_memory = None if self.folder else index
        self._delete_unused_searches()

    def _delete_unused_searches(self) -> None:
        in_use = self._state().get("search")
        for search in self.folder.glob(f"{SEARCH_PREFIX}*") if self.folder else ():
            if search.name != in_use:
                shutil.rmtree(search, ignore_errors=True)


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
