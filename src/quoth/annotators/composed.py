"""The form of a text that the taggers read, and the way back to its own offsets."""

import re
import unicodedata

from quoth.language.tokens import plain

_LETTER_WITH_MARKS = re.compile(r".[\u0300-\u036f]*", re.DOTALL)


def compose(text: str) -> tuple[str, list[int] | None]:
    """Plain text with composed accents and, if any had to be composed, each position's original offset."""
    text = plain(text)
    if unicodedata.is_normalized("NFC", text):
        return text, None
    letters, offsets = [], []
    for found in _LETTER_WITH_MARKS.finditer(text):
        letter = unicodedata.normalize("NFC", found[0])
        letters.append(letter)
        offsets += [found.start(), *[found.end()] * (len(letter) - 1)]
    return "".join(letters), [*offsets, len(text)]
