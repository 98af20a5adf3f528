"""Compare amounts and dates by what they mean."""

import math
import re
from typing import NamedTuple, TypeAlias

from quoth.annotators import in_base_units
from quoth.annotators.time import date_parts
from quoth.results import Value

_SECONDS = "s"
_DAY = 86_400
_SECONDS_IN = {"Y": 365.25 * _DAY, "M": 365.25 * _DAY / 12, "W": 7 * _DAY, "D": _DAY, "TH": 3600, "TM": 60, "TS": 1}
_LETTER_OF_AGE = {"year": "Y", "month": "M", "week": "W", "day": "D"}
_DURATION_PART = re.compile(r"([\d.]+)([A-Z])")
_YEARS = re.compile(r"\d{2,3}")  # a century or a decade
_MONTHS_OF = {"Q1": (1, 3), "Q2": (4, 6), "Q3": (7, 9), "Q4": (10, 12), "H1": (1, 6), "H2": (7, 12)}
_POUNDS = {"lb", "GBP"}  # one word names both
_MAX_ROUNDING = 0.05


class Amount(NamedTuple):
    """A number as it was written, and its size in a base unit."""

    number: float
    unit: str | None
    size: float
    symbol: str | None = None  # of the unit that was written

    def agrees(self, stated: "Amount", is_approximate: bool) -> bool:
        """Whether this is the stated amount. It may be rounded if it says so, or has been converted."""
        if self.unit is None or stated.unit is None or {self.symbol, stated.symbol} == _POUNDS:
            exact, size, is_converted = stated.number, self.number, False
        elif self.unit != stated.unit:
            return False
        else:
            exact, size = stated.size, self.size
            is_converted = self.unit != _SECONDS and not self._scales_by_tens(stated)
        if math.isclose(size, exact):
            return True
        if not (size and (is_approximate or is_converted)):
            return False
        return abs(size - exact) <= min(_rounding(self.number), _MAX_ROUNDING) * abs(size)

    def _scales_by_tens(self, other: "Amount") -> bool:
        if not (self.size and other.size):
            return True
        exponent = math.log10(self.size / self.number * other.number / other.size)
        return math.isclose(exponent, round(exponent), abs_tol=1e-9)


class When(NamedTuple):
    """A date as its first and last (year, month, day), with any time of day. A missing year is None."""

    first: tuple[int | None, int, int]
    last: tuple[int | None, int, int]
    detail: str = ""  # a season, a week or a time of day, which only its own name matches

    @property
    def year(self) -> int | None:
        return self.first[0]

    def agrees(self, stated: "When") -> bool:
        """Whether this is the stated date, at the same precision or a coarser one."""
        if not stated.detail.startswith(self.detail) or (stated.year is None and self.year is not None):
            return False
        (first, last), (start, end) = self._days(stated), stated._days(self)
        return first <= start and end <= last

    def meets(self, other: "When") -> bool:
        (first, last), (start, end) = self._days(other), other._days(self)
        return first <= end and start <= last

    def in_year(self, year: int) -> "When":
        return When((year, *self.first[1:]), (year, *self.last[1:]), self.detail)

    def _days(self, other: "When") -> tuple[tuple[int, int, int], tuple[int, int, int]]:
        """The ends, with years only if both dates have them."""
        is_dated = self.year is not None and other.year is not None
        first, last = (((year or 0) * is_dated, month, day) for year, month, day in (self.first, self.last))
        return first, last


Meaning: TypeAlias = Amount | When


def meanings(value: Value) -> list[Meaning]:
    """An annotation's value: one meaning, both ends of a range, or none."""
    if isinstance(value, str):
        found = _duration(value) if value.startswith(("P", "-P")) else _when(value)
        return [found] if found else []
    ends = [value[key] for key in ("number", "low", "high") if key in value] if value else []
    unit = value.get("unit") if value else None
    if all(isinstance(end, int | float) for end in ends):
        return [_amount(float(end or 0), unit and str(unit)) for end in ends]
    return [meaning for end in ends if isinstance(end, str) for meaning in meanings(end)]


def period(value: Value) -> When | None:
    """The days that a date or a range of dates covers."""
    dates = [meaning for meaning in meanings(value) if isinstance(meaning, When) and not _is_clock(meaning)]
    return When(dates[0].first, dates[-1].last) if dates else None


def _is_clock(when: When) -> bool:
    return when.year is None and when.first[1] != when.last[1] and when.detail.startswith("T")


def _amount(number: float, unit: str | float | None) -> Amount:
    if unit in _LETTER_OF_AGE:
        return Amount(number, _SECONDS, number * _SECONDS_IN[_LETTER_OF_AGE[str(unit)]])
    base = in_base_units({"number": number, "unit": unit})
    assert isinstance(base, dict)
    return Amount(number, str(base["unit"]) if unit else None, float(base["number"] or 0), str(unit))


def _duration(value: str) -> Amount | None:
    days, _, clock = value.partition("T")
    parts = [(float(count), letter) for count, letter in _DURATION_PART.findall(days)]
    parts += [(float(count), f"T{letter}") for count, letter in _DURATION_PART.findall(clock)]
    if not parts or any(letter not in _SECONDS_IN for _, letter in parts):
        return None
    sign = -1 if value.startswith("-") else 1
    return Amount(sign * parts[0][0], _SECONDS, sign * sum(count * _SECONDS_IN[letter] for count, letter in parts))


def _when(value: str) -> When | None:
    if _YEARS.fullmatch(value):
        return When((int(value.ljust(4, "0")), 1, 1), (int(value.ljust(4, "9")), 12, 31))
    parts = (None, None, None) if value.startswith("T") else date_parts(value)
    if parts is None:
        return None
    year, month, day = parts
    detail = value.lstrip("-0123456789")
    first, last = _MONTHS_OF.get(detail, (month or 1, month or 12))
    detail = "" if detail in _MONTHS_OF else detail + ":00" * bool(re.fullmatch(r"T\d\d", detail))
    return When((year, first, day or 1), (year, last, day or 31), detail)


def _rounding(number: float) -> float:
    """The share by which a number may be off: half of its last digit that is not a trailing zero."""
    digits = f"{abs(number):.12g}".partition("e")[0].replace(".", "").strip("0")
    return 0.5 / int(digits) if digits.isdigit() else 0.0
