"""What an index is told about a document so that filters can test it."""

import datetime
import hashlib
import os
from typing import NamedTuple

from quoth.documents import Document

MAX_PATH = 4096
LISTS = (list, tuple, set, frozenset)
SCALARS = (str, int, float, datetime.date, os.PathLike)


class Facets(NamedTuple):
    labels: list[str]  # one for each metadata key and value
    paths: list[str]
    day: int | None


def facets_of(document: Document, source: str) -> Facets:
    labels = [
        label(key, value)
        for key, values in document.meta.items()
        for value in (values if isinstance(values, LISTS) else [values])
        if isinstance(value, SCALARS)
    ]
    paths = [path[:MAX_PATH] for path in dict.fromkeys([document.id, source]) if path]
    return Facets(labels, paths, day_range(document.date)[0] if document.date else None)


def label(key: str, value: object) -> str:
    """Values compare as they are typed, so `--where year=2020` finds the number as well as the string."""
    if isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return hashlib.blake2b(ascii((key, str(value))).encode(), digest_size=12).hexdigest()


def day_range(date: str) -> tuple[int, int]:
    """The first and last day of an ISO year, month or day, as YYYYMMDD."""
    digits = date.replace("-", "")
    return int(f"{digits}0101"[:8]), int(digits + "00001231"[len(digits) :])
