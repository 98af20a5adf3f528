"""Measures of a run: exact match, F1, mean reciprocal rank, calibration and speed."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from quoth.errors import InputError
from quoth.evaluate.judging import Judge
from quoth.evaluate.keys import CORRECT, WRONG
from quoth.evaluate.records import Row

_RANKS = 5
_CALIBRATION_BINS = 10


class _Outcome(NamedTuple):
    lenient: float  # reciprocal ranks
    strict: float
    f1: float
    confidence: float

    @property
    def is_exact(self) -> bool:
        return self.lenient == 1


def score(
    questions: Iterable[Row],
    run: Iterable[Row] | Mapping[str, Row],
    language: str = "en",
    fragment_bytes: int | None = None,
) -> Row:
    """Score a run's lines against a key's records.

    A question whose "docs" is empty is left out; one that the run lacks is wrong. "mrr" is the lenient one.
    With `fragment_bytes`, answers are fragments of up to that size, right if they hold a gold answer.
    """
    asked = [question for question in questions if question.get("docs", True)]
    if not asked:
        raise InputError("the key has no question to score")
    by_id = {str(line["id"]): line for line in (run.values() if isinstance(run, Mapping) else run)}
    lines = [by_id.get(str(question["id"]), {}) for question in asked]
    judge = Judge(language, fragment_bytes)
    outcomes = [_outcome(judge, question, line.get("answers", [])) for question, line in zip(asked, lines, strict=True)]
    knows_sources = any(question.keys() & {"docs", "judgments"} for question in asked)
    return {
        "n": len(asked),
        "exact": _percent(outcome.is_exact for outcome in outcomes),
        "f1": _percent(outcome.f1 for outcome in outcomes),
        "mrr": round(mean(outcome.lenient for outcome in outcomes), 3),
        **_confidence_measures(outcomes),
        **_speed_measures(sorted(line.get("seconds", 0) for line in lines if line) or [0]),
        "lenient": _rank_measures([outcome.lenient for outcome in outcomes]),
        "strict": _rank_measures([outcome.strict for outcome in outcomes]) if knows_sources else None,
    }


def _outcome(judge: Judge, question: Row, answers: list[Row]) -> _Outcome:
    ranks = ((answer.get("rank", position), answer) for position, answer in enumerate(answers, 1))
    judged = [(rank, judge.judgment(question, answer)) for rank, answer in ranks if rank <= _RANKS]
    lenient = next((1 / rank for rank, judgment in judged if judgment != WRONG), 0.0)
    strict = next((1 / rank for rank, judgment in judged if judgment == CORRECT), 0.0)
    best: Row = answers[0] if answers else {"text": ""}
    f1 = max([float(lenient == 1), *(judge.overlap(best["text"], gold) for gold in question.get("answers", []))])
    return _Outcome(lenient, strict, f1, best.get("confidence", 0))


def _rank_measures(reciprocal_ranks: list[float]) -> Row:
    missed = reciprocal_ranks.count(0)
    return {
        "mrr": round(mean(reciprocal_ranks), 4),
        "found": len(reciprocal_ranks) - missed,
        "not_found": missed,
        "not_found_percent": _percent(not reciprocal for reciprocal in reciprocal_ranks),
    }


def calibration_error(judged: Iterable[tuple[float, bool]]) -> float:
    """The mean gap between confidence and accuracy, over bins of equal size."""
    ordered = sorted(judged, key=lambda pair: pair[0])
    edges = [len(ordered) * number // _CALIBRATION_BINS for number in range(_CALIBRATION_BINS + 1)]
    gaps = [sum(confidence - is_right for confidence, is_right in ordered[start:end]) for start, end in pairwise(edges)]
    return sum(map(abs, gaps)) / len(ordered)


def _confidence_measures(outcomes: list[_Outcome]) -> Row:
    ordered = sorted(outcomes, key=lambda outcome: outcome.confidence)
    return {
        "exact_surest_half": _percent(outcome.is_exact for outcome in ordered[len(ordered) // 2 :]),
        "calibration_error": round(calibration_error((one.confidence, one.is_exact) for one in ordered), 3),
    }


def _speed_measures(seconds: list[float]) -> Row:
    return {"mean_ms": round(1000 * mean(seconds), 1), "p95_ms": round(1000 * seconds[int(0.95 * len(seconds))], 1)}


def _percent(values: Iterable[float]) -> float:
    return round(100.0 * mean(values), 1)
