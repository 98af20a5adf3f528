"""Read one amount: a number with the sign before it and the unit after it."""

import re
from typing import NamedTuple

from quoth.annotators.numbers import Number, multiply, number_pattern, parse_number
from quoth.annotators.units import NO_UNIT, TOKEN, Spellings, Unit
from quoth.annotators.words import new_span
from quoth.language import Language
from quoth.results import SpanType
from quoth.spans import Span

_IDENTIFIER_GOES_ON = re.compile(r"\w|[.,/:][0-9]|-[0-9]+-[0-9]")
_LEADING_ZERO = re.compile(r"0[0-9]")
_TOLERANCE = re.compile(r" ?(?:±|\+/-) ?[0-9]+(?:[.,][0-9]+)?")
# A dash is a minus sign if it touches the number alone. After a digit it makes a range, and before a space a bullet.
_MINUS = r"""(?<![^ (\["'«“=:|~≈])((?<![0-9] )(?:[-–]|− )|−)"""
_YEARS_OF_AGE = Unit("year", (SpanType.AGE,))
_OLDEST = 130
_REACH = 16  # how many characters before a number a sign or a cue may start


class Amount(NamedTuple):
    start: int
    end: int
    number: Number
    unit: Unit = NO_UNIT
    scale: int = 1  # the "million" of "5 million", which the low end of a range may share

    def span(self) -> Span:
        start, end, number, (symbol, types), _ = self
        return new_span((start, end, types, {"number": number, "unit": symbol}))


class Compound(NamedTuple):
    """How an amount goes on in a smaller unit, as "6 ft" does in "6 ft 2 in". Its value is given in `unit`."""

    unit: str
    size: int  # of the larger unit, in the smaller
    rest: str  # a pattern whose group is the second number
    share: Number = 1  # of `unit` that the smaller one is: "12 € 50" stays in euros


class AmountReader:
    def __init__(self, language: Language) -> None:
        self._language = language
        table = language.table("quantities")
        # A number, and as its only group the token after it.
        self.number = re.compile(rf"{number_pattern(language)}(?=({TOKEN}|$))")
        self.spellings = Spellings(table["units"])
        self.signs = tuple(sorted(table["money"]["signs"].split(), key=len, reverse=True))
        minus = table["minus"]
        self.minus_signs = ("-", "–", "−", "− ", f"{minus['word']} ", f"{minus['word'].title()} ")
        in_words = rf"(?:^|[.,:(] ?|\b(?:{minus['after']}) )((?i:{minus['word']}) )"
        self._minus = re.compile(rf"(?:{_MINUS}|{in_words})$")
        self._minus_after_sign = re.compile(rf"(?<![0-9])(?<![0-9] )(?:{'|'.join(map(re.escape, self.signs))})[-−]$")
        self._scales: dict[str, int] = language.table("numbers")["scales"]
        self._money_scales: dict[str, int] = table["money"]["scales"]
        self.codes = [sign for sign in self.signs if sign.isalpha() and sign.isupper()]
        # A code may touch it, as in "300 kEUR", but "$20 T-shirts" has none.
        scale, code = "|".join(self._money_scales), "|".join(self.codes)
        self._money_scale = re.compile(rf"(?! [A-Z]-[a-z]) ?({scale})(?=(?:{code})?\b)")
        self._counted = re.compile(table["scaled"]["counted"])
        self._scaled_unit = re.compile(table["scaled"]["before_unit"])
        self._shares: dict[str, Number] = table["scaled"]["articles"]
        self._articles = tuple(self._shares)
        self._scaled_symbols: dict[str, str] = table["scaled"]["symbols"]
        self._denominators: dict[str, int] = table["fractions"]["denominators"]
        denominator = "|".join(self._denominators)
        self._fraction = re.compile(
            rf"(?:(?P<half>{table['fractions']['half']})|[ -](?P<denominator>{denominator})s?)\b"
        )
        self._age_unit = re.compile(table["ages"]["unit"])
        self._age_cues = tuple(table["ages"]["cues"])
        self._not_age_cue = re.compile(f"(?:{table['ages']['not_cues']})$")
        self._compounds = {symbol: Compound(**entry) for symbol, entry in table["compounds"]["units"].items()}

    def read(self, text: str, written: re.Match[str], may_be_money: bool = False) -> Amount | None:
        """The amount around a match of `number`. None if that is part of an identifier.

        The far end of a range `may_be_money` with no sign of its own: the "15m" of "$10-15m" is no length.
        """
        if (number := parse_number(written[0], self._language)) is None:
            return None
        start, end = written.span()
        scale = self._scales.get(written[0].replace("-", " ").rpartition(" ")[2].removesuffix("s"), 1)
        before = text[start - _REACH if start > _REACH else 0 : start]
        if written[0] in self._scales and before.endswith(self._articles):
            article = next(filter(before.endswith, self._articles))
            start, number = start - len(article) + 1, multiply(number, self._shares[article])
        if before.endswith(self.minus_signs) and self._minus_after_sign.search(before):  # "$-45"
            start, number, before = start - 1, -number, before[:-1]
        sign = self._sign(before)
        if (short := self._money_scale.match(text, end)) and (sign or may_be_money or self._is_scale(text, short)):
            scale, end = self._money_scales[short[1]], short.end()
            number = multiply(number, scale)
        if sign:
            amount = Amount(start - len(sign), end, number, self.spellings.units[sign.rstrip()], scale)
            return self._signed(text, amount)
        number, end = self._with_fraction(text, number, end, scale)
        unit, end = self._unit(text, end, scale)
        if unit is NO_UNIT:
            if _IDENTIFIER_GOES_ON.match(text, end) or _LEADING_ZERO.match(text, start):
                return None
            if age := number < _OLDEST and self._is_age_cue(before) and self._age_unit.match(text, end):
                unit, end = _YEARS_OF_AGE, age.end()
        amount = Amount(start, end, number, unit, scale)
        return self._signed(text, amount if unit is NO_UNIT else self._with_remainder(text, amount))

    def minus(self, text: str, start: int) -> str:
        """The minus sign that ends at `start`, or nothing."""
        found = text.endswith(self.minus_signs, 0, start) and self._minus.search(text, max(start - _REACH, 0), start)
        return found[1] or found[2] if found else ""

    def _signed(self, text: str, amount: Amount) -> Amount:
        minus = self.minus(text, amount.start)
        return amount._replace(start=amount.start - len(minus), number=-amount.number) if minus else amount

    def _is_scale(self, text: str, short_scale: re.Match[str]) -> bool:
        """Whether a currency or something counted follows: "40k euros" and "2m people", but not "40m wide"."""
        unit, _ = self._unit(text, short_scale.end(), self._money_scales[short_scale[1]])
        return SpanType.MONEY in unit.types or bool(self._counted.match(text, short_scale.end()))

    def _with_remainder(self, text: str, amount: Amount) -> Amount:
        """Read on past the unit: "6 ft 2 in", "two miles and a half"."""
        _, end, number, (symbol, types), _ = amount
        compound = self._compounds.get(symbol) if isinstance(number, int) and amount.scale == 1 else None
        if compound and (rest := re.compile(compound.rest).match(text, end)):
            count = multiply(number, compound.size) + (parse_number(rest[1], self._language) or 0)
            total = multiply(count, compound.share)
            return amount._replace(end=rest.end(), number=total, unit=Unit(compound.unit, types))
        if (fraction := self._fraction.match(text, end)) and fraction["half"]:
            return amount._replace(end=fraction.end(), number=number + 0.5)
        return amount

    def _sign(self, before: str) -> str:
        """The currency sign that leads an amount, with its space: "$", "EUR "."""
        bare = before.removesuffix(" ")
        if not bare.endswith(self.signs):
            return ""
        rest = bare.removesuffix(next(filter(bare.endswith, self.signs)))
        ends_another_amount = bare != before and rest.rstrip()[-1:].isdigit()  # "5 € 10 €"
        ends_a_word = rest[-1:].isalpha() and bare[len(rest)].isalpha()  # "PRs 12", "AutoCAD 14"
        return "" if ends_another_amount or ends_a_word else before[len(rest) :]

    def _with_fraction(self, text: str, number: Number, end: int, scale: int) -> tuple[Number, int]:
        """Read on through "two and a half" or "two thirds", but not "two third parties"."""
        fraction = self._fraction.match(text, end)
        if fraction and fraction["half"]:
            return number + multiply(scale, 0.5), fraction.end()
        if fraction and (number == 1 or fraction[0].endswith("s")):
            return number / self._denominators[fraction["denominator"]], fraction.end()
        return number, end

    def _unit(self, text: str, end: int, scale: int) -> tuple[Unit, int]:
        """The unit after a number, past the "d'" of "2 millions d'euros" or the tolerance of "5 ± 2 mm"."""
        link = (self._scaled_unit if scale > 1 else _TOLERANCE).match(text, end)
        unit, unit_end = self.spellings.at(text, link.end() if link else end)
        if scale >= 1_000_000 and unit.symbol in self._scaled_symbols:
            unit = self.spellings.units[self._scaled_symbols[unit.symbol]]
        return unit, end if unit is NO_UNIT else unit_end

    def _is_age_cue(self, before: str) -> bool:
        return f" {before.lower()}".endswith(self._age_cues) and not self._not_age_cue.search(f" {before}")
