"""Prodicos (Jacquin, Monceaux and Desmontils 2008): density, four strategies, then weighted frequency."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from quoth.extract.expansions import expansions
from quoth.extract.mention import Mention
from quoth.extract.patterns import cued, definitions
from quoth.extract.spans import type_rank, typed_spans, untyped_mentions
from quoth.question import Analysis
from quoth.question.analysis import Strategy
from quoth.retrieve.density import DensityQuery, dense_sentences, density_query
from quoth.retrieve.units import Excerpt, best_first, keyword_query
from quoth.select.frequency import nearness, occurrence_weight
from quoth.select.ranking import by_total
from quoth.systems.classic import MAX_DEPTH, Signs, asked_terms, check_number, conclude, first_pass
from quoth.systems.pipeline import Findings, Request

_CONFIDENCE = Signs(-4, 2, 2, 1, 1, 0.5)
_RUNNER_UP = 0.4
_NO_PATTERN = 0.05
_NAMED = 2


@dataclass(frozen=True)
class Prodicos:
    """Extract from the `depth` densest sentences by the question's strategy, and take the most frequent answer.

    `decay` makes an occurrence count for less in a less dense sentence. At 0, all count alike.
    """

    depth: int = 20
    decay: float = 4

    def __post_init__(self) -> None:
        check_number("depth", self.depth, 1, MAX_DEPTH)
        check_number("decay", self.decay, 0, 10, whole=False)

    def find(self, request: Request) -> Findings:
        question, asked = request.question, asked_terms(request)
        query = keyword_query(request.query, question)
        units = density_query(query, question)
        passages = first_pass(request, query, self.depth)
        sentences = best_first((each for passage in passages for each in dense_sentences(passage, units)), self.depth)
        request.note("retrieve", (sentence.describe() for sentence in sentences))

        mentions = [
            replace(mention, score=mention.score * (sentence.score / sentences[0].score) ** self.decay)
            for sentence in sentences
            for mention in _extract(sentence, question, units, asked)
        ]
        request.note("extract", ({"strategy": question.strategy, "text": m.text, "weight": m.score} for m in mentions))
        return conclude(request, query, by_total(mentions), sentences[0] if sentences else None, _CONFIDENCE)


def _extract(sentence: Excerpt, question: Analysis, units: DensityQuery, asked: Collection[str]) -> list[Mention]:
    passage, start, end = sentence[:3]
    focus = [match for match in sentence.matches if units.parts.get(match.unit, match.unit) is units.focus]
    if question.strategy in (Strategy.NUMERICAL, Strategy.NAMED_ENTITY):
        types = question.answer_types
        found = [
            Mention(passage, span.start, span.end, _RUNNER_UP ** (type_rank(span, types) - 1))
            for span in typed_spans(passage, start, end, types, asked)
        ]
        return [replace(m, score=m.score * occurrence_weight(m, sentence, focus)) for m in found]
    found = []
    if question.acronym:
        found = [
            replace(m, score=m.score * 5 * occurrence_weight(m, sentence, focus))
            for m in expansions(passage, question.acronym)
        ]
    if question.is_definition and question.focus:
        found += definitions(passage, question.focus)
    found += cued(passage, start, end, question.type)
    found = [mention for mention in found if start <= mention.start < end]
    for m in untyped_mentions(passage, start, end, asked):
        near = sum(nearness(m, [x]) ** 0.5 for x in sentence.matches) / len(sentence.matches)
        found.append(replace(m, score=_NO_PATTERN * near * (_NAMED if m.span else 1)))
    return found
