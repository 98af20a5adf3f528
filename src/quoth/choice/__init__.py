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
    """An option that is repeated has its full confidence at each place, and is chosen at the first."""
    _check(options)
    distinct = list(dict.fromkeys(options))
    if isinstance(system, MultiText):
        from quoth.choice.redundancy import by_redundancy

        choice = by_redundancy(system, request, distinct)
    else:
        reader = reader_of(system, "choose among options", "multitext")
        from quoth.choice.weighing import by_reading

        choice = by_reading(request, distinct, reader)
    option = None if choice.option is None else options.index(distinct[choice.option])
    return Choice(option, [round(choice.confidences[distinct.index(each)], 4) for each in options], choice.evidence)


def _check(options: object) -> None:
    if isinstance(options, str) or not isinstance(options, Sequence):
        raise InputError(f"the options must be a list of strings, not {type(options).__name__}")
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise InputError(f"give from 2 to {MAX_OPTIONS} options, not {len(options):,}")
    for number, option in enumerate(options):
        check_question(option, f"option at position {number}")
