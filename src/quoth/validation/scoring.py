"""Weigh the signs that a placed answer is the answer. The weights are fitted, and lie beside the reader."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

from quoth.errors import InputError
from quoth.language.cues import overlap
from quoth.question import Analysis
from quoth.reader import MODEL
from quoth.results import SpanType
from quoth.validation.checks.case import Case
from quoth.validation.matching import is_given
from quoth.validation.placing import Place

WEIGHTS_FILE = "validation.json"
_LIMIT = 8.0  # log-odds; past it the reader is no surer


@cache
def load_weights(reader: Path, model: str) -> dict[str, float]:
    """A model's weights, from the reader's folder if they were fitted for it."""
    path = reader / WEIGHTS_FILE if (reader / WEIGHTS_FILE).is_file() else MODEL / WEIGHTS_FILE
    try:
        return {name: float(weight) for name, weight in json.loads(path.read_text("utf-8"))[model].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path}: it holds no {model!r} weights") from None


def weigh(signs: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weight * signs.get(name, 0.0) for name, weight in weights.items())


def clipped_log(odds: float) -> float:
    return max(-_LIMIT, min(_LIMIT, math.log(odds))) if odds else -_LIMIT


def signs_of(case: Case, odds: float, chance: float, question: Analysis) -> dict[str, float]:
    """Each is a share, a flag or a log-odds: none counts the answer's words."""
    claim, answer, text = case.claim, case.claim.answer, case.place.prose
    named = [part for part in answer.claimed(case.point) if not answer.is_light(part)]  # verbs are often reworded
    return {
        "bias": 1.0,
        "odds": clipped_log(odds),
        "chance": chance,
        "gives_reading": _share(given for _, given in case.reading),
        "in_passage": _share(is_given(part, answer, text) for part in named),
        "wrong_type": float(_is_wrong_type(question, case.place)),
        "either_or": float(claim.picks_an_offer(case.core)),
    }


def _share(flags: Iterable[bool]) -> float:
    return fmean(list(flags) or [True])


def _is_wrong_type(question: Analysis, place: Place) -> bool:
    spans = [span for span in place.prose.passage.spans if overlap((span.start, span.end), place.stretch)]
    if question.answer_type == SpanType.NUMBER:  # "How many litres?" is answered by a volume
        return not any(span.value for span in spans)
    return bool(question.answer_type) and not any(kind in question.answer_types for s in spans for kind in s.types)
