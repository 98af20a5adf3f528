"""Check a `where`, and turn it into conditions on documents' facets."""

import os
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from quoth.errors import InputError
from quoth.formats.records import iso_date
from quoth.index.facets import LISTS, MAX_PATH, SCALARS, day_range, label

Where: TypeAlias = Mapping[str, object]

MAX_FILTER_VALUES = 1000
_NOT_IN_PATHS = re.compile(r"[\x00\ud800-\udfff]")


class RemoteWhere(dict[str, object]):
    """A client's `where`. Its paths are matched as given: resolving them would tell it about this machine's files."""


class Filter(NamedTuple):
    """A document passes if it has a label of each group, a path with one of the prefixes, and a day in range."""

    label_groups: tuple[list[str], ...] = ()
    prefixes: tuple[str, ...] = ()
    days: tuple[int, int] | None = None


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
    days = _days_between(wanted.pop("after", []), wanted.pop("before", []))
    groups = [[label(key, value) for value in values] for key, values in wanted.items()]
    return Filter(tuple(groups), tuple(prefixes), days)


def _values(key: str, given: object) -> list[object]:
    values = list(given) if isinstance(given, LISTS) else [given]
    if not values or not all(isinstance(value, SCALARS) for value in values):
        raise InputError(f"where: {key!r} needs a string, number or boolean, or a list of them, not {given!r}")
    return values


def _checked_path(path: object) -> str:
    given = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if not 0 < len(given) <= MAX_PATH or _NOT_IN_PATHS.search(given):
        raise InputError(f"where: 'path' needs the start of a path or of an id, not {path!r}")
    return given


def _prefixes(given: str) -> list[str]:
    """The prefix as given, for ids, and resolved, for files. A folder does not match its longer-named sibling."""
    resolved = os.path.realpath(os.path.expanduser(given))  # noqa: PTH111 - Path's raises on an unknown user
    if given.endswith(("/", os.sep)) or os.path.isdir(resolved):  # noqa: PTH112 - Path.is_dir raises on long names
        inside = resolved.rstrip(os.sep) + os.sep
        return [inside] if given == resolved else [given, inside]
    return [given, resolved]


def _days_between(after: list[object], before: list[object]) -> tuple[int, int] | None:
    if not after and not before:
        return None
    if len(after) > 1 or len(before) > 1:
        raise InputError("where: 'after' and 'before' each take one date")
    first = _days("after", after[0])[0] if after else 0
    last = _days("before", before[0])[1] if before else 9999_12_31
    if first > last:
        raise InputError(f"where: 'after' ({after[0]}) is later than 'before' ({before[0]})")
    return first, last


def _days(key: str, given: object) -> tuple[int, int]:
    date = iso_date(str(given))
    if date is None:
        raise InputError(f"where: {key!r} needs an ISO date such as 2031-06-30, not {str(given)!r}")
    return day_range(date)
