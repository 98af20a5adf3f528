"""The checks that no score can outvote. Each gives the reason that an answer fails it, or None."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from quoth.language.tokens import WORD
from quoth.results import SpanType
from quoth.validation.claim import Claim
from quoth.validation.cues import Stretch, cue, listed_stems, overlap
from quoth.validation.matching import find
from quoth.validation.placing import Place
from quoth.validation.prose import Part, Prose

_NEGATION_REACH = 3  # content words after a negation, in a document
_SIDE = {"above": 1, "at_least": 1, "below": -1, "at_most": -1}


@dataclass(frozen=True)
class Case:
    """An answer, its core, the best place that states it, and the texts that may back the rest."""

    claim: Claim
    core: list[Part]
    place: Place
    sources: Sequence[Prose]


def first_fault(case: Case) -> str | None:
    return next(filter(None, (check(case) for check in _CHECKS)), None)


def is_denied_in(text: Prose, stretch: Stretch, question: Prose) -> bool:
    """Whether a document negates the stretch itself, or what the question asks about it."""
    clause = text.clause(stretch[0])
    for _, end in text.negations_in(clause):
        governed = text.within((end, clause[1]))[:_NEGATION_REACH] if not overlap((end - 1, end), stretch) else []
        if any(overlap(part.stretch, stretch) for part in governed):
            return True
        if any(find(part, text, question) for part in governed[:1]):
            return True
    return False


def negation(case: Case) -> str | None:
    """The answer and the document must both affirm, or both deny."""
    claim, place = case.claim, case.place
    text, question = place.prose, claim.question
    stated = text.negations_in(text.sentence(place.stretch[0]))
    denied = [part for part in claim.added if claim.is_denied(part) and _denies_place(case, part)]
    if denied and not question.negations and not text.negations_in(text.clause(place.stretch[0])):
        is_quoted = stated and len(place.parts) > 1 and any(overlap(word, place.stretch) for word in stated)
        return None if is_quoted else f"the answer denies “{place.mention.text}”"
    if not (denied or question.negations or claim.answer.negations) and is_denied_in(text, place.stretch, question):
        return f"the documents deny it of “{place.mention.text}”"
    return None


def _denies_place(case: Case, part: Part) -> bool:
    """Whether a denied part is the answer, and not just the subject of some other remark."""
    claim = case.claim
    if part in case.place.parts:
        return True
    if not any(overlap(found, case.place.stretch) for found in find(part, claim.answer, case.place.prose)):
        return False
    return all(other == part for other in claim.answer.within(claim.answer.clause(part.start)) if other in claim.added)


def unbacked(case: Case) -> str | None:
    part = unbacked_part(case.claim, case.sources, case.core)
    return f"the documents do not give “{part.text}”" if part else None


def unbacked_part(claim: Claim, sources: Sequence[Prose], core: Sequence[Part] = ()) -> Part | None:
    """The first name, number or date that the answer adds and the documents do not hold."""
    answer = claim.answer
    for part in claim.added:
        is_set_aside = part not in claim.affirmed and answer.negations_in(answer.clause(part.start))
        is_free = is_set_aside or (part not in core and _is_turn_of_phrase(part, claim, sources))
        if part.is_fact and not is_free and not any(find(part, answer, text) for text in sources):
            return part
    return None


def _is_turn_of_phrase(part: Part, claim: Claim, sources: Sequence[Prose]) -> bool:
    """The "first" of "it first appeared", or a title made of words that are known: "The 2016 UEFA Final"."""
    language = claim.answer.language
    if not part.is_name:
        return language.stem(part.text) in listed_stems(language, "filler")
    known = {word.term for text in (claim.question, *sources) for word in text.words}
    return part.type in (SpanType.NAME, SpanType.ORG) and known.issuperset(language.terms(part.text))


def hedge(case: Case) -> str | None:
    """Two names or values offered side by side must be side by side in the document too."""
    claim, place = case.claim, case.place
    for part in place.parts:
        for rival in claim.affirmed:
            if _is_offered_with(claim.answer, part, rival) and not _is_stated_with(case, part, rival):
                first, second = sorted((part, rival), key=lambda one: one.start)
                return f"the answer offers both “{first.text}” and “{second.text}”"
        if len(part.meanings) > 1 and not _is_list(place.prose, place.stretch) and not _is_read_whole(place):
            return f"the documents do not give “{part.text}” as a range"
    return None


def _is_offered_with(answer: Prose, part: Part, rival: Part) -> bool:
    if rival == part or rival.kind != part.kind:
        return False
    first, second = sorted((part, rival), key=lambda one: one.start)
    gap, language = answer.text[first.end : second.start], answer.language
    if not part.is_fact:
        return (
            not cue(language, "or").fullmatch(part.text)
            and _links(answer, gap)
            and bool(cue(language, "or").search(gap))
        )
    if _links(answer, gap):
        is_same_type = part.type == rival.type and gap.strip() in (",", ";", "")
        return is_same_type or "/" in gap or any(cue(language, name).search(gap) for name in ("and", "either"))
    clause_start, _ = answer.clause(second.start)
    lead = answer.text[max(first.end, clause_start) : second.start]
    is_alike = part.type == rival.type or not part.is_name
    is_next = not any(other.is_fact for other in answer.within((first.end, second.start)))
    return is_alike and is_next and bool(cue(language, "either").search(lead))


def _links(prose: Prose, gap: str) -> bool:
    """Whether the words between two parts do no more than join them."""
    language = prose.language
    return not language.terms(cue(language, "either").sub("", cue(language, "conjunction").sub("", gap)))


def _is_stated_with(case: Case, part: Part, rival: Part) -> bool:
    place, answer = case.place, case.claim.answer
    text, best = place.prose, place.read.best
    own = [found for found in find(part, answer, text) if overlap(found, place.stretch)]
    for other in find(rival, answer, text):
        both = min(own[0][0], other[0]), max(own[0][1], other[1])
        is_read_together = overlap(other, (best.start, best.end)) and overlap(own[0], (best.start, best.end))
        if overlap(other, own[0]) or is_read_together or _is_list(text, both):
            return True
    return False


def _is_list(text: Prose, stretch: Stretch) -> bool:
    """Whether a stretch of one sentence holds only things of one kind, and the words that join them."""
    parts = [part for part in text.within(stretch) if not cue(text.language, "conjunction").fullmatch(part.text)]
    is_one_sentence = text.sentence(stretch[0]) == text.sentence(stretch[1] - 1)
    return is_one_sentence and (parts[0].kind == "name" and _is_capitalised(parts) or len({p.kind for p in parts}) <= 1)


def _is_capitalised(parts: list[Part]) -> bool:
    return all(part.is_name or part.text[0].isupper() for part in parts)


def _is_read_whole(place: Place) -> bool:
    best, words = place.read.best, list(WORD.finditer(place.prose.text, *place.stretch))
    return best.start <= words[0].end() and words[-1].start() <= best.end


def bounds(case: Case) -> str | None:
    """ "More than 500" is not "less than 500", and one end of a range of amounts is not the range."""
    place, answer = case.place, case.claim.answer
    for part in (part for part in place.parts if len(part.meanings) == 1):
        places = [found for found in find(part, answer, place.prose) if overlap(found, place.stretch)]
        for stated in (other for other in place.prose.within(places[0]) if other.meanings):
            said, written = answer.bound(part), place.prose.bound(stated)
            is_opposite = _SIDE.get(said or "", 0) * _SIDE.get(written or "", 0) < 0
            if is_opposite or (said in ("above", "below") and written is None and _is_exact(part, stated)):
                return f"the documents do not put that limit on “{stated.text}”"
            if len(stated.meanings) > 1 and stated.kind != "date" and not _asks_for_an_end(case, said):
                return f"the documents give a range, “{stated.text}”"
    return None


def _is_exact(part: Part, stated: Part) -> bool:
    return part.meanings == stated.meanings


def _asks_for_an_end(case: Case, bound: str | None) -> bool:
    question = case.claim.question
    return bound in ("at_least", "at_most") or bool(cue(question.language, "extreme").search(question.text))


_CHECKS: tuple[Callable[[Case], str | None], ...] = (negation, hedge, unbacked, bounds)
