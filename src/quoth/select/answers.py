"""The default system's answers: merge the reader's forms, and give them the shape that was asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from quoth.extract.expansions import expansions
from quoth.extract.lists import list_around
from quoth.extract.mention import Mention
from quoth.network import Floats, Network, chance
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.results import Candidate
from quoth.retrieve.query import Query
from quoth.retrieve.ranking import Retrieved
from quoth.select.candidates import MAX_CANDIDATES, to_candidate
from quoth.select.doubts import is_doubtful
from quoth.select.features import form_features
from quoth.select.forms import Form
from quoth.select.fragments import fresh_fragments
from quoth.select.totals import by_total

SUPPORT_NEEDED = 0.65  # set so that Quoth is silent on some 93% of tuning questions whose article is missing
_LONG_SHOT = 0.15  # a wording less likely than this is not given, however well its place is supported
_READER_SAY = 0.7
_CONTEXT = 3  # the power to which a passage's search score weighs an expansion
_EXPANSION_PRECISION = 0.93  # of the acronym tagger, on Ab3P


class Answer(NamedTuple):
    mentions: list[Mention]  # the first has the best wording
    confidence: float  # that this wording is exactly right
    support: float  # that the documents state the answer here, however its edges are drawn

    @property
    def is_sure(self) -> bool:
        return self.support >= SUPPORT_NEEDED and self.confidence >= _LONG_SHOT

    def summary(self) -> dict[str, object]:
        return {"text": self.mentions[0].text, "confidence": self.confidence, "support": self.support}


def standing(odds: Floats, weights: Floats) -> Floats:
    """What forms are ranked by: the network's log-odds and, since that alone ranks worse, the reader's log-weights."""
    return odds + _READER_SAY * weights


def weigh_forms(
    forms: Sequence[Form], question: Analysis, query: Query, network: Network, copies: dict[Passage, list[Passage]]
) -> list[Answer]:
    """Best first. A form that equals or overlaps a better one joins it, and brings its sources."""
    features = form_features(forms, question)
    odds, support = network.odds(features), chance(features["kin_weight"])
    order = np.argsort(-standing(odds, features["weight"]), kind="stable")
    if is_doubtful(forms[order[0]].best.mention, question, query):
        support[order[0]] = 0
    # None is surer than one above it, nor surer than even if it is too weak to be given.
    confidences = np.minimum.accumulate(np.minimum(chance(odds), np.where(support < SUPPORT_NEEDED, 0.5, 1))[order])
    answers: list[Answer] = []
    for number, confidence in zip(order, confidences.tolist(), strict=True):
        found = _with_copies([sighting.mention for sighting in forms[number].sightings], copies)
        same = next((answer.mentions for answer in answers if _meet(found, answer.mentions)), None)
        if same is None:
            answers.append(Answer(found, confidence, float(support[number])))
        else:
            same += [each for each in found if each.key == same[0].key or not any(map(each.overlaps, same))]
    for answer in answers:  # where a document and its translation agree, quote the one in the question's language
        best = answer.mentions[0].key
        answer.mentions.sort(
            key=lambda mention: (mention.key != best, mention.passage.language.code != question.language)
        )
    return answers


def spelled_out(question: Analysis, retrieved: Retrieved) -> list[Answer]:
    """What the acronym that is asked about stands for. A pattern finds that more surely than the reader does."""
    if not (acronym := question.acronym):
        return []
    found = [(mention, hit.score) for hit in retrieved.hits for mention in expansions(hit.passage, acronym)]
    # Where it has several meanings, the question's other words choose among them.
    best = max((score for _, score in found), default=0) or 1
    ranked = by_total(replace(mention, score=mention.score * (score / best) ** _CONTEXT) for mention, score in found)
    whole = max(sum(score for _, score in ranked), 1)
    return [
        Answer(_with_copies(mentions, retrieved.copies), _EXPANSION_PRECISION * score / whole, 1.0)
        for mentions, score in ranked
    ]


def present(answers: Sequence[Answer], question: Analysis, fragment_bytes: int | None) -> list[Candidate]:
    if fragment_bytes is None:
        return list(islice(_whole_lists(answers, question), MAX_CANDIDATES))
    fragments = zip(fresh_fragments((answer.mentions[0] for answer in answers), fragment_bytes), answers, strict=True)
    return [to_candidate([fragment], answer.confidence) for fragment, answer in fragments if fragment][:MAX_CANDIDATES]


def _whole_lists(answers: Sequence[Answer], question: Analysis) -> Iterator[Candidate]:
    """Where several things are asked for, one item of a list must not pass for all of it."""
    lists: list[Mention] = []
    for mentions, confidence, _ in answers:
        best = mentions[0]
        if any(map(best.overlaps, lists)):
            continue
        items: list[str] = []
        if found := list_around(best, question):
            items = found.items_within(best)
            if len(items) < 2:  # if the reader took several items, its edges are better than the pattern's
                mentions, items = [found.mention], found.items
            lists.append(mentions[0])
        yield replace(to_candidate(mentions, confidence), items=items)


def _meet(some: list[Mention], others: list[Mention]) -> bool:
    return any(one.key == other.key or one.overlaps(other) for one in some for other in others)


def _with_copies(mentions: list[Mention], copies: dict[Passage, list[Passage]]) -> list[Mention]:
    return mentions + [
        replace(mention, passage=copy) for mention in mentions for copy in copies.get(mention.passage, ())
    ]
