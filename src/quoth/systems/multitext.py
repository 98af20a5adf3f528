"""MultiText (Clarke, Cormack and Lynam 2001): covers, then redundancy."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from quoth.extract.mention import Mention
from quoth.extract.spans import typed_spans, untyped_mentions
from quoth.language.tokens import Token
from quoth.question.analysis import Category
from quoth.retrieve.covers import best_cover, cover_units, widen
from quoth.retrieve.units import Excerpt, best_first, keyword_query, positions_of
from quoth.select.candidates import MAX_CANDIDATES
from quoth.select.redundancy import Stretch, fragments, pick, term_weights
from quoth.systems.classic import MAX_DEPTH, Signs, asked_terms, check_number, conclude, first_pass
from quoth.systems.pipeline import Findings, Request

_MAX_WIDTH = 20_000
_CONFIDENCE = Signs(-4, 2, 2, 1, 1, 0.5)
R, P, V = 20, 0.5, 0.5


@dataclass(frozen=True)
class MultiText:
    """Widen the `depth` best covers to `width` bytes, and answer with the rare terms that they repeat.

    `per_document` keeps one cover for each document; otherwise each passage counts as a document.
    `decay` makes a term count for less in a worse passage or far from the cover. At 0, all count alike.
    """

    depth: int = 10
    width: int = 400
    per_document: bool = False
    decay: float = 0.3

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
        votes = [math.exp(self.decay * (cover.score - best[0].score)) for cover in best]
        found = [
            [stretch for piece in extent for stretch in self._stretches(request, piece, vote, asked)]
            for extent, vote in zip(extents, votes, strict=True)
        ]
        terms = [[term for stretch in stretches for term in stretch.terms] for stretches in found]
        statistics = request.view.statistics({term for held in terms for term in held})
        weights = term_weights(zip(terms, votes, strict=True), statistics)
        request.note("extract", ({"term": t, "weight": weights[t]} for t in sorted(weights, key=lambda t: -weights[t])))

        ranked = pick([stretch for stretches in found for stretch in stretches], weights, MAX_CANDIDATES + 2)
        return conclude(request, query, ranked, best[0] if best else None, _CONFIDENCE)

    def _stretches(self, request: Request, piece: Excerpt, vote: float, asked: Collection[str]) -> list[Stretch]:
        """The answers that a piece offers: spans of the category or, if fragments are wanted, runs of them."""
        mentions = _in_category(request, piece, asked)
        tokens = [_candidate_tokens(mention, asked) for mention in mentions]
        if request.fragment_bytes is None:
            offered = [(m, list(dict.fromkeys(t.term for t in held))) for m, held in zip(mentions, tokens, strict=True)]
        else:
            flat = [token for held in tokens for token in held]
            offered = list(fragments(mentions[0], flat, request.fragment_bytes)) if flat else []
        L = (lambda t: len(t) ** -P if t else 0) if request.fragment_bytes is None else (lambda t: 1)
        return [
            Stretch(mention, terms, L(terms) * vote**V * self._nearness(mention, piece)) for mention, terms in offered
        ]

    def _nearness(self, mention: Mention, piece: Excerpt) -> float:
        words = positions_of(mention.passage, mention.start, mention.end)
        gaps = [max(match.first - words.stop, words.start - match.last - 1, 0) for match in piece.matches]
        return math.exp(-self.decay * min(gaps, default=30) / R)


def _in_category(request: Request, piece: Excerpt, asked: Collection[str]) -> list[Mention]:
    passage, start, end = piece[:3]
    if request.question.category is Category.ANY:
        return untyped_mentions(passage, start, end, asked)
    spans = typed_spans(passage, start, end, request.question.answer_types, asked)
    return [Mention(passage, span.start, span.end) for span in spans]


def _candidate_tokens(mention: Mention, asked: Collection[str]) -> Sequence[Token]:
    words = positions_of(mention.passage, mention.start, mention.end)
    return [
        token for token in mention.passage.tokens[words.start : words.stop] if token.term and token.term not in asked
    ]
