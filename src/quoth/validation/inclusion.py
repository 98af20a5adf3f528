"""Prodicos's validation: keep the passages of the right date, then look for its own answer in the one proposed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from quoth.index.protocol import Statistics, View
from quoth.language import Language
from quoth.language.tokens import WORD, fold
from quoth.passages import Passage
from quoth.question import Analysis, Strategy
from quoth.results import Candidate, SpanType, Validation, Value, Verdict
from quoth.systems.pipeline import Request, System
from quoth.validation.dates import temporal_coefficient
from quoth.validation.parts import NAMES
from quoth.validation.prose import Prose

_INSIDE, _PARTLY, _INEXACT_DATE = 0.8, 0.6, 0.9
_TYPES = {
    Strategy.NAMED_ENTITY: sorted(NAMES),
    Strategy.NUMERICAL: sorted(set(SpanType) - NAMES - {SpanType.ROLE, SpanType.METHOD}),
}


@dataclass(frozen=True)
class _Dated:
    """A view of the passages whose temporal coefficient is 1 or 2."""

    view: View
    dates: Sequence[Value]

    def statistics(self, terms: Collection[str]) -> Statistics:
        return self.view.statistics(terms)

    def search(self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()) -> list[Passage]:
        return [p for p in self.view.search(weights, limit, required) if temporal_coefficient(self.dates, p) > 0]

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        return self.view.read(ranges)


def by_inclusion(system: System, request: Request, answer: str, every_strategy: bool) -> Validation:
    """Compare with the best answer of the question's strategy or, with `every_strategy`, of each."""
    dated = replace(request, view=_Dated(request.view, request.question.dates))
    questions = [request.question, *(_other_strategies(request.question) if every_strategy else ())]
    own = [best for each in questions for best in system.find(replace(dated, question=each)).candidates[:1]]
    if not own:
        where = "passages of the question's date" if request.question.dates else "documents"
        return Validation(Verdict.UNSUPPORTED, 0.0, f"the {where} give no answer", [], None)
    scores = [inclusion(best.text, answer, request.language) * _date_factor(request, best) for best in own]
    confidence = max(scores)
    best = own[scores.index(confidence)]
    reason = f"the documents answer “{best.text}”"
    if confidence:
        return Validation(Verdict.SUPPORTED, round(confidence, 4), reason, best.evidence, None)
    return Validation(Verdict.CONTRADICTED, 0.0, reason, best.evidence, best)


def inclusion(own: str, answer: str, language: Language) -> float:
    """1 if the answers have the same content words, less as the proposed one adds or lacks some, down to 0."""
    wanted, given = _words(own, language), _words(answer, language)
    if not wanted & given:
        return 0.0
    if wanted <= given:
        return 1.0 if wanted == given else _INSIDE
    return _PARTLY * len(wanted & given) / len(wanted)


def _words(text: str, language: Language) -> set[str]:
    """A negative amount is one word, and not that of the positive one."""
    prose = Prose.of(text, language)
    negatives = [part for part in prose.parts if part.is_negative]
    words = [word[0] for word in WORD.finditer(text) if not any(part.is_negative for part in prose.within(word.span()))]
    return {fold(word) for word in words if language.term(word)} | {str(part.value) for part in negatives}


def _other_strategies(question: Analysis) -> Iterator[Analysis]:
    for strategy in (Strategy.NUMERICAL, Strategy.NAMED_ENTITY, Strategy.PATTERN):  # patterns cover acronyms
        if strategy != question.strategy:
            yield replace(question, strategy=strategy, answer_types=_TYPES.get(strategy, []))


def _date_factor(request: Request, candidate: Candidate) -> float:
    place = candidate.evidence[0]
    ((passage, *_),) = request.view.read([(place.doc, place.start, place.end)])
    return 1.0 if temporal_coefficient(request.question.dates, passage) == 2 else _INEXACT_DATE
