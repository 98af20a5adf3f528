"""Cut a run of capitalised words into names, and type each from its own words."""

import re
from typing import TypeAlias

from quoth.annotators.name_lists import NAME, ORG, PERSON, NameLists, Types
from quoth.results import SpanType

CAPITAL = "[A-ZÀ-ÖØ-ÞĀČĐĞİŁŌŒŘŚŞŠŽŻ]"
# Each name as its offset in the run, its text and its types. No types: a name only if it is someone's surname.
Reading: TypeAlias = tuple[tuple[int, str, Types], ...]

_FIRST_WORD = re.compile(r"[^ ']*")
_LINK = re.compile(rf" ([a-z][a-z' -]*)(?={CAPITAL})")
_CAPITALISED = re.compile(CAPITAL)
_INITIAL = re.compile(rf"(?:{CAPITAL}\.-?)+")
_ROMAN_NUMERAL = re.compile(r"[IVX]+|Ier")


def read_run(lists: NameLists, run: str, opens_sentence: bool) -> Reading:
    """The names in a run, less a first word that only opens the sentence."""
    first = _FIRST_WORD.findall(run)[0]
    is_function_word = lists.is_function_word(first)
    if first == run:
        if is_function_word or len(run.rstrip(".")) == 1:
            return ()
        if opens_sentence and lists.needs_no_capital(run):
            return ((0, run, ()),)
    elif run not in lists.listed and (following := _CAPITALISED.search(run, len(first))):
        start = following.start()
        if is_function_word and not (
            first in lists.articles and _needs_article(lists, run[start:], opens_sentence)
        ):
            return _shift(read_run(lists, run[start:], False), start)
        if opens_sentence and not is_function_word and _only_opens(lists, first, run, start):
            return _shift(read_run(lists, run[start:], False), start)
    return _split(lists, run)


def _needs_article(lists: NameLists, rest: str, opens_sentence: bool) -> bool:
    """ "La Sept" and "The Times" are no names without their articles, unlike "La France"."""
    if rest in lists.titles or lists.is_function_word(rest):
        return False
    if not opens_sentence:
        return rest not in lists.listed
    return (
        rest.isalpha()
        and rest not in lists.listed
        and rest not in lists.heads
        and lists.needs_no_capital(rest)
    )


def _only_opens(lists: NameLists, first: str, run: str, start: int) -> bool:
    """Whether a sentence's first word is no part of the name that begins at `start`."""
    if first in lists.heads or first in lists.leading_heads or not lists.needs_no_capital(first):
        return False
    rest = run[start:]
    if start > len(first) + 1:  # "Parts of London"
        return not lists.is_given_name(first)
    if lists.is_given_name(first):
        return False
    return rest in lists.listed or (" " in rest and lists.is_given_name(rest.partition(" ")[0]))


def _split(lists: NameLists, run: str) -> Reading:
    if types := lists.listed.get(run):
        return ((0, run, types),)
    if " " not in run:
        return () if run in lists.titles or len(run) == 1 else ((0, run, _type_of_word(lists, run)),)
    for link in _LINK.finditer(run):
        left, right = run[: link.start()], run[link.end() :]
        if not _joins(lists, left, link[1].rstrip(), right):
            return _split(lists, left) + _shift(read_run(lists, right, False), link.end())
    words = run.split(" ")
    if len(words[-1]) > 1 and lists.is_function_word(words[-1]):  # a heading, then a sentence
        return _split(lists, run.rpartition(" ")[0])
    if types := _type_of_head(lists, run):
        return ((0, run, types),)
    return _split_person(lists, words) or ((0, run, _type_of_words(lists, words)),)


def _joins(lists: NameLists, left: str, link: str, right: str) -> bool:
    """Whether lower-case words hold one name together, or stand between two."""
    head, last = _type_of_head(lists, left), left.rpartition(" ")[2]
    if link.startswith(lists.conjunction):
        # "Food and Drug Administration", "Department of Health and Human Services"
        if link != lists.conjunction or last in lists.listed or not lists.is_common(last):
            return False
        if head:
            return last not in lists.heads and lists.is_common(right.partition(" ")[0])
        return last == left and _type_of_head(lists, right) is ORG
    if last in lists.titles:
        return False
    if head:
        return last in lists.heads or last in lists.leading_heads or lists.is_common(last)
    is_place = SpanType.PLACE in lists.listed.get(right, ())
    if SpanType.PLACE in lists.listed.get(left, ()) and not lists.is_given_name(left):
        return False
    if link in lists.particles:
        return not (
            left.isupper() or right.isupper() or (is_place and last != left and _is_full_name(lists, left))
        )
    if last == left and not left.isupper():
        return lists.is_given_name(left) or lists.is_common(left)
    return lists.is_common(last) and not _is_full_name(lists, left)


def _is_full_name(lists: NameLists, name: str) -> bool:
    return any(map(lists.is_given_name, name.split(" ")[:-1]))


def _split_person(lists: NameLists, words: list[str]) -> Reading:
    """Part a person from the title or description in front: "U.S. President Bush", "American Jane Doe"."""
    for index in range(len(words) - 1, 0, -1):
        before, word = words[index - 1], words[index]
        if word in lists.titles or word[0].islower():
            continue
        is_titled = before in lists.titles and not (index == 1 and _ROMAN_NUMERAL.fullmatch(word))
        is_described = (
            index < len(words) - 1 and lists.listed.get(before) is NAME and lists.is_given_name(word)
        )
        if is_titled or is_described:
            lead = words[:index]
            start = len(" ".join(lead)) + 1
            while lead and (lead[-1] in lists.titles or lead[-1][0].islower()):
                lead.pop()
            return (
                *(_split(lists, " ".join(lead)) if lead else ()),
                (start, " ".join(words[index:]), PERSON),
            )
    return ()


def _type_of_head(lists: NameLists, name: str) -> Types | None:
    """The type that a word such as "University", "Lake" or "Treaty" gives."""
    link = _LINK.search(name)
    words = (name[: link.start()] if link else name).split(" ")
    first, last = words[0], words[-1]
    return lists.heads.get(last.rstrip(".")) or lists.leading_heads.get(first) or _head_in_front(lists, first)


def _head_in_front(lists: NameLists, word: str) -> Types | None:
    return None if lists.is_given_name(word) else lists.heads.get(word)


def _type_of_word(lists: NameLists, word: str) -> Types:
    first, hyphen, _ = word.partition("-")
    if hyphen and first in lists.leading_heads:
        return lists.leading_heads[first]
    return PERSON if lists.is_given_name(word) and not lists.is_common(word) else NAME


def _type_of_words(lists: NameLists, words: list[str]) -> Types:
    first, last = words[0], words[-1]
    if any(
        word.isupper() and len(word) > 1 and word.isalpha() and not _ROMAN_NUMERAL.fullmatch(word)
        for word in words
    ):
        return NAME
    if lists.is_given_name(first) and not (first in lists.listed and lists.is_common(last)):
        return PERSON
    if any(map(_INITIAL.fullmatch, words[:-1])) and first not in lists.listed:
        return PERSON
    if lists.is_common(first) or lists.listed.get(first, PERSON) is not PERSON:
        return NAME
    return NAME if lists.is_common(last) and not lists.is_given_name(last) else PERSON


def _shift(reading: Reading, offset: int) -> Reading:
    return tuple([(start + offset, name, types) for start, name, types in reading])
