"""Weigh the signs that a placed answer is the answer. The weights are fitted, and lie beside the reader."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from quoth.errors import InputError
from quoth.language.cues import cue, overlap
from quoth.question import Analysis
from quoth.reader import MODEL
from quoth.results import SpanType
from quoth.validation.checks.case import Case
from quoth.validation.matching import find, is_given
from quoth.validation.placing import Place
from quoth.validation.prose import BOUNDS
from quoth.validation.reading import Read

WEIGHTS_FILE = "validation.json"
_LIMIT = 8.0  # log-odds; past it the reader is no surer
_TINY = math.exp(-2 * _LIMIT)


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
    return max(-_LIMIT, min(_LIMIT, math.log(odds + _TINY)))


def signs_of(case: Case, places: Sequence[Place], reads: Sequence[Read], question: Analysis) -> dict[str, float]:
    """Each is a share, a flag or a log-odds: none counts the answer's words."""
    place, claim = case.place, case.claim
    text, answer = place.prose, claim.answer
    everything = sum(read.odds for read in reads)
    own = min(sum(other.odds for other in places if len(other.parts) >= len(place.parts)), everything)
    links = [cue(answer.language, name) for name in ("tie", *BOUNDS)]  # the checks have dealt with "up to" and "after"
    rest = [part for part in claim.added if not any(link.match(answer.text, part.start) for link in links)]
    rest = [part for part in rest if part not in place.parts]
    return {
        "bias": 1.0,
        "odds": clipped_log(own),
        "chance": own / (1 + everything),
        "gives_reading": _share(given for _, given in case.reading),
        "rest_backed": _share(any(find(part, answer, source) for source in case.sources) for part in rest),
        "question_facts": _share(is_given(part, claim.question, text) for part in claim.question.parts if part.is_fact),
        "wrong_type": float(_is_wrong_type(question, place)),
        "either_or": float(claim.picks_an_offer(case.core)),
    }


def _share(flags: Iterable[bool]) -> float:
    return fmean(list(flags) or [True])


def _is_wrong_type(question: Analysis, place: Place) -> bool:
    spans = [span for span in place.prose.passage.spans if overlap((span.start, span.end), place.stretch)]
    if question.answer_type == SpanType.NUMBER:  # "How many litres?" is answered by a volume
        return not any(span.value for span in spans)
    return bool(question.answer_type) and not any(kind in question.answer_types for s in spans for kind in s.types)
