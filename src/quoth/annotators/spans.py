"""Run every tagger over a text and settle their overlaps."""

from bisect import bisect_left
from operator import itemgetter

from quoth.annotators.composed import compose
from quoth.annotators.names import name_tagger
from quoth.annotators.phrases import phrase_tagger
from quoth.annotators.quantities import QuantityTagger, quantity_tagger
from quoth.annotators.time import find_times
from quoth.annotators.words import Words
from quoth.language import Language
from quoth.results import SpanType
from quoth.spans import Span

_BLANK = "\0"
_START = itemgetter(0)


def find_spans(text: str, language: Language, date: str | None = None) -> list[Span]:
    """Every annotated span, by start and then longest first. Spans may nest, as a year does in a date."""
    text, offsets = compose(text)
    spans = _tag(text, language, date)
    if offsets is None:
        return spans
    moved = [span._replace(start=offsets[span.start], end=offsets[span.end]) for span in spans]
    return [span for span in moved if span.start < span.end]


def outermost(spans: list[Span]) -> list[Span]:
    """The spans that no other span contains."""
    kept: list[Span] = []
    for span in spans:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _tag(text: str, language: Language, date: str | None) -> list[Span]:
    """The surest taggers go first, and blank their text for the rest. Names are too many to blank."""
    words, quantities, phrases = Words(text), quantity_tagger(language), phrase_tagger(language)
    dates, doubtful = _sort_times(text, find_times(text, language, date), quantities)
    spans: list[Span] = []
    free = _claim(text, dates, spans)
    measures, numbers = quantities.find(free, words)
    free = _claim(_claim(free, measures, spans), doubtful, spans)
    names = name_tagger(language).find(free)
    methods = _clear_of(names, phrases.methods(free))
    free = _claim(free, _clear_of(names, phrases.roles(text, words)), spans)
    free = _claim(free, _clear_of(names, numbers), spans)
    # A method may hold a role or a number, but not stop in the middle of one.
    methods = [method for method in methods if free[method.end - 1 : method.end + 1] != _BLANK * 2]
    return sorted(methods + spans + names, key=_START)  # stable, so an outer span stays before its inner ones


def _sort_times(text: str, times: list[Span], quantities: QuantityTagger) -> tuple[list[Span], list[Span]]:
    """The sure times, and those that give way to a quantity: "35 years" old, "2000" km."""
    sure: list[Span] = []
    doubtful: list[Span] = []
    chosen, done = sure, 0
    for span in times:
        if span.start >= done:
            start, done, types, _ = span
            chosen = doubtful if types[0] is SpanType.DURATION or quantities.has_unit(text, start, done) else sure
        chosen.append(span)
    return sure, doubtful


def _claim(free: str, offered: list[Span], kept: list[Span]) -> str:
    """Keep the offered spans whose text is still free, with those inside them, and blank that text."""
    if not offered:
        return free
    pieces: list[str] = []
    done = 0
    for span in offered:
        start, end, _, _ = span
        if _BLANK in free[start:end] or start < done < end:
            continue
        kept.append(span)
        if start >= done:
            pieces += (free[done:start], _BLANK * (end - start))
            done = end
    pieces.append(free[done:])
    return "".join(pieces)


def _clear_of(names: list[Span], spans: list[Span]) -> list[Span]:
    """The spans that overlap no name."""
    if not (names and spans):
        return spans
    return [
        span
        for span in spans
        if not (after := bisect_left(names, span.end, key=_START)) or names[after - 1].end <= span.start
    ]
