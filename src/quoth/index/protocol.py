"""What Quoth needs from an index, whichever engine is behind it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from quoth.documents import Document
from quoth.index.filters import Filter
from quoth.index.prepared import Prepared
from quoth.passages import Origin, Passage


@dataclass(frozen=True)
class Statistics:
    """Counts over the live documents of the whole collection. A term that none holds is left out."""

    passages: int
    terms: int  # occurrences of terms, so stop words do not count
    passages_with: Mapping[str, int]
    occurrences: Mapping[str, int]
    languages: Sequence[str]  # the codes in use, the most used first


class Held(NamedTuple):
    """Which version of a document the index holds."""

    source: str
    digest: str


class SourceState(NamedTuple):
    """A file as it was last synced. An empty stamp matches no file, so the file is read again."""

    stamp: str
    error: str = ""


class View(Protocol):
    """An index at one moment, seen through a filter."""

    def statistics(self, terms: Collection[str]) -> Statistics: ...

    def search(self, weights: Mapping[str, float], limit: int, required: Collection[str] = ()) -> list[Passage]:
        """Up to `limit` passages that hold a weighted term and, if QA-Tokens are `required`, one of those.

        They are the best by BM25, each weight standing for its term's idf. Engines round lengths, so
        callers score the passages again. With no weights, any passage will do.
        """

    def read(self, ranges: Sequence[tuple[str, int, int]]) -> list[list[Passage]]:
        """For each (document, start, end), the passages that overlap it, in order."""


class Writer(Protocol):
    """Changes to an index. Each document changes whole or not at all."""

    def held(self, docs: Collection[str]) -> dict[str, Held]: ...

    def sources(self, path: str) -> dict[str, SourceState]:
        """The synced files at or under a path."""

    def documents_from(self, source: str) -> Iterator[str]: ...

    def put(self, documents: Sequence[Prepared]) -> None:
        """Add or replace. A file that loses a document to another source loses its stamp."""

    def delete(self, docs: Collection[str]) -> None:
        """A file that loses a document loses its stamp."""

    def set_source(self, source: str, state: SourceState | None) -> None:
        """Record a file's state, to last only if the changes before it do. None forgets the file."""


class Index(Protocol):
    def view(self, where: Filter) -> AbstractContextManager[View]: ...

    def writer(self) -> AbstractContextManager[Writer]:
        """Commits from time to time, and on leaving without an error."""

    def get(self, doc: str) -> Document | None: ...

    def origins(self, after: str, limit: int) -> list[Origin]:
        """The documents whose ids follow `after`, in order of id."""

    def __contains__(self, doc: str) -> bool: ...

    def __len__(self) -> int: ...

    def close(self) -> None: ...


def rank_languages(passages_in: Mapping[str, int]) -> list[str]:
    return sorted((code for code, count in passages_in.items() if count), key=lambda c: (-passages_in[c], c))
