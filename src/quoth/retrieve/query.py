"""A question's words as the index knows them, and the passages that they find."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from quoth.index.bm25 import bm25, idf
from quoth.index.protocol import Statistics, View
from quoth.language import CODES, Language, detect_language, get_language
from quoth.language.tokens import WORD
from quoth.passages import Passage
from quoth.retrieve.spelling import spellings
from quoth.retrieve.thesaurus import related_terms

_MAX_WORDS = 48  # the rarest are kept
_FEWEST_PASSAGES = 100  # among fewer, a word that all hold is the subject, not a common word


class Word(NamedTuple):
    """A word of the question. It has a term for each language in the collection; any of them matches it."""

    text: str
    terms: frozenset[str]
    holders: int  # passages; none if the collection never uses the word
    occurrences: int
    idf: float
    related: frozenset[str] = frozenset()  # the terms of its near synonyms


@dataclass(frozen=True)
class Query:
    text: str  # as respelled
    words: list[Word]
    language: Language
    statistics: Statistics
    related_weight: float = 0  # what a near synonym counts for, against the word itself

    @property
    def weights(self) -> dict[str, float]:
        held = self.statistics.passages_with
        own = {term: word.idf for word in self.words for term in word.terms if term in held}
        if not self.related_weight:
            return own
        return {
            term: self.related_weight * min(word.idf, _idf(held[term], self.statistics))
            for word in self.words
            for term in sorted(word.related)
            if term in held
        } | own


class Hit(NamedTuple):
    passage: Passage
    score: float


def build_query(text: str, view: View, language: Language | None = None, loosely: bool = False) -> Query:
    """The distinct content words of a text, in order. This is one request to the index.

    Without a `language`, the text's own words tell it, or failing that the collection's.
    Read `loosely`, words bring their near synonyms, and one that the collection never uses gives way to one that it
    does, if it seems a slip for that.
    """
    guesses = {word: spellings(word) if loosely else [] for word in WORD.findall(text)}
    terms = {word: _terms_by_language(word, loosely) for word in chain(guesses, *guesses.values())}
    statistics = view.statistics(
        {term for by_language in terms.values() for own, related in by_language.values() for term in (own, *related)}
    )
    language = language or detect_language(text, (*statistics.languages, *CODES)[0])

    def weigh(word: str) -> Word:
        return _weigh(word, [terms[word][code] for code in statistics.languages], statistics)

    def meant(word: str) -> str:
        if not guesses[word] or weigh(word).holders:
            return word
        return max([word, *guesses[word]], key=lambda guess: weigh(guess).holders)

    text = WORD.sub(lambda found: meant(found[0]), text)
    is_shouted = text.isupper()  # its stop words would pass for acronyms
    content = {language.term(word.lower() if is_shouted else word): word for word in map(meant, guesses)}
    words = [weigh(word) for term, word in content.items() if term]
    kept = set(sorted(words, key=lambda word: (not word.holders, word.holders))[:_MAX_WORDS])
    return Query(text, [word for word in words if word in kept], language, statistics)


def best_passages(query: Query, view: View, limit: int, required: Collection[str] = ()) -> list[Hit]:
    """The best passages by BM25, holding one of the `required` QA-Tokens if any are given."""
    weights = query.weights
    return by_score(view.search(weights, limit, required), query) if weights else []


def by_score(passages: Iterable[Passage], query: Query) -> list[Hit]:
    weights = query.weights
    hits = [Hit(passage, bm25(passage, weights, query.statistics)) for passage in passages]
    return sorted(hits, key=lambda hit: (-hit.score, hit.passage.place))


def _terms_by_language(word: str, loosely: bool) -> dict[str, tuple[str, frozenset[str]]]:
    """A word's stem and its near synonyms' in each language. A name has none."""
    stems = {language: language.stem(word) for language in map(get_language, CODES)}
    return {
        language.code: (stem, related_terms(stem, language) if loosely and word.islower() else frozenset())
        for language, stem in stems.items()
    }


def _weigh(word: str, by_language: list[tuple[str, frozenset[str]]], statistics: Statistics) -> Word:
    terms = frozenset(own for own, _ in by_language)
    related = frozenset(term for _, others in by_language for term in others)
    holders = min(sum(statistics.passages_with.get(term, 0) for term in terms), statistics.passages)
    occurrences = sum(statistics.occurrences.get(term, 0) for term in terms)
    return Word(word, terms, holders, occurrences, _idf(holders, statistics), related)


def _idf(holders: int, statistics: Statistics) -> float:
    return idf(holders, max(statistics.passages, _FEWEST_PASSAGES))
