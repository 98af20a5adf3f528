"""Predictive annotation (Prager, Brown, Coden and Radev 2000): QA-Token windows, then AnSel or Werlect."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from quoth.errors import InputError, choice_of
from quoth.extract.mention import Mention
from quoth.extract.spans import type_rank, typed_spans, untyped_mentions
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.retrieve.query import Query
from quoth.retrieve.token_windows import best_window, window_units
from quoth.retrieve.units import Excerpt, best_first, keyword_query
from quoth.select.ansel import Features, ansel, describe, total, werlect
from quoth.systems.classic import MAX_DEPTH, Signs, asked_terms, check_number, conclude, first_pass
from quoth.systems.pipeline import Findings, Request

_MAX_SENTENCES = 3
_MAX_WEIGHT = 1_000_000
_TRAINED = Features(number=-0.02, rspanno=0, count=-0.05, notinq=0.2, type=-0.7, avgdst=-0.1, sscore=1)
_CONFIDENCE = Signs(-4, 2, 2, 1, 1, 0.5)


class Selector(StrEnum):
    ANSEL = "ansel"
    WERLECT = "werlect"


@dataclass(frozen=True)
class Predictive:
    """Rank the annotated spans of the `depth` best windows, each of up to `sentences` sentences.

    `weights` gives AnSel a number for each of its seven features; `train_ansel` learns them.
    `per_document` keeps one window for each document; otherwise, one for each passage.
    """

    selector: str = Selector.ANSEL
    weights: Mapping[str, float] = field(default_factory=_TRAINED._asdict, hash=False)
    depth: int = 10
    sentences: int = 2
    per_document: bool = False

    def __post_init__(self) -> None:
        choice_of(Selector, self.selector)
        check_number("depth", self.depth, 1, MAX_DEPTH)
        check_number("sentences", self.sentences, 1, _MAX_SENTENCES)
        if not isinstance(self.weights, Mapping) or set(self.weights) != set(Features._fields):
            raise InputError(f"the weights must give a number for each of {', '.join(Features._fields)}")
        for name, weight in self.weights.items():
            check_number(f"the weight of {name}", weight, -_MAX_WEIGHT, _MAX_WEIGHT, whole=False)

    def find(self, request: Request) -> Findings:
        question, asked = request.question, asked_terms(request)
        query = keyword_query(request.query, question)
        windows = self._windows(request, query, asked)
        request.note("retrieve", (window.describe() for window in windows))

        described = describe(((window, _spans(window, question, asked)) for window in windows), asked)
        weights = Features(**self.weights)
        request.note("extract", ({"text": m.text, **f._asdict(), "total": total(f, weights)} for m, f in described))

        ranked = ansel(described, weights) if self.selector == Selector.ANSEL else werlect(described)
        return conclude(request, query, ranked, windows[0] if windows else None, _CONFIDENCE)

    def _windows(self, request: Request, query: Query, asked: Collection[str]) -> list[Excerpt]:
        # A question that does not tell its type may be answered by a phrase that has no QA-Token.
        types = request.question.answer_types if request.question.answer_type else []
        units = window_units(query, request.question)

        def window(passage: Passage) -> Excerpt | None:
            tokens = [span[:2] for span in typed_spans(passage, 0, len(passage.text), types, asked)] if types else None
            return best_window(passage, units, tokens, self.sentences)

        windows = filter(None, map(window, first_pass(request, query, self.depth, types)))
        return best_first(windows, self.depth, self.per_document)


def _spans(window: Excerpt, question: Analysis, asked: Collection[str]) -> list[tuple[Mention, int]]:
    """A window's candidates, each with its type's rank."""
    passage, start, end = window[:3]
    types = question.answer_types
    if question.answer_type is None:
        return [(each, type_rank(each.span, types)) for each in untyped_mentions(passage, start, end, asked)]
    spans = typed_spans(passage, start, end, types, asked)
    return [(Mention(passage, span.start, span.end), type_rank(span, types)) for span in spans]
