"""Whether a passage only looks like what is asked or said: it is about a namesake, the opposite, or another party."""

from quoth.language.cues import Stretch
from quoth.select.doubts import are_namesakes
from quoth.validation.checks.labels import other_label
from quoth.validation.checks.modifiers import other_modifier
from quoth.validation.checks.opposites import opposite, unstated_qualifier
from quoth.validation.checks.roles import other_roles, superseded
from quoth.validation.checks.swaps import other_number
from quoth.validation.checks.topic import is_off_topic
from quoth.validation.dates import other_date
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.prose import Prose, remembered
from quoth.validation.rows import other_row


@remembered
def is_beside_the_point(question: Prose, text: Prose, answer: Stretch) -> bool:
    return bool(other_date(question, text, answer) or other_question(question, text, answer))


def other_question(question: Prose, text: Prose, answer: Stretch) -> str | None:
    """Why a stretch answers another question than this one."""
    if other := namesake(question, text):
        return f"the passage is about “{other.text}”"
    if is_off_topic(question, text, answer):
        return "the passage is about something else"
    faults = (check(question, text, answer) for check in (other_number, superseded, other_row))
    return _mismatch(question, question.whole, text, answer) or next(filter(None, faults), None)


def other_answer(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """Why what an answer says in `scope` is not what the text says of a stretch, though both have the same core."""
    return _mismatch(said, scope, text, answer) or unstated_qualifier(said, scope, text, answer)


def _mismatch(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    checks = opposite, other_roles, other_label, other_modifier
    return next(filter(None, (check(said, scope, text, answer) for check in checks)), None)


def namesake(question: Prose, text: Prose) -> Part | None:
    """The "Kestrel Air" that a text names in place of the question's "Osprey Air"."""
    heading = text.passage.heading_terms
    for asked in (part for part in question.parts if part.is_name):
        if find(asked, question, text) or set(text.language.terms(asked.text)).issubset(heading):
            continue
        for other in text.parts:
            if other.is_name and are_namesakes(asked.text, other.text) and not find(other, text, question):
                return other
    return None
