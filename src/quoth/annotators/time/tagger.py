"""Temporal expressions as spans."""

import re
from collections.abc import Iterator

from quoth.annotators.time.grammar import Grammar, get_grammar
from quoth.annotators.time.moments import Moment
from quoth.annotators.time.readings import Reading, read_phrases
from quoth.annotators.time.values import iso_value
from quoth.language import Language
from quoth.passages import Span
from quoth.results import SpanType

_TENSE_REACH = 160  # characters on either side
_SENTENCE_END = re.compile(r"(?<=\w{4})[.!?;]\s")
_YEAR_FIELDS = ("year", "bare_year")


def find_times(text: str, language: Language, date: str | None = None) -> list[Span]:
    """The dates, times and durations of a plain text, by start and then longest first.

    `date` is the document's own. The ends of a range and the year of a date are nested spans.
    """
    grammar = get_grammar(language)
    spans: list[Span] = []
    for offset, reading in read_phrases(text, grammar):
        tense = tense_at(text, offset, reading, grammar) if date else 0
        spans += _spans(offset, reading, date, tense)
    return spans


def tense_at(text: str, offset: int, reading: Reading, grammar: Grammar) -> int:
    """-1 for the past, 1 for the future, else 0: by the last cue before the reading, or the first after."""
    if reading.moment.year is not None or not reading.moment.has_date:
        return 0
    start, end = offset + reading.start, offset + reading.end
    before = _SENTENCE_END.split(text[max(start - _TENSE_REACH, 0) : start])[-1]
    after = _SENTENCE_END.split(text[end - 4 if end > 4 else end : end + _TENSE_REACH])[0]
    pattern = r"\b(?:({future})|{past})\b".format(**grammar.data["tense"])
    cues = re.findall(pattern, before.lower())[-1:] or re.findall(pattern, after.lower())[:1]
    return (1 if cues[0] else -1) if cues else 0


def _spans(offset: int, reading: Reading, date: str | None, tense: int) -> Iterator[Span]:
    start, end, moment, _, parts, until = reading
    value = iso_value(moment, date, tense)
    if until is None:
        yield Span(offset + start, offset + end, _types(moment), value)
        if not moment.is_year:
            yield from _written_years(offset, reading)
        return
    high = iso_value(until, date, tense)
    types = tuple(kind for kind in _types(moment) if kind is not SpanType.YEAR)
    yield Span(offset + start, offset + end, types, {"low": value, "high": high} if value and high else None)
    for part, completed in zip(parts, (moment, until), strict=True):
        if part.is_whole:
            yield from _spans(offset, part._replace(moment=completed), date, tense)
        else:
            yield from _written_years(offset, part)


def _written_years(offset: int, reading: Reading) -> Iterator[Span]:
    for part in reading.parts:
        yield from _written_years(offset, part)
    if reading.match and reading.moment.year is not None:
        for name, place in zip(reading.match.names, reading.match.places, strict=True):
            if name in _YEAR_FIELDS and reading.start <= place.start < reading.end:
                value = iso_value(Moment(reading.moment.year), None, 0)
                yield Span(offset + place.start, offset + place.stop, (SpanType.YEAR,), value)


def _types(moment: Moment) -> tuple[SpanType, ...]:
    if moment.duration:
        return (SpanType.DURATION,)
    if moment.has_time:
        return (SpanType.DATE, SpanType.TIME) if moment.has_date else (SpanType.TIME,)
    return (SpanType.YEAR, SpanType.DATE) if moment.is_year else (SpanType.DATE,)
