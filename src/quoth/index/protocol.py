"""What the pipeline needs from an index, whichever engine is behind it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from quoth.passages import Passage


@dataclass(frozen=True)
class Statistics:
    """Counts over the live documents of the whole collection. A term that none holds is left out."""

    passages: int
    terms: int  # occurrences of terms, so stop words do not count
    passages_with: Mapping[str, int]
    occurrences: Mapping[str, int]
    languages: Sequence[str]  # the codes in use, the most used first


class View(Protocol):
    """An index at one moment, seen through a filter."""

    def statistics(self, terms: Collection[str]) -> Statistics: ...

    def search(
        self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()
    ) -> list[Passage]:
        """About `limit` passages that hold a weighted term and, if any are `required`, one of those.

        They are the best by BM25, each weight standing for its term's idf. Engines estimate lengths and
        counts, so callers ask for more than they need and score the passages again.
        """

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        """For each (document, start, end), the passages that overlap it, in order."""
