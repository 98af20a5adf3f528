"""Whether a passage only looks like what is asked or said: it is about a namesake, the opposite, or another party."""

from itertools import takewhile

from quoth.language.cues import Stretch
from quoth.select.doubts import are_namesakes
from quoth.validation.checks.holders import other_titleholder
from quoth.validation.checks.labels import other_label
from quoth.validation.checks.roles import other_role_asked, other_roles
from quoth.validation.checks.topic import is_off_topic
from quoth.validation.dates import other_date
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.rows import other_row
from quoth.validation.senses import OPPOSITES, PLAIN, QUALIFIERS, Wording

_QUALIFIER_REACH = 2  # words after an amount


def is_beside_the_point(question: Prose, text: Prose, answer: Stretch) -> bool:
    return bool(other_date(question, text, answer) or other_question(question, text, answer))


def other_question(question: Prose, text: Prose, answer: Stretch) -> str | None:
    """Why a stretch answers another question than this one."""
    if other := namesake(question, text):
        return f"the passage is about “{other.text}”"
    if is_off_topic(question, text, answer):
        return "the passage is about something else"
    faults = (check(question, text, answer) for check in (other_role_asked, other_titleholder, other_row))
    return _mismatch(question, question.whole, text, answer) or next(filter(None, faults), None)


def other_answer(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """Why what an answer says in `scope` is not what the text says of a stretch, though both have the same core."""
    return _mismatch(said, scope, text, answer) or unstated_qualifier(said, scope, text, answer)


def _mismatch(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    return next(
        filter(
            None, (check(said, scope, text, answer) for check in (other_qualifier, opposite, other_roles, other_label))
        ),
        None,
    )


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


def opposite(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """The "rejected" of a plan that is taken to be approved."""
    return other_sense(OPPOSITES, said, scope, text, answer)


def other_qualifier(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """The "net" of an amount that is taken to be gross."""
    return other_sense(QUALIFIERS, said, scope, text, answer) if _is_amount(text, answer) else None


def other_sense(table: str, said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """On each scale, the wording nearest the stretch counts."""
    meant = [wording for wording in _affirmed(said, scope) if wording.sense.table == table]
    senses = {wording.sense for wording in meant}
    for wording in meant:
        for reach in (_with_next_words(text, answer), text.statement(answer[0]), text.sentence(answer[0])):
            if near := [one for one in text.wordings_in(reach) if one.sense.scale == wording.sense.scale]:
                if senses.isdisjoint(one.sense for one in near) and near[0] in _affirmed(text, reach):
                    return f"the documents say “{near[0].text}”, not “{wording.text}”"
                break
    return None


def unstated_qualifier(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    known = {wording.sense for source in (text, text.heading) for wording in source.wordings}
    for wording in said.wordings_in(scope) if _is_amount(text, answer) else ():
        if wording.sense.table == QUALIFIERS and wording.sense.name != PLAIN and wording.sense not in known:
            return f"the documents do not say “{wording.text}”"
    return None


def _affirmed(text: Prose, scope: Stretch) -> list[Wording]:
    """ "Not allowed" is no opposite of "forbidden"."""
    return [
        wording
        for wording in text.wordings_in(scope)
        if wording.sense.table == QUALIFIERS or not text.negations_in(text.clause(wording.stretch[0]))
    ]


def _is_amount(text: Prose, stretch: Stretch) -> bool:
    return any(part.meanings and part.kind != "date" for part in text.within(stretch))


def _with_next_words(text: Prose, stretch: Stretch) -> Stretch:
    following = text.within((stretch[1], text.statement(stretch[1] - 1)[1]))[:_QUALIFIER_REACH]
    return stretch[0], max([stretch[1], *(part.end for part in takewhile(lambda part: not part.meanings, following))])
