"""What a temporal expression says, before the document's date is brought to bear."""

import re
from ast import literal_eval
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from quoth.annotators.numbers import parse_number, parse_ordinal
from quoth.annotators.time.grammar import Grammar
from quoth.annotators.time.phrases import shape

PLAUSIBLE_YEARS = range(1000, 2101)
_LEAP_YEAR = 2000
# The last two-digit year that is read as 20xx: in 01/02/49, and in June '29.
_PIVOTS = {"short_year": 49, "clipped_year": 29}
_DIGITS = re.compile(r"[0-9]+")
_LIMITS = {
    "month": range(1, 13),
    "day": range(1, 32),
    "hour": range(25),
    "minute": range(60),
    "second": range(61),
    "week": range(1, 54),
    "century": range(1, 41),
}
_PERIODS = {"Q": 4, "H": 2}


class Moment(NamedTuple):
    """A date, a time of day, both, or a duration. Whatever is not written is None."""

    year: int | None = None  # as ISO 8601 counts: 1 BC is 0
    month: int | None = None
    day: int | None = None
    weekday: int | None = None  # Monday is 0
    period: str | None = None  # of a year: Q3, H1, W32, SU
    digits: int = 4  # of the year that count: three for a decade, two for a century
    hour: int | None = None
    minute: int | None = None
    second: int | None = None
    daypart: str | None = None  # MO, AF, EV, NI
    shift: float | None = None  # from the document's date, in `unit`s; with no unit, only a direction
    unit: str | None = None
    duration: tuple[tuple[float | None, str], ...] = ()

    @property
    def has_date(self) -> bool:
        return (self.year, self.month, self.day, self.weekday, self.period, self.shift) != (None,) * 6

    @property
    def has_time(self) -> bool:
        return self.hour is not None or self.daypart is not None

    @property
    def is_year(self) -> bool:
        return self.year is not None and self == Moment(self.year)

    def over(self, other: "Moment") -> "Moment":
        """This moment, with what it leaves unsaid taken from another."""
        fields = zip(self, other, _UNSAID, strict=True)
        return Moment._make(theirs if mine == unsaid else mine for mine, theirs, unsaid in fields)


_UNSAID = Moment()


@lru_cache(maxsize=20_000)
def read_moment(grammar: Grammar, names: tuple[str, ...], texts: tuple[str, ...]) -> Moment | None:
    """The moment that a rule's fields spell, or None if there is no such thing, like 31 June."""
    fields = {name: _read_field(grammar, name, text) for name, text in zip(names, texts, strict=True)}
    if None in fields.values():
        return None
    if not (_settle_year(fields) and _settle_rank(fields) and _settle_clock(fields)):
        return None
    _settle_length(fields)
    if any(fields[name] not in _LIMITS[name] for name in _LIMITS.keys() & fields):
        return None
    moment = Moment._make(map(fields.get, Moment._fields, _UNSAID))
    if moment.month and moment.day:
        try:
            date(max(moment.year or 0, 0) or _LEAP_YEAR, moment.month, moment.day)
        except ValueError:
            return None
    return moment


@lru_cache(maxsize=20_000)
def _read_field(grammar: Grammar, name: str, text: str) -> Any:
    if meaning := grammar.meanings.get(name, {}).get(shape(text)):
        return meaning if meaning.isalpha() else literal_eval(meaning)
    if name == "count":
        return parse_number(text, grammar.language)
    if digits := _DIGITS.search(text):
        return int(digits[0])
    if name == "rank":
        return parse_ordinal(text, grammar.language)
    if name in ("year", "day", "hour", "minute"):
        return parse_number(text, grammar.language) or parse_ordinal(text, grammar.language)
    return text


def _settle_year(fields: dict[str, Any]) -> bool:
    """Like the next two, turn a rule's fields into a moment's, and tell whether they make sense."""
    if "bare_year" in fields:
        fields["year"] = fields["bare_year"]
        if fields["year"] not in PLAUSIBLE_YEARS:
            return False
    if "iso_month" in fields:  # 2023-09 is a month, but 2008-09 is two years
        fields["month"] = fields["iso_month"]
        return bool(fields["month"] != (fields["year"] + 1) % 100)
    if "end_year" in fields:  # 1914-18, 1999-00
        gap = (fields["end_year"] - fields["year"]) % 100
        if gap != 1 and fields["end_year"] <= fields["year"] % 100:
            return False
        fields["year"] += gap
    for name in _PIVOTS.keys() & fields:
        fields["year"] = fields[name] + (2000 if fields[name] <= _PIVOTS[name] else 1900)
    if (decade := fields.get("decade")) is not None:
        fields.update(year=decade if decade >= 100 else 1900 + decade, digits=3)
        if decade % 10 or fields["year"] > PLAUSIBLE_YEARS.stop:
            return False
    if fields.get("era") == "BC" and "year" in fields:
        fields["year"] = 1 - fields["year"]
        return bool(fields["year"] <= 0)
    return True


def _settle_rank(fields: dict[str, Any]) -> bool:
    """Centuries, quarters, halves, weeks and seasons."""
    rank, division = fields.get("rank") or fields.get("roman", 0), fields.get("division")
    if division == "C":
        middle = rank * 100 - 50
        fields.update(century=rank, year=-middle if fields.get("era") == "BC" else middle, digits=2)
    elif division:
        fields["period"] = f"{division}{rank}"
        return bool(1 <= rank <= _PERIODS[division])
    elif "week" in fields:
        fields["period"] = f"W{fields['week']:02}"
    elif "season" in fields:
        fields["period"] = fields["season"]
    return True


def _settle_clock(fields: dict[str, Any]) -> bool:
    if "named_hour" in fields:
        fields.update(hour=fields["named_hour"], minute=fields.get("minute", 0))
    if "fraction" in fields:
        fields["minute"] = fields["fraction"]
    if (meridiem := fields.get("meridiem")) and fields["hour"] <= 12:
        fields["hour"] = fields["hour"] % 12 + (12 if meridiem == "PM" else 0)
    if fields.get("minute", 0) < 0:  # a quarter to the hour
        fields.update(hour=(fields["hour"] - 1) % 24, minute=fields["minute"] + 60)
    return fields.get("hour") != 24 or not fields.get("minute")


def _settle_length(fields: dict[str, Any]) -> None:
    """A count of units is a duration, unless a direction makes it a date: "two days ago"."""
    if "named_day" in fields:
        fields.update(shift=fields["named_day"], unit="D")
    elif "tonight" in fields:
        fields.update(shift=fields["tonight"], unit="D", daypart="NI")
    elif "recurring" in fields:  # "every Monday" is no Monday in particular
        fields.update(shift=0, unit="none")
    elif "quarter_back" in fields:
        fields.update(shift=fields["quarter_back"], unit="Q")
    elif "shift" in fields:
        if "daypart" in fields and "weekday" not in fields:
            fields["unit"] = "D"
    elif "unit" in fields:
        count = None if "vague" in fields else fields.get("count", 1) + (0.5 if "half" in fields else 0)
        if "direction" in fields and count is not None:
            fields["shift"] = count * fields["direction"]
        elif "minute" in fields:  # 2 h 30
            fields["duration"] = ((count, fields.pop("unit")), (fields.pop("minute"), "TM"))
        else:
            fields["duration"] = ((count, fields.pop("unit")),)
