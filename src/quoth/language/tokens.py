"""What a word is, and how its spellings are made equal."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate, repeat
from typing import NamedTuple

# Decomposed accents and soft hyphens sit inside words; so do the separators of "3.5" and "1,200".
# Unicode counts the apostrophe U+02BC as a letter.
_LETTER = r"[^\W\u02bc]"
WORD = re.compile(rf"{_LETTER}++(?>(?:[.,\u0300-\u036f\u00ad](?:(?<![.,])|(?<=\d.)(?=\d)){_LETTER}*+)*)")
_SPLIT_AT_WORDS = re.compile(f"({WORD.pattern})")
_MARKS = re.compile(r"[\u0300-\u036f\u00ad]")
_ODD_SPACE = re.compile(r"[^\S ]")
_BETWEEN_WORDS = bytes(code for code in range(128) if not WORD.match(chr(code)) and chr(code) not in ".,")
_BLANK_BETWEEN_WORDS = bytes.maketrans(_BETWEEN_WORDS, b" " * len(_BETWEEN_WORDS))


class Token(NamedTuple):
    """A word's place and its term. A stop word's term is empty."""

    start: int
    end: int
    term: str


def tokenize(text: str, term: Callable[[str], str]) -> list[Token]:
    """Every word of a text. With no match objects and no Python loop, this takes half the time."""
    pieces = _SPLIT_AT_WORDS.split(text)  # what lies between words, and words, in turn
    edges = list(accumulate(map(len, pieces)))
    fields = zip(edges[::2], edges[1::2], map(term, pieces[1::2]), strict=False)
    return list(map(tuple.__new__, repeat(Token), fields))


def chunks(text: str) -> list[bytes]:
    """Cut a text between words, several times faster than `WORD` can. Most pieces are one word, in UTF-8."""
    spaced = f"{text} ".encode(errors="replace").translate(_BLANK_BETWEEN_WORDS)
    return spaced.replace(b". ", b"  ").replace(b", ", b"  ").split()  # an equal length is replaced in one pass


def fold(text: str) -> str:
    """Drop case, accents and ligatures. The length may change."""
    if text.isascii():
        return text.lower()
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'"))).casefold()
    return bare.replace("œ", "oe").replace("æ", "ae")


def plain(text: str) -> str:
    """Make every kind of space a plain space, and apostrophes straight. Offsets stay valid."""
    text = text.replace("\n", " ")
    if not text.isprintable():
        text = _ODD_SPACE.sub(" ", text)
    return text.replace("’", "'").replace("ʼ", "'")


def spaced(text: str) -> str:
    """A text's words, folded and set between spaces, so that `in` finds whole words only."""
    return f" {' '.join(WORD.findall(fold(text)))} "
