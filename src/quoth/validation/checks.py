"""The checks that no score can outvote. Each gives the reason that an answer fails it, or None."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from quoth.language.cues import Stretch, cue, listed_stems, overlap
from quoth.language.tokens import WORD
from quoth.results import SpanType
from quoth.validation.claim import Claim
from quoth.validation.matching import find
from quoth.validation.mixups import namesake, other_period
from quoth.validation.placing import Place
from quoth.validation.prose import Part, Prose

_NEGATION_REACH = 3  # content words after a negation, in a document
_HEDGE_REACH = 8  # parts of the answer
_SIDE = {"above": 1, "at_least": 1, "below": -1, "at_most": -1}


@dataclass(frozen=True)
class Case:
    """An answer, its core, the best place that states it, and the texts that may back the rest."""

    claim: Claim
    core: list[Part]
    place: Place
    sources: Sequence[Prose]

    @cached_property
    def reading(self) -> list[tuple[Part, bool]]:
        """The parts of the reader's own answer there, less the question's, and whether the answer gives each."""
        text, best = self.place.prose, self.place.read.best
        parts = [part for part in text.within((best.start, best.end)) if not find(part, text, self.claim.question)]
        return [
            (
                part,
                (overlap(part.stretch, self.place.stretch) and part.is_fact)
                or bool(find(part, text, self.claim.answer)),
            )
            for part in parts
        ]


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
    denied = [part for part in claim.added if claim.is_denied(part) and _denies_place(case, part)]
    around = text.clause(place.stretch[0])[0], text.clause(place.stretch[1] - 1)[1]
    if denied and not question.negations and not text.negations_in(around):
        return f"the answer denies “{place.mention.text}”"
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
        for rival in _neighbours(claim.affirmed, part):
            if _is_offered_with(case, part, rival) and not _is_stated_with(case, part, rival):
                first, second = sorted((part, rival), key=lambda one: one.start)
                return f"the answer offers both “{first.text}” and “{second.text}”"
        if len(part.meanings) > 1 and not _is_list(place.prose, place.stretch) and not _is_read_whole(place):
            return f"the documents do not give “{part.text}” as a range"
    return None


def _neighbours(parts: list[Part], part: Part) -> list[Part]:
    """The few parts on either side of one: as far as a hedge or a short list reaches."""
    at = parts.index(part)
    return parts[max(at - _HEDGE_REACH, 0) : at + _HEDGE_REACH + 1]


def _is_offered_with(case: Case, part: Part, rival: Part) -> bool:
    answer, language = case.claim.answer, case.claim.answer.language
    if rival == part or (part.is_fact and rival.is_fact and not part.is_like(rival)):
        return False
    first, second = sorted((part, rival), key=lambda one: one.start)
    gap = answer.text[first.end : second.start]
    if not (part.is_fact and rival.is_fact):
        if any(cue(language, name).fullmatch(rival.text) for name in ("either", "open_end")):
            return False
        joins = ("or", "and") if rival in case.core else ("or",)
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
    place, answer = case.place, case.claim.answer
    text, best = place.prose, place.read.best
    own = [found for found in find(part, answer, text) if overlap(found, place.stretch)]
    for one, other in product(own, find(rival, answer, text)):
        both = min(one[0], other[0]), max(one[1], other[1])
        is_read_together = overlap(other, (best.start, best.end)) and overlap(one, (best.start, best.end))
        if overlap(other, one) or is_read_together or _is_list(text, both):
            return True
    return False


def _is_list(text: Prose, stretch: Stretch) -> bool:
    """Whether a stretch of one sentence holds only things of one kind, and the words that join them."""
    parts = [part for part in text.within(stretch) if not cue(text.language, "conjunction").fullmatch(part.text)]
    is_alike = len({part.kind for part in parts}) <= 1 or all(part.text[0].isupper() for part in parts)
    return is_alike and text.sentence(stretch[0]) == text.sentence(stretch[1] - 1)


def _is_read_whole(place: Place) -> bool:
    best, words = place.read.best, list(WORD.finditer(place.prose.text, *place.stretch))
    return best.start <= words[0].end() and words[-1].start() <= best.end


def substitution(case: Case) -> str | None:
    """A "red car" is not the "blue car" of the document, though both are cars."""
    place, answer = case.place, case.claim.answer
    if any(part.is_fact for part in place.parts) or all(is_given for _, is_given in case.reading):
        return None
    if sum(not find(part, answer, place.prose) for part in case.core) < len(place.parts):
        return None
    return f"the documents say “{place.read.best.text}”"


def bounds(case: Case) -> str | None:
    """ "More than 500" is not "less than 500", and one end of a range of amounts is not the range."""
    place, answer = case.place, case.claim.answer
    for part in (part for part in place.parts if len(part.meanings) == 1):
        places = [found for found in find(part, answer, place.prose) if overlap(found, place.stretch)]
        for stated in (other for other in place.prose.within(places[0]) if other.meanings):
            said, written = answer.bound(part), place.prose.bound(stated)
            is_opposite = _SIDE.get(said or "", 0) * _SIDE.get(written or "", 0) < 0
            if is_opposite or (said in ("above", "below") and written is None and part.meanings == stated.meanings):
                return f"the documents do not put that limit on “{stated.text}”"
            if len(stated.meanings) > 1 and stated.kind != "date" and not _asks_for_an_end(case, said):
                return f"the documents give a range, “{stated.text}”"
    return None


def _asks_for_an_end(case: Case, bound: str | None) -> bool:
    question = case.claim.question
    return bound in ("at_least", "at_most") or bool(cue(question.language, "extreme").search(question.text))


def mixup(case: Case) -> str | None:
    """The passage must be about who is asked about, and its amount for the period that is meant."""
    claim, place = case.claim, case.place
    if other := namesake(claim.question, place.prose):
        return f"the passage is about “{other.text}”"
    other = namesake(claim.question, claim.answer)
    if other and other not in case.core and not find(other, claim.answer, place.prose):
        return f"the answer is about “{other.text}”"
    for said in (claim.answer, claim.question):
        if period := other_period(said, place.prose, place.stretch):
            return f"the documents say “{period}” of “{place.mention.text}”"
    return None


_CHECKS: tuple[Callable[[Case], str | None], ...] = (negation, hedge, unbacked, substitution, bounds, mixup)
