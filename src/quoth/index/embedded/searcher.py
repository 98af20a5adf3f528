"""Search the tantivy index as it was at one commit."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

import tantivy
from tantivy import FieldType, Occur, Query

from quoth.index.bm25 import idf
from quoth.index.embedded.fields import EVERY, SCHEMA, qa_bits
from quoth.index.filters import Filter

_MAX_SIFTING = 8  # hits looked at for each one that is kept


class Search(NamedTuple):
    words: Query
    conditions: list[Query]
    qa_bits: int  # of the required QA-Tokens, if they are the only condition and a common one
    sifting: float  # about how many passages it then takes to find one that has them


class Searcher:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.passages = searcher.num_docs
        self._counted = searcher.doc_freq("labels", EVERY)  # as tantivy's idf counts: deleted passages too
        self._mean_length = 0.0

    def plan(self, weights: Mapping[str, float], required: Collection[str], where: Filter) -> Search:
        words = _any_of([self._weighted(*pair) for pair in sorted(weights.items())]) if weights else Query.all_query()
        conditions = [_any_label(labels) for labels in (required, *where.label_groups) if labels]
        if where.prefixes:
            starts = [Query.fuzzy_term_query(SCHEMA, "paths", p, distance=0, prefix=True) for p in where.prefixes]
            conditions.append(_any_of(starts))
        if where.days:
            conditions.append(Query.range_query(SCHEMA, "day", FieldType.Unsigned, *where.days))
        holders = max((self._searcher.doc_freq("labels", token) for token in required), default=0)
        if len(conditions) == 1 and holders * _MAX_SIFTING > self._counted:
            return Search(words, conditions, qa_bits(" ".join(required)), self._counted / holders)
        return Search(words, conditions, 0, 1)

    def top(self, search: Search, limit: int) -> list[tuple[float, int]]:
        """Scores and keys, best first.

        tantivy scores a bare union of terms much faster than an intersection, so for a common QA-Token it is
        quicker to sift the best hits than to ask for it.
        """
        hits = self._sifted(search, limit) if search.qa_bits else None
        if hits is None:
            clauses = [search.words, *(Query.const_score_query(condition, 0) for condition in search.conditions)]
            query = Query.boolean_query([(Occur.Must, q) for q in clauses]) if search.conditions else search.words
            hits = self._searcher.search(query, limit, count=False).hits
        return [(score, key) for (score, _), key in zip(hits, self._values("key", hits), strict=True)]

    def mean_length(self, search: Search) -> float:
        """The mean length behind the scores, which tantivy tells only in explaining one. 0 if nothing matches."""
        if not self._mean_length:
            for _, address in self._searcher.search(search.words, 1, count=False).hits:
                explanation = json.loads(search.words.explain(self._searcher, address).to_json())
                self._mean_length = next(_explained_values(explanation, "avgdl"))
        return self._mean_length

    def _sifted(self, search: Search, limit: int) -> list[tuple[float, tantivy.DocAddress]] | None:
        depth = round(2 * limit * search.sifting)
        hits = self._searcher.search(search.words, depth, count=False).hits
        kept = [hit for hit, bits in zip(hits, self._values("qa_bits", hits), strict=True) if bits & search.qa_bits]
        return kept[:limit] if len(kept) >= limit or len(hits) < depth else None

    def _values(self, field: str, hits: list[tuple[float, tantivy.DocAddress]]) -> list[int]:
        return [int(value or 0) for value in self._searcher.fast_field_values(field, [hit[1] for hit in hits])]

    def _weighted(self, term: str, weight: float) -> Query:
        """A term whose weight replaces tantivy's idf, which drifts as documents are deleted."""
        holders = self._searcher.doc_freq("terms", term)
        return Query.boost_query(Query.term_query(SCHEMA, "terms", term, "freq"), weight / idf(holders, self._counted))


def _explained_values(explanation: dict[str, Any], name: str) -> Iterator[float]:
    if explanation["description"].startswith(name):
        yield explanation["value"]
    for detail in explanation.get("details", []):
        yield from _explained_values(detail, name)


def _any_of(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _any_label(labels: Collection[str]) -> Query:
    return _any_of([Query.term_query(SCHEMA, "labels", label, "basic") for label in labels])
