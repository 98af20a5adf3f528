"""Find where a text states a part of an answer, in whatever way it writes it."""

import re

from quoth.language.cues import Stretch, overlap
from quoth.language.tokens import fold
from quoth.validation.names import find_by_initials, find_name
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.senses import synonyms
from quoth.validation.values import Amount, Meaning, When

_SIGNS = re.compile(r"[+#]*")  # they tell C++ from C
_KIN = 5  # letters
_SYMBOL = re.compile(r"[$€£¥%°]")


def find(part: Part, source: Prose, text: Prose) -> list[Stretch]:
    """Where `text` states a part of `source`."""
    is_approximate = bool(part.meanings) and source.bound(part) == "about"
    signs = _signs(source.text, part.end)
    key = part.text, part.type, part.meanings, is_approximate, signs
    if key not in text.memory:  # by what it says, so that a repeated part is looked for once
        text.memory[key] = _find(part, is_approximate, signs, text)
    return text.memory[key] or _find_sense(part, source, text)


def is_stated(part: Part, source: Prose, text: Prose, stretch: Stretch) -> bool:
    """Whether that stretch of `text` states it."""
    return any(overlap(found, stretch) for found in find(part, source, text))


def is_given(part: Part, source: Prose, text: Prose) -> bool:
    """Whether a passage, or its headings, state it."""
    return bool(find(part, source, text) or find(part, source, text.heading))


def has_kin(part: Part, text: Prose, stretch: Stretch | None = None) -> bool:
    """Whether a word of the text starts as this one does: "inventor" and "invention"."""
    stem, (start, end) = text.language.stem(part.text), stretch or text.whole
    kin = (word for word in text.words if word.term.startswith(stem[:_KIN]) and start <= word.start < end)
    return not part.is_fact and len(stem) >= _KIN and any(kin)


def _find_sense(part: Part, source: Prose, text: Prose) -> list[Stretch]:
    """Another wording of the same sense: "increased" for "rose"."""
    senses = {wording.sense for wording in source.wordings_in(part.stretch) if part.text in wording.text}
    return [wording.stretch for wording in text.wordings if wording.sense in senses] if senses else []


def _find(part: Part, is_approximate: bool, signs: str, text: Prose) -> list[Stretch]:
    if part.is_literal:
        return _find_literal(part.text, text)
    if part.meanings:
        return _find_value(part, is_approximate, text) or ([] if part.is_negative else _find_untagged(part, text))
    found = find_name(part, text) if part.is_name else _find_word(part, text)
    found = [stretch for stretch in found if _signs(text.text, stretch[1]) == signs]
    return found or (find_by_initials(part, text) if part.is_name else [])


def _find_word(part: Part, text: Prose) -> list[Stretch]:
    stems = text.stems(part.text)
    others = synonyms(text.language).get(stems, [])
    return text.find_stems(stems) or sorted(found for other in others for found in text.find_stems(other))


def _find_literal(literal: str, text: Prose) -> list[Stretch]:
    """Case tells only options apart."""
    pattern = rf"(?<![^\W_])(?<![^\W_]\.)v?{re.escape(literal.lstrip('v').rstrip('/'))}(?!\.?[^\W_])"
    return [found.span() for found in re.finditer(pattern, text.text, 0 if literal[0] == "-" else re.IGNORECASE)]


def _signs(text: str, offset: int) -> str:
    found = _SIGNS.match(text, offset - (text[offset - 1] in "+#"))
    return found[0][:1] if found else ""


def _find_untagged(part: Part, text: Prose) -> list[Stretch]:
    """The same words, where the taggers read them otherwise: the "11" of "Apollo 11", but not of "11 500"."""
    values = [other for other in text.parts if other.meanings]
    return [
        (start, end)
        for start, end in text.find_words(part.text)
        if all(fold(other.text) in fold(part.text) for other in values if overlap(other.stretch, (start, end)))
        and all(symbol in text.text[max(start - 2, 0) : end + 2] for symbol in _SYMBOL.findall(part.text))
    ]


def _find_value(part: Part, is_approximate: bool, text: Prose) -> list[Stretch]:
    values = [other for other in text.parts if other.meanings]

    def stating(meaning: Meaning) -> list[Part]:
        return [
            other
            for other in values
            if any(_agrees(meaning, stated, is_approximate, text) for stated in other.meanings)
            and not _counts_something_else(meaning, other, part, text)
        ]

    if len(part.meanings) == 1:
        return [_narrowed(other, part, text) for other in stating(part.meanings[0])]
    # A range is stated by a range, or by both its ends in one sentence.
    return [
        (low.start, high.end)
        for low in stating(part.meanings[0])
        for high in stating(part.meanings[-1])
        if low.start <= high.start and text.sentence(low.start) == text.sentence(high.start)
    ]


def _agrees(said: Meaning, stated: Meaning, is_approximate: bool, text: Prose) -> bool:
    if isinstance(said, Amount) and isinstance(stated, Amount):
        return said.agrees(stated, is_approximate)
    if isinstance(said, When) and isinstance(stated, When):
        # "In 1987... On 3 May" gives the whole date, as long as the text names no other year.
        dates = [m for part in text.parts for m in part.meanings if isinstance(m, When)] if stated.year is None else []
        years = {date.year for date in dates if date.year is not None}
        return said.agrees(stated.in_year(years.pop()) if len(years) == 1 else stated)
    return False


def _counts_something_else(said: Meaning, other: Part, part: Part, text: Prose) -> bool:
    """Whether "500 km" is being matched with the "500" of "500 people"."""
    stated = other.meanings[0]
    if not (isinstance(said, Amount) and isinstance(stated, Amount) and said.unit and not stated.unit):
        return False
    unit = {stem for stem in text.stems(part.text) if stem.isalpha()} - set(text.stems(other.text))
    unit.update(text.stems(said.symbol or ""))  # a table's "Price (GBP): 212"
    start, end = text.sentence(other.start)
    if any(f"({symbol})" in text.text[start:end] for symbol in _SYMBOL.findall(part.text)):
        return False
    return unit.isdisjoint(word.term for word in text.words if start <= word.start < end)


def _narrowed(other: Part, part: Part, text: Prose) -> Stretch:
    """The end of a range that is meant, if it is written the same way; otherwise the whole value."""
    stems = text.stems(part.text) if len(other.meanings) > 1 else ()
    return next((found for found in text.find_stems(stems) if overlap(found, other.stretch)), other.stretch)
