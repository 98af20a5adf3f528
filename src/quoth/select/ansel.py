"""Predictive annotation's two selectors: AnSel, a linear function, and Werlect, a set of rules."""

import math
from collections.abc import Collection, Iterable, Sequence
from operator import mul
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.extract.spans import type_rank
from quoth.results import SpanType
from quoth.retrieve.units import Match, Region, Unit, positions_of
from quoth.select.candidates import group_equal
from quoth.select.totals import Ranked, by_total


class Features(NamedTuple):
    """AnSel's seven variables under their published names, or a weight for each."""

    number: float  # the span's rank among all the spans returned
    rspanno: float  # its rank within its passage
    count: float  # type: ignore[assignment]  # the spans in that passage
    notinq: float  # its words that the question lacks
    type: float  # the rank of its QA-Token among those asked for
    avgdst: float  # the mean distance in words from its start to the question's words
    sscore: float  # the passage's score


class Described(NamedTuple):
    mention: Mention
    features: Features


def describe(
    windows: Iterable[tuple[Region, Sequence[Mention]]], types: Sequence[SpanType], asked: Collection[str]
) -> list[Described]:
    """The features of each window's spans, for a question that asks for `types` in the `asked` terms."""
    described: list[Described] = []
    for window, spans in windows:
        passage = window.passage
        for rspanno, mention in enumerate(spans, 1):
            words = positions_of(passage, mention.start, mention.end)
            terms = filter(None, (passage.tokens[at].term for at in words))
            notinq = sum(term not in asked for term in terms)
            rank, avgdst = type_rank(mention, types), _mean_distance(words.start, window.matches)
            features = Features(len(described) + 1, rspanno, len(spans), notinq, rank, avgdst, window.score)
            described.append(Described(mention, features))
    return described


def _mean_distance(position: int, matches: Sequence[Match]) -> float:
    """A word that matches more than once counts where it is nearest."""
    nearest: dict[Unit, float] = {}
    for first, _, unit in matches:
        nearest[unit] = min(abs(first - position), nearest.get(unit, math.inf))
    return sum(nearest.values()) / max(len(nearest), 1)


def total(features: Features, weights: Features) -> float:
    return math.fsum(map(mul, features, weights))


def ansel(described: Sequence[Described], weights: Features) -> list[Ranked]:
    """Rank spans by their weighted features. A total is a log of odds, so equal spans add up their odds."""
    totals = [total(features, weights) for _, features in described]
    best = max(totals, default=0)
    mentions = [
        Mention(mention.passage, mention.start, mention.end, math.exp(score - best))
        for (mention, _), score in zip(described, totals, strict=True)
    ]
    return by_total(mentions)


def werlect(described: Sequence[Described]) -> list[Ranked]:
    """Rank spans by type, then the passages that hold them, the passage's score, and distance."""
    features = dict(described)
    ordered = sorted(features, key=lambda m: (features[m].type, -features[m].sscore, features[m].avgdst))

    def rule(group: list[Mention]) -> tuple[float, int]:
        return features[group[0]].type, -len({mention.passage.place for mention in group})

    groups = sorted(group_equal(ordered), key=rule)
    return [Ranked(group, 1 / rank**2) for rank, group in enumerate(groups, 1)]
