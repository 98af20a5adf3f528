"""Answer multiple-choice questions."""

from collections.abc import Sequence

from quoth.results import Choice, Verdict
from quoth.systems.pipeline import Request, System
from quoth.validation import validate


def choose(system: System, request: Request, options: Sequence[str]) -> Choice:
    validations = [validate(system, request, option) for option in options]
    confidences = [validation.confidence for validation in validations]
    best = confidences.index(max(confidences))
    if validations[best].verdict != Verdict.SUPPORTED:
        return Choice(None, confidences, [])
    return Choice(best, confidences, validations[best].evidence)
