"""Prodicos's selection: the most frequent candidate, weighted by what stands near it."""

from collections.abc import Iterable, Sequence

from quoth.extract.mention import Mention
from quoth.retrieve.density import ENTITY
from quoth.retrieve.units import Match, Region
from quoth.select.candidates import group_equal
from quoth.select.proximity import gaps
from quoth.select.totals import Ranked

_PER_ENTITY = 0.5


def occurrence_weight(mention: Mention, sentence: Region, focus: Sequence[Match]) -> float:
    """1 + 1/(1+d) + e/2, with d words to the focus and e of the question's entities and dates in the sentence."""
    entities = {match.unit for match in sentence.matches if match.unit.weight == ENTITY}
    nearness = 1 / (1 + min(gaps(mention, focus))) if focus else 0
    return 1 + nearness + _PER_ENTITY * len(entities)


def by_priority(mentions: Iterable[Mention]) -> list[Ranked]:
    """Pattern answers, whose scores are their patterns' priorities: by the best of those, then by frequency."""
    groups = group_equal(sorted(mentions, key=lambda mention: -mention.score))
    groups.sort(key=lambda group: (-group[0].score, -len(group)))
    return [Ranked(group, group[0].score / rank) for rank, group in enumerate(groups, 1)]
