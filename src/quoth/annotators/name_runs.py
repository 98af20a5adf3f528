"""Cut a run of capitalised words into names, and type each from its own words."""

import re
from typing import TypeAlias

from quoth.annotators.name_lists import NAME, ORG, PERSON, UNTYPED, NameLists, Types
from quoth.annotators.words import CAPITAL

# Each name as its offset in the run, its text and its types. No types: a name only if it is someone's surname.
Reading: TypeAlias = tuple[tuple[int, str, Types], ...]

_LINK = re.compile(rf" ([a-z][a-z' -]*)(?={CAPITAL})")
_CAPITAL = re.compile(CAPITAL)
_INITIAL = re.compile(rf"(?:{CAPITAL}\.-?)+ ")
_ROMAN_NUMERAL = re.compile(r"[IVX]+|Ier")
_ACRONYM = re.compile(r"[A-Z]{2}(?<![IVX]{2})")  # two capitals that are no regnal number
_LONGEST_ACRONYM = 4


def read_run(lists: NameLists, run: str, opens_sentence: bool) -> Reading:
    """The names in a run, less a first word that only opens the sentence."""
    first = run.partition(" ")[0].partition("'")[0]
    if first == run:
        return _read_word(lists, run, opens_sentence)
    may_go = opens_sentence or first in lists.function_words
    if may_go and run not in lists.listed and (following := _CAPITAL.search(run, len(first))):
        start = following.start()
        if first.lower() in lists.particles and first not in lists.articles and _is_surname(lists, run[start:]):
            return ((0, run, PERSON),)  # "De Gaulle"
        if _only_opens(lists, first, run, start, opens_sentence):
            return _shift(read_run(lists, run[start:], False), start)
    return _split(lists, run)


def _read_word(lists: NameLists, word: str, opens_sentence: bool) -> Reading:
    if word in lists.function_words or word in lists.titles or len(word.rstrip(".")) == 1:
        return ()
    if opens_sentence and lists.needs_no_capital(word):
        return ((0, word, ()),)
    return ((0, word, lists.listed.get(word) or _type_of_word(lists, word)),)


def _is_surname(lists: NameLists, word: str) -> bool:
    is_unclaimed = lists.listed.get(word, PERSON) is PERSON and not lists.is_common(word)
    return word.isalpha() and word.istitle() and is_unclaimed


def _only_opens(lists: NameLists, first: str, run: str, start: int, opens_sentence: bool) -> bool:
    """Whether the run's first word is no part of the name that begins at `start`."""
    rest = run[start:]
    if first in lists.function_words:
        return not (first in lists.articles and _needs_article(lists, rest, opens_sentence))
    if first in lists.heads or first in lists.leading_heads or lists.is_given_name(first):
        return False
    is_linked = start > len(first) + 1  # "Parts of London"
    return lists.needs_no_capital(first) and (is_linked or rest in lists.listed)


def _needs_article(lists: NameLists, rest: str, opens_sentence: bool) -> bool:
    """Whether the article is part of the name, as in "La Sept" but not "La France"."""
    if rest in lists.titles or rest in lists.function_words or rest in lists.listed:
        return False
    return not opens_sentence or (rest.isalpha() and rest not in lists.heads and lists.needs_no_capital(rest))


def _split(lists: NameLists, run: str) -> Reading:
    if " " not in run:
        return _read_word(lists, run, False)
    if types := lists.listed.get(run):
        return ((0, run, types),)
    first_link = link = _LINK.search(run)
    while link:
        left, right = run[: link.start()], run[link.end() :]
        if not _joins(lists, left, link[1].rstrip(), right):
            return _split(lists, left) + _shift(read_run(lists, right, False), link.end())
        link = _LINK.search(run, link.end())
    words = run.split(" ")
    if words[-1] in lists.function_words and len(words[-1]) > 1:  # a heading, then a sentence
        return _split(lists, run.rpartition(" ")[0])
    if types := _type_of_head(lists, run[: first_link.start()] if first_link else run):
        return ((0, run, types),)
    if (len(words) > 2 or words[0] in lists.titles) and (parted := _split_person(lists, words)):
        return parted
    return ((0, run, _type_of_words(lists, run, words[0], words[-1])),)


def _joins(lists: NameLists, left: str, link: str, right: str) -> bool:
    """Whether lower-case words hold one name together, or stand between two."""
    last = left.rpartition(" ")[2]
    if link.startswith(lists.conjunction):
        return link == lists.conjunction and _coordinates(lists, left, last, right)
    if last in lists.titles:
        return False
    if _type_of_head(lists, left):
        return last in lists.heads or last in lists.leading_heads or lists.is_common(last)
    if _is_full_name(lists, right) and right not in lists.listed:
        return False
    if lists.is_place(left) and not lists.is_given_name(left):
        return False
    if link in lists.particles:
        return not (left.isupper() or right.isupper() or (_is_full_name(lists, left) and lists.is_place(right)))
    if last == left:
        return not left.isupper() and (lists.is_given_name(left) or lists.is_common(left))
    return lists.is_common(last) and not _is_full_name(lists, left)


def _coordinates(lists: NameLists, left: str, last: str, right: str) -> bool:
    """Whether "and" is inside a name: "Food and Drug Administration", "Ministry of Trade and Industry"."""
    if last in lists.listed or last in lists.heads or last in lists.parties or not lists.is_common(last):
        return False
    if last == left:
        return _type_of_head(lists, right) is ORG
    return left.partition(" ")[0] in lists.heads and lists.is_common(right.partition(" ")[0])


def _is_full_name(lists: NameLists, name: str) -> bool:
    return " " in name and any(map(lists.is_given_name, name.split(" ")[:-1]))


def _split_person(lists: NameLists, words: list[str]) -> Reading:
    """Part a person from the title or description in front: "U.S. President Bush", "American Jane Doe"."""
    for index in range(len(words) - 1, 0, -1):
        before, word = words[index - 1], words[index]
        if word in lists.titles or word[0].islower() or _ROMAN_NUMERAL.fullmatch(word):
            continue
        if before in lists.titles or (index < len(words) - 1 and _describes(lists, before, word, words[-1])):
            lead = words[:index]
            start = len(" ".join(lead)) + 1
            while lead and (lead[-1] in lists.titles or lead[-1][0].islower()):
                lead.pop()
            described = read_run(lists, " ".join(lead), len(lead) == 1) if lead else ()
            return (*described, (start, " ".join(words[index:]), PERSON))
    return ()


def _describes(lists: NameLists, word: str, given: str, surname: str) -> bool:
    if not lists.is_given_name(given) or lists.is_given_name(word) or lists.is_common(surname):
        return False
    return word[0].isupper() and (lists.listed.get(word) is NAME or lists.is_common(word))


def _type_of_head(lists: NameLists, name: str) -> Types | None:
    """The type that a word such as "University", "Lake" or "Treaty" gives."""
    first = name.partition(" ")[0]
    if types := lists.heads.get(name.rpartition(" ")[2]) or lists.leading_heads.get(first):
        return types
    return lists.heads[first] if first in lists.heads and not lists.is_given_name(first) else None


def _type_of_word(lists: NameLists, word: str) -> Types:
    first, hyphen, _ = word.partition("-")
    if hyphen and first in lists.leading_heads:
        return lists.leading_heads[first]
    if word in lists.open_heads:
        return lists.heads[word]
    return PERSON if lists.is_given_name(first) and word[-2:].islower() else UNTYPED


def _type_of_words(lists: NameLists, name: str, first: str, last: str) -> Types:
    if _ACRONYM.search(name):
        is_person = _is_capital_surname(lists, first, last) or _is_capital_surname(lists, last, first)
        return PERSON if is_person and name.count(" ") == 1 else UNTYPED
    if lists.is_given_name(first):
        return PERSON
    if lists.listed.get(first, PERSON) is not PERSON:
        return UNTYPED
    if "." in name and _INITIAL.search(name):
        return PERSON
    if lists.is_common(first):
        return PERSON if first.lower() in lists.particles and _is_surname(lists, last) else UNTYPED
    return UNTYPED if lists.is_common(last) and not lists.is_given_name(last) else PERSON


def _is_capital_surname(lists: NameLists, given: str, surname: str) -> bool:
    """As forms and minutes write people: "Jean DUPONT", "DUPONT Jean". Shorter capitals are mostly acronyms."""
    if len(surname) <= _LONGEST_ACRONYM or not surname.isupper() or surname in lists.listed or lists.is_common(surname):
        return False
    return lists.is_given_name(given) and not lists.is_place(given) and given not in lists.heads


def _shift(reading: Reading, offset: int) -> Reading:
    return tuple([(start + offset, name, types) for start, name, types in reading])
