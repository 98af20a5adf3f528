"""A cache for what is worked out once a word, and asked for millions of times."""

from collections.abc import Callable
from typing import TypeVar

Text = TypeVar("Text", str, bytes)
Meaning = TypeVar("Meaning")

_LONGEST_REMEMBERED = 64


class _Memo(dict[Text, Meaning]):
    def __init__(self, compute: Callable[[Text], Meaning], size: int) -> None:
        self._compute: Callable[[Text], Meaning] = compute
        self._size = size

    def __missing__(self, key: Text) -> Meaning:
        if len(self) >= self._size:
            self.clear()
        value = self._compute(key)
        if len(key) <= _LONGEST_REMEMBERED:
            self[key] = value
        return value


def memoised(compute: Callable[[Text], Meaning], size: int) -> Callable[[Text], Meaning]:
    """Remember up to `size` short texts. A hit is one dictionary look-up, half the price of `lru_cache`."""
    return _Memo(compute, size).__getitem__
