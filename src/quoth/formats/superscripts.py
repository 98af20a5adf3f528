"""Raised digits are written as such, so that neither "10⁶" nor a call to a footnote reads as another number."""

import re

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_RAISE = str.maketrans("0123456789+-−–", f"{SUPERSCRIPTS}⁺⁻⁻⁻")
_NUMBER = re.compile(r"\s*+[-+−–]?[0-9]*+\s*+")


def raised(text: str) -> str:
    """Text that is set as a superscript. Letters, as in "1st", stay as they are."""
    return text.translate(_RAISE) if _NUMBER.fullmatch(text) else text
