"""The words around a value change what it means: a limit before it, or what it is counted for."""

from quoth.language.cues import OPEN_SIDE, cue
from quoth.validation.checks.case import Case
from quoth.validation.matching import find, is_stated
from quoth.validation.parts import Part


def bounds(case: Case) -> str | None:
    """ "More than 500" is not "less than 500", and one end of a range of amounts is not the range."""
    question = case.claim.question
    for part, stated in case.values:
        said, written = case.claim.answer.bound(part), case.place.prose.bound(stated)
        is_opposite = OPEN_SIDE.get(said or "", 0) * OPEN_SIDE.get(written or "", 0) < 0
        if is_opposite or (said in ("above", "below") and written is None and part.meanings == stated.meanings):
            return f"the documents do not put that limit on “{stated.text}”"
        is_one_end = len(part.meanings) < len(stated.meanings) and stated.kind != "date"
        wants_end = said in ("at_least", "at_most") or cue(question.language, "extreme").search(question.text)
        if is_one_end and not (wants_end or _is_result_of_change(case, part, stated)):
            return f"the documents give a range, “{stated.text}”"
    return None


def _is_result_of_change(case: Case, part: Part, stated: Part) -> bool:
    """ "Raised from $40 to $55" is no range: the amount is $55, or $40 if the old one is asked for."""
    text, question = case.place.prose, case.claim.question
    opening = text.text[: stated.start].split()[-1:] + stated.text.split()[:1]
    has_trend = any(wording.sense.scale == "trend" for wording in text.wordings_in(text.sentence(stated.start)))
    end = stated.meanings[0 if cue(question.language, "former").search(question.text) else -1]
    return has_trend and any(map(cue(text.language, "change").fullmatch, opening)) and part.meanings == (end,)


def rate(case: Case) -> str | None:
    """ "£3 per kilo" is not just "£3"."""
    answer, text = case.claim.answer, case.place.prose
    for value, stated in case.values:
        per = cue(answer.language, "per").match(answer.text, value.end + 1)
        for unit in answer.within((per.end(), answer.statement(value.start)[1]))[:1] if per else ():
            if not (is_stated(unit, answer, text, text.sentence(stated.start)) or find(unit, answer, text.heading)):
                return f"the documents do not say “{answer.text[value.start : unit.end]}”"
    return None
