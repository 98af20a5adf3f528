"""Prodicos's selection: the most frequent candidate, weighted by what stands near it."""

from collections.abc import Sequence

from quoth.extract.mention import Mention
from quoth.retrieve.density import ENTITY
from quoth.retrieve.units import Excerpt, Match, positions_of

_PER_ENTITY = 0.5


def occurrence_weight(mention: Mention, sentence: Excerpt, focus: Sequence[Match]) -> float:
    """1 + 1/(1+d) + e/2, with d words to the focus and e of the question's entities and dates in the sentence."""
    entities = {match.unit for match in sentence.matches if match.unit.weight == ENTITY}
    return 1 + nearness(mention, focus) + _PER_ENTITY * len(entities)


def nearness(mention: Mention, matches: Sequence[Match]) -> float:
    """1/(1+d), with d words between the mention and the nearest match; 0 if there is none."""
    words = positions_of(mention.passage, mention.start, mention.end)
    gaps = (max(match.first - words.stop, words.start - match.last - 1, 0) for match in matches)
    return max((1 / (1 + gap) for gap in gaps), default=0)
