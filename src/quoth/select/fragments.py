"""Turn an exact answer into a TREC-style fragment of a given size."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from quoth.extract.mention import Mention
from quoth.language.tokens import WORD, spaced

_PIECE = re.compile(rf"{WORD.pattern}|\S")


def pad(mention: Mention, limit: int) -> Mention:
    """The mention with whole words added on each side in turn, or cut short, to fit `limit` UTF-8 bytes."""
    text, start, end = mention.passage.text, mention.start, mention.end
    if _size(mention.text) > limit:
        return replace(mention, end=start + _fitting(mention.text, limit))
    # A word that the search's own bounds cut is too far away to fit.
    before = [word.start() for word in WORD.finditer(text, max(start - limit - 1, 0), start)]
    after = [word.end() for word in WORD.finditer(text, end, end + limit + 1)]
    for later, earlier in zip_longest(after, reversed(before)):
        if later is not None and _size(text[start:later]) <= limit:
            end = later
        if earlier is not None and _size(text[earlier:end]) <= limit:
            start = earlier
    return replace(mention, start=start, end=end)


def fresh_fragments(mentions: Iterable[Mention], limit: int) -> Iterator[Mention | None]:
    """Each mention padded, or None where an earlier fragment already shows it."""
    shown: list[str] = []
    for mention in mentions:
        if any(spaced(mention.text) in fragment for fragment in shown):
            yield None
        else:
            yield (fragment := pad(mention, limit))
            shown.append(spaced(fragment.text))


def _size(text: str) -> int:
    return len(text.encode())


def _fitting(text: str, limit: int) -> int:
    """How many characters fit: whole words if even one does."""
    room = len(text.encode()[:limit].decode(errors="ignore"))
    return max((piece.end() for piece in _PIECE.finditer(text) if piece.end() <= room), default=room)
