"""Temporal expressions as spans."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from quoth.annotators.time.grammar import Grammar, get_grammar
from quoth.annotators.time.moments import Moment
from quoth.annotators.time.readings import Reading, read_phrases
from quoth.annotators.time.values import iso_value, iso_year, range_values
from quoth.annotators.words import new_span
from quoth.language import Language
from quoth.results import SpanType, Value
from quoth.spans import Span

_TENSE_REACH = 160  # characters on either side
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]{2})[.!?;]\s")  # but not "Mr. "
_DATE = (SpanType.DATE,)
_YEAR = (SpanType.YEAR, SpanType.DATE)


def find_times(text: str, language: Language, date: str | None = None) -> list[Span]:
    """The dates, times and durations of a plain text, by start and then longest first.

    `date` is the document's own. The ends of a range and the year of a date are nested spans.
    """
    return find_times_in_all([text], [language], [date])[0]


def find_times_in_all(
    texts: Sequence[str], languages: Sequence[Language], dates: Sequence[str | None]
) -> list[list[Span]]:
    """The same for many texts, a step at a time."""
    grammars = list(map(get_grammar, languages))
    phrases = list(map(Grammar.phrases, grammars, texts))
    readings = list(map(read_phrases, texts, phrases, grammars))
    return list(map(_resolved, texts, readings, grammars, dates))


def _resolved(text: str, readings: list[tuple[int, Reading]], grammar: Grammar, date: str | None) -> list[Span]:
    spans: list[Span] = []
    for offset, reading in readings:
        tense = tense_at(text, offset, reading, grammar) if date else 0
        spans += _spans(offset, reading, date, tense)
    return spans


def tense_at(text: str, offset: int, reading: Reading, grammar: Grammar) -> int:
    """-1 for the past, 1 for the future, else 0: by the last cue before the reading, or the first after."""
    moment = reading.moment
    if moment.year is not None or not (moment.month or moment.period or moment.weekday is not None):
        return 0
    start, end = offset + reading.start, offset + reading.end
    before = _SENTENCE_END.split(text[max(start - _TENSE_REACH, 0) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + _TENSE_REACH])[0]
    pattern = r"\b(?:({future})|{past})\b".format(**grammar.data["tense"])
    cues = re.findall(pattern, before.lower())[-1:] or re.findall(pattern, after.lower())[:1]
    return (1 if cues[0] else -1) if cues else 0


def _spans(offset: int, reading: Reading, date: str | None, tense: int) -> list[Span]:
    start, end, moment, _, parts, until = reading
    types, value = _describe(moment, date, tense)
    if until is None:
        spans = [new_span((offset + start, offset + end, types, value))]
        return spans if types is _YEAR else [*spans, *_written_years(offset, reading)]
    low, high = range_values(moment, until, date, tense)
    bounds: Value = {"low": low, "high": high} if low and high else None
    spans = [Span(offset + start, offset + end, _DATE if types is _YEAR else types, bounds)]
    for part, completed, bound in zip(parts, (moment, until), (low, high), strict=True):
        if part.is_whole:
            whole, *years = _spans(offset, part._replace(moment=completed), date, tense)
            spans += [whole._replace(value=bound), *years]
        else:
            spans += _written_years(offset, part)
    return spans


def _written_years(offset: int, reading: Reading) -> Iterator[Span]:
    for part in reading.parts:
        yield from _written_years(offset, part)
    written = reading.match.written if reading.match else {}
    if place := written.get("year") or written.get("bare_year"):
        yield Span(offset + place.start, offset + place.stop, (SpanType.YEAR,), iso_year(reading.moment))


@lru_cache(maxsize=20_000)
def _describe(moment: Moment, date: str | None, tense: int) -> tuple[tuple[SpanType, ...], str | None]:
    return _types(moment), iso_value(moment, date, tense)


def _types(moment: Moment) -> tuple[SpanType, ...]:
    if moment.duration:
        return (SpanType.DURATION,)
    if moment.has_time:
        return (SpanType.DATE, SpanType.TIME) if moment.has_date else (SpanType.TIME,)
    return _YEAR if moment.is_year else _DATE
