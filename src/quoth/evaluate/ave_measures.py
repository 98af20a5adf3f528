"""The Answer Validation Exercise's measures."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quoth.api import analyze
from quoth.errors import InputError
from quoth.evaluate.ave import AveQuestion, Decision, Label
from quoth.question import Strategy
from quoth.question.checks import MAX_QUESTION_LENGTH


class _Scored(NamedTuple):
    correct: bool
    label: Label


def score_ave(questions: Sequence[AveQuestion], run: Iterable[Decision]) -> dict[str, float]:
    """UNKNOWN answers are not scored, an answer with no line is REJECTED, and every question counts."""
    return _measures(_join(questions, run))


def score_ave_by_kind(questions: Sequence[AveQuestion], run: Iterable[Decision]) -> dict[str, dict[str, float]]:
    """The same measures for each kind of question: definition, numerical, named_entity and other."""
    kinds = defaultdict(list)
    for question, answers in zip(questions, _join(questions, run), strict=True):
        kinds[_kind(question)].append(answers)
    return {kind: _measures(kinds[kind]) for kind in sorted(kinds)}


def _kind(question: AveQuestion) -> str:
    analysis = analyze(question.text[:MAX_QUESTION_LENGTH], language=question.known_language)
    if analysis.is_definition or analysis.strategy is Strategy.ACRONYM:
        return "definition"
    return "other" if analysis.strategy is Strategy.PATTERN else analysis.strategy.value


def _join(questions: Sequence[AveQuestion], run: Iterable[Decision]) -> list[list[_Scored]]:
    labels = _labels(run)
    return [
        [
            _Scored(answer.correct, labels.get((question.id, answer.id), Label.REJECTED))
            for answer in question.answers
            if answer.correct is not None
        ]
        for question in questions
    ]


def _labels(run: Iterable[Decision]) -> dict[tuple[str, str], Label]:
    labels, selected = {}, set()
    for question, answer, label, _ in run:
        if (question, answer) in labels:
            raise InputError(f"the run labels answer {answer} of question {question} twice")
        if label is Label.SELECTED:
            if question in selected:
                raise InputError(f"the run has two SELECTED answers for question {question}")
            selected.add(question)
        labels[question, answer] = label
    return labels


def _measures(questions: list[list[_Scored]]) -> dict[str, float]:
    answers = [answer for question in questions for answer in question]
    accepted = [answer.correct for answer in answers if answer.label is not Label.REJECTED]
    precision = _share(sum(accepted), len(accepted))
    recall = _share(sum(accepted), sum(answer.correct for answer in answers))
    well_selected = answers.count(_Scored(True, Label.SELECTED))
    well_rejected = sum(set(question) <= {_Scored(False, Label.REJECTED)} for question in questions)
    answerable = sum(any(answer.correct for answer in question) for question in questions)
    accuracy, rejection = _share(well_selected, len(questions)), _share(well_rejected, len(questions))
    measures = {
        "questions": len(questions),
        "precision": precision,
        "recall": recall,
        "f": _share(2 * precision * recall, precision + recall),
        "qa_accuracy": accuracy,
        "normalized_qa_accuracy": _share(well_selected, answerable),
        "qa_rej_accuracy": rejection,
        "qa_accuracy_max": accuracy + rejection,
        "estimated_qa_performance": accuracy + rejection * accuracy,
    }
    return {name: round(value, 4) for name, value in measures.items()}


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
