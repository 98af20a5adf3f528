"""Answer multiple-choice questions: with the reader (`weighing`), or by MultiText's redundancy."""

from collections.abc import Sequence

from quoth.errors import InputError
from quoth.question.checks import check_question
from quoth.results import Choice
from quoth.systems.multitext import MultiText
from quoth.systems.pipeline import Request, System
from quoth.validation import reader_of

MAX_OPTIONS = 26


def choose(system: System, request: Request, options: Sequence[str]) -> Choice:
    """The confidences sum to 1. An option that is repeated counts at its first place, and has 0 at the others."""
    _check(options)
    distinct = list(dict.fromkeys(options))
    if isinstance(system, MultiText):
        from quoth.choice.redundancy import by_redundancy

        choice = by_redundancy(system, request, distinct)
    else:
        reader = reader_of(system, "choose among options", "multitext")
        from quoth.choice.weighing import by_reading

        choice = by_reading(request, distinct, reader)
    places = [options.index(option) for option in distinct]
    shares = dict(zip(places, choice.confidences, strict=True))
    confidences = [round(shares.get(place, 0.0), 4) for place in range(len(options))]
    return Choice(None if choice.option is None else places[choice.option], confidences, choice.evidence)


def _check(options: object) -> None:
    if isinstance(options, str) or not isinstance(options, Sequence):
        raise InputError(f"the options must be a list of strings, not {type(options).__name__}")
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise InputError(f"give from 2 to {MAX_OPTIONS} options, not {len(options):,}")
    for number, option in enumerate(options):
        check_question(option, f"option at position {number}")
