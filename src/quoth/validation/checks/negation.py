"""An answer and its evidence must both affirm, or both deny."""

from collections.abc import Sequence

from quoth.language.cues import Stretch, overlap
from quoth.validation.checks.case import Case
from quoth.validation.matching import find, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose

_NEGATION_REACH = 3  # content words after a negation, in a document


def is_denied_in(text: Prose, stretch: Stretch, question: Prose) -> bool:
    """Whether a document negates the stretch itself, or what the question asks about it."""
    return _is_governed(text, stretch) or any(find(words[0], text, question) for words in _governed(text, stretch))


def denied_word(parts: Sequence[Part], answer: Prose, text: Prose, sentence: Stretch) -> str | None:
    """A word that the answer affirms, and the sentence only denies."""
    for part in parts:
        places = [found for found in find(part, answer, text) if overlap(found, sentence)]
        is_denied = places and all(_is_governed(text, found) for found in places)
        if is_denied and not answer.denies(answer.statement(part.start)):
            return f"the documents deny it of “{part.text}”"
    return None


def _is_governed(text: Prose, stretch: Stretch) -> bool:
    return any(overlap(part.stretch, stretch) for governed in _governed(text, stretch) for part in governed)


def _governed(text: Prose, stretch: Stretch) -> list[list[Part]]:
    """The words after each negation in a stretch's clause, but for a negation that it holds itself."""
    clause = text.clause(stretch[0])
    ends = [end for _, end in text.negations_in(clause) if not overlap((end - 1, end), stretch)]
    return [parts for end in ends if (parts := text.within((end, clause[1]))[:_NEGATION_REACH])]


def negation(case: Case) -> str | None:
    claim, place = case.claim, case.place
    text, question = place.prose, claim.question
    denied = [part for part in claim.added if claim.is_denied(part) and _denies_place(case, part)]
    around = text.clause(place.stretch[0])[0], text.clause(place.stretch[1] - 1)[1]
    if denied and not question.negations and not text.negations_in(around):
        return f"the answer denies “{place.mention.text}”"
    if not (denied or question.negations or claim.answer.negations) and is_denied_in(text, place.stretch, question):
        return f"the documents deny it of “{place.mention.text}”"
    added = [] if question.negations else [part for part in claim.answer.within(case.point) if part in claim.added]
    return denied_word(added, claim.answer, text, text.sentence(place.stretch[0]))


def _denies_place(case: Case, part: Part) -> bool:
    """Whether a denied part is the answer, and not just the subject of some other remark."""
    claim = case.claim
    if part in case.place.parts:
        return True
    if not is_stated(part, claim.answer, case.place.prose, case.place.stretch):
        return False
    return all(other == part for other in claim.answer.within(claim.answer.clause(part.start)) if other in claim.added)
