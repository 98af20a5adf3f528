"""Find listed words in a text without a Python loop over all its words."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from ahocorasick_rs import BytesAhoCorasick, Implementation

from quoth.language import Language
from quoth.spans import Span

CAPITAL = "[A-ZÀ-ÖØ-ÞĀČĐĞİŁŌŒŘŚŞŠŽŻ]"

# Builds a span from a tuple of its fields, in half the time that calling the class takes.
new_span = partial(tuple.__new__, Span)

# Latin-1 gives a byte for each character, so offsets hold; the table lowers letters and blanks the rest.
_LETTERS = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(256)))


def _spaced(text: str) -> bytes:
    return text.encode("latin-1", "replace").translate(_LETTERS)


def lexicon(language: Language, name: str) -> list[str]:
    """The entries of a list that scripts/build_lexicons.py derives. A language need not have every list."""
    path = language.folder / "lexicon" / f"{name}.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


@cache
def common_words(language: Language) -> frozenset[str]:
    """The ordinary words of a language, in lower case."""
    return frozenset(lexicon(language, "common_words"))


def word_before(text: str, start: int) -> str:
    """The word that ends just before `start`, with any punctuation that clings to it."""
    return text[start - 24 if start > 24 else 0 : start].rstrip().rpartition(" ")[2]


def word_finder(words: Iterable[bytes]) -> Callable[[bytes], list[tuple[int, int, int]]]:
    """Finds words that have a space on each side, in one pass: for each, its number and the span with its spaces."""
    automaton = BytesAhoCorasick([b" %b " % word for word in set(words)], implementation=Implementation.DFA)
    return partial(automaton.find_matches_as_indexes, overlapping=True)


class Vocabulary:
    """Single words to look for."""

    def __init__(self, words: Iterable[str]) -> None:
        self._find = word_finder(_spaced(" ".join(words)).split())

    def find(self, text: str) -> list[tuple[int, int]]:
        """Where the words stand, whatever their case, in order."""
        return [
            (start, end - 2)
            for _, start, end in self._find(_spaced(f" {text} "))
            # A letter outside Latin-1 was blanked too.
            if not (text[start - 1 : start].isalpha() or text[end - 2 : end - 1].isalpha())
        ]
