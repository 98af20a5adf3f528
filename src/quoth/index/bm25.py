"""BM25, computed from live counts so that every engine, updated or fresh, ranks alike."""

import math
from collections.abc import Mapping

from quoth.index.protocol import Statistics
from quoth.passages import Passage

# The constants that tantivy and OpenSearch use, so that their first pass and ours agree.
K1, B = 1.2, 0.75


def idf(holders: int, passages: int) -> float:
    return math.log(1 + (max(passages - holders, 0) + 0.5) / (holders + 0.5))


def bm25(passage: Passage, weights: Mapping[str, float], statistics: Statistics, length: int = 0) -> float:
    """`length` stands in for the passage's own, to score as an engine that rounds it."""
    terms = passage.terms
    damping = K1 * (1 - B + B * (length or len(terms)) * statistics.passages / max(statistics.terms, 1))
    found = list(filter(weights.__contains__, terms))
    return math.fsum(weights[term] * (K1 + 1) / (1 + damping / found.count(term)) for term in set(found))
