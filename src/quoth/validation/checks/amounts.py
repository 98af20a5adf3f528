"""The words around a value change what it means: a limit before it, or what it is counted from or for."""

from quoth.language.cues import OPEN_SIDE, cue
from quoth.language.tokens import WORD
from quoth.validation.checks.case import Case
from quoth.validation.matching import find, is_given, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose

_COMPLEMENT = 2  # words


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


def complement(case: Case) -> str | None:
    """ "45 days from delivery" is not "45 days from receipt", nor "£3 per kilo" just "£3"."""
    return next(filter(None, (_other_complement(case, *pair) for pair in case.values)), None)


def _other_complement(case: Case, value: Part, stated: Part) -> str | None:
    answer, text, question = case.claim.answer, case.place.prose, case.claim.question
    said, written = answer.following(value), text.following(stated)[:_COMPLEMENT]
    is_rate = len(said) > 1 and bool(cue(answer.language, "per").fullmatch(said[0].text))
    word = said[is_rate] if said else None
    if not word or word.is_fact or answer.is_listed(word, "filler"):
        return None
    if is_rate or answer.joins(value, word, "per"):
        is_known = is_stated(word, answer, text, text.sentence(stated.start)) or find(word, answer, text.heading)
        return None if is_known else f"the documents do not say “{answer.text[value.start : word.end]}”"
    if is_given(word, answer, text) or find(word, answer, question):
        return None
    if not written or any(find(part, text, question) or find(part, text, answer) for part in written):
        return None
    links = _link(answer, value, word), _link(text, stated, written[0])
    is_parallel = links[0] == links[1] != "" or all(map(cue(text.language, "tie").fullmatch, links))
    return f"the documents say “{text.text[stated.start : written[-1].end]}”" if is_parallel else None


def _link(text: Prose, left: Part, right: Part) -> str:
    """The first small word between two parts."""
    return "".join(WORD.findall(text.text, left.end, right.start)[:1]).lower()
