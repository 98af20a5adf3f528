"""MultiText (Clarke, Cormack and Lynam 2001): covers, then redundancy."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from quoth.errors import check_number
from quoth.extract.mention import Mention
from quoth.extract.spans import mentions_in
from quoth.language.tokens import Token
from quoth.question.analysis import Category
from quoth.retrieve.covers import best_cover, cover_units, widen
from quoth.retrieve.units import Region, best_first, keyword_query, positions_of
from quoth.select.candidates import MAX_CANDIDATES
from quoth.select.proximity import closeness
from quoth.select.redundancy import Offer, exact, fragments, pick, term_weights
from quoth.systems.classic import MAX_DEPTH, Signs, asked_terms, conclude, first_pass
from quoth.systems.pipeline import Findings, Request

_MAX_WIDTH = 20_000
# Fitted by `python -m bench.classic`.
_CONFIDENCE = Signs(bias=-5.83, share=3.52, coverage=3.14, typed=0.49, fragment=0.57, first=0.49)
_PER_SCORE = 0.3  # how fast a passage's vote falls with its cover's score, at a decay of 1


@dataclass(frozen=True)
class MultiText:
    """Widen the `depth` best covers to `width` bytes, and answer with the rare terms that they repeat.

    `per_document` keeps one cover for each document; otherwise each passage counts as a document.
    `decay` makes a term count for less in a worse passage or far from the cover. At 0, all count alike.
    """

    depth: int = 10
    width: int = 400
    per_document: bool = False
    decay: float = 1

    def __post_init__(self) -> None:
        check_number("depth", self.depth, 1, MAX_DEPTH)
        check_number("width", self.width, 2, _MAX_WIDTH)
        check_number("decay", self.decay, 0, 10, whole=False)

    def find(self, request: Request) -> Findings:
        query = keyword_query(request.query, request.question)
        units = cover_units(query, request.question)
        covers = (best_cover(passage, units) for passage in first_pass(request, query, self.depth))
        best = best_first(covers, self.depth, self.per_document)
        request.note("retrieve", (cover.describe() for cover in best))
        extents = widen(best, self.width, request.view if self.per_document else None)

        asked = asked_terms(request)
        votes = [math.exp(self.decay * _PER_SCORE * (cover.score - best[0].score)) for cover in best]
        found = [
            [offer for piece in extent for offer in self._offers(request, piece, vote, asked)]
            for extent, vote in zip(extents, votes, strict=True)
        ]
        terms = [[term for offer in offers for term in offer.terms] for offers in found]
        statistics = request.view.statistics({term for held in terms for term in held})
        weights = term_weights(zip(terms, votes, strict=True), statistics)
        request.note("extract", ({"term": t, "weight": weights[t]} for t in sorted(weights, key=lambda t: -weights[t])))

        ranked = pick([offer for offers in found for offer in offers], weights, MAX_CANDIDATES + 2)
        return conclude(request, query, ranked, best[0] if best else None, _CONFIDENCE)

    def _offers(self, request: Request, piece: Region, vote: float, asked: Collection[str]) -> list[Offer]:
        """The answers that a piece offers: spans of the category or, if fragments are wanted, runs of them."""
        question, limit = request.question, request.fragment_bytes
        mentions = mentions_in(piece, [] if question.category is Category.ANY else question.answer_types, asked)
        tokens = [_candidate_tokens(mention, asked) for mention in mentions]
        offered = fragments(piece.passage, list(chain(*tokens)), limit) if limit else map(exact, mentions, tokens)
        return [
            Offer(mention, terms, share * vote * closeness(mention, piece.matches) ** self.decay)
            for mention, terms, share in offered
        ]


def _candidate_tokens(mention: Mention, asked: Collection[str]) -> Sequence[Token]:
    words = positions_of(mention.passage, mention.start, mention.end)
    tokens = mention.passage.tokens[words.start : words.stop]
    return [token for token in tokens if token.term and token.term not in asked]
