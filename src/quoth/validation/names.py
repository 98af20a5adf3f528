"""Find a name where a text writes it shorter, longer or as an acronym, but not where it names another."""

import os.path
import re
from collections.abc import Iterator

from quoth.annotators import is_acronym_of
from quoth.language.cues import Stretch, aliases, listed_stems, overlap
from quoth.language.tokens import WORD, Token, fold
from quoth.results import SpanType
from quoth.validation.parts import PLACES, Part
from quoth.validation.prose import Prose

_NAME_GAP = 3  # words that may stand inside a name: Jane "Jenny" Q. Austen
_LONGEST_EXPANSION = 9  # words
_SHARED_START, _ENDING = 5, 3  # letters: Canada, Canadian


def find_name(part: Part, text: Prose) -> list[Stretch]:
    stems = text.stems(part.text)
    extras = listed_stems(text.language, "name_extras")
    spelled = [word for word in WORD.findall(part.text) if text.language.term(word) and len(word) > 1]
    needed = [stem for stem in text.stems(" ".join(spelled)) if stem not in extras]
    found = [stretch for name in aliases(text.language).get(stems, [stems]) for stretch in text.find_stems(name)]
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


def find_by_initials(part: Part, text: Prose) -> list[Stretch]:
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
