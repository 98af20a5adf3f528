"""Numbers and ordinals, in digits or in words: patterns that find them, and their values.

The patterns have no capture group and no word boundary of their own, and expect `tokens.plain` text.
"""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from math import prod
from typing import TypeAlias

from text_to_num import alpha2digit, text2num

from quoth.language import Language

Number: TypeAlias = int | float

_MAX_DIGITS = 18  # what a 64-bit integer holds, and so what JSON readers do
_FRACTIONS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
# Only the usual denominators: 9/11 and 24/7 are no fractions.
_SLASHED = r"(?:[0-9]{1,3} )?[0-9]{1,2}/(?:1[06]|32|[2-68])(?![0-9]|[/.,][0-9])"
_SCIENTIFIC = (
    r"(?:[0-9]{1,3}(?:[.,][0-9]{1,9})? ?[×x] ?)?10(?:\^[-−]?[0-9]{1,2}|⁻?[⁰¹²³⁴-⁹]{1,2})"
    r"|[0-9]\.[0-9]{1,9}[eE][-+]?[0-9]{1,2}"
)
_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{2}){0,3}(?:[ ,.'][0-9]{3}){1,6}"  # India writes 1,50,000
_DIGITS = rf"((?:{_GROUPED}|[0-9]{{0,18}})(?:[.,][0-9]{{1,18}})?)([{''.join(_FRACTIONS)}]?)((?:[ -][a-z]+){{0,2}})"


def number_pattern(language: Language) -> str:
    """A number in digits, with any scale words ("3.5 million"), or in words."""
    table = language.table("numbers")
    digits = rf"(?:{table['digits']})[{''.join(_FRACTIONS)}]?(?:[ -](?:{table['scale_words']})\b){{0,2}}"
    return f"(?:{_SLASHED}|{_SCIENTIFIC}|{digits}|{words_pattern(language)})"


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
    if re.fullmatch(_SCIENTIFIC, text):
        return _parse_scientific(text)
    if text.removeprefix(".")[:1].isdigit():
        return _parse_digits(text, language)
    scale: int | None = language.table("numbers")["scales"].get(text.lower().rpartition(" ")[2])
    try:
        return multiply(text2num(_accented(text, language), language.code), 1)
    except ValueError:
        # text2num knows no dozens.
        count = scale and parse_number(text.rpartition(" ")[0] or "1", language)
        return multiply(count, scale) if count and scale else None


@lru_cache(maxsize=1024)
def parse_ordinal(text: str, language: Language) -> int | None:
    """The rank that a whole text such as "21st" or "dix-neuvième" gives."""
    table = language.table("numbers")
    text = _accented(text, language)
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


def _accented(text: str, language: Language) -> str:
    """Number words as text2num knows them: in lower case, and with any accents that were not typed."""
    text = text.lower()
    for bare, accented in language.table("numbers")["accents"].items():
        text = text.replace(bare, accented)
    return text


def _parse_slashed(text: str) -> Number | None:
    if not re.fullmatch(_SLASHED, text):
        return None
    *whole, numerator, denominator = map(int, text.replace("/", " ").split())
    return sum(whole) + numerator / denominator if 0 < numerator < denominator else None


def _parse_scientific(text: str) -> Number:
    """The value of "3.2 × 10^8", "10⁻³" or "6.02e23"."""
    mantissa, *exponent = re.split(r"(?: ?[×x] ?|^)10(?=[\^⁻⁰¹²³⁴-⁹])\^?", text.replace(",", "."))
    if exponent:
        text = f"{mantissa or 1}e{unicodedata.normalize('NFKC', exponent[0]).replace('−', '-')}"
    return multiply(text, 1)


def _parse_digits(text: str, language: Language) -> Number | None:
    """A mark before three digits is read in the language's way. Any other is decimal, as in "1.234,56" and "2.5"."""
    table = language.table("numbers")
    if not (found := re.fullmatch(_DIGITS, text)):
        return None
    digits, fraction, scale_words = found.groups()
    scales = [table["scales"].get(word.removesuffix("s")) for word in scale_words.replace("-", " ").split()]
    if None in scales:
        return None
    is_whole = table["decimal_mark"] not in digits and re.fullmatch(_GROUPED, digits)
    decimals = 0 if is_whole else len("".join(re.findall(r"[.,]([0-9]+)$", digits)))
    number = Decimal(f"{re.sub('[^0-9]', '', digits)}e-{decimals}") + _FRACTIONS.get(fraction, 0)
    return multiply(number, prod(scales))
