"""Wordings that rule each other out, such as "gross" and "net", or mean the same, such as "rose" and "increased"."""

import re
from functools import cache
from typing import NamedTuple

from quoth.language import Language
from quoth.language.cues import Stretch

QUALIFIERS, OPPOSITES, PARTIES = "qualifiers", "opposites", "parties"  # tables of validation.toml
PLAIN = "plain"  # the sense that goes without saying


class Sense(NamedTuple):
    """The names are the same in every language."""

    table: str
    scale: str
    name: str

    def excludes(self, other: "Sense") -> bool:
        return self.scale == other.scale and self.name != other.name


class Wording(NamedTuple):
    sense: Sense
    stretch: Stretch
    text: str


def find_wordings(text: str, language: Language) -> list[Wording]:
    pattern, senses = _compiled(language)
    return [Wording(senses[(found.lastindex or 0) - 1], found.span(), found[0]) for found in pattern.finditer(text)]


@cache
def synonyms(language: Language) -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    """For a word's stem, those of the words that can stand for it."""
    table: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for group in language.table("validation")["words"]["synonyms"].split(","):
        stems = [(language.stem(word),) for word in group.split()]
        for stem in stems:
            table[stem] = list(dict.fromkeys([*table.get(stem, []), *stems]))
    return table


@cache
def _compiled(language: Language) -> tuple[re.Pattern[str], list[Sense]]:
    """One pattern, with a group for each sense."""
    patterns = {
        Sense(table, scale, name): pattern
        for table in (QUALIFIERS, OPPOSITES, PARTIES)
        for scale, senses in language.table("validation")[table].items()
        for name, pattern in senses.items()
    }
    groups = "|".join(f"({pattern})" for pattern in patterns.values())
    return re.compile(rf"\b(?=\w)(?:{groups})(?!\w)", re.IGNORECASE), list(patterns)
