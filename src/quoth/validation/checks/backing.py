"""All that an answer says besides its core must be in the documents too, and be said there of the same thing."""

from collections.abc import Sequence

from quoth.language.cues import overlap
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
    return unbacked_addition(case.claim, case.place.prose, case.sources, case.core, case.place.parts)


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
