"""The steps that all four systems share, around the stages that each chooses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol, runtime_checkable

from quoth.errors import check_number
from quoth.index.protocol import View
from quoth.language import Language, get_language
from quoth.question import Analysis, analyze_question
from quoth.question.checks import check_question
from quoth.results import Candidate, Evidence, Reason, Result, Step
from quoth.retrieve.query import Query, build_query

_MIN_FRAGMENT = 4  # the longest character


class Effort(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    THOROUGH = "thorough"


@dataclass(frozen=True)
class Request:
    """One question to one index. With `fragment_bytes`, candidates are fragments of at most that size."""

    question: Analysis
    query: Query
    view: View
    effort: Effort = Effort.NORMAL
    fragment_bytes: int | None = None
    explain: bool = False
    steps: list[Step] = field(default_factory=list)

    @property
    def language(self) -> Language:
        return self.query.language

    def note(self, stage: str, rows: Iterable[dict[str, Any]]) -> None:
        """Record a stage's work. Pass a generator: it runs only if an explanation was asked for."""
        if self.explain:
            self.steps.append(Step(stage, list(rows)))


class Findings(NamedTuple):
    candidates: list[Candidate]  # best first
    is_sure: bool  # enough to give the first as the answer
    closest: Evidence | None  # the best passage; None if no passage matched


@runtime_checkable
class System(Protocol):
    def find(self, request: Request) -> Findings: ...


def make_request(
    question: str,
    view: View,
    effort: Effort = Effort.NORMAL,
    language: str | None = None,
    fragment_bytes: int | None = None,
    explain: bool = False,
    loosely: bool = False,
) -> Request:
    check_question(question)
    if fragment_bytes is not None:
        check_number("fragment_bytes", fragment_bytes, _MIN_FRAGMENT)
    query = build_query(question, view, None if language is None else get_language(language), loosely)
    return Request(analyze_question(query.text, query.language), query, view, effort, fragment_bytes, explain)


def answer(system: System, request: Request) -> Result:
    question = request.question
    request.note("analyze", (analysis.to_dict() for analysis in [question]))
    if not request.query.statistics.passages:
        return Result(question.question, question.language, None, Reason.EMPTY_COLLECTION, [], None, request.steps)
    candidates, is_sure, closest = system.find(request)
    if question.unquotable:
        reason, candidates = question.unquotable, []
    elif candidates and is_sure:
        return Result(question.question, question.language, candidates[0], None, candidates, None, request.steps)
    else:
        reason = Reason.NOT_STATED if closest else Reason.NO_PASSAGE
    return Result(question.question, question.language, None, reason, candidates, closest, request.steps)
