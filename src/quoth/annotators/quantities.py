"""Numbers with their units: money, measures, percentages, ages, ordinals and ranges."""

import re
from functools import cache
from typing import NamedTuple

from quoth.annotators.numbers import (
    Number,
    multiply,
    number_pattern,
    ordinal_pattern,
    parse_number,
    parse_ordinal,
)
from quoth.annotators.words import Words, new_span, vocabulary, word_before
from quoth.language import Language
from quoth.passages import Span
from quoth.results import SpanType

# A digit that is not the tail of an identifier: A320, COVID-19, 1.2.3, #42, [12].
_FIRST_DIGIT = re.compile(r"[0-9](?<![\w#\[].)(?<!\w[-./:,].)")
_IDENTIFIER_GOES_ON = re.compile(r"\w|[.,/:][0-9]|-[0-9]+-[0-9]")
_SCORE_GOES_ON = re.compile(r"-[0-9]")
_TOKEN = r"[ -]?(?:[^\W\d_]+|[.,/:]?[0-9]|.)"
_NEXT_TOKEN = re.compile(_TOKEN)
_PUNCTUATION = frozenset(["", " ", *'.,;:!?)]"»”'])
_YEAR = re.compile(r"[12][0-9]{3}")


class Unit(NamedTuple):
    symbol: str | None
    types: tuple[SpanType, ...]


_NO_UNIT = Unit(None, (SpanType.NUMBER,))
_YEARS_OF_AGE = Unit("year", (SpanType.AGE,))


class Amount(NamedTuple):
    start: int
    end: int
    number: Number
    unit: Unit
    scale: int  # the "million" of "5 million", which the low end of a range may share

    def span(self) -> Span:
        return Span(self.start, self.end, self.unit.types, {"number": self.number, "unit": self.unit.symbol})


class _Spellings:
    """Units by spelling. Looking one up by its first token is cheaper than a long alternation."""

    def __init__(self, table: dict[str, dict[str, str]]) -> None:
        self.units = {
            spelling: Unit(symbol, (SpanType(kind),))
            for kind, symbols in table.items()
            for symbol, spellings in symbols.items()
            for spelling in _expand(spellings)
        }
        self.by_token: dict[str, list[str]] = {}
        for spelling in sorted(self.units, key=len, reverse=True):
            self.by_token.setdefault(_NEXT_TOKEN.findall(spelling)[0], []).append(spelling)

    def at(self, text: str, position: int) -> tuple[Unit, int]:
        """The unit written at `position`, if any, and where it ends."""
        if token := _NEXT_TOKEN.match(text, position):
            first = token[0].lstrip(" -")
            start = token.end() - len(first)
            for spelling in self.by_token.get(first, ()):
                end = start + len(spelling)
                if text[start:end].replace("-", " ") == spelling and _ends_word(text, end):
                    return self.units[spelling], end
        return _NO_UNIT, position


def _expand(spellings: str) -> set[str]:
    """The forms of "mètre(s) carré(s), m²", in the singular and the plural."""
    return {*spellings.replace("(s)", "").split(", "), *spellings.replace("(s)", "s").split(", ")}


def _ends_word(text: str, end: int) -> bool:
    following = text[end : end + 2]
    is_elided = following[:1] == "'" and following[1:].isalpha()  # the "l'" of "en 1990 l'usine"
    return not (text[end - 1].isalnum() and (following[:1].isalnum() or is_elided))


class QuantityTagger:
    def __init__(self, language: Language) -> None:
        self._language = language
        table = language.table("quantities")
        self._scales: dict[str, int] = language.table("numbers")["scales"]
        self._number = re.compile(rf"{number_pattern(language)}(?=({_TOKEN}|$))")
        self._ordinal = re.compile(ordinal_pattern(language))
        self._triggers = vocabulary(table["triggers"].split())
        self._ambiguous = frozenset(table["ambiguous"]["words"].split())
        self._not_ordinal = re.compile(table["ordinals"]["not_after"] + "$")
        self._spellings = _Spellings(table["units"])
        self._signs = tuple(sorted(table["money"]["signs"].split(), key=len, reverse=True))
        self._money_scales: dict[str, int] = table["money"]["scales"]
        self._money_scale = re.compile(rf" ?({'|'.join(self._money_scales)})\b ?")
        self._scaled_unit = re.compile(table["scaled"]["before_unit"])
        self._scaled_symbols: dict[str, str] = table["scaled"]["symbols"]
        self._joint = re.compile(f"{table['ranges']['joint']}|({table['ranges']['second_joint']})")
        self._range_opener: str = table["ranges"]["opener"]
        self._age_unit = re.compile(table["ages"]["unit"])
        self._age_cues = tuple(table["ages"]["cues"])
        # Where an age needs its unit, as in French, the unit gives it away.
        self._age_cues_alone = tuple(cue[2:] for cue in self._age_cues) if self._age_unit.match("") else ()
        self._not_age_cues = tuple(table["ages"]["not_cues"])
        self._leads = frozenset(sign[-1] for sign in self._signs) | {"-", "−"}
        self._followers = {*self._spellings.by_token, *self._money_scales, *table["followers"].split()}
        self._followers.update(table["triggers"].split())

    def find(self, text: str, words: Words) -> tuple[list[Span], list[Span]]:
        """The quantities with a unit, and the bare numbers. Each range is followed by its two bounds."""
        starts = [digit.start() for digit in _FIRST_DIGIT.finditer(text)]
        starts += [start for start, _ in words.find(self._triggers)]
        measures: list[Span] = []
        numbers: list[Span] = []
        done = 0
        for start in sorted(starts):
            if start >= done and (found := self._read(text, start, done)):
                _, done, _, value = found[0]
                (measures if isinstance(value, dict) and value["unit"] else numbers).extend(found)
        return measures, numbers

    def _read(self, text: str, start: int, earliest: int) -> list[Span]:
        written = self._number.match(text, start)
        if written and self._stands_alone(text, written):
            number = parse_number(written[0], self._language)
            if number is None or written[0].lower() in self._ambiguous:
                return []
            return [new_span((start, written.end(), _NO_UNIT.types, {"number": number, "unit": None}))]
        amount = written and self._amount(text, written)
        if (not amount or amount.unit is _NO_UNIT) and (ordinal := self._ordinal.match(text, start)):
            return self._rank(text, ordinal)
        if not amount or amount.start < earliest:
            return []
        if bounds := self._range(text, amount):
            low, high = bounds
            value = {"low": low.number, "high": high.number, "unit": high.unit.symbol}
            return [Span(low.start, high.end, high.unit.types, value), low.span(), high.span()]
        if amount.unit is _NO_UNIT and (
            text[start : amount.end].lower() in self._ambiguous or _SCORE_GOES_ON.match(text, amount.end)
        ):
            return []
        return [amount.span()]

    def _stands_alone(self, text: str, written: re.Match[str]) -> bool:
        """A quick test that spares most numbers the search for signs, units and ranges."""
        start, token = written.start(), written[1]
        is_apart = token in _PUNCTUATION or (token[0] == " " and token[1:] not in self._followers)
        return (
            is_apart
            and text[start] != "0"
            and self._leads.isdisjoint(text[start - 2 : start] if start > 1 else text[:start])
            and not text.endswith(self._age_cues_alone, 0, start)
        )

    def _rank(self, text: str, ordinal: re.Match[str]) -> list[Span]:
        start, end = ordinal.span()
        rank = parse_ordinal(ordinal[0], self._language)
        if rank is None or self._not_ordinal.match(f"{word_before(text, start)} {ordinal[0]}"):
            return []
        return [Amount(start, end, rank, _NO_UNIT, 1).span()]

    def _amount(self, text: str, written: re.Match[str]) -> Amount | None:
        """A written number, with the sign before it and the unit after it."""
        if (number := parse_number(written[0], self._language)) is None:
            return None
        start, end = written.span()
        scale = self._scales.get(written[0].rpartition(" ")[2].removesuffix("s"), 1)
        before = text[start - 16 if start > 16 else 0 : start]
        sign = self._sign(before)
        if (short := self._money_scale.match(text, end)) and (sign or text.startswith(self._signs, short.end())):
            scale, end = self._money_scales[short[1]], short.end(1)
            number = multiply(number, scale)
        if sign:
            return Amount(start - len(sign), end, number, self._spellings.units[sign.rstrip()], scale)
        unit, end = self._unit(text, end, scale)
        if unit is _NO_UNIT:
            if _IDENTIFIER_GOES_ON.match(text, end) or (text[start] == "0" and number >= 1):
                return None
            if age := self._is_age_cue(before) and number < 130 and self._age_unit.match(text, end):
                unit, end = _YEARS_OF_AGE, age.end()
        if before[-2:].lstrip(" (") in ("-", "−") and not before[-3:-2].isdigit():
            start, number = start - 1, -number
        return Amount(start, end, number, unit, scale)

    def _is_age_cue(self, before: str) -> bool:
        before = f" {before.lower()}"
        return before.endswith(self._age_cues) and not before.endswith(self._not_age_cues)

    def _unit(self, text: str, end: int, scale: int) -> tuple[Unit, int]:
        link = self._scaled_unit.match(text, end) if scale > 1 else None
        unit, unit_end = self._spellings.at(text, link.end() if link else end)
        if scale >= 1_000_000 and unit.symbol in self._scaled_symbols:
            unit = self._spellings.units[self._scaled_symbols[unit.symbol]]
        return unit, end if unit is _NO_UNIT else unit_end

    def _sign(self, before: str) -> str:
        """The currency sign that leads an amount, with its space: "$", "EUR "."""
        bare = before.removesuffix(" ")
        if not bare.endswith(self._signs):
            return ""
        rest = bare.removesuffix(next(filter(bare.endswith, self._signs)))
        ends_another_amount = bare != before and rest.rstrip()[-1:].isdigit()  # "5 € 10 €"
        return "" if ends_another_amount else before[len(rest) :]

    def _range(self, text: str, low: Amount) -> tuple[Amount, Amount] | None:
        """Both bounds, given the unit and scale that they share, if a range starts with `low`."""
        joint = self._joint.match(text, low.end)
        if not joint or (joint[1] and word_before(text, low.start).lower() != self._range_opener):
            return None
        sign = next((sign for sign in self._signs if text.startswith(sign, joint.end())), "")
        written = self._number.match(text, joint.end() + len(sign))
        high = written and self._amount(text, written)
        if not high or high.start < joint.end():
            return None
        if _YEAR.fullmatch(text, low.start, low.end) and not _YEAR.match(text, high.start):
            return None  # "from 500 in 1990 to 3,000"
        if low.unit is _NO_UNIT:
            low = low._replace(unit=high.unit)
        elif high.unit is _NO_UNIT and low.unit.types[0] in (SpanType.MONEY, SpanType.AGE):
            high = high._replace(unit=low.unit)
        if low.scale == 1 and (scaled := multiply(low.number, high.scale)) < high.number:
            low = low._replace(number=scaled)
        return (low, high) if low.unit == high.unit and low.number < high.number else None


quantity_tagger = cache(QuantityTagger)
