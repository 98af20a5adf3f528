"""Predictive annotation (Prager, Brown, Coden and Radev 2000): QA-Token windows, then AnSel or Werlect."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from quoth.errors import InputError, check_number, choice_of
from quoth.extract.spans import mentions_in, typed_spans
from quoth.passages import Passage
from quoth.results import SpanType
from quoth.retrieve.query import Query
from quoth.retrieve.token_windows import best_window, window_units
from quoth.retrieve.units import Region, best_first, keyword_query
from quoth.select.ansel import Features, ansel, describe, total, werlect
from quoth.systems.classic import MAX_DEPTH, Signs, asked_terms, conclude, first_pass
from quoth.systems.pipeline import Findings, Request

_MAX_SENTENCES = 3
_MAX_WEIGHT = 1_000_000


class Selector(StrEnum):
    ANSEL = "ansel"
    WERLECT = "werlect"


# Fitted by `python -m bench.classic`.
_TRAINED = Features(number=-0.015, rspanno=0.028, count=-0.098, notinq=0.361, type=-1.128, avgdst=-0.092, sscore=2.368)
_CONFIDENCE = {
    Selector.ANSEL: Signs(bias=-5.96, share=4.03, coverage=3.45, typed=0.39, fragment=0.64, first=-0.01),
    Selector.WERLECT: Signs(bias=-6.9, share=3.9, coverage=4.72, typed=0.91, fragment=0.58, first=-1.16),
}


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
        # A question that does not tell its type may be answered by a phrase that has no QA-Token.
        types = question.answer_types if question.answer_type else []
        windows = self._windows(request, query, types, asked)
        if types and not windows:  # there is no answer, but there may be a closest passage to show
            windows = self._windows(request, query, [], asked)[:1]
        request.note("retrieve", (window.describe() for window in windows))

        spans = [(window, mentions_in(window, types, asked)) for window in windows]
        described = describe(spans, question.answer_types, asked)
        weights = Features(**self.weights)
        request.note("extract", ({"text": m.text, **f._asdict(), "total": total(f, weights)} for m, f in described))

        ranked = ansel(described, weights) if self.selector == Selector.ANSEL else werlect(described)
        return conclude(request, query, ranked, next(iter(windows), None), _CONFIDENCE[Selector(self.selector)])

    def _windows(self, request: Request, query: Query, types: list[SpanType], asked: Collection[str]) -> list[Region]:
        units = window_units(query, request.question)

        def window(passage: Passage) -> Region | None:
            tokens = [span[:2] for span in typed_spans(passage, 0, len(passage.text), types, asked)] if types else None
            return best_window(passage, units, tokens, self.sentences)

        windows = filter(None, map(window, first_pass(request, query, self.depth, types)))
        return best_first(windows, self.depth, self.per_document)
