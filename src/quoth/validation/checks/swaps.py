"""An answer may reword a sentence, but not put another thing in one of its slots: "a damp cloth" for "a dry cloth".

A slot is known by the word beside it and by the small words between them. Verbs are left alone, since an answer
seldom keeps the text's.
"""

from itertools import product
from typing import NamedTuple

from quoth.language.cues import Stretch, overlap
from quoth.language.tokens import WORD, fold
from quoth.question.lexicon import get_lexicon
from quoth.results import SpanType
from quoth.validation.claim import Claim
from quoth.validation.matching import find, has_kin, is_given, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose

_BEFORE, _AFTER = -1, 1
_OF = "of"  # however it is spelled: "de", "du"


class _Slot(NamedTuple):
    filler: Part
    link: tuple[str, ...]  # the small words between it and its anchor, less articles


def swap(claim: Claim, statement: Stretch, text: Prose, sentence: Stretch, point: Stretch = (0, 0)) -> str | None:
    """A word of a statement that stands where the sentence has another. `point` is the reader's answer in it."""
    answer = claim.answer
    for anchor, side in product(answer.within(statement), (_BEFORE, _AFTER)):
        said = _slot(answer, anchor.stretch, side)
        if not (said and said.filler in claim.affirmed and _is_new(said.filler, answer, text, sentence)):
            continue
        new = said.filler
        slots = [slot for place in find(anchor, answer, text) if (slot := _slot(text, place, side))]
        if any(is_stated(new, answer, text, slot.filler.stretch) for slot in slots):
            continue
        for old in (slot.filler for slot in slots if slot.link == said.link and overlap(slot.filler.stretch, sentence)):
            is_kept = find(old, text, answer) or find(old, text, claim.question) or has_kin(new, text, old.stretch)
            matters = new.is_fact or overlap(old.stretch, point) or _tells_which(anchor, said, side, answer)
            if matters and not is_kept and _are_rivals(said, answer, old, text):
                return f"the documents say “{old.text}”, not “{new.text}”"
    return None


def other_number(question: Prose, text: Prose, answer: Stretch) -> str | None:
    """ "The 37th president" does not answer a question about the 33rd."""
    sentence = text.sentence(answer[0])
    for anchor, side in product(question.parts, (_BEFORE, _AFTER)):
        asked = _slot(question, anchor.stretch, side)
        if (
            asked
            and not asked.link
            and asked.filler.type == SpanType.NUMBER
            and not is_given(asked.filler, question, text)
        ):
            slots = [_slot(text, place, side) for place in find(anchor, question, text) if overlap(place, sentence)]
            for old in (slot.filler for slot in slots if slot and not slot.link):
                if old.type == SpanType.NUMBER and not overlap(old.stretch, answer):
                    return f"the documents say “{old.text}”, not “{asked.filler.text}”"
    return None


def _is_new(part: Part, answer: Prose, text: Prose, sentence: Stretch) -> bool:
    """A value may be in the sentence and yet in another slot: "four days in a tin, or three months in the freezer"."""
    is_there = not part.meanings and is_stated(part, answer, text, sentence)
    return not (is_there or (part.is_fact and find(part, answer, text.heading)))


def _slot(text: Prose, anchor: Stretch, side: int) -> _Slot | None:
    start, end = text.statement(anchor[0] if side == _BEFORE else anchor[1] - 1)
    near = text.within((start, anchor[0]))[-1:] if side == _BEFORE else text.within((anchor[1], end))[:1]
    if not near or overlap(near[0].stretch, anchor):
        return None
    gap = (near[0].end, anchor[0]) if side == _BEFORE else (anchor[1], near[0].start)
    lexicon = get_lexicon(text.language)
    words = [_OF if word in lexicon.links else word for word in map(fold, WORD.findall(text.text, *gap))]
    return _Slot(near[0], tuple(word for word in words if word not in lexicon.determiners))


def _tells_which(anchor: Part, slot: _Slot, side: int, text: Prose) -> bool:
    """Whether a slot narrows its anchor or labels a value. The noun that heads a phrase has too many synonyms."""
    if slot.link:
        return side == _AFTER or bool(anchor.meanings and _OF not in slot.link)
    return side == (_BEFORE if get_lexicon(text.language).head_comes_last else _AFTER)


def _are_rivals(slot: _Slot, answer: Prose, old: Part, text: Prose) -> bool:
    """Two of a kind or, right against the anchor, a name and a word: "a USB cable" and "a ribbon cable"."""
    new = slot.filler
    is_mixed = {new.kind, old.kind} == {"name", "word"} and not slot.link
    return (new.kind == old.kind or is_mixed) and not (answer.is_light(new) or text.is_light(old))
