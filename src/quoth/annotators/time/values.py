"""Write a moment in ISO 8601, resolving what is relative against the document's date."""

import re
from datetime import date, timedelta
from typing import TypeAlias

from quoth.annotators.time.moments import Moment
from quoth.results import Value

DateParts: TypeAlias = tuple[int | None, int | None, int | None]

_DATE = re.compile(r"(?:(-?\d{4})|-(?=-\d\d))(?:-(\d\d)(?:-(\d\d))?)?(?:$|T|-[A-Z])")
_YEARS_IN = {"Y": 1, "DE": 10, "CE": 100, "ML": 1000}
_YEAR_DIGITS = {"DE": 3, "CE": 2}
_ISO_UNITS = {"Q": (3, "M"), "FN": (2, "W"), **{unit: (years, "Y") for unit, years in _YEARS_IN.items()}}
_MIDDLE_MONTHS = {"SP": 4, "SU": 7, "FA": 10, "WI": 1, "Q1": 2, "Q2": 5, "Q3": 8, "Q4": 11, "H1": 3, "H2": 9}
# By tense, how far back and ahead a yearless date may lie and still be in the document's year.
_MONTHS_IN_REACH = {-1: (12, 3), 0: (8, 8), 1: (2, 12)}


def date_parts(value: Value) -> DateParts | None:
    """The year, month and day that a value gives, or None if it is no date within one year."""
    found = _DATE.match(value) if isinstance(value, str) else None
    if not found:
        return None
    year, month, day = (int(part) if part else None for part in found.groups())
    return year, month, day


def iso_value(moment: Moment, document_date: str | None, tense: int) -> str | None:
    """A moment's value, if it can be known. `tense` is -1 for the past, 1 for the future, or 0."""
    if moment.duration:
        return _duration(moment.duration)
    if not moment.has_date:
        return _time(moment)
    try:
        day = _date(_resolve(moment, date_parts(document_date) or (None, None, None), tense))
    except (ValueError, OverflowError):  # outside the calendar: 29 February 2023, a million days ago
        return None
    if day and moment.has_time and (moment.day or moment.weekday is not None or moment.unit):
        return day + _time(moment)
    return day


def range_values(low: Moment, high: Moment, date: str | None, tense: int) -> tuple[str | None, str | None]:
    """The values of both ends, in order where there is a choice: "Monday to Friday" is one week's."""
    for low_tense, high_tense in ((tense, tense), (tense, 1), (-1, tense)):
        first, last = iso_value(low, date, low_tense), iso_value(high, date, high_tense)
        if low.year is not None or not (first and last) or first <= last:
            break
    return first, last


def iso_year(moment: Moment) -> str | None:
    if moment.year is None or abs(moment.year) > 9999:
        return None
    sign = "-" if moment.year < 0 else ""
    return sign + f"{abs(moment.year):04}"[: moment.digits]


def _resolve(moment: Moment, now: DateParts, tense: int) -> Moment:
    """The moment with its year, month and day filled in, as far as the document's date allows."""
    year, month, day = now
    if moment.year is not None or year is None:
        return moment
    today = date(year, month, day) if month and day else None
    if moment.unit:
        return moment.over(_shifted(moment, year, month, today))
    if moment.month or moment.period:
        year += _years_away(moment, now, tense)
        if moment.month and moment.day:
            date(year, moment.month, moment.day)  # raises if that year has no 29 February
        return moment._replace(year=year)
    if today and moment.weekday is not None:
        found = _nearest_weekday(moment, today, tense)
        return _day(found) if moment.day in (None, found.day) else moment
    return moment


def _shifted(moment: Moment, year: int, month: int | None, today: date | None) -> Moment:
    unit, shift = moment.unit, int(moment.shift or 0)
    if unit in _YEARS_IN:
        year += int((moment.shift or 0) * _YEARS_IN[unit])
        return Moment(year, digits=_YEAR_DIGITS.get(unit, 4) if abs(shift) <= 1 else 4)
    if month and unit in ("M", "Q"):
        years, months = divmod(month - 1 + shift * (3 if unit == "Q" else 1), 12)
        if unit == "Q":
            return Moment(year + years, period=f"Q{months // 3 + 1}")
        return Moment(year + years, months + 1)
    if today and unit == "D":
        return _day(today + timedelta(days=shift))
    if today and unit == "W" and moment.weekday is not None:
        return _day(today + timedelta(weeks=shift, days=moment.weekday - today.weekday()))
    if today and unit in ("W", "WE"):
        week = (today + timedelta(weeks=shift)).isocalendar()
        return Moment(week.year, period=f"W{week.week:02}" + ("-WE" if unit == "WE" else ""))
    return Moment()


def _years_away(moment: Moment, now: DateParts, tense: int) -> int:
    """How far a yearless date's year is from the document's."""
    _, month, day = now
    target = moment.month or _MIDDLE_MONTHS.get(moment.period or "")
    if not (month and target):
        return 0
    ahead: float = target - month
    if moment.day and day:
        ahead += (moment.day - day) / 31
    elif moment.period:
        if abs(ahead) <= 1:  # the season or quarter under way
            ahead = 0
        tense = min(tense, 0)  # "will report third-quarter results" is about the past
    if moment.shift is not None:
        return int(moment.shift) if ahead * moment.shift <= 0 else 0
    furthest_back, furthest_ahead = _MONTHS_IN_REACH[tense]
    return (ahead < -furthest_back) - (ahead > furthest_ahead)


def _nearest_weekday(moment: Moment, today: date, tense: int) -> date:
    ahead = ((moment.weekday or 0) - today.weekday()) % 7
    if moment.day:
        days = (today + timedelta(days=ahead + 7 * weeks) for weeks in (0, -1, 1, -2, 2, -3))
        return next((day for day in days if day.day == moment.day), today)
    direction = tense if moment.shift is None else moment.shift or 1
    if ahead == 0:
        return today + timedelta(weeks=moment.shift or 0)
    return today + timedelta(days=ahead if direction > 0 else ahead - 7)


def _day(day: date) -> Moment:
    return Moment(day.year, day.month, day.day)


def _date(moment: Moment) -> str | None:
    within = "".join(f"-{part:02}" for part in (moment.month, moment.day) if part) if moment.month else ""
    if moment.year is None:
        return f"-{within}" if within else None
    year = iso_year(moment)
    return year and year + (f"-{moment.period}" if moment.period else within)


def _time(moment: Moment) -> str:
    clock = ":".join(f"{part:02}" for part in (moment.hour, moment.minute, moment.second) if part is not None)
    return f"T{clock or moment.daypart}"


def _duration(lengths: tuple[tuple[float | None, str], ...]) -> str | None:
    value = "P"
    for count, unit in lengths:
        if count is None:
            return None
        factor, letter = _ISO_UNITS.get(unit, (1, unit))
        amount = f"{count * factor:.6f}".rstrip("0").rstrip(".")
        if letter.startswith("T") and "T" not in value:
            value += "T"
        value += amount + letter[-1]
    return value
