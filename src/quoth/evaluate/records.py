"""JSON Lines whose objects each have their own id: questions, keys and runs."""

import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from quoth.errors import InputError, errors_at
from quoth.formats.decoding import json_objects

Row: TypeAlias = dict[str, Any]


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def json_rows(text: str) -> Iterable[tuple[int, Row]]:
    return json_objects(io.BytesIO(text.encode()))


def checked_rows(numbered: Iterable[tuple[int, Row]], check: Callable[[Row], None]) -> list[Row]:
    """The rows, once all of them have passed `check` and no id is missing or repeated."""
    rows: list[Row] = []
    first_lines: dict[str, int] = {}
    for number, row in numbered:
        with errors_at(f"line {number}"):
            identifier = _identifier(row)
            if identifier in first_lines:
                raise InputError(f"the id {identifier!r} is already on line {first_lines[identifier]}")
            check(row)
        first_lines[identifier] = number
        rows.append(row)
    return rows


def _identifier(row: Mapping[str, Any]) -> str:
    identifier = row.get("id")
    if type(identifier) not in (str, int) or not str(identifier).strip():
        raise InputError('"id" must be a string or a whole number, and not empty')
    return str(identifier)
