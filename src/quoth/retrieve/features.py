"""Describe how each retrieved sentence matches the question, without the reader.

Shares are taken over the words that the collection uses, so they mean the same in a collection of any size.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from quoth.documents import BlockKind
from quoth.extract.patterns import definitions
from quoth.language.tokens import WORD, spaced
from quoth.network import Floats
from quoth.passages import Passage
from quoth.question import Analysis, Strategy
from quoth.retrieve.query import Hit, Query, Word
from quoth.retrieve.windows import is_heading

_PREFIX = 5  # letters that two terms must share to count as kin: "inventor" and "invention"


class _Matcher:
    """Finds the question's words among terms."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._size = len(words)
        self._number = {term: number for number, word in enumerate(words) for term in sorted(word.terms)}
        self._prefixes = [(number, f" {term[:_PREFIX]}") for term, number in self._number.items() if len(term) > 3]
        self._related = {t: number for number, word in enumerate(words) for t in word.related if t not in self._number}

    def places(self, terms: list[str]) -> list[tuple[int, int]]:
        """(position, word number) for each match."""
        number = self._number
        return [(at, number[term]) for at, term in enumerate(terms) if term in number]

    def kin(self, terms: list[str]) -> list[tuple[int, int]]:
        joined = " ".join(["", *terms])
        return [(0, number) for number, prefix in self._prefixes if prefix in joined]

    def synonyms(self, terms: list[str]) -> list[tuple[int, int]]:
        return [(0, self._related[term]) for term in self._related.keys() & terms]

    def table(self, places: list[list[tuple[int, int]]]) -> Floats:
        """A row for each text, with 1 for each word that it holds."""
        cells = [row * self._size + number for row, matches in enumerate(places) for _, number in matches]
        table = np.zeros(len(places) * self._size)
        table[cells] = 1
        return table.reshape(len(places), self._size)


def sentence_features(hits: Sequence[Hit], query: Query, question: Analysis) -> dict[str, Floats]:
    """A row for each sentence of each hit, in order."""
    passages, words = [hit.passage for hit in hits], query.words
    matcher = _Matcher(words)
    sentences = [terms for passage in passages for terms in passage.sentence_terms]
    counts = [len(passage.sentences) for passage in passages]
    owner = np.repeat(np.arange(len(hits)), counts)
    firsts = np.cumsum([0, *counts[:-1]])
    position = np.arange(len(sentences)) - firsts[owner]

    places = [matcher.places(terms) for terms in sentences]
    heading_places = [matcher.places(passage.heading_terms) for passage in passages]
    own, heading = matcher.table(places), matcher.table(heading_places)[owner]
    kin = matcher.table([matcher.kin(terms) for terms in sentences])
    synonyms = matcher.table([matcher.synonyms(terms) for terms in sentences])
    before = np.roll(own, 1, axis=0) * (position > 0)[:, None]
    after = np.roll(own, -1, axis=0) * (np.roll(position, -1) > 0)[:, None]
    titled = np.maximum(own, heading)
    in_passage = np.maximum.reduceat(titled, firsts)[owner]

    is_used = np.array([word.holders > 0 for word in words], float)
    weight = _shares(is_used * [word.idf for word in words])
    # A word that few of the retrieved sentences hold is the one that tells them apart.
    telling = _shares(is_used * np.log((len(sentences) + 1) / (titled.sum(0) + 0.5)))
    is_name = np.array([word.text[0].isupper() and not question.question.startswith(word.text) for word in words])
    is_number = np.array([word.text[0].isdigit() for word in words], float)
    share = titled @ weight
    score = np.array([hit.score for hit in hits])
    in_document: dict[str, float] = {}
    for hit in hits:
        in_document[hit.passage.origin.doc] = max(in_document.get(hit.passage.origin.doc, 0), hit.score)
    best, every = max(score[0], 1e-9), np.ones(len(sentences))

    return {
        "own": own @ weight,
        "share": share,
        "telling": titled @ telling,
        "count": titled.sum(1) / max(len(words), 1),
        "keywords": titled @ _shares(_named_in(question.keywords, words) * weight),
        "heading": heading @ weight,
        "heading_asked": np.array(
            [len(m) / (len(p.heading_terms) or 1) for m, p in zip(heading_places, passages, strict=True)]
        )[owner],
        "kin": (kin > titled) @ _shares(np.ones(len(words))),
        "synonyms": (synonyms > titled) @ _shares(np.array([word.idf for word in words])),
        "before": (before > titled) @ weight,
        "after": (after > titled) @ weight,
        "passage": in_passage @ weight,
        "worst_miss": ((1 - titled) * weight).max(1, initial=0),
        "names_missed": (1 - titled) @ _shares(is_name * 1.0),
        "names_missed_in_passage": (1 - in_passage) @ _shares(is_name * 1.0),
        "numbers_missed": (1 - titled) @ is_number,
        "numbers_missed_in_passage": (1 - in_passage) @ is_number,
        "head_missed": (1 - own) @ _shares(_named_in([question.head or ""], words)),
        "first_word": titled[:, :1].sum(1),
        "last_word": titled[:, -1:].sum(1),
        "behind_best": share.max() - share,
        "behind_in_passage": np.maximum.reduceat(share, firsts)[owner] - share,
        "pairs": np.array([_pairs(matches) for matches in places]) / max(len(words) - 1, 1),
        "density": np.array([_density(matches) for matches in places]) / max(len(words), 1),
        "bm25": (score / best)[owner],
        "bm25_per_idf": score[owner] / (sum(query.weights.values()) or 1),
        "document": np.array([in_document[passage.origin.doc] / best for passage in passages])[owner],
        "rank": np.log1p(owner),
        "length": np.log1p([len(terms) for terms in sentences]),
        "opens_passage": (position == 0) * 1.0,
        "opens_document": np.array([passage.start == 0 for passage in passages], float)[owner],
        "is_row": np.array([passage.kind is BlockKind.ROW for passage in passages], float)[owner],
        "is_structured": np.array([bool(passage.section) for passage in passages], float)[owner],
        "is_heading": np.array([is_heading(p, n) for p in passages for n in range(len(p.sentences))], float),
        "defines": _defines(passages, firsts.tolist(), len(sentences), question),
        **_type_features(passages, question),
        "words": every * np.log1p(len(words)),
        "unknown_words": every - is_used.sum() / max(len(words), 1),
        "is_definition": every * question.is_definition,
    }


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / (weights.sum() or 1)
    return shares


def _named_in(phrases: list[str], words: Sequence[Word]) -> Floats:
    named = set(WORD.findall(" ".join(phrases)))
    return np.array([word.text in named for word in words], float)


def _pairs(matches: list[tuple[int, int]]) -> int:
    """How many of the question's neighbouring words are neighbours here too."""
    return len({word for (at, word), following in pairwise(matches) if following == (at + 1, word + 1)})


def _density(matches: list[tuple[int, int]]) -> float:
    closest = {other: 1 / (later - at) for (at, word), (later, other) in pairwise(matches) if other != word}
    return sum(closest.values())


def _defines(passages: list[Passage], firsts: list[int], sentences: int, question: Analysis) -> Floats:
    """For a question that asks what something is, the priority of each sentence's best defining pattern."""
    priorities = np.zeros(sentences)
    if question.is_definition and question.focus:
        for passage, first in zip(passages, firsts, strict=True):
            for mention in reversed(definitions(passage, question.focus)):
                priorities[first + passage.sentence_at(mention.start)] = mention.score
    return priorities


def _type_features(passages: list[Passage], question: Analysis) -> dict[str, Floats]:
    """Whether each sentence holds something of the kind asked for, other than what the question names."""
    has_type = np.zeros((2, sum(len(passage.sentences) for passage in passages)))
    is_typed, wants_figure = question.answer_type is not None, question.strategy is Strategy.NUMERICAL
    wanted, asked, first = set(question.answer_types), spaced(question.question), 0
    for passage in passages if is_typed else ():
        for start, end, types, _ in passage.spans:
            if not wanted.isdisjoint(types) and spaced(passage.text[start:end]) not in asked:
                has_type[: 1 + (question.answer_type in types), first + passage.sentence_at(start)] = 1
        first += len(passage.sentences)
    return {
        "has_type": has_type[0],
        "has_best_type": has_type[1],
        "lacks_type": is_typed * (1 - has_type[0]),
        "wants_figure": np.full(has_type.shape[1], wants_figure, float),
        "lacks_figure": wants_figure * (1 - has_type[0]),
    }
