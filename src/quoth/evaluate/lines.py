"""What TREC's and AVE's line formats share: fields parted by spaces, one record a line."""

import math
import re
from collections.abc import Callable, Iterator
from typing import TypeVar
from urllib.parse import quote, unquote

from quoth.errors import InputError

Parsed = TypeVar("Parsed")

_BREAKS_A_FIELD = re.compile(r"[\s%\x00-\x1f\x7f-\x9f]")


def write_id(identifier: str) -> str:
    """An id as one field: "my notes.txt" is written "my%20notes.txt"."""
    return _BREAKS_A_FIELD.sub(lambda found: quote(found[0]), identifier)


def read_id(field: str) -> str:
    return unquote(field)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, each after its number."""
    return ((number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def parse_lines(text: str, layout: str, parse: Callable[..., Parsed]) -> Iterator[Parsed]:
    """Call `parse` with each line's fields. The last field that `layout` names takes the rest of the line."""
    for number, line in numbered_lines(text):
        try:
            yield parse(*line.split(maxsplit=len(layout.split()) - 1))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        except (TypeError, ValueError):  # too few fields, or one of the wrong kind
            raise InputError(f"line {number}: expected {layout}") from None


def finite(field: str) -> float:
    if not math.isfinite(number := float(field)):
        raise InputError(f"{field} is not a finite number")
    return number
