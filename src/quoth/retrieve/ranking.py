"""Rank the retrieved passages' sentences by a small fitted network, before the reader sees any."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from quoth.index.protocol import View
from quoth.language import Language
from quoth.network import Floats, Network
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.retrieve.features import sentence_features
from quoth.retrieve.query import Hit, Query, best_passages, by_score
from quoth.retrieve.windows import Window, WindowShape, grow_windows

_FAR_BEHIND = 0.4  # of the best BM25 score
_SHAPE = WindowShape(shortest=120, longest=450, rival=0.2, context=0.1)
_FOREIGN = 1.0  # log-odds against a passage in another language than the question's


@dataclass(frozen=True)
class Retrieved:
    """Distinct passages, best first, and their sentences' features. `copies` lists each one's repeats."""

    hits: list[Hit]
    copies: dict[Passage, list[Passage]]
    features: dict[str, Floats]


def retrieve(question: Analysis, query: Query, view: View, depth: int) -> Retrieved | None:
    if query.statistics.passages <= depth:
        # So few passages can all be considered, even those that share no word with the question.
        hits = by_score(view.search({}, depth), query)
    else:
        hits = best_passages(query, view, depth)
    if not hits:
        return None
    distinct: dict[tuple[str, ...], Hit] = {}
    copies: dict[Passage, list[Passage]] = {}
    for rank, hit in enumerate(hits):
        if rank < depth // 3 or hit.score >= _FAR_BEHIND * hits[0].score:
            passage = hit.passage
            first = distinct.setdefault((passage.text.rstrip(), passage.origin.title, *passage.section), hit)
            copies.setdefault(first.passage, []).extend([passage] if first is not hit else [])
    kept = list(distinct.values())
    return Retrieved(kept, copies, sentence_features(kept, query, question))


def rank(retrieved: Retrieved, ranker: Network, asked_in: Language, windows: int) -> list[Window]:
    passages = [hit.passage for hit in retrieved.hits]
    is_foreign = [passage.language is not asked_in for passage in passages for _ in passage.sentences]
    odds = ranker.odds(retrieved.features) - _FOREIGN * np.array(is_foreign)
    chances = np.exp(odds - np.logaddexp.reduce(odds))
    grown = grow_windows(passages, chances, retrieved.features["before"], _SHAPE)
    return list(islice(grown, windows))
