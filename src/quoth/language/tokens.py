"""What a word is, and how its spellings are made equal."""

import re
import unicodedata
from typing import NamedTuple

# Decomposed accents and soft hyphens sit inside words; so do the separators of "3.5" and "1,200".
_LETTER = r"[\w\u0300-\u036f\u00ad]"
WORD = re.compile(rf"\w{_LETTER}*+(?:[.,](?<=\d.)\d{_LETTER}*+)*+")
_MARKS = re.compile(r"[\u0300-\u036f\u00ad]")
_ODD_SPACE = re.compile(r"[^\S ]")


class Token(NamedTuple):
    """A word's place and its term. A stop word's term is empty."""

    start: int
    end: int
    term: str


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
