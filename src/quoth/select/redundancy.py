"""MultiText's selection: an answer is a rare term that many of the retrieved passages repeat."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.index.protocol import Statistics
from quoth.language.tokens import Token
from quoth.select.ranking import Ranked


class Stretch(NamedTuple):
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
    return {t: c * (math.log(max(statistics.terms / occurrences.get(t, 1), 1.01))) for t, c in votes.items()}


def fragments(source: Mention, tokens: Sequence[Token], limit: int) -> Iterator[tuple[Mention, list[str]]]:
    """From each candidate token, the longest stretch of them within `limit` bytes, with its terms."""
    text, last = source.passage.text, 0
    for first, token in enumerate(tokens):
        reached = last = max(last, first)
        while last + 1 < len(tokens) and len(text[token.start : tokens[last + 1].end].encode()) <= limit:
            last += 1
        if last > reached or reached == first:
            terms = list(dict.fromkeys(each.term for each in tokens[first : last + 1]))
            yield Mention(source.passage, token.start, tokens[last].end), terms


def pick(stretches: Sequence[Stretch], weights: Mapping[str, float], count: int) -> list[Ranked]:
    """Take the heaviest stretch, set its terms' weights to 0, and repeat. The earliest wins a tie."""
    left = dict(weights)
    picked: list[Ranked] = []
    while stretches and len(picked) < count:
        scores = [stretch.share * sum(map(left.__getitem__, stretch.terms)) for stretch in stretches]
        score = max(scores)
        if score <= 0:
            break
        best = stretches[scores.index(score)]
        others = [s.mention for s in stretches if s is not best and s.terms == best.terms]
        picked.append(Ranked([best.mention, *others], score))
        left.update(dict.fromkeys(best.terms, 0.0))
    return picked
