"""Reading the embedded index: tantivy proposes, and the store's snapshot decides."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from quoth.index.bm25 import bm25
from quoth.index.embedded.fields import stored_length
from quoth.index.embedded.searcher import Search, Searcher
from quoth.index.embedded.store import Store, passages_by_language
from quoth.index.filters import Filter
from quoth.index.protocol import Statistics, rank_languages
from quoth.passages import Origin, Passage

_MAX_TIES = 2000  # past this many scores that are too close to call, the engine's order picks among them
_FEW = 50
_ROUNDING = 1.00001  # the engine adds 32-bit floats, in an order that depends on its segments


class _Hit(NamedTuple):
    score: float
    origin: Origin
    key: int


class EmbeddedView:
    """Which passages a search finds depends on the live documents alone, not on how they got there.

    tantivy's mean passage length counts deleted passages, so its scores drift, but by a known factor at most.
    The hits that this leaves too close to the cut are scored again from live counts.
    """

    def __init__(self, store: Store, state: Mapping[str, Any], searcher: Searcher, where: Filter) -> None:
        self._store, self._searcher, self._where = store, searcher, where
        passages_in = passages_by_language(state)
        self._totals = Statistics(sum(passages_in.values()), state.get("terms", 0), {}, {}, rank_languages(passages_in))
        self._fetched: dict[int, Passage] = {}  # a deeper search finds the same passages again

    def statistics(self, terms: Collection[str]) -> Statistics:
        counts = self._store.term_counts(terms)
        return Statistics(
            passages=self._totals.passages,
            terms=self._totals.terms,
            passages_with={term: passages for term, passages, _ in counts},
            occurrences={term: occurrences for term, _, occurrences in counts},
            languages=self._totals.languages,
        )

    def search(self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()) -> list[Passage]:
        if limit < 1 or not self._totals.passages:
            return []
        search = self._searcher.plan(weights, required, self._where)
        slack = _ROUNDING * (self._drift(search) if weights else 1)
        hits = self._contenders(search, limit, slack)
        if len(hits) > limit:
            sure = [hit for hit in hits if hit.score > hits[limit].score * slack]
            hits = sure + self._rescored(hits[len(sure) :], weights)[: limit - len(sure)]
        return [self._passage(hit) for hit in hits]

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        return [
            [passage for passage in self._store.passages(doc, start, end) if start < passage.start + len(passage.text)]
            for doc, start, end in ranges
        ]

    def _passage(self, hit: _Hit) -> Passage:
        if hit.key not in self._fetched:
            self._fetched[hit.key] = self._store.passage(hit.key, hit.origin)
        return self._fetched[hit.key]

    def _drift(self, search: Search) -> float:
        """The factor by which the engine's scores may differ from a fresh index's."""
        engine, live = self._searcher.mean_length(search), self._totals.terms / self._totals.passages
        return max(engine / live, live / engine) if engine and live else 1

    def _contenders(self, search: Search, limit: int, slack: float) -> list[_Hit]:
        """The live hits that may be among the best `limit`, best first."""
        depth = limit + limit // 2 + 1
        while True:
            found = self._searcher.top(search, depth)
            origins = self._store.origins_of(key for _, key in found)
            hits = [_Hit(score, origins[key], key) for score, key in found if key in origins]
            hits.sort(key=lambda hit: (-hit.score, hit.origin.doc, hit.key))
            floor = hits[limit - 1].score / slack if len(hits) >= limit else 0
            # Look deeper past passages that a write left behind, and to the end of a tie at the cut.
            if len(found) < depth or found[-1][0] < floor or len(hits) > limit + _MAX_TIES:
                return [hit for hit in hits if hit.score >= floor]
            depth *= 6

    def _rescored(self, hits: list[_Hit], weights: Mapping[str, float]) -> list[_Hit]:
        """In a fresh index's order. In a long tie, one passage stands for all that the engine scores alike."""
        scores: dict[float, float] = {}

        def rank(hit: _Hit) -> tuple[float, str, int]:
            if len(hits) <= _FEW or hit.score not in scores:
                passage = self._passage(hit)
                scores[hit.score] = round(bm25(passage, weights, self._totals, stored_length(len(passage.terms))), 9)
            return -scores[hit.score], hit.origin.doc, hit.key

        return sorted(hits, key=rank)
