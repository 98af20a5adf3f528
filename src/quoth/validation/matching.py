"""Find where a text states a part of an answer, in whatever way it writes it."""

import os.path
import re
from collections.abc import Iterator, Sequence

from quoth.annotators import is_acronym_of
from quoth.language.cues import Stretch, aliases, listed_stems, overlap
from quoth.language.tokens import WORD, Token, fold
from quoth.results import SpanType
from quoth.validation.prose import PLACES, Part, Prose
from quoth.validation.values import Amount, Meaning, When

_NAME_GAP = 3  # words that may stand inside a name: Jane "Jenny" Q. Austen
_LONGEST_EXPANSION = 9  # words
_SHARED_START, _ENDING = 5, 3  # letters: Canada, Canadian
_SIGNS = re.compile(r"[+#]*")  # they tell C++ from C


def find(part: Part, source: Prose, text: Prose) -> list[Stretch]:
    """Where `text` states a part of `source`."""
    is_approximate = bool(part.meanings) and source.bound(part) == "about"
    signs = _signs(source.text, part.end)
    key = part.text, part.type, part.meanings, is_approximate, signs
    if key not in text.found:
        text.found[key] = _find(part, is_approximate, signs, text)
    return text.found[key]


def _find(part: Part, is_approximate: bool, signs: str, text: Prose) -> list[Stretch]:
    if part.meanings:
        return _find_value(part, is_approximate, text) or _find_untagged(part, text)
    found = _find_name(part, text) if part.is_name else _find_words(_stems(part.text, text), text)
    found = [stretch for stretch in found if _signs(text.text, stretch[1]) == signs]
    return found or (_find_by_initials(part, text) if part.is_name else [])


def _signs(text: str, offset: int) -> str:
    found = _SIGNS.match(text, offset - (text[offset - 1] in "+#"))
    return found[0][:1] if found else ""


def _stems(words: str, text: Prose) -> tuple[str, ...]:
    return tuple(map(text.language.stem, WORD.findall(words)))


def _find_words(stems: Sequence[str], text: Prose) -> list[Stretch]:
    words, size = text.words, len(stems)
    starts = [number for number, word in enumerate(words) if stems and word.term == stems[0]]
    runs = [words[number : number + size] for number in starts]
    return [(run[0].start, run[-1].end) for run in runs if [word.term for word in run] == list(stems)]


def _find_untagged(part: Part, text: Prose) -> list[Stretch]:
    """The same words, where the taggers read them otherwise: the "11" of "Apollo 11", but not of "11 500"."""
    values = [other for other in text.parts if other.meanings]
    return [
        (start, end)
        for start, end in _find_words(_stems(part.text, text), text)
        if all(fold(other.text) in fold(part.text) for other in values if overlap(other.stretch, (start, end)))
        and _has_symbols(part, text.text[max(start - 2, 0) : end + 2])
    ]


def _has_symbols(part: Part, stated: str) -> bool:
    return all(symbol in stated for symbol in re.findall(r"[$€£¥%°]|^[-−]", part.text))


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
    unit = {stem for stem in _stems(part.text, text) if stem.isalpha()} - set(_stems(other.text, text))
    start, end = text.sentence(other.start)
    return unit.isdisjoint(word.term for word in text.words if start <= word.start < end)


def _narrowed(other: Part, part: Part, text: Prose) -> Stretch:
    """The end of a range that is meant, if it is written the same way; otherwise the whole value."""
    stems = _stems(part.text, text) if len(other.meanings) > 1 else ()
    return next((found for found in _find_words(stems, text) if overlap(found, other.stretch)), other.stretch)


def _find_name(part: Part, text: Prose) -> list[Stretch]:
    stems = _stems(part.text, text)
    extras = listed_stems(text.language, "name_extras")
    spelled = [word for word in WORD.findall(part.text) if text.language.term(word) and len(word) > 1]
    needed = [stem for stem in _stems(" ".join(spelled), text) if stem not in extras]
    found = [stretch for name in aliases(text.language).get(stems, [stems]) for stretch in _find_words(name, text)]
    if needed and (not found or part.type == SpanType.PERSON):  # a text names one person in several ways
        loose = [other for other in _find_loosely(part, needed, text) if not any(overlap(other, f) for f in found)]
        found = sorted(found + loose)
    found = [(start, end) for start, end in found if not _is_small_word(text.text[start:end], part, text)]
    return [_whole_name(stretch, text) for stretch in found if not _is_other_place(stretch, text)]


def _is_small_word(word: str, part: Part, text: Prose) -> bool:
    """The "who" and "us" that are not the WHO and the US."""
    return not text.language.terms(word) or (word.islower() and len(word) < 3 and fold(word) != fold(part.text))


def _find_loosely(part: Part, needed: list[str], text: Prose) -> Iterator[Stretch]:
    """The name's words close together. A person may be named with fewer, unless by another first name."""
    runs = list(_runs(needed, text))
    is_person = part.type == SpanType.PERSON
    full = [run for run, seen in runs if seen >= ({needed[0], needed[-1]} if is_person else set(needed))]
    stretches = [(run[0].start, run[-1].end) for run in full]
    # "Manchester City" may be "Manchester", but not the one in "Manchester United".
    yield from (found for found in stretches if len(needed) > 1 or is_person or _stands_alone(found, text))
    surnames = [(run[0].start, run[-1].end) for run, seen in runs if needed[-1] in seen and run not in full]
    if is_person and all(_fits_given_name(part, surname, text) for surname in surnames):
        yield from surnames


def _stands_alone(word: Stretch, text: Prose) -> bool:
    extras = listed_stems(text.language, "name_extras")
    return all(len(set(text.language.terms(name.text)) - extras) <= 1 for name in text.within(word))


def _runs(needed: list[str], text: Prose) -> Iterator[tuple[list[Token], set[str]]]:
    """Groups of nearby words that are among the needed ones, each with the needed words that it holds."""
    run: list[Token] = []
    seen: set[str] = set()
    previous = 0
    for number, word in enumerate(text.words):
        if matched := {stem for stem in needed if _is_same_word(stem, word.term)}:
            if run and (number - previous > _NAME_GAP or _joins_two_names(run[-1], word, text)):
                yield run, seen
                run, seen = [], set()
            run, seen, previous = [*run, word], seen | matched, number
    if run:
        yield run, seen


def _joins_two_names(left: Token, right: Token, text: Prose) -> bool:
    people = [part for part in text.within((left.start, right.end)) if part.type == SpanType.PERSON]
    return len(people) > 1 and bool(re.search(r"[,;]|\s[a-z]+\s", text.text[left.end : right.start]))


def _is_same_word(one: str, other: str) -> bool:
    if one[:_SHARED_START] != other[:_SHARED_START] or not one.isalpha():
        return one == other
    shared = len(os.path.commonprefix([one, other]))  # noqa: RUF071 - these are words
    return max(len(one), len(other)) - shared <= _ENDING and min(len(one), len(other)) - shared <= 1


def _fits_given_name(part: Part, surname: Stretch, text: Prose) -> bool:
    """Whether the text gives no first name before a surname, or only its initial or a short form of it."""
    start, _ = _whole_name(surname, text)
    extras = listed_stems(text.language, "name_extras")
    given = [fold(w) for w in WORD.findall(text.text, start, surname[0]) if text.language.stem(w) not in extras]
    said = [fold(word) for word in WORD.findall(part.text)]
    return not given or any(word.startswith(given[0]) or given[0].startswith(word) for word in said)


def _whole_name(stretch: Stretch, text: Prose) -> Stretch:
    """A surname widened to the name that the text writes."""
    names = [other for other in text.within(stretch) if other.type == SpanType.PERSON and other.end == stretch[1]]
    return (min(names[0].start, stretch[0]), stretch[1]) if names else stretch


def _is_other_place(stretch: Stretch, text: Prose) -> bool:
    """York is not New York, nor Virginia West Virginia."""
    extras = listed_stems(text.language, "name_extras")
    return any(
        other.type in PLACES - {SpanType.PLACE}
        and other.end == stretch[1]
        and not extras.issuperset(text.language.terms(text.text[other.start : stretch[0]]))
        for other in text.within(stretch)
    )


def _find_by_initials(part: Part, text: Prose) -> list[Stretch]:
    """An acronym's expansion, or an expansion's acronym."""
    if _is_acronym(part.text):
        return list(_expansions(part.text, text))
    names = [other for other in text.parts if _is_acronym(other.text)]
    return [other.stretch for other in names if _spells(other.text, part.text, text)]


def _expansions(acronym: str, text: Prose) -> Iterator[Stretch]:
    words = text.words
    for number, first in enumerate(words):
        if text.text[first.start] == acronym[0]:
            stretches = [(first.start, last.end) for last in words[number + 1 : number + _LONGEST_EXPANSION]]
            yield from [found for found in stretches if _spells(acronym, text.text[slice(*found)], text)][:1]


def _spells(acronym: str, words: str, text: Prose) -> bool:
    """Each letter must start a word: away from a definition, a looser fit is mostly chance."""
    initials = iter(fold(word[0]) for word in WORD.findall(words))
    letters = fold(acronym.replace(".", ""))
    return all(letter in initials for letter in letters) and is_acronym_of(acronym, words, text.language)


def _is_acronym(name: str) -> bool:
    return len(name) > 1 and name.isupper() and " " not in name
