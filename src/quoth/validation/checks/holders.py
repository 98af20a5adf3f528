"""A name or value that the answer gives to one thing, and the documents to another."""

from collections.abc import Sequence
from itertools import pairwise, product

from quoth.language.cues import Stretch, overlap
from quoth.validation.claim import Claim
from quoth.validation.matching import find, is_stated
from quoth.validation.parts import PLACES, Part
from quoth.validation.prose import Prose


def other_holder(claim: Claim, statement: Stretch, sources: Sequence[Prose], core: Sequence[Part]) -> str | None:
    """ "Ann is the treasurer" or "it closed in 2020", where the documents say just that of another name or value."""
    answer = claim.answer
    parts = answer.claimed(statement)
    for fact in () if answer.negations_in(statement) else _holders(answer, statement):
        if fact not in claim.affirmed:
            continue
        known = [part for part in parts if part is not fact and any(find(part, answer, text) for text in sources)]
        if fact in core:  # the reader has judged it with the question's words; only "X is the Y" is left
            said = [part for part in known if part in claim.added and answer.has_article(part) and len(parts) <= 2]
        else:
            said = known or list(core)
        parallels = [(text, stretch) for text in sources for stretch in _statements_with(said, answer, text)]
        if not any(_is_holder(fact, answer, text, stretch, len(said) > 1) for text, stretch in parallels):
            for text, stretch in parallels:
                for other in _holders(text, stretch):
                    is_said = any(is_stated(part, answer, text, other.stretch) for part in (*core, *parts))
                    if _is_rival(fact, other) and not is_said and not find(other, text, claim.question):
                        return f"the documents say that of “{other.text}”, not “{fact.text}”"
    return None


def _statements_with(parts: list[Part], source: Prose, text: Prose) -> list[Stretch]:
    statements = [{text.statement(start) for start, _ in find(part, source, text)} for part in parts]
    return sorted(set.intersection(*statements)) if parts else []


def _is_holder(fact: Part, source: Prose, text: Prose, statement: Stretch, is_long: bool) -> bool:
    """What takes several words to say may have its name or value anywhere in the sentence."""
    places = [text.sentence(statement[0])] if is_long else [part.stretch for part in _holders(text, statement)]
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


def other_label(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """ "£5 for theft and £9 for fire": neither is for flood, and the first is not for fire."""
    values = [part for part in text.within(text.sentence(answer[0])) if part.meanings]
    own = [part for part in values if overlap(part.stretch, answer)]
    siblings = [part for part in values if own and part not in own and part.kind == own[0].kind]
    asked = said.claimed(scope)
    for sibling, side in product(siblings if len(own) == 1 else (), (_label_after, _label_before)):
        (link, label), (other_link, other) = side(text, own[0]), side(text, sibling)
        if label and other and link == other_link and not is_stated(label, text, text, other.stretch):
            if is_stated(label, text, said, scope):
                return None
            if is_stated(other, text, said, scope) or _names_a_third(asked, said, text, text.sentence(answer[0]), link):
                return f"the documents give “{own[0].text}” for “{label.text}”"
    return None


def _label_after(text: Prose, value: Part) -> tuple[str, Part | None]:
    """The "theft" of "£5 for theft"."""
    following = text.following(value)
    return "", following[0] if following and text.joins(value, following[0], "for") else None


def _label_before(text: Prose, value: Part) -> tuple[str, Part | None]:
    """The "adults" of "adults pay £5", with the verb's stem."""
    before = text.within((text.statement(value.start)[0], value.start))
    return (text.language.stem(before[-1].text), before[-2]) if len(before) > 1 else ("", None)


def _names_a_third(parts: list[Part], said: Prose, text: Prose, sentence: Stretch, verb: str) -> bool:
    """Whether a label's place is taken by a word that the sentence's labels are not."""
    if not verb:
        labels = [
            right
            for left, right in pairwise(parts)
            if said.joins(left, right, "for") or said.joins(left, right, "owner_last")
        ]
    else:
        labels = [left for left, right in pairwise(parts) if said.language.stem(right.text) == verb]
    return any(not is_stated(label, said, text, sentence) for label in labels)
