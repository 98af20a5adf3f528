"""The units of a classic query, and the stretches of text where they match."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from quoth.language.tokens import WORD
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.retrieve.query import Query, Word

_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(frozen=True, eq=False)
class Unit:
    """A word, or words that must follow one another with only stop words between."""

    words: Sequence[Word]
    weight: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def is_among(self, terms: Collection[str]) -> bool:
        return all(not word.terms.isdisjoint(terms) for word in self.words)


class Match(NamedTuple):
    """A unit's place, as the positions of its first and last words among the passage's tokens."""

    first: int
    last: int
    unit: Unit


class Region(NamedTuple):
    """A retrieved stretch of a passage."""

    passage: Passage
    start: int
    end: int
    score: float
    matches: Sequence[Match] = ()

    def describe(self) -> dict[str, Any]:
        return {"doc": self.passage.origin.doc, "score": self.score, "text": self.passage.text[self.start : self.end]}


def keyword_query(query: Query, question: Analysis) -> Query:
    """The query less the words that only ask, such as "many" and "year"."""
    return replace(query, words=words_of(" ".join(question.keywords), query) or query.words)


def words_of(text: str, query: Query) -> list[Word]:
    """The query's words that a part of the question uses, in the order of that part."""
    stem = query.language.stem
    by_stem = {stem(word.text): word for word in query.words}
    return [by_stem[key] for key in dict.fromkeys(map(stem, WORD.findall(text))) if key in by_stem]


def find_matches(passage: Passage, units: Iterable[Unit]) -> list[Match]:
    """Every place of every unit, in order."""
    positions, terms = content_words(passage)
    starting: dict[str, list[Unit]] = {}
    for unit in units:
        for term in unit.words[0].terms:
            starting.setdefault(term, []).append(unit)
    return [
        Match(positions[at], positions[at + len(unit.words) - 1], unit)
        for at, term in enumerate(terms)
        if term in starting
        for unit in starting[term]
        if at + len(unit.words) <= len(terms)
        and all(terms[at + step] in word.terms for step, word in enumerate(unit.words))
    ]


def content_words(passage: Passage) -> tuple[list[int], list[str]]:
    """The positions of the tokens that are not stop words, and their terms."""
    positions = [position for position, token in enumerate(passage.tokens) if token.term]
    return positions, [token.term for token in passage.tokens if token.term]


def positions_of(passage: Passage, start: int, end: int) -> range:
    """The positions of the tokens that a stretch of text touches."""
    first = bisect_left(passage.tokens, start + 1, key=_END)
    return range(first, bisect_left(passage.tokens, end, first, key=_START))


def best_first(regions: Iterable[Region], limit: int, per_document: bool = False) -> list[Region]:
    """The top regions. Equal scores keep the order given."""
    ranked = sorted(regions, key=lambda region: -region.score)
    if per_document:
        best: dict[str, Region] = {}
        for region in ranked:
            best.setdefault(region.passage.origin.doc, region)
        ranked = list(best.values())
    return ranked[:limit]
