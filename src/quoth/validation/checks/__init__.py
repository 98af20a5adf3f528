"""The checks that no score can outvote. Each gives the reason that an answer fails it, or None."""

from collections.abc import Callable

from quoth.validation.checks.amounts import bounds, rate
from quoth.validation.checks.backing import unbacked
from quoth.validation.checks.case import Case
from quoth.validation.checks.details import borrowed, extra_item, miscounted, misquoted
from quoth.validation.checks.hedges import hedge
from quoth.validation.checks.mixups import namesake, other_answer, other_question
from quoth.validation.checks.negation import negation
from quoth.validation.checks.swaps import swap
from quoth.validation.matching import find


def first_fault(case: Case) -> str | None:
    return next(filter(None, (check(case) for check in _CHECKS)), None)


def substitution(case: Case) -> str | None:
    """A "red car" is not the "blue car" of the document, though both are cars."""
    place, answer = case.place, case.claim.answer
    if any(part.is_fact for part in place.parts) or all(given for _, given in case.reading):
        return None
    if sum(not find(part, answer, place.prose) for part in case.core) < len(place.parts):
        return None
    return f"the documents say “{place.read.best.text}”"


def swapped_word(case: Case) -> str | None:
    place = case.place
    return swap(case.claim, case.point, place.prose, place.prose.sentence(place.stretch[0]), place.read.best_stretch)


def mixup(case: Case) -> str | None:
    """The passage must be about what is asked, and the answer must say of its core what the passage does."""
    claim, text, stretch = case.claim, case.place.prose, case.place.stretch
    other = namesake(claim.question, claim.answer)
    if other and other not in case.core and not find(other, claim.answer, text):
        return f"the answer is about “{other.text}”"
    return other_question(claim.question, text, stretch) or other_answer(claim.answer, case.point, text, stretch)


_CHECKS: tuple[Callable[[Case], str | None], ...] = (
    *(negation, hedge),
    *(unbacked, borrowed, miscounted, extra_item, misquoted),
    *(substitution, bounds, mixup, rate, swapped_word),
)
