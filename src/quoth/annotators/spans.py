"""Run every tagger over a text and settle their overlaps."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter

from quoth.annotators.composed import compose
from quoth.annotators.names import find_names_in_all
from quoth.annotators.phrases import phrase_tagger
from quoth.annotators.quantities import QuantityTagger, quantity_tagger
from quoth.annotators.time import find_times_in_all
from quoth.language import Language
from quoth.results import SpanType
from quoth.spans import Span

_BLANK = "\0"
_DURATION = (SpanType.DURATION,)
_SIGNED = (SpanType.DURATION, SpanType.YEAR)
_START = itemgetter(0)


def find_spans(text: str, language: Language, date: str | None = None) -> list[Span]:
    """Every annotated span, by start and then longest first. Spans may nest, as a year does in a date."""
    return find_spans_in_all([text], [language], [date])[0]


def find_spans_in_all(
    texts: Sequence[str], languages: Sequence[Language], dates: Sequence[str | None]
) -> list[list[Span]]:
    """The same for many texts. One step at a time is faster: its code and tables stay in the processor's cache."""
    taggings = list(map(_Tagging, texts, languages))
    times = find_times_in_all([tagging.free for tagging in taggings], languages, dates)
    for tagging, own in zip(taggings, times, strict=True):
        tagging.add_times(own)
    for tagging in taggings:
        tagging.add_quantities()
    names = find_names_in_all([tagging.free for tagging in taggings], languages)
    for tagging, own in zip(taggings, names, strict=True):
        tagging.add_names_and_phrases(own)
    return [tagging.spans() for tagging in taggings]


def outermost(spans: list[Span]) -> list[Span]:
    """The spans that no other span contains."""
    kept: list[Span] = []
    for span in spans:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


class _Tagging:
    """The work on one text. The surest taggers go first, and blank their text for the rest."""

    def __init__(self, text: str, language: Language) -> None:
        self._text, self._offsets = compose(text)
        self._language = language
        self.free = self._text
        self._claimed: list[Span] = []
        self._doubtful_times: list[Span] = []
        self._numbers: list[Span] = []
        self._names: list[Span] = []
        self._methods: list[Span] = []

    def add_times(self, times: list[Span]) -> None:
        sure, self._doubtful_times = _sort_times(self._text, times, quantity_tagger(self._language))
        self._claim(sure)

    def add_quantities(self) -> None:
        measures, self._numbers = quantity_tagger(self._language).find(self.free)
        self._claim(measures)
        self._claim(self._doubtful_times)

    def add_names_and_phrases(self, names: list[Span]) -> None:
        """Names are too many to blank, so what comes after them is checked against them."""
        self._names = names
        tagger = phrase_tagger(self._language)
        methods = _clear_of(names, tagger.methods(self.free))
        self._claim(_clear_of(names, tagger.roles(self._text)))
        self._claim(_clear_of(names, self._numbers))
        # A method may hold a role or a number, but not stop in the middle of one.
        self._methods = [span for span in methods if self.free[span.end - 1 : span.end + 1] != _BLANK * 2]

    def spans(self) -> list[Span]:
        # The sort is stable, so an outer span stays before its inner ones.
        spans = sorted(self._methods + self._claimed + self._names, key=_START)
        if (offsets := self._offsets) is None:
            return spans
        moved = [span._replace(start=offsets[span.start], end=offsets[span.end]) for span in spans]
        return [span for span in moved if span.start < span.end]

    def _claim(self, offered: list[Span]) -> None:
        """Keep the offered spans whose text is still free, with those inside them, and blank that text."""
        if not offered:
            return
        free, done = self.free, 0
        pieces: list[str] = []
        for span in offered:
            start, end, _, _ = span
            if _BLANK in free[start:end] or start < done < end:
                continue
            self._claimed.append(span)
            if start >= done:
                pieces += (free[done:start], _BLANK * (end - start))
                done = end
        pieces.append(free[done:])
        self.free = "".join(pieces)


def _sort_times(text: str, times: list[Span], quantities: QuantityTagger) -> tuple[list[Span], list[Span]]:
    """The sure times, and those that give way to a quantity: "35 years" old, "2000" km. "-1500" is no year."""
    sure: list[Span] = []
    doubtful: list[Span] = []
    chosen, done = sure, 0
    for span in times:
        if span.start >= done:
            start, done, types, value = span
            chosen = doubtful if types == _DURATION or quantities.has_unit(text, start, done) else sure
            if types[0] in _SIGNED and (minus := quantities.minus(text, start)):
                if types == _DURATION and isinstance(value, str):
                    chosen.append(Span(start - len(minus), done, types, f"-{value}"))
                chosen = []
        chosen.append(span)
    return sure, doubtful


def _clear_of(names: list[Span], spans: list[Span]) -> list[Span]:
    """The spans that overlap no name."""
    if not (names and spans):
        return spans
    return [
        span
        for span in spans
        if not (after := bisect_left(names, span.end, key=_START)) or names[after - 1].end <= span.start
    ]
