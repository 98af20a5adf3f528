"""What the three classic systems share: their checks, their first pass, and how a ranking becomes findings."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import mul
from typing import NamedTuple

from quoth.extract.lists import list_around
from quoth.extract.mention import Mention
from quoth.language import CODES, get_language
from quoth.passages import Passage
from quoth.results import Candidate, SpanType
from quoth.retrieve.query import Query, best_passages
from quoth.retrieve.units import Region
from quoth.select.candidates import MAX_CANDIDATES, to_candidate
from quoth.select.fragments import fresh_fragments
from quoth.select.totals import Ranked
from quoth.systems.pipeline import Effort, Findings, Request

MAX_DEPTH = 1000
_POOL = {Effort.FAST: 1, Effort.NORMAL: 12, Effort.THOROUGH: 40}  # passages scored, unless the depth is more
_MIN_COVERAGE = 0.5


class Signs(NamedTuple):
    """What a candidate's confidence is estimated from, or a weight for each."""

    bias: float
    share: float  # of the scores of the best answers
    coverage: float  # the share of the question, by rarity, that its sentence and headings hold
    typed: float  # the question names a type
    fragment: float
    first: float


class _Answer(NamedTuple):
    mentions: list[Mention]
    score: float
    items: list[str]


def asked_terms(request: Request) -> frozenset[str]:
    """The question's own terms, which cannot answer it."""
    return frozenset(get_language(code).stem(word.text) for word in request.query.words for code in CODES)


def first_pass(request: Request, query: Query, depth: int, types: Collection[SpanType] = ()) -> list[Passage]:
    """The passages for a system to score its own way. If there are `types`, each holds one's QA-Token."""
    tokens = [kind.token for kind in types]
    hits = best_passages(query, request.view, max(depth, _POOL[request.effort]), tokens)
    request.note("search", [{"words": [word.text for word in query.words], "tokens": tokens, "passages": len(hits)}])
    return [hit.passage for hit in hits]


def conclude(
    request: Request, query: Query, ranked: Sequence[Ranked], closest: Region | None, weights: Signs
) -> Findings:
    """Give the best answers their final form and their confidence, and decide whether to stand by the first."""
    answers = list(islice(_answers(request, ranked), MAX_CANDIDATES))
    whole = sum(answer.score for answer in answers) or 1
    is_typed, is_fragment = request.question.answer_type is not None, request.fragment_bytes is not None
    signs = [
        Signs(1, answer.score / whole, _coverage(answer.mentions[0], query), is_typed, is_fragment, rank == 0)
        for rank, answer in enumerate(answers)
    ]
    candidates: list[Candidate] = []
    confidence = 1.0
    for answer, sign in zip(answers, signs, strict=True):
        confidence = min(confidence, 1 / (1 + math.exp(-sum(map(mul, sign, weights)))))
        candidates.append(replace(to_candidate(answer.mentions, confidence), items=answer.items))
    rows = zip(candidates, answers, signs, strict=True)
    request.note("select", ({"text": c.text, "score": answer.score, **sign._asdict()} for c, answer, sign in rows))
    # One item must not pass for a whole list.
    is_sure = bool(answers) and signs[0].coverage >= _MIN_COVERAGE and _is_complete(answers[0], request)
    return Findings(candidates, is_sure, closest.passage.evidence(closest.start, closest.end) if closest else None)


def _is_complete(answer: _Answer, request: Request) -> bool:
    count = request.question.count
    return count == 1 or request.fragment_bytes is not None or len(answer.items) >= (count or 2)


def _answers(request: Request, ranked: Sequence[Ranked]) -> Iterator[_Answer]:
    """Fragments or whole lists where they are wanted, without repeating an earlier one."""
    if request.fragment_bytes is not None:
        padded = fresh_fragments((answer.mentions[0] for answer in ranked), request.fragment_bytes)
        yield from (_Answer([each], answer.score, []) for each, answer in zip(padded, ranked, strict=True) if each)
        return
    lists: list[Mention] = []
    for mentions, score in ranked:
        if any(map(mentions[0].overlaps, lists)):
            continue
        if found := list_around(mentions[0], request.question):
            lists.append(found.mention)
            yield _Answer([found.mention], score, found.items)
        else:
            yield _Answer(mentions, score, [])


def _coverage(mention: Mention, query: Query) -> float:
    """A word counts in full in the mention's sentence or headings, and by half elsewhere in its passage."""
    passage = mention.passage
    near = {*passage.heading_terms, *passage.sentence_terms[passage.sentence_at(mention.start)]}
    held = sum(word.idf for terms in (near, passage.terms) for word in query.words if not word.terms.isdisjoint(terms))
    return held / 2 / sum(word.idf for word in query.words)
