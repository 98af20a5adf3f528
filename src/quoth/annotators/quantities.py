"""Find numbers, ordinals, money, measures, percentages, ages, and ranges of them."""

import re
from functools import cache

from quoth.annotators.amounts import Amount, AmountReader
from quoth.annotators.numbers import multiply, ordinal_pattern, parse_number, parse_ordinal
from quoth.annotators.units import NO_UNIT
from quoth.annotators.words import Vocabulary, new_span, word_before
from quoth.language import Language
from quoth.language.tokens import fold
from quoth.results import SpanType
from quoth.spans import Span

# Searched with every digit made a zero, since `re` finds one character much faster than one of ten.
# The zero must not be the tail of an identifier: A320, COVID-19, 1.2.3, #42, [12]. It may follow a currency's code.
_FIRST_DIGIT = rb"0(?<!0.)(?:(?<![\w#\[\xc0-\xff].)(?<![\w\0][-./:,].)|(?<=\b(?:%b).))"
_LEADING_POINT = frozenset([".", " .", "(.", "$.", "-."])
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_SCORE_GOES_ON = re.compile(r"-[0-9]")
_PUNCTUATION = frozenset(["", " ", *'.,;:!?)]"»”'])
_YEAR = re.compile(r"[12][0-9]{3}")


class QuantityTagger:
    def __init__(self, language: Language) -> None:
        self._language = language
        table = language.table("quantities")
        amounts = self._amounts = AmountReader(language)
        self.minus = amounts.minus
        self._ordinal = re.compile(ordinal_pattern(language))
        self._not_ordinal = re.compile(table["ordinals"]["not_after"] + "$")
        triggers = f"{table['triggers']} {fold(table['triggers'])}".split()
        self._triggers = Vocabulary(triggers)
        self._phone = re.compile(table["phones"]["pattern"])
        self._ambiguous = frozenset(table["ambiguous"]["words"].split())
        self._joint = re.compile(f"{table['ranges']['joint']}|({table['ranges']['second_joint']})")
        self._range_opener: str = table["ranges"]["opener"]
        signs = amounts.signs
        self._signs = (*signs, *(f"{sign} " for sign in signs))
        self._first_digit = re.compile(_FIRST_DIGIT % "|".join(amounts.codes).encode())
        self._leaders = (*self._signs, *amounts.minus_signs, *table["leaders"], *table["scaled"]["articles"])
        followers = [*table["followers"].split(), *triggers]
        followers += [word + plural for word in table["fractions"]["denominators"] for plural in ("", "s")]
        followers += [scale + code for scale in table["money"]["scales"] for code in amounts.codes]
        self._followers = {*followers, *amounts.spellings.by_token, *table["money"]["scales"]}

    def find(self, text: str) -> tuple[list[Span], list[Span]]:
        """The quantities with a unit, and the bare numbers. Each range is followed by its two bounds."""
        zeroed = text.encode("latin-1", "replace").translate(_DIGITS_AS_ZEROS)
        starts = [digit.start() for digit in self._first_digit.finditer(zeroed)]
        starts = [start - 1 if text[max(start - 2, 0) : start] in _LEADING_POINT else start for start in starts]
        starts += [start for start, _ in self._triggers.find(text)]
        measures: list[Span] = []
        numbers: list[Span] = []
        done = 0
        for start in sorted(starts):
            if start < done:
                continue
            if phone := self._phone.match(text, start):
                done = phone.end()
            elif found := self._read(text, start, done):
                _, done, _, value = found[0]
                (measures if isinstance(value, dict) and value["unit"] else numbers).extend(found)
        return measures, numbers

    def has_unit(self, text: str, start: int, end: int) -> bool:
        """Whether a sign leads this stretch or a unit follows it, as in "$1999" and "2000 km"."""
        return self._amounts.spellings.at(text, end)[1] > end or text.endswith(self._signs, 0, start)

    def _read(self, text: str, start: int, earliest: int) -> list[Span]:
        written = self._amounts.number.match(text, start)
        if written and self._stands_alone(text, start, written[1]):
            number = parse_number(written[0], self._language)
            if number is None or written[0].lower() in self._ambiguous:
                return []
            return [new_span((start, written.end(), NO_UNIT.types, {"number": number, "unit": None}))]
        amount = written and self._amounts.read(text, written)
        if (not amount or amount.unit is NO_UNIT) and (rank := self._rank(text, start)):
            return [rank]
        if not amount or amount.start < earliest:
            return []
        if bounds := self._range(text, amount):
            low, high = bounds
            value = {"low": low.number, "high": high.number, "unit": high.unit.symbol}
            return [Span(low.start, high.end, high.unit.types, value), low.span(), high.span()]
        if amount.unit is NO_UNIT and (
            text[start : amount.end].lower() in self._ambiguous or _SCORE_GOES_ON.match(text, amount.end)
        ):
            return []
        return [amount.span()]

    def _stands_alone(self, text: str, start: int, following: str) -> bool:
        """A quick test that spares most numbers the search for signs, units and ranges."""
        is_apart = following in _PUNCTUATION or (following[0] == " " and following[1:] not in self._followers)
        return is_apart and text[start] != "0" and not text.endswith(self._leaders, 0, start)

    def _rank(self, text: str, start: int) -> Span | None:
        ordinal = self._ordinal.match(text, start)
        if not ordinal or self._not_ordinal.match(f"{word_before(text, start)} {ordinal[0]}"):
            return None
        rank = parse_ordinal(ordinal[0], self._language)
        return None if rank is None else Amount(start, ordinal.end(), rank).span()

    def _range(self, text: str, low: Amount) -> tuple[Amount, Amount] | None:
        """Both bounds, given the unit and scale that they share, if a range starts with `low`."""
        joint = self._joint.match(text, low.end)
        if not joint or (joint[1] and word_before(text, low.start).lower() != self._range_opener):
            return None
        signs = *self._amounts.signs, *self._amounts.minus_signs
        sign = next((sign for sign in signs if text.startswith(sign, joint.end())), "")
        written = self._amounts.number.match(text, joint.end() + len(sign))
        high = written and self._amounts.read(text, written, may_be_money=SpanType.MONEY in low.unit.types)
        if not high or high.start < joint.end():
            return None
        if _YEAR.fullmatch(text, low.start, low.end) and not _YEAR.match(text, high.start):
            return None  # "from 500 in 1990 to 3,000"
        if low.unit is NO_UNIT:
            low = low._replace(unit=high.unit)
        elif high.unit is NO_UNIT and low.unit.types[0] in (SpanType.MONEY, SpanType.AGE):
            high = high._replace(unit=low.unit)
        if low.scale == 1 and (scaled := multiply(low.number, high.scale)) < high.number:
            low = low._replace(number=scaled)
        return (low, high) if low.unit == high.unit and low.number < high.number else None


quantity_tagger = cache(QuantityTagger)
