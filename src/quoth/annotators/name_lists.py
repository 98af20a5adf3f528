"""What a language knows about names: derived word lists, and the rules' own lists in names.toml."""

import re
from functools import cached_property
from typing import TypeAlias

from quoth.annotators.words import common_words, lexicon
from quoth.language import Language
from quoth.language.tokens import fold
from quoth.results import SpanType

Types: TypeAlias = tuple[SpanType, ...]

NAME: Types = (SpanType.NAME,)
PERSON: Types = (SpanType.PERSON, *NAME)
ORG: Types = (SpanType.ORG, *NAME)
PLACE: Types = (SpanType.PLACE, *NAME)
# Equal to NAME but a tuple of its own: a name that no list or rule has typed, so that its context may.
UNTYPED: Types = (SpanType.NAME,)
COUNTRY: Types = (SpanType.COUNTRY, *PLACE)
_TYPES_OF_LIST: dict[str, Types] = {
    "people": PERSON,
    "organisations": ORG,
    "places": PLACE,
    "cities": (SpanType.CITY, *PLACE),
    "states": (SpanType.STATE, *PLACE),
    "countries": COUNTRY,
    "other_names": NAME,
}


def types_by_word(lists: dict[str, str]) -> dict[str, Types]:
    return {word: _TYPES_OF_LIST[kind] for kind, words in lists.items() for word in words.split()}


class NameLists:
    """The long lists load on first use, since most questions need few of them."""

    def __init__(self, language: Language) -> None:
        self._language = language
        table = self._table = language.table("names")
        self.honorifics = frozenset(table["titles"]["honorifics"].split())
        self.titles = self.honorifics | frozenset(table["titles"]["offices"].split())
        self.heads = types_by_word(table["heads"]["words"])
        self.leading_heads = types_by_word(table["heads"]["leading"])
        self.open_heads = frozenset(table["tails"]["heads"].split())
        self.particles = frozenset(table["particles"]["words"].split())
        self.conjunction: str = table["links"]["conjunction"]
        self.parties = frozenset(table["links"]["parties"].split())
        self.articles = frozenset(table["openers"]["articles"].split())
        openers = f"{language.table('words')['stop_words']} {table['openers']['words']}"
        self.function_words = frozenset(f"{openers} {fold(openers)}".title().split())
        self._common_ending = re.compile(rf"\w{{3}}(?:{table['openers']['endings']})$")
        self._mostly_names = frozenset(table["openers"]["mostly_names"].split())

    @cached_property
    def listed(self) -> dict[str, Types]:
        listed: dict[str, Types] = {}
        for kind, types in _TYPES_OF_LIST.items():
            listed.update(dict.fromkeys(lexicon(self._language, kind), types))
        for kind, names in self._table["listed"]["names"].items():
            listed.update(dict.fromkeys(re.split(r",\s+", names.strip()), _TYPES_OF_LIST[kind]))
        return listed

    @cached_property
    def _given_names(self) -> frozenset[str]:
        return frozenset(lexicon(self._language, "given_names"))

    @cached_property
    def _common_words(self) -> frozenset[str]:
        return common_words(self._language)

    def is_place(self, name: str) -> bool:
        return SpanType.PLACE in self.listed.get(name, ())

    def is_given_name(self, word: str) -> bool:
        return word.partition("-")[0] in self._given_names

    def is_common(self, word: str) -> bool:
        """Whether the word, in lower case, is an ordinary word of the language."""
        return word.partition("-")[0].lower() in self._common_words and word not in self._mostly_names

    def needs_no_capital(self, word: str) -> bool:
        """Whether only its place at the start of a sentence explains the word's capital."""
        if not word[1:].islower():
            return False
        if self.is_common(word):
            return self.listed.get(word) is not COUNTRY
        return bool(self._common_ending.search(word)) and word not in self.listed and not self.is_given_name(word)
