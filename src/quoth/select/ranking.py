"""What the classic selectors share."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.retrieve.units import Match, positions_of
from quoth.select.candidates import group_equal

_FAR = 30  # words


class Ranked(NamedTuple):
    """An answer's mentions, best first. Scores are positive, and an answer's share of them tells its lead."""

    mentions: list[Mention]
    score: float


def by_total(mentions: Iterable[Mention]) -> list[Ranked]:
    """Equal mentions merged, ranked by the sum of their scores."""
    groups = group_equal(sorted(mentions, key=lambda mention: -mention.score))
    ranked = [Ranked(group, sum(mention.score for mention in group)) for group in groups]
    return sorted((answer for answer in ranked if answer.score), key=lambda answer: -answer.score)


def gaps(mention: Mention, matches: Sequence[Match]) -> list[int]:
    """The number of words between a mention and each match."""
    words = positions_of(mention.passage, mention.start, mention.end)
    return [max(first - words.stop, words.start - last - 1, 0) for first, last, _ in matches]


def closeness(mention: Mention, matches: Sequence[Match]) -> float:
    """1 for a mention that touches every match, falling slowly towards 0."""
    distances = gaps(mention, matches) or [_FAR]
    return sum([1 / math.sqrt(1 + gap) for gap in distances]) / len(distances)
