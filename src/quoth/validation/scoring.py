"""Weigh the signs that a placed answer is the answer. The weights are fitted, and lie beside the reader."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from quoth.errors import InputError
from quoth.question import Analysis
from quoth.reader import MODEL
from quoth.validation.checks import Case
from quoth.validation.cues import Stretch, overlap
from quoth.validation.matching import find
from quoth.validation.placing import Place
from quoth.validation.prose import Part, Prose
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
    """Each is a share or a log-odds, so that none grows with the length of the answer."""
    place, claim = case.place, case.claim
    text, best = place.prose, place.read.best
    everything = sum(read.odds for read in reads)
    own = min(sum(other.odds for other in places if len(other.parts) >= len(place.parts)), everything)
    sentence, window = text.sentence(place.stretch[0]), (place.read.window.start, place.read.window.end)
    asked = claim.question.parts
    read_parts = [part for part in text.within((best.start, best.end)) if not find(part, text, claim.question)]
    stated = text.within(place.stretch)
    return {
        "bias": 1.0,
        "odds": clipped_log(own),
        "lead": clipped_log(own / (everything - own + _TINY)),
        "chance": own / (1 + everything),
        "share": own / (everything + _TINY),
        "gives_reading": _share([bool(find(part, text, claim.answer)) for part in read_parts]),
        "core_stated": share_stated(case.core, claim.answer, text, sentence),
        "core_whole": float(share_stated(case.core, claim.answer, text, window) == 1),
        "rest_stated": share_stated(_around_core(case), claim.answer, text, (0, len(text.text))),
        "question_in_sentence": share_stated(asked, claim.question, text, sentence),
        "question_in_passage": share_stated(asked, claim.question, text, (0, len(text.text))),
        "facts_in_passage": share_stated([p for p in asked if p.is_fact], claim.question, text, (0, len(text.text))),
        "either_or": float(case.claim.picks_an_offer(case.core)),
        "wrong_type": float(_is_wrong_type(question, text, stated)),
    }


def share_stated(parts: Sequence[Part], source: Prose, text: Prose, stretch: Stretch) -> float:
    """The share of the parts that a stretch of a passage states, or that its headings do."""
    heading = set(text.passage.heading_terms)
    return _share(
        [
            any(overlap(found, stretch) for found in find(part, source, text))
            or bool(heading and heading.issuperset(text.language.terms(part.text)))
            for part in parts
        ]
    )


def _around_core(case: Case) -> list[Part]:
    """What the answer adds in the sentence of its core."""
    sentence = case.claim.answer.sentence(case.core[0].start)
    return [part for part in case.claim.affirmed if overlap(part.stretch, sentence)]


def _share(flags: Sequence[bool]) -> float:
    return sum(flags) / len(flags) if flags else 1.0


def _is_wrong_type(question: Analysis, text: Prose, stated: Sequence[Part]) -> bool:
    if question.answer_type is None:
        return False
    spans = [span for span in text.passage.spans if any(overlap(span[:2], part.stretch) for part in stated)]
    return not any(kind in question.answer_types for span in spans for kind in span.types)
