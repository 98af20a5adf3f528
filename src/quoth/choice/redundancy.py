"""MultiText's multiple choice: retrieve with the options' terms too, and score each option as a fragment."""

import math
from collections.abc import Sequence

from quoth.language.tokens import WORD, Token
from quoth.results import Choice, Evidence
from quoth.retrieve.covers import best_cover, cover_units, widen
from quoth.retrieve.query import build_query
from quoth.retrieve.units import Region, best_first
from quoth.select.redundancy import term_weights
from quoth.systems.classic import asked_terms, first_pass
from quoth.systems.multitext import MultiText
from quoth.systems.pipeline import Request


def by_redundancy(system: MultiText, request: Request, options: Sequence[str]) -> Choice:
    """The heaviest option, or the lightest for a "not" question. A confidence is a share of the weight."""
    query = build_query(" ".join([request.question.question, *options]), request.view, request.language)
    units, asked = cover_units(query, request.question), asked_terms(request)
    passages = [p for p in first_pass(request, query, system.depth) if not asked.isdisjoint(p.terms)]
    covers = best_first((best_cover(passage, units) for passage in passages), system.depth, system.per_document)
    extents = widen(covers, system.width, request.view if system.per_document else None)
    pieces = [piece for extent in extents for piece in extent]

    held = [{token.term for piece in extent for token in _tokens(piece)} - asked for extent in extents]
    votes = [math.exp(system.decay * (cover.score - covers[0].score)) for cover in covers]
    stems = [{piece.passage.language.term(w) for piece in pieces for w in WORD.findall(o)} - {""} for o in options]
    wanted = set().union(*stems)
    weights = term_weights(zip([t & wanted for t in held], votes, strict=True), request.view.statistics(wanted))
    scores = [math.fsum(weights.get(term, 0.0) for term in terms) for terms in stems]

    if request.question.negated:
        scores = [max(scores) - score for score in scores]
    total, best = sum(scores), max(scores)
    confidences = [score / total if total else 1 / len(options) for score in scores]
    if not total or scores.count(best) > 1:
        return Choice(None, confidences, [])
    option = scores.index(best)
    cited = wanted - stems[option] if request.question.negated else stems[option]
    return Choice(option, confidences, _evidence(pieces, cited - asked))


def _tokens(piece: Region) -> list[Token]:
    return [token for token in piece.passage.tokens if token.term and piece.start <= token.start < piece.end]


def _evidence(pieces: Sequence[Region], terms: set[str]) -> list[Evidence]:
    """The first stretch of adjacent words that are among the terms."""
    for piece in pieces:
        tokens = _tokens(piece)
        if (first := next((n for n, token in enumerate(tokens) if token.term in terms), None)) is not None:
            end = next((n for n in range(first, len(tokens)) if tokens[n].term not in terms), len(tokens))
            return [piece.passage.evidence(tokens[first].start, tokens[end - 1].end)]
    return []
