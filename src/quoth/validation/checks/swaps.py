"""An answer may reword a sentence, but not put another thing in one of its slots: "a damp cloth" for "a dry cloth".

A slot is known by the word beside it and by the small words between them. Verbs are left alone, since an answer
seldom keeps the text's.
"""

from typing import NamedTuple

from quoth.language.cues import Stretch, overlap
from quoth.language.tokens import WORD, fold
from quoth.question.lexicon import get_lexicon
from quoth.validation.claim import Claim
from quoth.validation.matching import find, is_stated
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
    for anchor in answer.within(statement):
        places = find(anchor, answer, text)
        for side in (_BEFORE, _AFTER):
            said = _slot(answer, anchor.stretch, side)
            if not (said and said.filler in claim.affirmed and _is_new(said.filler, answer, text, sentence)):
                continue
            slots = [slot for place in places if (slot := _slot(text, place, side))]
            if any(is_stated(said.filler, answer, text, slot.filler.stretch) for slot in slots):
                continue
            for stated in (slot for slot in slots if overlap(slot.filler.stretch, sentence)):
                old, new = stated.filler, said.filler
                is_dropped = not (find(old, text, answer) or find(old, text, claim.question))
                is_point = overlap(old.stretch, point)
                if is_dropped and said.link == stated.link and _are_rivals(said, answer, old, text, side, is_point):
                    return f"the documents say “{old.text}”, not “{new.text}”"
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


def _are_rivals(said: _Slot, answer: Prose, old: Part, text: Prose, side: int, is_point: bool) -> bool:
    """Two names, two values or two words that say which thing is meant. A noun's own synonyms are too many to know."""
    new = said.filler
    if new.is_fact or old.is_fact:
        return answer.is_proper(new) and text.is_proper(old) and new.kind == old.kind
    if answer.is_light(new) or text.is_light(old):
        return False
    modifier_side = _BEFORE if get_lexicon(text.language).head_comes_last else _AFTER
    return is_point or side == (_AFTER if said.link else modifier_side)
