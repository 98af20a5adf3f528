"""How near a mention stands to the question's words."""

import math
from collections.abc import Sequence

from quoth.extract.mention import Mention
from quoth.retrieve.units import Match, positions_of

_FAR = 30  # words


def gaps(mention: Mention, matches: Sequence[Match]) -> list[int]:
    """The number of words between a mention and each match."""
    words = positions_of(mention.passage, mention.start, mention.end)
    return [max(first - words.stop, words.start - last - 1, 0) for first, last, _ in matches]


def closeness(mention: Mention, matches: Sequence[Match]) -> float:
    """1 for a mention that touches every match, falling slowly towards 0."""
    distances = gaps(mention, matches) or [_FAR]
    return sum([1 / math.sqrt(1 + gap) for gap in distances]) / len(distances)
