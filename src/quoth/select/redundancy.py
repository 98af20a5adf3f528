"""MultiText's selection: an answer is a rare term that many of the retrieved passages repeat."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.index.protocol import Statistics
from quoth.language.tokens import Token
from quoth.passages import Passage
from quoth.select.totals import Ranked, by_total


class Offer(NamedTuple):
    """A possible answer: its place, its candidate terms, and the share of their weight that it earns there."""

    mention: Mention
    terms: Collection[str]
    share: float = 1.0


def term_weights(passages: Iterable[tuple[Collection[str], float]], statistics: Statistics) -> dict[str, float]:
    """c·log(N/f) for each term, given each passage's terms and its vote. With votes of 1, c counts passages."""
    votes: dict[str, float] = defaultdict(float)
    for terms, vote in passages:
        for term in dict.fromkeys(terms):
            votes[term] += vote
    occurrences = statistics.occurrences
    # A term that is the whole collection still weighs a little.
    return {t: c * math.log(max(statistics.terms / occurrences.get(t, 1), 1.01)) for t, c in votes.items()}


def fragments(passage: Passage, tokens: Sequence[Token], limit: int) -> Iterator[Offer]:
    """From each candidate token, the longest run of them within `limit` bytes."""
    text, last = passage.text, 0
    for first, token in enumerate(tokens):
        reached = last = max(last, first)
        while last + 1 < len(tokens) and len(text[token.start : tokens[last + 1].end].encode()) <= limit:
            last += 1
        if last > reached or reached == first:
            yield Offer(Mention(passage, token.start, tokens[last].end), _distinct(tokens[first : last + 1]))


def exact(mention: Mention, tokens: Sequence[Token]) -> Offer:
    """A whole answer with its candidate tokens. Without a discount for length, the longest would always win."""
    terms = _distinct(tokens)
    return Offer(mention, terms, 1 / math.sqrt(len(terms) or 1))


def _distinct(tokens: Sequence[Token]) -> list[str]:
    return list(dict.fromkeys([token.term for token in tokens]))


def pick(offers: Sequence[Offer], weights: Mapping[str, float], count: int) -> list[Ranked]:
    """Take the heaviest offer, set its terms' weights to 0, and repeat. The earliest wins a tie."""
    left = dict(weights)
    picked: list[Mention] = []
    for _ in range(count):
        scores = [offer.share * sum(map(left.__getitem__, offer.terms)) for offer in offers]
        if not any(scores):
            break
        best = offers[scores.index(max(scores))]
        picked.append(replace(best.mention, score=max(scores)))
        used = set(best.terms)
        picked += [other.mention for other in offers if used.issuperset(other.terms)]  # evidence, if they are equal
        left.update(dict.fromkeys(best.terms, 0.0))
    return by_total(picked)
