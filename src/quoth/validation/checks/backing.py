"""All that an answer says besides its core must be in the documents too, and be said there of the same thing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from quoth.language.cues import Stretch, cue, overlap
from quoth.results import SpanType
from quoth.validation.checks.case import Case
from quoth.validation.checks.holders import other_holder
from quoth.validation.checks.mixups import other_sense
from quoth.validation.checks.negation import denied_word
from quoth.validation.checks.roles import other_roles
from quoth.validation.claim import Claim
from quoth.validation.matching import find, is_given, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.rows import cells
from quoth.validation.senses import OPPOSITES, QUALIFIERS


def unbacked(case: Case) -> str | None:
    claim, text = case.claim, case.place.prose
    return unbacked_addition(claim, text, case.sources, case.core, case.place.parts) or _extra_item(case)


def unbacked_addition(
    claim: Claim, text: Prose, sources: Sequence[Prose], core: Sequence[Part] = (), placed: Sequence[Part] = ()
) -> str | None:
    """The first thing that an answer adds and the documents do not back. `text` holds the parts that are `placed`."""
    answer = claim.answer
    for fact in (part for part in claim.added if part.is_fact):
        is_set_aside = fact not in claim.affirmed and answer.negations_in(answer.clause(fact.start))
        holding = [source for source in sources if find(fact, answer, source)]
        if is_set_aside or (fact not in core and _is_turn_of_phrase(fact, claim, sources)):
            continue
        if not holding:
            return f"the documents do not give “{fact.text}”"
        if fact not in core and not any(_is_related(source, text, fact, answer, core) for source in holding):
            return f"the documents give “{fact.text}” only of something else"
    for statement in dict.fromkeys(answer.statement(part.start) for part in claim.added):
        if fault := other_holder(claim, statement, sources, core):
            return fault
        is_remark = not any(overlap(part.stretch, statement) for part in placed)
        if is_remark and (fault := _unbacked_remark(claim, statement, text, sources)):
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
    return _is_same_document(source, text) or any(is_given(part, answer, source) for part in company)


def _is_same_document(source: Prose, text: Prose) -> bool:
    return source is text.heading or source.passage.origin.doc == text.passage.origin.doc


def _unbacked_remark(claim: Claim, statement: Stretch, evidence: Prose, sources: Sequence[Prose]) -> str | None:
    """A statement beside the core needs a sentence that says the same. One with a new fact may word it freely."""
    answer = claim.answer
    parts = answer.claimed(statement)
    if not parts or (len(parts) == 1 and not answer.has_article(parts[0])):  # "However," claims nothing
        return None
    said = answer.text[parts[0].start : parts[-1].end][:200]
    held, text, sentence = max(_sentences(parts, answer, evidence, sources), key=lambda found: len(found[0]))
    has_subject = any(find(parts[0], answer, source) for source in (claim.question, *sources))
    is_stranger = not has_subject and cue(answer.language, "auxiliary").match(answer.text, parts[0].end + 1)
    is_denial = len(held) < len(parts) and text.negations_in(sentence) and not answer.denies(statement)
    if 2 * len(held) < len(parts) or is_stranger or is_denial:
        has_fact = any(answer.is_proper(part) and part in claim.added for part in parts)
        return None if has_fact else f"the documents do not say “{said}”"
    last = next(found for found in find(held[-1], answer, text) if overlap(found, sentence))
    return (
        denied_word(held, answer, text, sentence)
        or other_sense(QUALIFIERS, answer, statement, text, last)
        or other_sense(OPPOSITES, answer, statement, text, last)
        or other_roles(answer, statement, text, last)
    )


def _sentences(
    parts: list[Part], answer: Prose, evidence: Prose, sources: Sequence[Prose]
) -> Iterator[tuple[list[Part], Prose, Stretch]]:
    """Each sentence with the parts that it holds, the evidence's first. In another document it must hold them all."""
    for text in (evidence, *sources):
        for sentence in text.passage.sentences:
            held = [part for part in parts if is_stated(part, answer, text, sentence)]
            if len(held) == len(parts) or _is_same_document(text, evidence):
                yield held, text, sentence


def _extra_item(case: Case) -> str | None:
    """ "The roof and the windows", where only the roof is spoken of with the core."""
    answer, place = case.claim.answer, case.place
    sentence = place.prose.sentence(place.stretch[0])
    for item, extra in pairwise(answer.within(case.point)):
        is_listed = answer.has_article(extra) and cue(answer.language, "and").search(answer.text, item.end, extra.start)
        if is_listed and extra in case.claim.added and is_stated(item, answer, place.prose, sentence):
            together = [extra, place.parts[0]]
            if all(len(held) < len(together) for held, *_ in _sentences(together, answer, place.prose, case.sources)):
                return f"the documents do not say it of “{extra.text}”"
    return None
