"""Pair acronyms with their expansions: "World Health Organization (WHO)", "WHO stands for ..."."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import NamedTuple, TypeAlias

from quoth.annotators.composed import compose
from quoth.annotators.letters import WORD, loose_mismatch, mismatch
from quoth.annotators.name_lists import ORG
from quoth.annotators.names import name_tagger
from quoth.language import Language
from quoth.language.tokens import fold

_Place: TypeAlias = tuple[int, int]
_Measure: TypeAlias = Callable[[str, list[str], Language], float | None]

_MAX_SHORT = 16  # characters
_MAX_LONG = 160
_MAX_COST_UNMARKED = 0.35  # where little marks a definition, the initials must match
# A look-ahead, so that brackets inside brackets are found too. They touch the word before only by a slip.
_BRACKETED = re.compile(
    r"[(\[](?:(?<!\w.)|(?<=[a-z]{4}.)(?=[A-Z]{2}))"
    r'(?=[ "“«]*+((?>(?:[^()\[\]]|[(\[][^()\[\]]{1,20}[)\]]){1,200}))[)\]](?![a-z]{2}))'
)
# Item numbers, amounts, statistics and whole words.
_NOT_SHORT = re.compile(
    r"[ivx]+|[0-9]+[a-zA-Z]|[0-9.,–-]+ \S+|[a-z]+ [0-9]+|.*[=<>%].*|.*[0-9]\.[0-9].*|[^.]*[a-z]{7}.*"
)
_COMPOUND_START = re.compile(r"(?:[\w,'(]|-(?!-))*[-(]$")
_FIRST_PART = re.compile(r'(?:(?![;,:] |["”»]).)*')
_CLAUSE = re.compile(r'(?:(?![;:!?.](?: |$)|["”»(]).)*')
_CLAUSE_START = re.compile(r"[;:!?.] |[(\[](?![^()\[\]]*[)\]])")
_ASIDE = re.compile(r" \([^()]*[0-9][^()]*\)[ ,]")  # a figure in brackets, which no expansion runs across
_QUOTES = ' "“”«»'


class Acronym(NamedTuple):
    """The offsets of a short form and of its expansion. A `translated` one does not match the letters."""

    short_start: int
    short_end: int
    long_start: int
    long_end: int
    translated: bool = False


def find_acronyms(text: str, language: Language) -> list[Acronym]:
    """The acronyms that a text defines, in order."""
    text, offsets = compose(text)
    in_brackets = (_from_brackets(text, brackets, language) for brackets in _BRACKETED.finditer(text))
    found = sorted(set(filter(None, [*in_brackets, *_from_phrases(text, language)])))
    if offsets is None:
        return found
    return [Acronym(offsets[a], offsets[b], offsets[c], offsets[d], translated) for a, b, c, d, translated in found]


def is_acronym_of(short: str, long: str, language: Language) -> bool:
    """Whether `long`, with or without an article, spells `short`."""
    words = WORD.findall(fold(long))
    if len(short) > _MAX_SHORT or len(long) > _MAX_LONG or not words:
        return False
    readings = [words, words[1:]] if words[0] in language.stop_words else [words]
    return any(mismatch(short, reading, language) is not None for reading in readings)


def _from_brackets(text: str, brackets: re.Match[str], language: Language) -> Acronym | None:
    start = brackets.start(1)
    inside = start, start + len(_FIRST_PART.findall(brackets[1])[0].rstrip())
    end = _trimmed(text, brackets.start())
    outside = _word_ending(text, end)
    return (
        _pair(text, inside, _ending_at(text, end), language)
        or (_pair(text, outside, [inside], language) if _has_capital(text, outside) else None)
        or _from_last_word(text, brackets, end, language)
        or _translation(text, inside, end, language)
        or _translation(text, outside, inside[1], language, start)
        or _loose_pair(text, inside, end, language)
    )


def _loose_pair(text: str, short: _Place, end: int, language: Language) -> Acronym | None:
    """Brackets and capitals say enough for the letters to fit less well."""
    form = text[slice(*short)]
    if " " in form or not _has_capital(text, short):
        return None
    return _pair(text, short, _ending_at(text, end), language, measure=loose_mismatch)


def _from_last_word(text: str, brackets: re.Match[str], end: int, language: Language) -> Acronym | None:
    """A short form that closes the brackets: "(blood-brain barrier, BBB)", "Acme Labs (hereafter AL)"."""
    short = _word_ending(text, _trimmed(text, brackets.end(1)))
    if not _has_capital(text, short):
        return None
    lead = _trimmed(text, short[0])
    long_end = lead - 1 if text[lead - 1] in ",;" else end
    return _pair(text, short, _ending_at(text, long_end), language, _MAX_COST_UNMARKED)


def _from_phrases(text: str, language: Language) -> Iterator[Acronym | None]:
    table = language.table("acronyms")
    for phrase in re.finditer(table["short_first"]["phrase"] + "|(?P<mark> ?: | [-–—=] )", text):
        short = _word_ending(text, _trimmed(text, phrase.start()))
        if _has_capital(text, short):
            limit = _MAX_COST_UNMARKED if phrase["mark"] else inf
            yield _pair(text, short, _starting_at(text, phrase.end()), language, limit)
    for phrase in re.finditer(table["long_first"]["phrase"] + r'[ "“«]*(?P<short>\w[\w&-]*)', text):
        if _has_capital(text, phrase.span("short")):
            yield _pair(text, phrase.span("short"), _ending_at(text, _trimmed(text, phrase.start())), language)


def _pair(
    text: str,
    short: _Place,
    candidates: Iterable[_Place],
    language: Language,
    limit: float = inf,
    measure: _Measure = mismatch,
) -> Acronym | None:
    """The short form with the candidate that spells it best, if one does."""
    form = text[slice(*short)]
    if not _could_be_short(form):
        return None
    scored = []
    for start, end in candidates:
        long = text[start:end]
        if len(long) < len(form) + 3 or long.count(" ") > len(form) * 2 + 1:
            continue
        words = WORD.findall(long)
        if not words or form in words or _ASIDE.search(long):
            continue
        if _dangles(form, long, words, language):
            continue
        if (cost := measure(form, words, language)) is not None and cost <= limit:
            start = _compound_start(text, start)
            if _is_balanced(text[start:end]):
                scored.append((cost, end - start, start, end))
    return Acronym(*short, *min(scored)[2:]) if scored else None


def _dangles(form: str, long: str, words: list[str], language: Language) -> bool:
    """Whether a stretch opens with a function word, or ends with one that gives no letter."""
    first, last = (word.islower() and fold(word) in language.stop_words for word in (words[0], words[-1]))
    return (first and long[len(words[0]) :][:1] != "-") or (last and words[-1][0] != form[-1].lower())


def _compound_start(text: str, start: int) -> int:
    """An expansion takes in its whole first word: "non-inactivating", "2,4-dinitrophenyl"."""
    prefix = _COMPOUND_START.search(text, max(start - 60, 0), start)
    return start - len(prefix[0].lstrip("(-")) if prefix else start


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")") and text.find("(") <= text.find(")")


def _translation(text: str, short: _Place, end: int, language: Language, start: int | None = None) -> Acronym | None:
    """An organisation's name that ends at `end`, paired with capitals that it does not spell."""
    form = text[slice(*short)]
    if not (3 <= len(form) <= _MAX_SHORT and form.isalpha() and form.isupper()):
        return None
    offset = max(end - _MAX_LONG, 0) if start is None else start
    tagger = name_tagger(language)
    for name in tagger.find(text[offset:end])[-1:]:
        is_whole = offset + name.end == end and (start is None or name.start == 0)
        is_long_name = name.types is ORG and " " in text[offset + name.start : end]
        if is_whole and is_long_name and not tagger.lists.is_place(form):
            return Acronym(*short, offset + name.start, end, translated=True)
    return None


def _could_be_short(form: str) -> bool:
    is_word_like = form[:1].isalnum() and form.count(" ") <= 1 and any(map(str.isalpha, form))
    return is_word_like and len(form) <= _MAX_SHORT and _is_balanced(form) and not _NOT_SHORT.fullmatch(form)


def _has_capital(text: str, place: _Place) -> bool:
    """Whether a word has a capital other than its first letter."""
    return any(map(str.isupper, text[place[0] + 1 : place[1]]))


def _trimmed(text: str, end: int) -> int:
    """`end`, moved back over spaces and quotation marks."""
    before = text[max(end - 4, 0) : end]
    return end - len(before) + len(before.rstrip(_QUOTES))


def _word_ending(text: str, end: int) -> _Place:
    word = re.split(r"[ '\"“«(]", text[max(end - _MAX_SHORT - 1, 0) : end])[-1]
    return end - len(word), end


def _ending_at(text: str, end: int) -> Iterator[_Place]:
    """The stretches of a clause that stop at `end`."""
    window = max(end - _MAX_LONG, 0)
    start = max((mark.end() for mark in _CLAUSE_START.finditer(text, window, end)), default=window)
    return ((word.start(), end) for word in WORD.finditer(text, start, end))


def _starting_at(text: str, start: int) -> Iterator[_Place]:
    """The stretches of a clause that begin with its first word or, past an article, its second."""
    start += len(text[start : start + 3]) - len(text[start : start + 3].lstrip(_QUOTES))
    end = start + len(_CLAUSE.findall(text, start, start + _MAX_LONG)[0])
    words = list(WORD.finditer(text, start, end))
    return ((first.start(), last.end()) for index, first in enumerate(words[:2]) for last in words[index:])
