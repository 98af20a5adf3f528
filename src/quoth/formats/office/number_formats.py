"""A value as its Excel format shows it, but for what depends on who opens the file.

Dates are written as ISO 8601, and thousands have no separator.
"""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|[_*].|\[[^\]]*\]"  # padding and colours
    r"|(?P<code>General|.)",
    re.IGNORECASE,
)
_NOT_DECIMAL = re.compile(r"\[[<>=]|[0#][eE][-+]|[?#0]/[?#\d]")  # conditions, exponents and fractions
_PLACE = "\0"  # stands for a digit in a template
_THOUSANDS = re.compile(f"(?<={_PLACE})[ \xa0](?={_PLACE * 3}(?!{_PLACE}))")
_NO_SIGNS = str.maketrans("", "", "-−()")
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


class _Format(NamedTuple):
    literals: list[str]  # before, between and after the places of the digits
    digits: str  # such as "#,##0.00", or "" to write them all
    power: int  # of ten, by which the value is multiplied


def cell_text(value: object, code: str) -> str:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, code)
        case datetime.datetime() if _shows_month(code):
            return value.isoformat()[:7]
        case datetime.datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case datetime.time():
            return value.isoformat("seconds").removesuffix(":00")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
        case _:
            return str(value)


@lru_cache(maxsize=1024)
def _shows_month(code: str) -> bool:
    """And not the day, as "mmm-yy" does."""
    marks = {token["code"] for token in _TOKEN.finditer(code.lower())}
    return marks & set("dmyhs") in ({"m", "y"}, {"m"})


def _number(value: float, code: str) -> str:
    digits = str(abs(value)) if isinstance(value, int) else f"{abs(value):.15g}"  # Excel's own precision
    literals, pattern, power = _parsed(code, value < 0)
    if pattern:
        digits = _rounded(Decimal(digits).scaleb(power, _EXACT), pattern)
    sign = "-" if value < 0 and digits.strip("0.") else ""
    if any(literals[1:-1]) and digits.isdecimal():  # as in a telephone number
        digits = _spaced(digits, literals[1:-1])
    return sign + (literals[0] + digits + literals[-1]).strip()


@lru_cache(maxsize=1024)
def _parsed(code: str, is_negative: bool) -> _Format:
    """A negative number has its own section, less the brackets, which would not be read as a minus."""
    tokens = _TOKEN.finditer("" if _NOT_DECIMAL.search(code) else code)
    sections = [list(each) for is_end, each in groupby(tokens, key=lambda token: token["code"] == ";") if not is_end]
    if is_negative and len(sections) > 1:
        literals, digits, power = _section(sections[1])
        if digits:
            return _Format([literal.translate(_NO_SIGNS) for literal in literals], digits, power)
    return _section(sections[0] if sections else [])


def _section(tokens: list[re.Match[str]]) -> _Format:
    template, digits, power = "", "", 0
    for token in tokens:
        mark = token["code"] or ""
        if mark.lower() in ("0", "#", "?", "@", "general"):
            template += _PLACE
        if mark in ("0", "#", "?", ".", ","):
            digits += mark
        elif mark.lower() not in ("@", "general"):
            template += token[token.lastgroup] if token.lastgroup else ""
            power += 2 * (mark == "%")
    if _PLACE not in template:
        return _Format(["", ""], "", 0)
    if "#" in digits:  # a French format may spell its separator out
        template = _THOUSANDS.sub("", template)
    thousands = len(digits) - len(digits.rstrip(","))
    return _Format(template.split(_PLACE), digits.replace(",", ""), power - 3 * thousands)


def _rounded(value: Decimal, pattern: str) -> str:
    whole_places, _, places = pattern.partition(".")
    whole, _, decimals = f"{value.quantize(Decimal(10) ** -len(places), context=_EXACT):f}".partition(".")
    whole = whole.zfill(len(whole_places.lstrip("#?")))
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return f"{whole}.{decimals}" if decimals else whole


def _spaced(digits: str, between: list[str]) -> str:
    """Digits fill their places from the right."""
    count = min(len(digits) - 1, len(between))
    head = len(digits) - count
    return digits[:head] + "".join(map(str.__add__, between[len(between) - count :], digits[head:]))
