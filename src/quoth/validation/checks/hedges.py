"""An answer may not offer two things where the documents give one."""

from itertools import product

from quoth.language.cues import Stretch, cue, overlap
from quoth.validation.checks.case import Case
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.prose import Prose

_HEDGE_REACH = 8  # parts on either side: as far as a hedge or a short list reaches


def hedge(case: Case) -> str | None:
    """Two names or values offered side by side must be side by side in the document too."""
    claim, place = case.claim, case.place
    for part in place.parts:
        at = claim.affirmed.index(part)
        for rival in claim.affirmed[max(at - _HEDGE_REACH, 0) : at + _HEDGE_REACH + 1]:
            if _is_offered_with(case, part, rival) and not _is_stated_with(case, part, rival):
                first, second = sorted((part, rival), key=lambda one: one.start)
                return f"the answer offers both “{first.text}” and “{second.text}”"
        is_range = any(len(stated.meanings) > 1 for stated in place.prose.within(place.stretch))
        if len(part.meanings) > 1 and not (is_range or _is_list(place.prose, place.stretch)):
            return f"the documents do not give “{part.text}” as a range"
    return None


def _is_offered_with(case: Case, part: Part, rival: Part) -> bool:
    answer, language = case.claim.answer, case.claim.answer.language
    if rival == part or (part.is_fact and rival.is_fact and not part.is_like(rival)):
        return False
    first, second = sorted((part, rival), key=lambda one: one.start)
    gap = answer.text[first.end : second.start]
    if not (part.is_fact and rival.is_fact):
        if any(cue(language, name).fullmatch(rival.text) for name in ("either", "open_end")):
            return False
        is_one_list = (
            rival in case.core
            and not answer.is_light(rival)
            and answer.statement(part.start) == answer.statement(rival.start)
        )
        joins = ("or", "and") if is_one_list else ("or",)
        return _links(answer, gap) and any(cue(language, name).search(gap) for name in joins)
    if _links(answer, gap):
        is_same_type = part.type == rival.type and gap.strip() in (",", ";", "")
        joins = ("and", "either") if part.kind == rival.kind else ("either",)
        return is_same_type or "/" in gap or any(cue(language, name).search(gap) for name in joins)
    lead = answer.text[max(first.end, answer.clause(second.start)[0]) : second.start]
    is_alike = part.type == rival.type or (not part.is_name and part.kind == rival.kind)
    is_next = not any(other.is_fact for other in answer.within((first.end, second.start)))
    return is_alike and is_next and bool(cue(language, "either").search(lead))


def _links(prose: Prose, gap: str) -> bool:
    """Whether the words between two parts do no more than join them."""
    language = prose.language
    return not language.terms(cue(language, "either").sub("", cue(language, "conjunction").sub("", gap)))


def _is_stated_with(case: Case, part: Part, rival: Part) -> bool:
    place, answer, text, best = case.place, case.claim.answer, case.place.prose, case.place.read.best_stretch
    own = [found for found in find(part, answer, text) if overlap(found, place.stretch)]
    for one, other in product(own, find(rival, answer, text)):
        both = min(one[0], other[0]), max(one[1], other[1])
        if overlap(other, one) or (overlap(one, best) and overlap(other, best)) or _is_list(text, both):
            return True
    return False


def _is_list(text: Prose, stretch: Stretch) -> bool:
    """Whether a stretch of one sentence holds only things of one kind, and the words that join them."""
    parts = [part for part in text.within(stretch) if not cue(text.language, "conjunction").fullmatch(part.text)]
    is_alike = len({part.kind for part in parts}) <= 1 or all(part.text[0].isupper() for part in parts)
    return is_alike and text.sentence(stretch[0]) == text.sentence(stretch[1] - 1)
