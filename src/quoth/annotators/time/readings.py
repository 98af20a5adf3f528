"""Choose among the rules' matches, then join neighbours into date-times, long durations and ranges."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise, starmap
from typing import NamedTuple, TypeAlias

from quoth.annotators.time.grammar import Grammar, Match
from quoth.annotators.time.moments import Moment, read_moment
from quoth.annotators.time.phrases import shape
from quoth.language.memo import memoised

_UNITS_BY_SIZE = ("ML", "CE", "DE", "Y", "Q", "M", "FN", "W", "D", "TH", "TM", "TS")
_LONGEST_JOIN = 16
_REMEMBERED_PHRASES = 20_000
# A number that is only part of something longer: CVE-2021, $1989, 2019.3.1, 1989%.
_GLUED_BEFORE = re.compile(r"(?:(?<=[\dA-Z]-|\w[/_=]|\d[.,:])|(?<=:\w\w:)|(?<=[$£€#+§@]))\d")
_GLUED_AFTER = re.compile(r"(?<=\d)(?:[-.,:]\d|-[A-Z]|[/_]\w| ?[%°$£€])")


class Reading(NamedTuple):
    """An expression in a phrase: one rule's `match`, or its `parts` joined."""

    start: int
    end: int
    moment: Moment
    match: Match | None = None
    parts: tuple["Reading", ...] = ()
    until: Moment | None = None  # the far end of a range

    @property
    def is_whole(self) -> bool:
        """Whether it needs no neighbour to be understood, as the "3" of "3-5 May" does."""
        return not self.match or len(self.match.written) == len(self.match.names)


_Join: TypeAlias = Callable[[Reading, Reading, str, dict[str, str]], Reading | None]


def read_phrases(text: str, phrases: list[tuple[int, int]], grammar: Grammar) -> list[tuple[int, Reading]]:
    """Every outermost expression, with the offset of the phrase that its own offsets count from."""
    read = _phrase_reader(grammar)
    return [
        (offset, reading)
        for offset, end in phrases
        for reading in read(text[offset:end])
        if not (_GLUED_BEFORE.match(text, offset + reading.start) or _GLUED_AFTER.match(text, offset + reading.end))
    ]


@cache
def _phrase_reader(grammar: Grammar) -> Callable[[str], tuple[Reading, ...]]:
    return memoised(partial(_read_phrase, grammar), _REMEMBERED_PHRASES)


def _read_phrase(grammar: Grammar, phrase: str) -> tuple[Reading, ...]:
    shaped = shape(phrase)
    readings = _choose(phrase, grammar.matches(shaped), grammar)
    if len(readings) > 1:
        readings = _join_all(readings, shaped, grammar.data["joins"])
    return tuple([reading for reading in readings if reading.moment.day or reading.is_whole])


def _choose(phrase: str, matches: list[Match], grammar: Grammar) -> list[Reading]:
    """From left to right, the longest match that makes sense; of equals, the earlier rule's."""
    readings, taken = [], 0
    for match in matches:
        start, end, rule, names, places, _ = match
        if start < taken:
            continue
        if rule.unless and re.search(rule.unless, phrase[start : max(end, places[-1].stop)]):
            continue
        if rule.blocks:
            taken = end
        elif moment := read_moment(grammar, names, tuple(map(phrase.__getitem__, places))):
            readings.append(Reading(start, end, moment, match))
            taken = end
    return readings


def _join_all(readings: list[Reading], phrase: str, joins: dict[str, str]) -> list[Reading]:
    def joined_by(join: _Join, pieces: list[Reading]) -> list[Reading]:
        joined = pieces[:1]
        for right in pieces[1:]:
            left = joined[-1]
            if right.start - left.end <= _LONGEST_JOIN and (both := join(left, right, phrase, joins)):
                joined[-1] = both
            else:
                joined.append(right)
        return joined

    ranges = joined_by(_join_range, readings)
    if any(starmap(_are_opening_hours, pairwise(ranges))):
        return ranges
    whole = joined_by(_join_parts, readings)
    return ranges if len(whole) == len(readings) else joined_by(_join_range, whole)


def _are_opening_hours(left: Reading, right: Reading) -> bool:
    """A range of days beside one of hours: "Monday to Friday, 9 am to 5 pm" says nothing of Friday at nine."""
    return bool(left.until and right.until) and _is_clock(left.moment) != _is_clock(right.moment)


def _join_parts(left: Reading, right: Reading, phrase: str, joins: dict[str, str]) -> Reading | None:
    first, second = left.moment, right.moment
    if _is_day(first) and first.hour is None and _is_clock(second):
        kind, moment = "date_time", second.over(first)
    elif _is_clock(first) and _is_day(second) and second.hour is None:
        kind, moment = "time_date", first.over(second)
    elif first.duration and second.duration and _size(first.duration[-1][1]) < _size(second.duration[0][1]):
        kind, moment = "duration", Moment(duration=first.duration + second.duration)
    else:
        return None
    if not re.fullmatch(joins[kind], phrase[left.end : right.start]):
        return None
    return Reading(left.start, right.end, moment, parts=(left, right))


def _join_range(left: Reading, right: Reading, phrase: str, joins: dict[str, str]) -> Reading | None:
    gap, lead = phrase[left.end : right.start], phrase[max(left.start - _LONGEST_JOIN, 0) : left.start]
    is_between = re.fullmatch(joins["and"], gap) and re.search(joins["between"], lead)
    if left.until or not (is_between or re.fullmatch(joins["range"], gap)):
        return None
    low, high = left.moment, right.moment
    if not left.is_whole and low.hour and high.hour and low.hour > max(high.hour, 12):
        low = low._replace(hour=low.hour - 12)  # in "9-5 pm" the morning goes without saying
    ends = _range_ends(low, high)
    return Reading(left.start, right.end, ends[0], parts=(left, right), until=ends[1]) if ends else None


def _range_ends(low: Moment, high: Moment) -> tuple[Moment, Moment] | None:
    """Both ends, each completed from the other, or None if the two make no range."""
    if low.duration or high.duration:
        return (low, high) if low.duration and high.duration else None
    if low.has_time and _is_clock(high):
        return low, high.over(low._replace(minute=None, second=None))
    if _is_clock(low) and high.has_time:
        return low.over(high._replace(minute=None, second=None)), high
    if not (low.has_date and high.has_date):
        return None
    if low.month and high.month:
        wraps = low.month > high.month
        if low.year is None and high.year is not None:
            low = low._replace(year=high.year - wraps)
        elif high.year is None and low.year is not None:
            high = high._replace(year=low.year + wraps)
    if low.year is not None and high.year is not None and low.year > high.year:
        return None
    return low, high


def _is_day(moment: Moment) -> bool:
    return moment.day is not None or moment.weekday is not None or moment.unit == "D"


def _is_clock(moment: Moment) -> bool:
    return moment.hour is not None and not moment.has_date


def _size(unit: str) -> int:
    return _UNITS_BY_SIZE.index(unit)
