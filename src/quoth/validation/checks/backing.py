"""All that an answer says besides its core must be in the documents too, and be said there of the same thing."""

from collections.abc import Sequence
from itertools import pairwise, product

from quoth.language.cues import cue, overlap
from quoth.language.tokens import WORD
from quoth.results import SpanType
from quoth.validation.checks.case import Case
from quoth.validation.checks.holders import other_holder
from quoth.validation.checks.remarks import unbacked_remark
from quoth.validation.claim import Claim
from quoth.validation.matching import find, is_given, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.rows import cells


def unbacked(case: Case) -> str | None:
    addition = unbacked_addition(case.claim, case.place.prose, case.sources, case.core, case.place.parts)
    return addition or _borrowed(case) or _miscounted(case) or _extra_item(case) or _misquoted(case)


def _borrowed(case: Case) -> str | None:
    """A value set beside the core, where the evidence has another of its kind, and taken from an unrelated sentence."""
    answer, text = case.claim.answer, case.place.prose
    sentence, said = text.sentence(case.place.stretch[0]), answer.claimed(answer.sentence(case.point[0]))
    stated = [(text, part) for part in text.within(sentence)] + [(text.heading, part) for part in text.heading.parts]
    for value in (part for part in said if part in case.claim.affirmed and (part.meanings or part.is_literal)):
        rivals = [part for source, part in stated if part.kind == value.kind and not find(part, source, answer)]
        if rivals and not is_stated(value, answer, text, sentence) and not find(value, answer, text.heading):
            company = [part for part in said if part is not value]
            if not any(_are_together(value, part, answer, source) for source in case.sources for part in company):
                return f"the documents say “{rivals[0].text}”, not “{value.text}”"
    return None


def _miscounted(case: Case) -> str | None:
    """ "5 people", where the document has 5 eggs and 8 people."""
    answer, evidence = case.claim.answer, case.place.prose
    for count, noun in _counts(answer):
        if count in case.claim.affirmed and count not in case.place.parts:
            beside = [text for text in case.sources if text.is_beside(evidence) and find(noun, answer, text)]
            stated = [(t, n) for t in beside for n, thing in _counts(t) if is_stated(noun, answer, t, thing.stretch)]
            if stated and not any(is_stated(count, answer, text, other.stretch) for text, other in stated):
                return f"the documents say “{stated[0][1].text}”, not “{count.text}”"
    return None


def _counts(text: Prose) -> list[tuple[Part, Part]]:
    """Each bare number with the word right after it."""
    pairs = [(left, right) for left, right in pairwise(text.parts) if text.text[left.end : right.start].isspace()]
    return [(left, right) for left, right in pairs if left.type == SpanType.NUMBER and not text.is_light(right)]


def _misquoted(case: Case) -> str | None:
    """Code must be quoted word for word: from the evidence itself, if it is the answer."""
    place = case.place
    for code in filter(WORD.search, case.claim.code):
        if any(part.text in code for part in place.parts):
            is_quoted = any(overlap(found, place.stretch) for found in place.prose.find_words(code))
        else:
            beside = [text for text in case.sources if text.is_beside(place.prose)]
            is_quoted = any(text.find_words(code) for text in (case.claim.question, *beside))
        if not is_quoted:
            return f"the documents do not give “{code}” for that"
    return None


def unbacked_addition(
    claim: Claim, text: Prose, sources: Sequence[Prose], core: Sequence[Part] = (), placed: Sequence[Part] = ()
) -> str | None:
    """The first thing that an answer adds and the documents do not back. `text` holds the parts that are `placed`."""
    answer = claim.answer
    for fact in (part for part in claim.added if part.is_fact):
        is_set_aside = fact not in claim.affirmed and answer.negations_in(answer.clause(fact.start))
        if is_set_aside or (fact not in core and _is_turn_of_phrase(fact, claim, sources)):
            continue
        if not any(find(fact, answer, source) for source in sources):
            return f"the documents do not give “{fact.text}”"
        holding = (source for source in sources if find(fact, answer, source))
        if fact not in core and not any(_is_related(source, text, fact, answer, core) for source in holding):
            return f"the documents give “{fact.text}” only of something else"
    for statement in dict.fromkeys(answer.statement(part.start) for part in claim.added):
        if fault := other_holder(claim, statement, text, sources, core):
            return fault
        is_remark = not any(overlap(part.stretch, statement) for part in placed)
        if is_remark and (fault := unbacked_remark(claim, statement, text, sources)):
            return fault
    return None


def _is_turn_of_phrase(part: Part, claim: Claim, sources: Sequence[Prose]) -> bool:
    """The "first" of "it first appeared", or a title made of words that are known: "The 2016 UEFA Final"."""
    if not part.is_name:
        return claim.answer.is_listed(part, "filler")
    if any(find(part, claim.answer, source) for source in sources):
        return False
    known = {word.term for text in (claim.question, *sources) for word in text.words}
    return part.type in (SpanType.NAME, SpanType.ORG) and known.issuperset(claim.answer.language.terms(part.text))


def _is_related(source: Prose, text: Prose, fact: Part, answer: Prose, core: Sequence[Part]) -> bool:
    """Whether a passage that gives a fact may be giving it of what the answer speaks of. A row has its own subject."""
    company = [part for part in (*core, *answer.claimed(answer.statement(fact.start))) if part is not fact]
    if source is not text and (row := cells(source)):
        return any(is_stated(part, answer, source, cell.content) for part in company for cell in row)
    shared = [part for part in company if is_given(part, answer, source)]
    return source.is_beside(text) or any(part.is_name for part in shared) or 2 * len(shared) > len(company)


def _extra_item(case: Case) -> str | None:
    """ "The roof and the windows", where only the roof is spoken of with the core."""
    answer, place = case.claim.answer, case.place
    sentence, joint = place.prose.sentence(place.stretch[0]), cue(answer.language, "and")
    for item, extra in pairwise(answer.within(answer.sentence(case.point[0]))):
        if extra not in case.claim.added or not is_stated(item, answer, place.prose, sentence):
            continue
        gap = answer.text[item.end : extra.start]
        if item in place.parts and "," in gap and joint.match(answer.text, extra.end + 1):  # the last but one of a list
            is_extra = not find(extra, answer, place.prose)
        else:
            is_noun = answer.has_article(extra) or is_stated(extra, answer, place.prose, sentence)
            is_listed = (
                is_noun and joint.search(gap) and overlap(item.stretch, case.point) and extra.end <= case.point[1]
            )
            is_extra = bool(is_listed) and not any(
                _are_together(extra, place.parts[0], answer, t) for t in case.sources
            )
        if is_extra:
            return f"the documents do not say it of “{extra.text}”"
    return None


def _are_together(one: Part, other: Part, answer: Prose, text: Prose) -> bool:
    return any(
        text.sentence(here[0]) == text.sentence(there[0]) and not text.has_joint(here, there)
        for here, there in product(find(one, answer, text), find(other, answer, text))
    )
