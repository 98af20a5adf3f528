"""Describe each form of an answer, so that a small network can say how likely it is to be exactly right."""

import math
from collections.abc import Sequence

import numpy as np

from quoth.language import CODES
from quoth.language.tokens import WORD, fold
from quoth.network import Floats
from quoth.question import Analysis, Strategy
from quoth.select.forms import Form, independent

_AGREES = -3  # the log-odds from which another window's sighting counts as agreement


def form_features(forms: Sequence[Form], question: Analysis) -> dict[str, Floats]:
    """A row for each form. "kin_weight" is the log-odds that the answer is this one, whatever its edges."""
    rows = [_own_features(form, question) for form in forms]
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]} | _rivalry(forms)


def _own_features(form: Form, question: Analysis) -> dict[str, float]:
    mention, look = form.best.mention, form.best.look
    assert look.reading
    touched = [span for span in mention.passage.spans if span.start < mention.end and mention.start < span.end]
    wanted, asked = set(question.answer_types), set(WORD.findall(fold(question.question)))
    return {
        "window_odds": look.reading.odds,
        "window_chance": math.log(look.window.chance + 1e-4),
        "span_in_window": math.exp(mention.score - look.reading.odds),
        "length": math.log(len(mention.words) or 1),
        "echo": sum(word in asked for word in mention.words) / (len(mention.words) or 1),
        "question_words": math.log(len(question.keywords) or 1),
        "question_names": min(len(question.entities), 2),
        "is_annotation": mention.span is not None,
        "is_type": mention.span is not None and not wanted.isdisjoint(mention.span.types),
        "lacks_type": question.answer_type is not None and all(wanted.isdisjoint(span.types) for span in touched),
        "wants_figure": question.strategy is Strategy.NUMERICAL,
        "language": CODES.index(mention.passage.language.code),  # the reader's edges are less sure in some
    }


def _rivalry(forms: Sequence[Form]) -> dict[str, Floats]:
    """How each form stands among the others. Its kin, which share its value or its words, support it."""
    weights = np.array([form.weight for form in forms])
    mentions = [form.best.mention for form in forms]
    is_equal = np.array([[one.key == other.key for other in mentions] for one in mentions])
    words = [set(mention.words) for mention in mentions]
    is_kin = is_equal | np.array([[_are_kin(some, others) for others in words] for some in words])
    total, kin_weight = weights.sum(), is_kin @ weights
    sightings = [[s for number in np.flatnonzero(row).tolist() for s in forms[number].sightings] for row in is_kin]
    agreeing = [{s.look for s in independent(some) if s.mention.score > _AGREES} for some in sightings]
    return {
        "weight": np.log(weights),
        "weight_share": weights / total,
        "equal_share": is_equal @ weights / total,
        "kin_share": kin_weight / total,
        "kin_weight": np.log(kin_weight),
        "share_of_kin": weights / kin_weight,
        "agreeing": np.log([len(looks) or 1 for looks in agreeing]),
    }


def _are_kin(some: set[str], others: set[str]) -> bool:
    """Whether one holds the other, or half of their words are common to both."""
    shared = len(some & others)
    return shared > 0 and (shared == min(len(some), len(others)) or 4 * shared >= len(some) + len(others))
