"""Candidates that need no pattern: annotated spans of a type, and short noun phrases."""

from collections.abc import Collection, Iterator, Sequence

from quoth.extract.grammar import grammar_of
from quoth.extract.mention import Mention
from quoth.language.tokens import Token, fold
from quoth.passages import Passage
from quoth.results import SpanType
from quoth.retrieve.units import Region, positions_of
from quoth.spans import Span

_JOINERS = frozenset([" ", "-", "\n", "\u00a0", "'", "’", "/", "&", "–"])
_MAX_PHRASE = 6  # words
_STANDALONE = frozenset(SpanType) - {SpanType.ROLE, SpanType.METHOD}  # a role is part of a phrase; a method holds some


def mentions_in(region: Region, types: Sequence[SpanType], asked: Collection[str]) -> list[Mention]:
    """The region's spans of these types. With no types, any span will do, and so will the phrases between them."""
    passage, start, end = region[:3]
    mentions: list[Mention] = []
    for span in typed_spans(passage, start, end, types or _STANDALONE, asked):
        if not types:
            mentions += noun_phrases(passage, start, span.start, asked)
        mentions.append(Mention(passage, span.start, span.end))
        start = span.end
    return mentions if types else [*mentions, *noun_phrases(passage, start, end, asked)]


def typed_spans(
    passage: Passage, start: int, end: int, types: Collection[SpanType], asked: Collection[str]
) -> list[Span]:
    """The outermost spans of these types within a stretch, less those made only of the `asked` terms."""
    wanted, found, done = frozenset(types), [], start
    for span in passage.spans:
        if span.start >= done and span.end <= end and not wanted.isdisjoint(span.types):
            done = span.end
            if any(term not in asked for term in passage.language.terms(passage.text[span.start : span.end])):
                found.append(span)
    return found


def type_rank(mention: Mention, types: Sequence[SpanType]) -> int:
    """The place of a mention's type among those preferred, from 1. Any other type comes after them all."""
    ranks = (rank for rank, kind in enumerate(types, 1) if mention.span and kind in mention.span.types)
    return next(ranks, len(types) + 1)


def noun_phrases(
    passage: Passage, start: int, end: int, asked: Collection[str] = (), linked: bool = False
) -> Iterator[Mention]:
    """Runs of content words that were not `asked`. If `linked`, a run carries on over "of"."""
    text, grammar = passage.text, grammar_of(passage.language)
    run: list[Token] = []
    reached = start
    for position in positions_of(passage, start, end):
        token = passage.tokens[position]
        word = text[token.start : token.end]
        is_content = bool(token.term) and token.term not in asked and word.lower() not in grammar.fillers
        is_link = linked and fold(word) in grammar.links
        is_joined = text[reached : token.start] in _JOINERS and len(run) < _MAX_PHRASE
        if run and not (is_joined and (is_content or is_link)):
            yield Mention(passage, run[0].start, run[-1].end)
            run = []
        if is_content:
            run.append(token)
        reached = token.end
    if run:
        yield Mention(passage, run[0].start, run[-1].end)
