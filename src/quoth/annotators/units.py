"""Find units by their spellings, which are language data, and convert between them."""

import re
from typing import NamedTuple

from quoth.annotators.numbers import multiply
from quoth.language.tokens import fold
from quoth.results import SpanType, Value

TOKEN = r"[ -]?(?:[^\W\d_]+|[.,/:]?[0-9]|.)"
_NEXT_TOKEN = re.compile(TOKEN)
_LONGEST_CASED = 2  # in so short a symbol, case tells "Mo" from "mo"

# Each base unit, and the size in it of the units that measure the same thing.
_SIZES: dict[str, dict[str, float]] = {
    "m": {"nm": 1e-9, "µm": 1e-6, "mm": 1e-3, "cm": 0.01, "km": 1000}
    | {"in": 0.0254, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344, "nmi": 1852},
    "m²": {"cm²": 1e-4, "ha": 1e4, "km²": 1e6, "ft²": 0.09290304, "ac": 4046.8564224, "mi²": 2589988.110336},
    "L": {"µL": 1e-6, "mL": 1e-3, "cm³": 1e-3, "cL": 0.01, "dL": 0.1, "hL": 100, "m³": 1000, "km³": 1e12}
    | {"gal": 3.785411784, "ft³": 28.316846592, "bbl": 158.987294928},
    "kg": {"µg": 1e-9, "mg": 1e-6, "g": 1e-3, "t": 1000, "oz": 0.028349523125, "lb": 0.45359237},
    "%": {"‰": 0.1},
    "km/h": {"m/s": 3.6, "mph": 1.609344, "kn": 1.852},
    "MB": {"kB": 1e-3, "GB": 1000, "TB": 1e6}
    | {"KiB": 0.001024, "MiB": 1.048576, "GiB": 1073.741824, "TiB": 1099511.627776},
    "Mbit/s": {"kbit/s": 1e-3, "Gbit/s": 1000},
    "W": {"kW": 1000, "MW": 1e6, "GW": 1e9},
    "kWh": {"MWh": 1000, "GWh": 1e6, "TWh": 1e9},
    "Hz": {"kHz": 1000, "MHz": 1e6, "GHz": 1e9},
}
_CONVERSIONS = {symbol: (base, size) for base, sizes in _SIZES.items() for symbol, size in sizes.items()}


class Unit(NamedTuple):
    symbol: str | None
    types: tuple[SpanType, ...]


NO_UNIT = Unit(None, (SpanType.NUMBER,))


class Spellings:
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
        return NO_UNIT, position


def _expand(spellings: str) -> set[str]:
    """The forms of "mètre(s) carré(s), m²": singular and plural, and the longer ones however they are typed."""
    forms = {*spellings.replace("(s)", "").split(", "), *spellings.replace("(s)", "s").split(", ")}
    return forms | {typed for form in forms if len(form) > _LONGEST_CASED for typed in (fold(form), form.upper())}


def _ends_word(text: str, end: int) -> bool:
    following = text[end : end + 2]
    is_elided = following[:1] == "'" and following[1:].isalpha()  # the "l'" of "en 1990 l'usine"
    return not (text[end - 1].isalnum() and (following[:1].isalnum() or is_elided))


def in_base_units(value: Value) -> Value:
    """A quantity in its base unit, such as metres or kilograms, so that equal amounts compare equal.

    Any other value, money included, comes back as it is.
    """
    if not isinstance(value, dict) or value.get("unit") not in _CONVERSIONS:
        return value
    base, size = _CONVERSIONS[str(value["unit"])]
    return {key: base if key == "unit" else multiply(str(amount), size) for key, amount in value.items()}
