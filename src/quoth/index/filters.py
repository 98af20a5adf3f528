"""`where` filters, and the facets of a document that they test."""

import datetime
import hashlib
import os
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from quoth.documents import Document
from quoth.errors import InputError

Where: TypeAlias = Mapping[str, object]

MAX_FILTER_VALUES = 1000
_MAX_PATH = 4096
_ISO_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
_NOT_IN_PATHS = re.compile(r"[\x00\ud800-\udfff]")
_LISTS = (list, tuple, set, frozenset)
_SCALARS = (str, int, float, datetime.date, os.PathLike)


class RemoteWhere(dict[str, object]):
    """A client's `where`. Its paths are matched as given: resolving them would tell it about this machine's files."""


class Facets(NamedTuple):
    labels: list[str]  # one for each metadata key and value
    paths: list[str]
    day: int | None  # as YYYYMMDD


class Filter(NamedTuple):
    """A document passes if it has a label of each group, a path with one of the prefixes, and a day in range."""

    label_groups: tuple[list[str], ...] = ()
    prefixes: tuple[str, ...] = ()
    days: tuple[int, int] | None = None


def facets_of(document: Document, source: str) -> Facets:
    labels = [
        _label(key, value)
        for key, values in document.meta.items()
        for value in (values if isinstance(values, _LISTS) else [values])
        if isinstance(value, _SCALARS)
    ]
    paths = [path[:_MAX_PATH] for path in dict.fromkeys([document.id, source]) if path]
    return Facets(labels, paths, _days("date", document.date)[0] if document.date else None)


def parse_filter(where: Where | None) -> Filter:
    if where is None:
        return Filter()
    if not isinstance(where, Mapping) or not all(isinstance(key, str) and key for key in where):
        raise InputError("where must map names to a value or a list of values")
    wanted = {key: _values(key, values) for key, values in where.items()}
    if sum(map(len, wanted.values())) > MAX_FILTER_VALUES:
        raise InputError(f"where has more than {MAX_FILTER_VALUES:,} values")
    prefixes = [_checked_path(path) for path in wanted.pop("path", [])]
    if not isinstance(where, RemoteWhere):
        prefixes = [prefix for path in prefixes for prefix in _prefixes(path)]
    days = _day_range(wanted.pop("after", []), wanted.pop("before", []))
    groups = [[_label(key, value) for value in values] for key, values in wanted.items()]
    return Filter(tuple(groups), tuple(prefixes), days)


def _values(key: str, given: object) -> list[object]:
    values = list(given) if isinstance(given, _LISTS) else [given]
    if not values or not all(isinstance(value, _SCALARS) for value in values):
        raise InputError(f"where: {key!r} needs a string, number or boolean, or a list of them, not {given!r}")
    return values


def _label(key: str, value: object) -> str:
    """Values compare as they are typed, so `--where year=2020` finds the number as well as the string."""
    if isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return hashlib.blake2b(ascii((key, str(value))).encode(), digest_size=12).hexdigest()


def _checked_path(path: object) -> str:
    given = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if not 0 < len(given) <= _MAX_PATH or _NOT_IN_PATHS.search(given):
        raise InputError(f"where: 'path' needs the start of a path or of an id, not {path!r}")
    return given


def _prefixes(given: str) -> list[str]:
    """The prefix as given, for ids, and resolved, for files. A folder does not match its longer-named sibling."""
    resolved = os.path.realpath(os.path.expanduser(given))  # noqa: PTH111 - Path's raises on an unknown user
    if given.endswith(("/", os.sep)) or os.path.isdir(resolved):  # noqa: PTH112 - Path.is_dir raises on long names
        inside = resolved.rstrip(os.sep) + os.sep
        return [inside] if given == resolved else [given, inside]
    return [given, resolved]


def _day_range(after: list[object], before: list[object]) -> tuple[int, int] | None:
    if not after and not before:
        return None
    if len(after) > 1 or len(before) > 1:
        raise InputError("where: 'after' and 'before' each take one date")
    first = _days("after", after[0])[0] if after else 0
    last = _days("before", before[0])[1] if before else 9999_12_31
    if first > last:
        raise InputError(f"where: 'after' ({after[0]}) is later than 'before' ({before[0]})")
    return first, last


def _days(key: str, date: object) -> tuple[int, int]:
    """The first and last day of a year, a month or a day."""
    written = date.isoformat()[:10] if isinstance(date, datetime.date) else str(date)
    parts = _ISO_DATE.fullmatch(written)
    try:
        if not parts:
            raise ValueError
        year, month, day = parts.groups()
        datetime.date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise InputError(f"where: {key!r} needs an ISO date such as 2031-06-30, not {written!r}") from None
    return int(f"{year}{month or '01'}{day or '01'}"), int(f"{year}{month or '12'}{day or '31'}")
