"""Rank answers by the total of their mentions' scores."""

from collections.abc import Iterable
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.select.candidates import group_equal


class Ranked(NamedTuple):
    """An answer's mentions, best first. Scores are positive, and an answer's share of them tells its lead."""

    mentions: list[Mention]
    score: float


def by_total(mentions: Iterable[Mention]) -> list[Ranked]:
    """Equal mentions merged, ranked by the sum of their scores."""
    groups = group_equal(sorted(mentions, key=lambda mention: -mention.score))
    ranked = [Ranked(group, sum(mention.score for mention in group)) for group in groups]
    return sorted((answer for answer in ranked if answer.score), key=lambda answer: -answer.score)
