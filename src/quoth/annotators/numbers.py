"""Numbers and ordinals, in digits or in words: patterns that find them, and their values.

The patterns have no capture group and no word boundary of their own, and expect `tokens.plain` text.
"""

import re
from decimal import Decimal
from functools import cache, lru_cache
from math import prod
from typing import TypeAlias

from text_to_num import alpha2digit, text2num

from quoth.language import Language

Number: TypeAlias = int | float

_MAX_DIGITS = 18  # what a 64-bit integer holds, and so what JSON readers do
_FRACTIONS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
# Only the usual denominators: 9/11 and 24/7 are no fractions.
_SLASHED = r"(?:[0-9]{1,3} )?[0-9]{1,2}/(?:1[06]|32|[2-68])(?![0-9]|[/.,][0-9])"
_GROUP_MARK = re.compile(r"[ ,.](?=[0-9]{3}(?![0-9]))")


def number_pattern(language: Language) -> str:
    """A number in digits, with any scale words ("3.5 million"), or in words."""
    table = language.table("numbers")
    digits = rf"(?:{table['digits']})[{''.join(_FRACTIONS)}]?(?: (?:{table['scale_words']})\b){{0,2}}"
    return f"(?:{_SLASHED}|{digits}|{words_pattern(language)})"


def words_pattern(language: Language) -> str:
    """A run of number words. `parse_number` tells whether they make one number."""
    table = language.table("numbers")
    word = rf"(?:{table['words']}|{table['scale_words']})\b"
    return rf"(?i:{word}(?:(?:{table['joint']}){word}){{0,12}})"


def ordinal_pattern(language: Language) -> str:
    table = language.table("numbers")
    lead = rf"(?:(?:{table['words']})(?:{table['joint']})){{0,3}}"
    return rf"(?:[0-9]{{1,6}}(?:{table['ordinal_suffix']})\b|(?i:{lead}(?:{table['ordinal_words']})\b))"


@lru_cache(maxsize=4096)
def parse_number(text: str, language: Language) -> Number | None:
    """The value of a whole text such as "27 500", "3.5 million" or "twenty-one"."""
    if text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS:
        return int(text)
    if "/" in text:
        return _parse_slashed(text)
    if text.removeprefix(".")[:1].isdigit():
        return _parse_digits(text, language)
    scale: int | None = language.table("numbers")["scales"].get(text.lower().rpartition(" ")[2])
    try:
        return multiply(text2num(text.lower(), language.code), 1)
    except ValueError:
        # text2num knows no dozens.
        count = scale and parse_number(text.rpartition(" ")[0] or "1", language)
        return multiply(count, scale) if count and scale else None


@lru_cache(maxsize=1024)
def parse_ordinal(text: str, language: Language) -> int | None:
    """The rank that a whole text such as "21st" or "dix-neuvième" gives."""
    table = language.table("numbers")
    text = text.lower()
    if rank := table["irregular_ordinals"].get(text.removesuffix("s")):
        return int(rank)
    in_digits = alpha2digit(text, language.code, threshold=0)
    found = re.fullmatch(rf"([0-9]{{1,6}})(?:{table['ordinal_suffix']})", in_digits)
    return int(found[1]) if found else None


def multiply(number: Number | Decimal | str, factor: Number) -> Number:
    """The product, as an int if it is whole. Decimals keep 1.1 billion from being 1100000000.0000002."""
    product = Decimal(str(number)) * Decimal(str(factor))
    is_whole = product == product.to_integral_value() and abs(product) < 10**_MAX_DIGITS
    return int(product) if is_whole else float(product)


def _parse_slashed(text: str) -> Number | None:
    if not re.fullmatch(_SLASHED, text):
        return None
    *whole, numerator, denominator = map(int, text.replace("/", " ").split())
    return sum(whole) + numerator / denominator if 0 < numerator < denominator else None


def _parse_digits(text: str, language: Language) -> Number | None:
    table = language.table("numbers")
    found = _digits(language).fullmatch(text)
    if not found:
        return None
    digits, fraction, scales = found.groups()
    whole, _, decimals = digits.partition(table["decimal_mark"])
    whole = whole.replace(" ", "") if whole.startswith("0") else _GROUP_MARK.sub("", whole)
    number = Decimal((f"{whole}.{decimals}" if decimals else whole).replace(",", "")) + _FRACTIONS.get(fraction, 0)
    return multiply(number, prod(table["scales"][word.removesuffix("s")] for word in scales.split()))


@cache
def _digits(language: Language) -> re.Pattern[str]:
    table = language.table("numbers")
    return re.compile(rf"({table['digits']})([{''.join(_FRACTIONS)}]?)((?: (?:{table['scale_words']})){{0,2}})")
