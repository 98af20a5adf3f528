"""A question as rules see it: folded words on one line, however it was typed."""

import re
from functools import lru_cache
from typing import NamedTuple

from quoth.language import Language
from quoth.language.tokens import WORD, fold

QUOTED = "_"  # the key of every word in quotation marks
_QUOTATION = re.compile(r"""["“«]([^"“”«»]+)["”»]|(?<!\w)['‘`]+(\w[^'‘’`]*)['’]+(?!\w)""")
# What may stand between words. A dash or slash needs spaces to be an operator: "9/11" is no division.
_MARK = re.compile(
    r"(?P<stop>[?!]|(?<=\w{4})\.\s)|(?P<pause>[,;:])|(?P<percent>%)|(?P<operator>[+*×÷^]|\s[-−/]\s(?=\d))"
)
_SIGNS = {"stop": ".", "pause": ",", "percent": "%", "operator": "+"}


class Word(NamedTuple):
    """A word or a sign. `key` is how rules spell it; `term` is empty for stop words and signs."""

    start: int
    end: int
    text: str
    key: str
    term: str


class Wording:
    """`line` holds each word's key, with one space between them, and no final punctuation.

    A sentence ends with ".", a clause with ",", and every operator is "+". A quoted word is "_",
    so that a title such as "Who Wants to Live Forever" asks nothing.
    """

    def __init__(self, question: str, language: Language) -> None:
        self.question = question
        self.quotations = [found.span(found.lastindex or 0) for found in _QUOTATION.finditer(question)]
        if len(self.quotations) == 1 and WORD.findall(question) == WORD.findall(question, *self.quotations[0]):
            self.quotations = []  # the whole question was pasted in quotation marks
        self.words = self._read(language)
        self.keys = [word.key for word in self.words]
        self.vocabulary = set(self.keys)
        self.line = " ".join(self.keys)

    @property
    def phrases(self) -> list[str]:
        return [phrase for start, end in self.quotations if (phrase := self.question[start:end].strip())]

    def respell(self, position: int, key: str) -> None:
        """Have the rules read a word as another."""
        self.words[position] = self.words[position]._replace(key=key)
        self.keys[position] = key
        self.vocabulary.add(key)
        self.line = " ".join(self.keys)

    def covering(self, start: int, end: int) -> range:
        """The positions of the words in `line[start:end]`."""
        covered = self.line[start:end]
        first = self.line.count(" ", 0, start) + covered.startswith(" ")
        return range(first, first + len(covered.split()))

    def offset(self, position: int) -> int:
        """Where a word starts in `line`."""
        return sum(map(len, self.keys[:position])) + position

    def text(self, positions: range) -> str:
        """Some words as they were typed."""
        return self.question[self.words[positions[0]].start : self.words[positions[-1]].end]

    def _read(self, language: Language) -> list[Word]:
        question, words, previous = self.question, list[Word](), 0
        is_shouted = question.isupper()  # then "THE" is no acronym
        for found in WORD.finditer(question):
            (start, end), text = found.span(), found[0]
            if words and question[previous:start] != " ":
                words += _sign(question, previous, start)
            is_quoted = self.quotations and any(left <= start < right for left, right in self.quotations)
            key = QUOTED if is_quoted else _key(text)
            words.append(Word(start, end, text, key, language.term(text.lower() if is_shouted else text)))
            previous = end
        return words


@lru_cache(10_000)
def _key(word: str) -> str:
    return fold(word).replace(" ", "") or QUOTED  # a few letters fold to a space, or to nothing


def _sign(question: str, start: int, end: int) -> list[Word]:
    """The sign between two words, if there is one."""
    mark = _MARK.search(question, start, end + 1)
    return [Word(*mark.span(), mark[0], _SIGNS[str(mark.lastgroup)], "")] if mark else []
