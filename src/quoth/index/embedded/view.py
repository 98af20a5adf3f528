"""Reading the embedded index: tantivy proposes, and the store's snapshot decides."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from quoth.index.embedded.search import Searcher
from quoth.index.embedded.store import Store
from quoth.index.filters import Filter
from quoth.index.protocol import Statistics, rank_languages
from quoth.language import CODES
from quoth.passages import Passage

_MAX_TIES = 1000  # past this many equal scores, the engine's order picks among them


class EmbeddedView:
    def __init__(self, store: Store, state: Mapping[str, Any], searcher: Searcher, where: Filter) -> None:
        self._store, self._state, self._searcher, self._where = store, state, searcher, where

    def statistics(self, terms: Collection[str]) -> Statistics:
        counts = self._store.term_counts(terms)
        passages_in = {code: self._state.get(f"passages.{code}", 0) for code in CODES}
        return Statistics(
            passages=sum(passages_in.values()),
            terms=self._state.get("terms", 0),
            passages_with={term: passages for term, passages, _ in counts},
            occurrences={term: occurrences for term, _, occurrences in counts},
            languages=rank_languages(passages_in),
        )

    def search(self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()) -> list[Passage]:
        query = self._searcher.query(weights, required, self._where)
        depth = limit + limit // 2 + 1
        while True:
            hits = self._searcher.top(query, depth)
            places = self._store.places(key for _, key in hits)
            live = [(-score, places[key][0].doc, key) for score, key in hits if key in places]
            # Look deeper past passages that a write left behind, and to the end of a tie at the cut.
            is_settled = len(live) > limit and (live[limit - 1][0] < live[-1][0] or depth > limit + _MAX_TIES)
            if is_settled or len(hits) < depth:
                return [self._store.passage(key, places[key][0]) for *_, key in sorted(live)[:limit]]
            depth *= 6

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        return [list(self._store.passages(*wanted)) for wanted in ranges]
