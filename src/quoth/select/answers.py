"""The default system's answers: merge the reader's forms, and give them the shape that was asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from quoth.extract.expansions import expansions
from quoth.extract.lists import list_around
from quoth.extract.mention import Mention
from quoth.language import Language
from quoth.network import Floats
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.results import Candidate
from quoth.retrieve.ranking import Retrieved
from quoth.select.candidates import MAX_CANDIDATES, to_candidate
from quoth.select.forms import Form
from quoth.select.fragments import fresh_fragments
from quoth.select.ranking import by_total

_EXPANSION_PRECISION = 0.95  # of the acronym tagger, on Ab3P


class Answer(NamedTuple):
    mentions: list[Mention]  # the first has the best wording
    confidence: float  # that this wording is exactly right
    support: float  # that the documents state the answer here, however its edges are drawn

    def summary(self) -> dict[str, object]:
        return {"text": self.mentions[0].text, "confidence": self.confidence, "support": self.support}


def merge_forms(
    forms: Sequence[Form], confidence: Floats, support: Floats, copies: dict[Passage, list[Passage]], asked_in: Language
) -> list[Answer]:
    """Best first. A form that equals or overlaps a better one joins it, and brings its sources."""
    confidence = np.minimum(confidence, support)
    answers: list[Answer] = []
    for number in np.argsort(-confidence, kind="stable"):
        found = _with_copies([sighting.mention for sighting in forms[number].sightings], copies)
        same = next((answer.mentions for answer in answers if _meet(found, answer.mentions)), None)
        if same is None:
            answers.append(Answer(found, float(confidence[number]), float(support[number])))
        else:
            same += [mention for mention in found if mention.key == same[0].key or not any(map(mention.overlaps, same))]
    for answer in answers:  # where a document and its translation agree, quote the one in the question's language
        best = answer.mentions[0].key
        answer.mentions.sort(key=lambda mention: (mention.key != best, mention.passage.language is not asked_in))
    return answers


def spelled_out(question: Analysis, retrieved: Retrieved) -> list[Answer]:
    """What the acronym that is asked about stands for. A pattern finds that more surely than the reader does."""
    if not (acronym := question.acronym):
        return []
    ranked = by_total(mention for hit in retrieved.hits for mention in expansions(hit.passage, acronym))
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
            items = found.items
            if sum(item in best.text for item in items) < len(items):
                start, end = min(best.start, found.mention.start), max(best.end, found.mention.end)
                mentions = [replace(best, start=start, end=end)]
            lists.append(mentions[0])
        yield replace(to_candidate(mentions, confidence), items=items)


def _meet(some: list[Mention], others: list[Mention]) -> bool:
    return any(one.key == other.key or one.overlaps(other) for one in some for other in others)


def _with_copies(mentions: list[Mention], copies: dict[Passage, list[Passage]]) -> list[Mention]:
    return mentions + [replace(mention, passage=copy) for mention in mentions for copy in copies[mention.passage]]
