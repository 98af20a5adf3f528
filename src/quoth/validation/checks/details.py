"""Details that the documents do hold, but not of what the answer says them of."""

from itertools import pairwise, product

from quoth.language.cues import cue, overlap
from quoth.language.tokens import WORD
from quoth.results import SpanType
from quoth.validation.checks.case import Case
from quoth.validation.matching import find, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose, remembered


def borrowed(case: Case) -> str | None:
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


def miscounted(case: Case) -> str | None:
    """ "5 people", where the document has 5 eggs and 8 people."""
    answer, evidence = case.claim.answer, case.place.prose
    for count, noun in _counts(answer):
        if count in case.claim.affirmed and count not in case.place.parts:
            beside = [text for text in case.sources if text.is_beside(evidence) and find(noun, answer, text)]
            stated = [(t, n) for t in beside for n, thing in _counts(t) if is_stated(noun, answer, t, thing.stretch)]
            if stated and not any(is_stated(count, answer, text, other.stretch) for text, other in stated):
                return f"the documents say “{stated[0][1].text}”, not “{count.text}”"
    return None


@remembered
def _counts(text: Prose) -> list[tuple[Part, Part]]:
    """Each bare number with the word right after it."""
    pairs = [(left, right) for left, right in pairwise(text.parts) if text.text[left.end : right.start].isspace()]
    return [(left, right) for left, right in pairs if left.type == SpanType.NUMBER and not text.is_light(right)]


def misquoted(case: Case) -> str | None:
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


def extra_item(case: Case) -> str | None:
    """ "The roof and the windows", where only the roof is spoken of with the core."""
    answer, text = case.claim.answer, case.place.prose
    sentence = text.sentence(case.place.stretch[0])
    for item, extra in pairwise(answer.within(answer.sentence(case.point[0]))):
        if extra in case.claim.added and is_stated(item, answer, text, sentence) and _is_unlisted(case, item, extra):
            return f"the documents do not say it of “{extra.text}”"
    return None


def _is_unlisted(case: Case, item: Part, extra: Part) -> bool:
    """Whether a part is the last of a list, or the last but one, and the documents' list lacks it."""
    answer, place, joint = case.claim.answer, case.place, cue(case.claim.answer.language, "and")
    gap = answer.text[item.end : extra.start]
    if item in place.parts and "," in gap and joint.match(answer.text, extra.end + 1):
        return not find(extra, answer, place.prose)
    is_noun = answer.has_article(extra) or is_stated(extra, answer, place.prose, place.prose.sentence(place.stretch[0]))
    is_last = is_noun and joint.search(gap) and case.point[0] <= item.start and extra.end <= case.point[1]
    return bool(is_last) and not any(_are_together(extra, place.parts[0], answer, text) for text in case.sources)


def _are_together(one: Part, other: Part, answer: Prose, text: Prose) -> bool:
    return any(
        text.sentence(here[0]) == text.sentence(there[0]) and not text.has_joint(here, there)
        for here, there in product(find(one, answer, text), find(other, answer, text))
    )
