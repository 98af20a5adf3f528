"""Open and write the tantivy index, which can always be rebuilt from the store."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tantivy
from tantivy import FieldType, Query

from quoth.errors import QuothError
from quoth.index.embedded.fields import SCHEMA, entries
from quoth.index.embedded.searcher import Searcher
from quoth.index.embedded.store import first_key
from quoth.index.prepared import Prepared

_WRITER_MEMORY = 32_000_000


class SearchIndex:
    """In `folder`, or in memory. Nothing is opened until it is needed."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._index: tantivy.Index | None = None

    def create(self) -> None:
        with _explained():
            if self._folder:
                self._folder.mkdir()
            self._index = tantivy.Index(SCHEMA, str(self._folder) if self._folder else None)
            self._index.config_reader("manual")

    def open(self) -> tantivy.Index:
        self._index = self._index or tantivy.Index.open(str(self._folder))
        return self._index

    def searcher(self, read_only: bool) -> Searcher | None:
        """The index as last committed, or None if it is lost or damaged."""
        try:
            with _explained():
                if self._index:
                    self._index.reload()
                elif self._folder and read_only:
                    return _read_only_searcher(self._folder)
                return Searcher(self.open().searcher())
        except QuothError:
            return None

    def writer(self) -> "SearchWriter":
        return SearchWriter(self)


def _read_only_searcher(folder: Path) -> Searcher:
    """tantivy writes a lock file even to read, so it is shown a folder of links. It maps every file at once."""
    import tempfile

    with tempfile.TemporaryDirectory() as mirror:
        for file in folder.glob("[!.]*"):
            Path(mirror, file.name).symlink_to(file)
        return Searcher(tantivy.Index.open(mirror).searcher())


class SearchWriter:
    """Starts tantivy's writer on first use, so that a sync with nothing to do stays quick."""

    def __init__(self, index: SearchIndex) -> None:
        self._index = index
        self._writer: tantivy.IndexWriter | None = None

    def add(self, numbered: list[tuple[int, Prepared]]) -> None:
        with self._writing() as writer:
            for number, document in numbered:
                for entry in entries(number, document):
                    writer.add_document(entry)

    def delete(self, numbers: Collection[int]) -> None:
        with self._writing() as writer:
            writer.delete_documents_by_query(Query.term_set_query(SCHEMA, "labels", [f"#{n}" for n in numbers]))

    def delete_after(self, number: int) -> None:
        with self._writing() as writer:
            keys = Query.range_query(SCHEMA, "key", FieldType.Unsigned, first_key(number + 1), 2**64 - 1)
            writer.delete_documents_by_query(keys)

    def commit(self) -> None:
        if self._writer:
            with self._writing() as writer:
                writer.commit()

    def close(self) -> None:
        """Drop what is not committed, and release tantivy's lock."""
        if self._writer:
            with suppress(ValueError):  # a merge that fails leaves its segments as they were
                self._writer.wait_merging_threads()
            self._writer = None

    @contextmanager
    def _writing(self) -> Iterator[tantivy.IndexWriter]:
        with _explained():
            self._writer = self._writer or self._index.open().writer(_WRITER_MEMORY, num_threads=1)
            yield self._writer


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:  # tantivy reports a full disk, among other things, as the first
        raise QuothError(f"the search index: {error}") from error
