"""A view of a few documents held in a list: one question's worth, with no index to build."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from quoth.documents import Document
from quoth.index.bm25 import bm25
from quoth.index.cutting import cut_passages
from quoth.index.protocol import Statistics, rank_languages
from quoth.passages import Passage


class TextsView:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._by_document = {document.id: list(cut_passages(document)) for document in documents}
        self._passages = [passage for passages in self._by_document.values() for passage in passages]

    def statistics(self, terms: Collection[str]) -> Statistics:
        wanted = set(terms)
        occurrences: Counter[str] = Counter()
        holders: Counter[str] = Counter()
        for passage in self._passages:
            found = list(filter(wanted.__contains__, passage.terms))
            occurrences.update(found)
            holders.update(set(found))
        languages = Counter(passage.language.code for passage in self._passages)
        total = sum(len(passage.terms) for passage in self._passages)
        return Statistics(len(self._passages), total, holders, occurrences, rank_languages(languages))

    def search(self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()) -> list[Passage]:
        statistics = self.statistics(())
        found = [
            passage
            for passage in self._passages
            if (not weights or not weights.keys().isdisjoint(passage.terms))
            and (not required or not set(required).isdisjoint(passage.qa_tokens))
        ]
        return heapq.nsmallest(limit, found, key=lambda p: (-bm25(p, weights, statistics), p.place))

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        return [
            [p for p in self._by_document.get(doc, []) if p.start < end and start < p.start + len(p.text)]
            for doc, start, end in ranges
        ]
