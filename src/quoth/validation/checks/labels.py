"""One sentence may give several amounts, each with its label: "£5 for theft and £9 for fire"."""

from itertools import pairwise, product
from typing import NamedTuple

from quoth.language.cues import Stretch, overlap
from quoth.validation.matching import is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose


class _Label(NamedTuple):
    part: Part
    verb: str  # the stem of the "pay" of "adults pay £5"; empty for "£5 for theft"


def other_label(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """Whether the amount is taken to be for another of the sentence's labels, or for a third thing."""
    sentence = text.sentence(answer[0])
    values = [part for part in text.within(sentence) if part.meanings]
    own = [part for part in values if overlap(part.stretch, answer)]
    siblings = [part for part in values if len(own) == 1 and part not in own and part.kind == own[0].kind]
    for sibling, find_label in product(siblings, (_label_after, _label_before)):
        label, other = find_label(text, own[0]), find_label(text, sibling)
        if not (label and other) or is_stated(label.part, text, text, other.part.stretch):
            continue
        if is_stated(label.part, text, said, scope):
            return None
        is_parallel = label.verb == other.verb
        is_third = not all(is_stated(part, said, text, sentence) for part in _labels(said, scope, label.verb))
        is_apart = is_parallel or text.has_joint(own[0].stretch, sibling.stretch)
        if (is_parallel and is_third) or (is_apart and is_stated(other.part, text, said, scope)):
            return f"the documents give “{own[0].text}” for “{label.part.text}”"
    return None


def _label_after(text: Prose, value: Part) -> _Label | None:
    following = text.following(value)
    return _Label(following[0], "") if following and text.joins(value, following[0], "for") else None


def _label_before(text: Prose, value: Part) -> _Label | None:
    before = text.within((text.statement(value.start)[0], value.start))
    return _Label(before[-2], text.language.stem(before[-1].text)) if len(before) > 1 else None


def _labels(said: Prose, scope: Stretch, verb: str) -> list[Part]:
    """What a question or an answer has in a label's place."""
    pairs = list(pairwise(said.claimed(scope)))
    if verb:
        return [left for left, right in pairs if said.language.stem(right.text) == verb]
    return [right for left, right in pairs if said.joins(left, right, "for") or said.joins(left, right, "owner_last")]
