"""A question or an answer may not use the opposite of the evidence's wording, nor qualify an amount otherwise."""

from itertools import takewhile

from quoth.language.cues import Stretch, overlap
from quoth.validation.prose import Prose
from quoth.validation.senses import OPPOSITES, PLAIN, QUALIFIERS, Wording

_QUALIFIER_REACH = 2  # words after an amount


def opposite(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """The "rejected" of a plan that is taken to be approved, or the "net" of an amount that is taken to be gross."""
    qualifier = text.has_amount(answer) and other_sense(QUALIFIERS, said, scope, text, answer)
    return qualifier or other_sense(OPPOSITES, said, scope, text, answer)


def other_sense(table: str, said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """On each scale, the wording nearest the stretch counts."""
    meant = [wording for wording in _affirmed(said, scope) if wording.sense.table == table]
    senses = {wording.sense for wording in meant}
    around = {one.sense for one in text.wordings_in(text.sentence(answer[0])) + text.heading.wordings} if meant else ()
    for wording in meant:
        for reach in (_with_next_words(text, answer), text.statement(answer[0]), text.sentence(answer[0])):
            near = [one for one in text.wordings_in(reach) if one.sense.scale == wording.sense.scale]
            if table == OPPOSITES and wording.sense in around:  # sales may fall because of higher prices
                near = [one for one in near if not overlap(one.stretch, answer)]
            if near:
                if senses.isdisjoint(one.sense for one in near) and near[0] in _affirmed(text, reach):
                    return f"the documents say “{near[0].text}”, not “{wording.text}”"
                break
    return None


def unstated_qualifier(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    known = {wording.sense for source in (text, text.heading) for wording in source.wordings}
    for wording in said.wordings_in(scope) if text.has_amount(answer) else ():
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


def _with_next_words(text: Prose, stretch: Stretch) -> Stretch:
    following = text.within((stretch[1], text.statement(stretch[1] - 1)[1]))[:_QUALIFIER_REACH]
    return stretch[0], max([stretch[1], *(part.end for part in takewhile(lambda part: not part.meanings, following))])
