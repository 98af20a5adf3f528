"""A name or value that the answer gives to one thing, and the documents to another."""

from collections.abc import Sequence

from quoth.language.cues import Stretch
from quoth.validation.claim import Claim
from quoth.validation.matching import find, is_stated
from quoth.validation.parts import PLACES, Part, distinct
from quoth.validation.prose import Prose


def other_holder(
    claim: Claim, statement: Stretch, evidence: Prose, sources: Sequence[Prose], core: Sequence[Part]
) -> str | None:
    """ "Ann is the treasurer" or "it closed in 2020", where the documents say just that of another name or value."""
    answer = claim.answer
    parts = distinct(answer.claimed(statement))
    holders = [] if answer.negations_in(statement) else distinct(_holders(answer, statement))
    for fact in (fact for fact in holders if fact in claim.affirmed):
        known = [part for part in parts if part.text != fact.text and any(find(part, answer, s) for s in sources)]
        if fact in core and not fact.meanings:  # the reader has judged it; only "X is the Y" is left
            said = [part for part in known if part in claim.added and answer.has_article(part) and len(parts) <= 2]
        else:
            said = known or [part for part in core if part is not fact]
        parallels = _parallels(said, answer, evidence, sources)
        if not any(_is_holder(fact, answer, text, stretch, said) for text, stretch in parallels):
            for text, stretch in parallels:
                for other in _holders(text, stretch):
                    is_said = any(is_stated(part, answer, text, other.stretch) for part in (*core, *parts))
                    if _is_rival(fact, other) and not is_said and not find(other, text, claim.question):
                        return f"the documents say that of “{other.text}”, not “{fact.text}”"
    return None


def _parallels(
    said: list[Part], answer: Prose, evidence: Prose, sources: Sequence[Prose]
) -> list[tuple[Prose, Stretch]]:
    """The statements that hold all the parts, with their headings' help: in the evidence's document, if it has any."""
    found = [
        (text, statement)
        for text in sources
        if len(said) > 1 or text.is_beside(evidence)
        for statement in _statements_with([p for p in said if not find(p, answer, text.heading)] or said, answer, text)
    ]
    return [(text, statement) for text, statement in found if text.is_beside(evidence)] or found


def _statements_with(parts: list[Part], source: Prose, text: Prose) -> list[Stretch]:
    statements = {text.statement(start) for part in parts[:1] for start, _ in find(part, source, text)}
    return [one for one in sorted(statements) if all(is_stated(part, source, text, one) for part in parts)]


def _is_holder(fact: Part, source: Prose, text: Prose, statement: Stretch, said: list[Part]) -> bool:
    """A place ("Seattle, Washington"), or what several words are said of, may stand anywhere in the sentence."""
    is_loose = len(said) > 1 or fact.type in PLACES
    places = [text.sentence(statement[0])] if is_loose else [part.stretch for part in _holders(text, statement)]
    return any(is_stated(fact, source, text, place) for place in places)


def _holders(text: Prose, statement: Stretch) -> list[Part]:
    """The names and values that a statement speaks of: its own or, for "Ann, the chair", the name before it."""
    if own := [part for part in text.within(statement) if text.is_proper(part)]:
        return own
    before = text.within((text.sentence(statement[0])[0], statement[0]))
    last = [part for part in before if not text.is_listed(part, "name_extras")][-1:]
    is_apposition = text.text.startswith((",", "("), statement[0]) and len(text.within(statement)) == 1
    return [part for part in last if is_apposition and part.is_name]


def _is_rival(one: Part, other: Part) -> bool:
    return one.kind == other.kind and (one.type == other.type or PLACES.isdisjoint({one.type, other.type}))
