"""A language's negations, hedges, refusals and the like, ready to match."""

import re
from functools import cache

from quoth.language.languages import Language
from quoth.language.tokens import WORD

Stretch = tuple[int, int]

# The cues that leave a value open on one side, such as "since" or "up to", and whether that side is above it.
OPEN_SIDE = {"above": 1, "at_least": 1, "below": -1, "at_most": -1}


@cache
def cue(language: Language, name: str) -> re.Pattern[str]:
    """One of the patterns in the language's `validation.toml`."""
    pattern = language.table("validation")["patterns"][name].replace("\n", "")
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


@cache
def listed_stems(language: Language, name: str) -> frozenset[str]:
    return frozenset(map(language.stem, WORD.findall(language.table("validation")["words"][name])))


@cache
def aliases(language: Language) -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    """For the stems of a name, those of every name for the same thing."""
    lines = language.table("validation")["words"]["aliases"]
    groups = [[tuple(map(language.stem, WORD.findall(name))) for name in line.split(",")] for line in lines]
    return {name: group for group in groups for name in group}


def overlap(one: Stretch, other: Stretch) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def blank(text: str, pattern: re.Pattern[str]) -> str:
    """The text with spaces in place of the matches, so that offsets stay valid."""
    return pattern.sub(lambda found: " " * len(found[0]), text)
