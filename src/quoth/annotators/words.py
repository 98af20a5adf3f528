"""Find listed words in a text without a Python loop over all its words."""

from collections.abc import Iterable
from functools import partial

from quoth.language import Language
from quoth.spans import Span

CAPITAL = "[A-ZÀ-ÖØ-ÞĀČĐĞİŁŌŒŘŚŞŠŽŻ]"

# Builds a span from a tuple of its fields, in half the time that calling the class takes.
new_span = partial(tuple.__new__, Span)

# Latin-1 gives a byte for each character, so offsets hold; the table lowers letters and blanks the rest.
_LETTERS = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(256)))


def _spaced(text: str) -> bytes:
    return text.encode("latin-1", "replace").translate(_LETTERS)


def vocabulary(words: Iterable[str]) -> frozenset[bytes]:
    """Single words in the form that `Words.find` takes."""
    return frozenset(_spaced(" ".join(words)).split())


def lexicon(language: Language, name: str) -> list[str]:
    """The entries of a list that scripts/build_lexicons.py derives. A language need not have every list."""
    path = language.folder / "lexicon" / f"{name}.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def word_before(text: str, start: int) -> str:
    """The word that ends just before `start`, with any punctuation that clings to it."""
    return text[start - 24 if start > 24 else 0 : start].rstrip().rpartition(" ")[2]


class Words:
    """The words of one text, split once for all the taggers."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spaced = _spaced(f" {text} ")
        self._words = self._spaced.split()

    def find(self, wanted: frozenset[bytes]) -> list[tuple[int, int]]:
        """Where the wanted words stand, whatever their case, in order."""
        found, text = [], self._text
        for word in wanted.intersection(self._words):
            needle = b" %b " % word
            start = self._spaced.find(needle)
            while start >= 0:
                end = start + len(word)
                # A letter outside Latin-1 was blanked too.
                if not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()):
                    found.append((start, end))
                start = self._spaced.find(needle, end)
        found.sort()
        return found
