"""Run every tagger over a text and settle their overlaps."""

import re
import unicodedata

from quoth.annotators.names import name_tagger
from quoth.annotators.phrases import phrase_tagger
from quoth.annotators.quantities import quantity_tagger
from quoth.annotators.time import find_times
from quoth.annotators.words import Words
from quoth.language import Language
from quoth.language.tokens import plain
from quoth.passages import Span

_BLANK = "\0"
_LETTER_WITH_MARKS = re.compile(r".[\u0300-\u036f]*", re.DOTALL)


def find_spans(text: str, language: Language, date: str | None = None) -> list[Span]:
    """Every annotated span, by start and then longest first. Spans may nest, as a year does in a date."""
    text = plain(text)
    if unicodedata.is_normalized("NFC", text):
        return _tag(text, language, date)
    composed, offsets = _compose(text)
    spans = _tag(composed, language, date)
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
    """The surest taggers go first, and blank their text for the rest."""
    words, phrases = Words(text), phrase_tagger(language)
    measures, numbers = quantity_tagger(language).find(text, words)
    spans: list[Span] = []
    free = _claim(text, measures, spans)
    free = _claim(free, find_times(text, language, date), spans)
    free = _claim(free, name_tagger(language).find(free), spans)
    free = _claim(free, phrases.roles(text, words), spans)
    methods = phrases.methods(free)
    free = _claim(free, numbers, spans)
    spans += _enclosing(methods, free)
    spans.sort(key=lambda span: (span.start, -span.end))
    return spans


def _claim(free: str, offered: list[Span], kept: list[Span]) -> str:
    """Keep the offered spans whose text is still free, with those inside them, and blank that text."""
    pieces, done = [], 0
    for span in offered:
        start, end, _, _ = span
        if _BLANK in free[start:end] or start < done < end:
            continue
        kept.append(span)
        if start >= done:
            pieces += (free[done:start], _BLANK * (end - start))
            done = end
    return "".join(pieces) + free[done:]


def _enclosing(methods: list[Span], free: str) -> list[Span]:
    """The methods that do not stop in the middle of a number."""
    return [method for method in methods if free[method.end - 1 : method.end + 1] != _BLANK * 2]


def _compose(text: str) -> tuple[str, list[int]]:
    """The text with its accents composed, and the original offset of each position in that."""
    letters, offsets = [], []
    for found in _LETTER_WITH_MARKS.finditer(text):
        letter = unicodedata.normalize("NFC", found[0])
        letters.append(letter)
        offsets += [found.start(), *[found.end()] * (len(letter) - 1)]
    return "".join(letters), [*offsets, len(text)]
