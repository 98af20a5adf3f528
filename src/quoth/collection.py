"""A collection of documents, kept in an index."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache, partial
from operator import length_hint
from pathlib import Path
from typing import Any, Self, TypeAlias

from quoth.cache import cache_folder_for
from quoth.cores import usable_cores
from quoth.corpus import Corpus, StrPath, documents_from
from quoth.documents import Document
from quoth.errors import InputError, UnknownDocumentError, check_number
from quoth.index.embedded import EmbeddedIndex
from quoth.index.filters import Filter
from quoth.index.protocol import Index, View
from quoth.index.workers import prepare_all
from quoth.ingest import Progress, SyncReport, sync
from quoth.language import get_language
from quoth.passages import Origin, Passage
from quoth.results import Excerpt, PageStart, Result
from quoth.systems import is_classic

DocumentId: TypeAlias = str | int | os.PathLike[str]

_PAGE = 1000
_QUESTIONS_A_WORKER = 100  # fewer do not pay for starting it


class Collection(Corpus):
    """Documents to ask about, in a folder, at an OpenSearch URL, or with no `location` in memory.

    A missing index is created unless `create` is false. A write fails at once while another process is
    writing, unless `wait` is true. `reader` is the folder of another model. Threads may share a collection.
    """

    def __init__(
        self,
        location: StrPath | None = None,
        *,
        create: bool = True,
        wait: bool = False,
        reader: StrPath | None = None,
    ) -> None:
        super().__init__(reader)
        self._index = _open_index(location, create, wait)
        self._folder = self._index.folder if isinstance(self._index, EmbeddedIndex) else None

    @classmethod
    def cached(cls, *paths: StrPath, reader: StrPath | None = None) -> Self:
        """The index that the user's cache keeps for exactly these paths. `sync` them before asking."""
        return cls(cache_folder_for(paths), wait=True, reader=reader)

    def sync(self, *paths: StrPath, language: str | None = None, progress: Progress | None = None) -> SyncReport:
        """Add, update and remove what changed in these files and folders, and leave the rest alone.

        A bad file in a folder is reported. One that was named directly, or a bad JSON Lines collection,
        raises SyncError once the other files are done. `progress` gets the bytes done and the bytes in all.
        """
        if not paths:
            raise InputError("sync needs at least one path")
        return sync(self._index, paths, language and get_language(language).code, progress)

    def add(self, documents: Iterable[Mapping[str, Any] | Document], *, language: str | None = None) -> None:
        """Add `{"id", "text", "title"?, "date"?, "meta"?}` records, replacing documents of the same id."""
        checked = documents_from([documents] if isinstance(documents, Mapping | Document) else documents)
        if language is not None:
            code = get_language(language).code
            checked = [replace(document, language=document.language or code) for document in checked]
        with self._index.writer() as writer:
            for batch in prepare_all((document, "") for document in checked):
                writer.put(batch)

    def remove(self, *docs: DocumentId) -> None:
        """Remove documents by id. If one is unknown, none is removed."""
        ids = [_id_of(doc) for doc in docs]
        with self._index.writer() as writer:
            held = writer.held(ids)
            for doc in ids:
                if doc not in held:
                    raise UnknownDocumentError(doc)
            writer.delete(held)

    def get(self, doc: DocumentId) -> Document:
        document = self._index.get(doc := _id_of(doc))
        if document is None:
            raise UnknownDocumentError(doc)
        return document

    def read(self, doc: DocumentId, start: int, end: int) -> Excerpt:
        """The whole paragraphs that overlap a range of a document, without loading the rest of it."""
        if not 0 <= start < end:
            raise InputError(f"a range needs 0 <= start < end, not {start} and {end}")
        if (doc := _id_of(doc)) not in self._index:
            raise UnknownDocumentError(doc)
        with self._view(Filter()) as view:
            (passages,) = view.read([(doc, start, end)])
            if not passages:
                return Excerpt(doc, "", start, start, "", [], has_more=False)
            first, text = passages[0], "".join(passage.text for passage in passages)
            end = first.start + len(text)
            has_more = any(passage.start == end for passage in view.read([(doc, end, end + 1)])[0])
        return Excerpt(doc, first.origin.title, first.start, end, text, _page_starts(passages), has_more)

    def origins(self, after: str = "", limit: int = _PAGE) -> list[Origin]:
        """A page of the documents' ids, titles and dates, in order of id."""
        check_number("limit", limit, 0)
        return self._index.origins(after, limit)

    def close(self) -> None:
        self._index.close()

    def __len__(self) -> int:
        return len(self._index)

    def __contains__(self, doc: DocumentId) -> bool:
        try:
            return _id_of(doc) in self._index
        except UnknownDocumentError:
            return False

    def __iter__(self) -> Iterator[str]:
        """The documents' ids, in order."""
        page = self.origins()
        while page:
            yield from (origin.doc for origin in page)
            page = self.origins(page[-1].doc)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _view(self, where: Filter) -> AbstractContextManager[View]:
        return self._index.view(where)

    def _ask_each(self, questions: Iterable[str], jobs: int | None, options: dict[str, Any]) -> Iterator[Result]:
        """A classic system holds the GIL, so a long list goes to worker processes if the index is in a folder."""
        cores = usable_cores()
        workers = min(jobs or cores, cores, length_hint(questions) // _QUESTIONS_A_WORKER)
        if workers < 2 or self._folder is None or not is_classic(options.get("system")):
            return super()._ask_each(questions, jobs, options)
        from quoth.index.pool import map_in_processes

        return map_in_processes(partial(_ask_in_worker, self._folder, options), questions, workers, 8 * workers)


def _ask_in_worker(folder: Path, options: dict[str, Any], question: str) -> Result:
    return _kept_open(folder).ask(question, **options)


@cache
def _kept_open(folder: Path) -> Collection:
    return Collection(folder, create=False)


def _page_starts(passages: list[Passage]) -> list[PageStart]:
    starts: dict[int, int] = {}
    for passage in passages:
        for offset, page in passage.pages:
            starts.setdefault(page, passage.start + offset)
    return [PageStart(page, start) for page, start in starts.items()]


def _id_of(doc: DocumentId) -> str:
    """The id that `sync` gives to a path, or that `add` gives to a number."""
    if isinstance(doc, os.PathLike):
        doc = os.path.realpath(doc)
    elif type(doc) is int:
        doc = str(doc)
    if not isinstance(doc, str) or doc.encode(errors="ignore").decode() != doc:
        raise UnknownDocumentError(str(doc))
    return doc


def _open_index(location: StrPath | None, create: bool, wait: bool) -> Index:
    if location == "":
        raise InputError("the index's location is empty: give a folder or a URL")
    if not isinstance(location, str | os.PathLike | None):
        raise InputError(f"the index's location must be a folder or a URL, not {location!r}")
    if isinstance(location, str) and "://" in location:
        from quoth.index.opensearch import open_url

        return open_url(location, create)
    return EmbeddedIndex(None if location is None else Path(location).expanduser(), create, wait)
