"""A record, `{"id", "text", "title"?, "date"?, "meta"?, "language"?}`, checked and made a document."""

import datetime
import re
import reprlib
from collections.abc import Mapping
from typing import Any

import orjson

from quoth.documents import Document
from quoth.errors import InputError
from quoth.formats.plain import page_starts, text_blocks
from quoth.language import CODES

_ISO_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2})(?:[T ][0-9]{2}:[0-9]{2}.*)?)?)?")


def document_from_record(record: Mapping[str, Any]) -> Document:
    """The text is kept as it is. Other fields than the six are ignored, and null means absent."""
    if not isinstance(record, Mapping):
        raise InputError(f'a document must be an object with "id" and "text", not {reprlib.repr(record)}')
    identifier = _identifier(record.get("id"))
    text = _string("text", record.get("text"))
    title, date, meta, language = map(record.get, ("title", "date", "meta", "language"))
    if language is not None and language not in tuple(CODES):
        raise _wrong("language", " or ".join(CODES), language)
    return Document(
        id=identifier,
        text=text,
        title="" if title is None else _string("title", title),
        date=None if date is None else _date(date),
        meta={} if meta is None else _meta(meta),
        language=language,
        blocks=text_blocks(text),
        pages=page_starts(text),
    )


def iso_date(text: str) -> str | None:
    """The year, month or day that ISO 8601 text names, without its time; None for anything else."""
    match = _ISO_DATE.fullmatch(text.strip())
    if match is None:
        return None
    try:
        datetime.date(*(int(part or 1) for part in match.groups()))
    except ValueError:
        return None
    return match[0][:10]


def _wrong(field: str, expected: str, value: object) -> InputError:
    if value is None:
        return InputError(f'"{field}" is missing')
    return InputError(f'"{field}" must be {expected}, not {reprlib.repr(value)}')


def _string(field: str, value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(field, "a string", value)
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InputError(f'"{field}" has a lone surrogate at offset {error.start}') from None
    return value


def _identifier(value: object) -> str:
    identifier = str(value) if type(value) is int else _string("id", value)
    if not identifier.strip():
        raise InputError('"id" is empty')
    return identifier


def _date(value: object) -> str:
    date = iso_date(str(value)) if isinstance(value, str | int | datetime.date) else None
    if date is None:
        raise _wrong("date", "an ISO 8601 date, such as 2031, 2031-06 or 2031-06-30", value)
    return date


def _meta(value: object) -> dict[str, Any]:
    """A copy, as it will come back from storage."""
    if not isinstance(value, Mapping):
        raise _wrong("meta", "a JSON object", value)
    try:
        copy: dict[str, Any] = orjson.loads(orjson.dumps(dict(value)))
    except orjson.JSONEncodeError as error:
        raise InputError(f'"meta" must be a JSON object ({error})') from None
    return copy
