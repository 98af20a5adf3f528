"""The tantivy index. It knows passages by key only, and can always be rebuilt from the store."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import tantivy
from tantivy import FieldType, Occur, Query

from quoth.errors import QuothError
from quoth.index.bm25 import idf
from quoth.index.embedded.store import first_key
from quoth.index.filters import Filter
from quoth.index.prepared import Prepared

ENGINE = vars(tantivy)["__version__"]  # with its index format; the type stubs do not export it
_WRITER_MEMORY = 48_000_000
_EVERY = "*"  # a label on every passage


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("key", fast=True)
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    # QA-Tokens, metadata labels and the document's number: searched like words, but not part of the length.
    builder.add_text_field("labels", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("paths", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("day", fast=True)
    return builder.build()


_SCHEMA = _schema()


class SearchIndex:
    def __init__(self, folder: Path | None, create: bool) -> None:
        if folder and not create:
            self._index = tantivy.Index.open(str(folder))
        else:
            self._index = tantivy.Index(_SCHEMA, str(folder) if folder else None)
        self._index.config_reader("manual")

    def searcher(self) -> "Searcher":
        """The index as last committed."""
        self._index.reload()
        return Searcher(self._index.searcher())

    def writer(self) -> "SearchWriter":
        return SearchWriter(self._index)


class Searcher:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self._counted = searcher.doc_freq("labels", _EVERY)  # as tantivy's idf counts: deleted passages too

    def query(self, weights: Mapping[str, float], required: Collection[str], where: Filter) -> Query:
        words = _any_of([self._weighted(*pair) for pair in sorted(weights.items())]) if weights else Query.all_query()
        conditions = [_any_label(labels) for labels in (required, *where.label_groups) if labels]
        if where.prefixes:
            starts = [Query.fuzzy_term_query(_SCHEMA, "paths", p, distance=0, prefix=True) for p in where.prefixes]
            conditions.append(_any_of(starts))
        if where.days:
            conditions.append(Query.range_query(_SCHEMA, "day", FieldType.Unsigned, *where.days))
        if not conditions:
            return words  # a bare union of terms lets tantivy skip whole blocks
        unscored = [Query.const_score_query(condition, 0) for condition in conditions]
        return Query.boolean_query([(Occur.Must, query) for query in (words, *unscored)])

    def top(self, query: Query, limit: int) -> list[tuple[float, int]]:
        """Scores and keys, best first."""
        hits = self._searcher.search(query, limit, count=False).hits
        keys = self._searcher.fast_field_values("key", [address for _, address in hits])
        return [(score, int(key or 0)) for (score, _), key in zip(hits, keys, strict=True)]

    def _weighted(self, term: str, weight: float) -> Query:
        """A term whose weight replaces tantivy's idf, which drifts as documents are deleted."""
        own_idf = idf(self._searcher.doc_freq("terms", term), self._counted)
        return Query.boost_query(Query.term_query(_SCHEMA, "terms", term, "freq"), weight / own_idf)


class SearchWriter:
    """Starts tantivy's writer on first use, so that a sync with nothing to do stays quick."""

    def __init__(self, index: tantivy.Index) -> None:
        self._index = index
        self._writer: tantivy.IndexWriter | None = None

    def add(self, number: int, document: Prepared) -> None:
        labels = " ".join([_EVERY, f"#{number}", *document.facets.labels])
        with self._writing() as writer:
            for passage in document.passages:
                entry = tantivy.Document()
                entry.add_unsigned("key", first_key(number) + passage.start)
                entry.add_text("terms", passage.terms)
                entry.add_text("labels", f"{labels} {passage.qa_tokens}")
                for path in document.facets.paths:
                    entry.add_text("paths", path)
                if document.facets.day:
                    entry.add_unsigned("day", document.facets.day)
                writer.add_document(entry)

    def delete(self, numbers: Collection[int]) -> None:
        with self._writing() as writer:
            writer.delete_documents_by_query(_any_label([f"#{number}" for number in numbers]))

    def delete_after(self, number: int) -> None:
        with self._writing() as writer:
            keys = Query.range_query(_SCHEMA, "key", FieldType.Unsigned, first_key(number + 1), 2**64 - 1)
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
        try:
            self._writer = self._writer or self._index.writer(_WRITER_MEMORY, num_threads=1)
            yield self._writer
        except ValueError as error:  # how tantivy reports a full disk, among other things
            raise QuothError(f"cannot write the search index: {error}") from error


def _any_of(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _any_label(labels: Collection[str]) -> Query:
    return _any_of([Query.term_query(_SCHEMA, "labels", label, "basic") for label in labels])
