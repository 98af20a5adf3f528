"""Prodicos (Jacquin, Monceaux and Desmontils 2008): density, four strategies, then weighted frequency."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from quoth.errors import check_number
from quoth.extract.expansions import expansions
from quoth.extract.mention import Mention
from quoth.extract.patterns import cued, definitions
from quoth.extract.spans import mentions_in, type_rank
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.question.analysis import Strategy
from quoth.retrieve.density import DensityQuery, dense_sentences, density_query
from quoth.retrieve.units import Region, best_first, keyword_query
from quoth.select.frequency import by_priority, occurrence_weight
from quoth.select.proximity import closeness
from quoth.select.totals import Ranked, by_total
from quoth.systems.classic import MAX_DEPTH, Signs, asked_terms, conclude, first_pass
from quoth.systems.pipeline import Findings, Request

# Fitted by `python -m bench.classic`.
_CONFIDENCE = Signs(bias=-6.45, share=3.47, coverage=3.87, typed=0.66, fragment=0.65, first=0.32)
_RUNNER_UP = 0.4  # what a type is worth beside the one preferred to it
_CUED, _ANNOTATED = 6, 2  # and these, beside a plain phrase


@dataclass(frozen=True)
class Prodicos:
    """Extract from the `depth` densest sentences by the question's strategy, and take the most frequent answer.

    `decay` makes an occurrence count for less in a less dense sentence. At 0, all count alike.
    """

    depth: int = 10
    decay: float = 3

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

        stated = _stated(question, passages)
        mentions = [mention for answer in stated for mention in answer.mentions] or [
            replace(mention, score=mention.score * (sentence.score / sentences[0].score) ** self.decay)
            for sentence in sentences
            for mention in _occurrences(sentence, question, units, asked)
        ]
        request.note("extract", ({"strategy": question.strategy, "text": m.text, "weight": m.score} for m in mentions))

        findings = conclude(request, query, stated or by_total(mentions), next(iter(sentences), None), _CONFIDENCE)
        # A phrase that merely stands near a term does not define it.
        is_guess = (question.is_definition or question.acronym) and not stated
        return findings._replace(is_sure=False) if is_guess else findings


def _stated(question: Analysis, passages: Sequence[Passage]) -> list[Ranked]:
    """The acronym's expansions, then the focus's definitions, for a question that asks for those."""
    ranked: list[Ranked] = []
    if acronym := question.acronym:
        ranked += by_total(mention for passage in passages for mention in expansions(passage, acronym))
    if question.is_definition and (focus := question.focus):
        found = [mention for passage in passages for mention in definitions(passage, focus)]
        known = {answer.mentions[0].key for answer in ranked}
        ranked += by_priority(mention for mention in found if mention.key not in known)
    return ranked


def _occurrences(sentence: Region, question: Analysis, units: DensityQuery, asked: Collection[str]) -> list[Mention]:
    """The sentence's spans of the expected type or, if none is expected, its phrases, each with its weight."""
    if question.strategy in (Strategy.NUMERICAL, Strategy.NAMED_ENTITY):
        types = question.answer_types
        focus = [match for match in sentence.matches if units.parts.get(match.unit, match.unit) is units.focus]
        return [
            replace(each, score=occurrence_weight(each, sentence, focus) * _RUNNER_UP ** (type_rank(each, types) - 1))
            for each in mentions_in(sentence, types, asked)
        ]
    offered = [(each, _CUED) for each in cued(sentence, question.type)]
    offered += [(each, _ANNOTATED if each.span else 1) for each in mentions_in(sentence, [], asked)]
    return [replace(each, score=worth * closeness(each, sentence.matches)) for each, worth in offered]
