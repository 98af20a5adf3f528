"""Find the few stretches of a text that may speak of time, without a Python loop over all its words."""

import re
from collections.abc import Callable

from quoth.annotators.words import word_finder
from quoth.language.tokens import fold

_YEAR = "0000"
_GAP = frozenset({""})  # the word between two signs or spaces
_LOOKALIKES = {"–": "-", "—": "-", "‑": "-", "−": "-", "€": "$", "£": "$", "ᵉ": "e", "ʳ": "r"}


def _shape_of(character: str) -> int:
    if "0" <= character <= "9":
        return ord("0")
    return ord(fold(character)[0] if character.isalpha() and character != "µ" else character)


_SHAPES = bytes(_shape_of(chr(code)) for code in range(256))
_WORDS_ONLY = bytes(code if chr(code).isalpha() or chr(code) == "0" else ord(" ") for code in range(256))


def shape(text: str) -> str:
    """The text without case or accents, and with every digit a zero. Offsets stay valid.

    Rules match shapes, of which there are few: "on 00 may 0000" stands for thousands of dates.
    """
    if not text.isascii():
        for sign, lookalike in _LOOKALIKES.items():
            text = text.replace(sign, lookalike)
    return text.encode("latin-1", "replace").translate(_SHAPES).decode("latin-1")


def words_only(shaped: str) -> str:
    """A shape with spaces for its punctuation."""
    return shaped.encode("latin-1").translate(_WORDS_ONLY).decode("latin-1")


class PhraseFinder:
    """Finds each run of numbers and `vocabulary` words around one of the `anchors` or `numerals`.

    `links` are the words that matter only on the way to another. Leaving them off the end of a phrase
    makes more phrases alike.
    """

    def __init__(
        self,
        anchors: frozenset[str],
        numerals: list[str],
        vocabulary: frozenset[str],
        links: frozenset[str],
        is_number: Callable[[str], object],
    ) -> None:
        self._find_anchors = word_finder(anchor.encode("latin-1") for anchor in anchors)
        self._vocabulary, self._links = vocabulary, links | _GAP
        self._numeral = re.compile(f"0(?:{'|'.join(numeral.removeprefix('0') for numeral in numerals)})")
        self._is_number = is_number

    def find(self, shaped: str) -> list[tuple[int, int]]:
        words = f" {words_only(shaped)} "  # so the space before a word has that word's offset
        phrases, end = [], -1
        for place in self._anchor_places(shaped, words):
            if place >= end:
                spelled = words[place + 1] != "0"  # "ten days", but never "ten 1989"
                start = self._start(words, place, end, spelled)
                if start > end and shaped[start - 1 : start] == "'":  # '90s
                    start -= 1
                end = self._end(words, place, spelled)
                # The sign after a phrase may be part of it, as in "5 p.m.", but not after a year.
                phrases.append((start, end - 1 if words.endswith(_YEAR, 0, end) else end))
        return phrases

    def _anchor_places(self, shaped: str, words: str) -> list[int]:
        places = [numeral.start() for numeral in self._numeral.finditer(shaped)] if "0" in shaped else []
        places += [place for _, place, _ in self._find_anchors(words.encode("latin-1"))]
        return sorted(places)

    def _start(self, words: str, place: int, floor: int, spelled: bool) -> int:
        start = edge = words.rfind(" ", 0, place + 1)
        skipped = self._links if words.startswith(_YEAR, place + 1) else _GAP  # a year needs no "in" or "the"
        while edge > 0 and edge > floor:
            previous = words.rfind(" ", 0, edge)
            word = words[previous + 1 : edge]
            if word not in skipped:
                if not (word in self._vocabulary or "0" in word or (spelled and self._is_number(word))):
                    break
                start = previous
            edge = previous
        return start

    def _end(self, words: str, place: int, spelled: bool) -> int:
        end = edge = words.find(" ", place + 1)
        while (following := words.find(" ", edge + 1)) > 0:
            word = words[edge + 1 : following]
            if word not in self._links:
                if not (word in self._vocabulary or "0" in word or (spelled and self._is_number(word))):
                    break
                end = following
            edge = following
        return end
