"""Reading OpenSearch. Each call is one round trip, unless it needs more than one page of results."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from quoth.errors import InputError
from quoth.index.bm25 import idf
from quoth.index.filters import Filter
from quoth.index.opensearch import schema
from quoth.index.opensearch.client import MAX_PAGE, Client, Json, Search
from quoth.index.protocol import Statistics, rank_languages
from quoth.passages import Passage

_MAX_CLAUSES = 800  # of indices.query.bool.max_clause_count's 1,024; the rest are for the question
_MAX_PREFIX_BYTES = 1000  # index.max_regex_length
_READ_PAGE = 200

# These two are answered from the shards' caches until the next refresh.
_TOTALS = Search(
    {
        "size": 0,
        "query": schema.IS_PASSAGE,
        "aggs": {
            "languages": {"terms": {"field": "language"}},
            "length": {"sum": {"field": "length"}},
            "distinct": {"sum": {"field": "distinct"}},
        },
    }
)
_LOOSE = Search(
    {
        "size": 0,
        "query": schema.IS_UNSETTLED,
        "aggs": {"versions": {"terms": {"field": "loose.version", "size": 60_000}}},  # search.max_buckets is 65,535
    }
)


class OpenSearchView:
    """It keeps to the first version that it meets of each document, so that two are never pieced together."""

    def __init__(self, client: Client, where: Filter) -> None:
        self._client, self._conditions = client, _conditions(where)
        self._versions: dict[str, str] = {}
        self._idfs: dict[str, float] = {}

    def statistics(self, terms: Collection[str]) -> Statistics:
        counts = [Search({"size": 0, "track_total_hits": True, "query": {"term": {"terms": term}}}) for term in terms]
        first, *replies = self._client.search([_TOTALS, *counts])
        totals = first["aggregations"]
        passages_in = {bucket["key"]: bucket["doc_count"] for bucket in totals["languages"]["buckets"]}
        passages, length = sum(passages_in.values()), int(totals["length"]["value"])
        holders = {term: reply["hits"]["total"]["value"] for term, reply in zip(terms, replies, strict=True)}
        self._idfs |= {term: idf(count, passages) for term, count in holders.items()}
        held = {term: count for term, count in holders.items() if count}
        repeats = length / max(totals["distinct"]["value"], 1)  # a term is taken to repeat as the average one does
        occurrences = {term: round(count * repeats) for term, count in held.items()}
        return Statistics(passages, length, held, occurrences, rank_languages(passages_in))

    def search(self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()) -> list[Passage]:
        if unknown := weights.keys() - self._idfs.keys():
            self.statistics(unknown)
        # Each weight replaces the engine's idf, which is collection-wide because the search is distributed.
        words = [
            {"term": {"terms": {"value": term, "boost": weight / self._idfs[term]}}}
            for term, weight in sorted(weights.items())
        ]
        conditions = [*self._conditions, *([{"terms": {"labels": sorted(required)}}] if required else [])]
        body = {
            "query": {"bool": {"must": _any_of(words) if words else schema.IS_PASSAGE, "filter": conditions}},
            "sort": ["_score", "doc", "start", "version"],
            "size": min(limit, MAX_PAGE),
            "track_total_hits": False,
        }
        (passages,) = self._passages([Search(body, is_distributed=True)])
        return list(islice(passages, limit))

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        return [list(passages) for passages in self._passages([self._overlapping(*wanted) for wanted in ranges])]

    def _overlapping(self, doc: str, start: int, end: int) -> Search:
        conditions = [
            {"term": {"version": self._versions[doc]} if doc in self._versions else {"doc": doc}},
            {"range": {"start": {"lt": min(end, schema.MAX_OFFSET)}}},
            {"range": {"end": {"gt": min(start, schema.MAX_OFFSET)}}},
        ]
        body = {"query": {"bool": {"filter": conditions}}, "sort": ["start", "version"], "size": _READ_PAGE}
        return Search(body, schema.key_of(doc))

    def _passages(self, searches: list[Search]) -> list[Iterator[Passage]]:
        first, *replies = self._client.search([_LOOSE, *searches])
        loose = {bucket["key"] for bucket in first["aggregations"]["versions"]["buckets"]}
        return [self._live(self._client.hits(*pair), loose) for pair in zip(searches, replies, strict=True)]

    def _live(self, hits: Iterable[Json], loose: set[str]) -> Iterator[Passage]:
        for hit in hits:
            doc, version = hit["_source"]["doc"], hit["_source"]["version"]
            if version not in loose and self._versions.setdefault(doc, version) == version:
                yield schema.read_passage(hit["_source"])


def _conditions(where: Filter) -> list[Json]:
    prefixes = sorted(set(where.prefixes))
    if len(prefixes) + len(where.label_groups) > _MAX_CLAUSES:
        raise InputError(f"where: OpenSearch takes {_MAX_CLAUSES} keys and paths; a relative path counts twice")
    if any(len(prefix.encode()) >= _MAX_PREFIX_BYTES for prefix in prefixes):
        raise InputError(f"where: OpenSearch takes a path of under {_MAX_PREFIX_BYTES:,} bytes")
    conditions: list[Json] = [{"terms": {"labels": labels}} for labels in where.label_groups]
    if prefixes:
        conditions.append(_any_of([{"prefix": {"paths": prefix}} for prefix in prefixes]))
    if where.days:
        conditions.append({"range": {"day": {"gte": where.days[0], "lte": where.days[1]}}})
    return conditions


def _any_of(queries: list[Json]) -> Json:
    return {"bool": {"should": queries}}
