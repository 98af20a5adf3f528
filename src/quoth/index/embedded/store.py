"""The stored documents, their sources and the live term counts, in SQLite.

Each version of a document takes a number that is never used again. A passage's key joins that number to
the passage's offset, so a range of the text is a range of keys.
"""

import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import orjson

from quoth.documents import Document
from quoth.index.prepared import Prepared, restore
from quoth.index.protocol import Held, SourceState
from quoth.language import CODES
from quoth.passages import Origin, Passage, unpack_text

OFFSET_BITS = 32

# `structure` grows with its document, so it comes last: SQLite reads a row only as far as the columns asked for.
SCHEMA = """
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sources (
    number INTEGER PRIMARY KEY, path TEXT UNIQUE NOT NULL, stamp TEXT DEFAULT '', error TEXT DEFAULT ''
);
CREATE TABLE IF NOT EXISTS documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT UNIQUE NOT NULL, title TEXT, date TEXT, source INTEGER, digest TEXT, structure BLOB
);
CREATE INDEX IF NOT EXISTS documents_by_source ON documents (source);
CREATE TABLE IF NOT EXISTS passages (key INTEGER PRIMARY KEY, packed BLOB);
CREATE TABLE IF NOT EXISTS terms (term TEXT PRIMARY KEY, passages INTEGER, occurrences INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS retired (number INTEGER PRIMARY KEY);
"""


def first_key(number: int) -> int:
    return number << OFFSET_BITS


def passages_by_language(state: Mapping[str, Any]) -> dict[str, int]:
    return {code: state.get(f"passages.{code}", 0) for code in CODES}


def _offset(key: int) -> int:
    return key & (1 << OFFSET_BITS) - 1


def _json(values: Iterable[object]) -> str:
    """A list for `json_each`, which takes any number of values where `IN (?, ...)` does not."""
    return orjson.dumps(list(values)).decode()


class Store:
    """Queries on one connection. The caller opens and ends transactions."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._run = connection.execute

    def exists(self) -> bool:
        return bool(self._run("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchone())

    def state(self) -> dict[str, Any]:
        return dict(self._run("SELECT name, value FROM state"))

    def set_state(self, values: Mapping[str, object]) -> None:
        self.connection.executemany("REPLACE INTO state VALUES (?, ?)", values.items())

    def count(self) -> int:
        return int(self._run("SELECT count(*) FROM documents").fetchone()[0])

    def last_number(self) -> int:
        return int(self._run("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])

    def origins(self, after: str, limit: int) -> list[Origin]:
        rows = self._run("SELECT id, title, date FROM documents WHERE id > ? ORDER BY id LIMIT ?", (after, limit))
        return [Origin(*row) for row in rows]

    def document(self, doc: str) -> Document | None:
        row = self._run("SELECT number, title, date, structure FROM documents WHERE id = ?", (doc,)).fetchone()
        if row is None:
            return None
        number, title, date, structure = row
        texts = [unpack_text(packed) for _, packed in self._packed(first_key(number), first_key(number + 1))]
        return restore(Origin(doc, title, date), structure, texts)

    def origins_of(self, keys: Iterable[int]) -> dict[int, Origin]:
        """The document of each key whose document is live."""
        rows = self._run(
            "SELECT value, documents.id, title, date FROM json_each(?) JOIN documents ON number = value >> ?",
            (_json(keys), OFFSET_BITS),
        )
        return {key: Origin(doc, title, date) for key, doc, title, date in rows}

    def passage(self, key: int, origin: Origin) -> Passage:
        (packed,) = self._run("SELECT packed FROM passages WHERE key = ?", (key,)).fetchone()
        return Passage.unpack(origin, _offset(key), packed)

    def passages(self, doc: str, start: int = 0, end: int = 1 << OFFSET_BITS) -> Iterator[Passage]:
        """The passages from the one that holds `start` up to `end`."""
        row = self._run("SELECT number, title, date FROM documents WHERE id = ?", (doc,)).fetchone()
        if row is None:
            return
        base, origin = first_key(row[0]), Origin(doc, *row[1:])
        start, end = (base + min(max(offset, 0), (1 << OFFSET_BITS) - 1) for offset in (start, end))
        (first,) = self._run("SELECT max(key) FROM passages WHERE key BETWEEN ? AND ?", (base, start)).fetchone()
        for key, packed in self._packed(first or base, end):
            yield Passage.unpack(origin, _offset(key), packed)

    def _packed(self, low: int, high: int) -> sqlite3.Cursor:
        return self._run("SELECT key, packed FROM passages WHERE key >= ? AND key < ? ORDER BY key", (low, high))

    def term_counts(self, terms: Iterable[str]) -> list[tuple[str, int, int]]:
        query = "SELECT term, passages, occurrences FROM json_each(?) JOIN terms ON term = value"
        return self._run(query, (_json(terms),)).fetchall()

    def held(self, docs: Collection[str]) -> dict[str, Held]:
        query = "SELECT path, digest FROM documents JOIN sources ON source = sources.number WHERE id = ?"
        return {doc: Held(*row) for doc in docs if (row := self._run(query, (doc,)).fetchone())}

    def sources(self, path: str) -> dict[str, SourceState]:
        folder = path.rstrip(os.sep)
        query = "SELECT path, stamp, error FROM sources WHERE path = ? OR (path > ? AND path < ?)"
        rows = self._run(query, (path, folder + os.sep, folder + chr(ord(os.sep) + 1)))
        return {path: SourceState(stamp, error) for path, stamp, error in rows}

    def documents_from(self, source: str) -> Iterator[str]:
        query = "SELECT id FROM documents WHERE source = (SELECT number FROM sources WHERE path = ?)"
        return (doc for (doc,) in self._run(query, (source,)))

    def insert(self, documents: Sequence[Prepared]) -> list[tuple[int, Prepared]]:
        """Store each document under a new number, and return them with their numbers."""
        numbered = list(enumerate(documents, self.last_number() + 1))
        sources = dict.fromkeys(document.source for document in documents)
        self.connection.executemany("INSERT OR IGNORE INTO sources (path) VALUES (?)", zip(sources))
        self.connection.executemany(
            "INSERT INTO documents VALUES (?, ?, ?, ?, (SELECT number FROM sources WHERE path = ?), ?, ?)",
            [(number, *new.origin, new.source, new.digest, new.structure) for number, new in numbered],
        )
        rows = [(first_key(number) + p.start, p.packed) for number, new in numbered for p in new.passages]
        self.connection.executemany("INSERT INTO passages VALUES (?, ?)", rows)
        return numbered

    def retire(self, doc: str) -> None:
        """Delete a document, and note that the search index still lists it."""
        (number,) = self._run("SELECT number FROM documents WHERE id = ?", (doc,)).fetchone()
        self._run("DELETE FROM documents WHERE number = ?", (number,))
        self._run("DELETE FROM passages WHERE key >= ? AND key < ?", (first_key(number), first_key(number + 1)))
        self._run("INSERT INTO retired VALUES (?)", (number,))

    def take_retired(self) -> list[int]:
        numbers = [number for (number,) in self._run("SELECT number FROM retired")]
        self._run("DELETE FROM retired")
        return numbers

    def set_source(self, path: str, state: SourceState | None) -> None:
        if state is None:
            self._run("DELETE FROM sources WHERE path = ?", (path,))
        else:
            self._run(
                "INSERT INTO sources VALUES (NULL, :path, :stamp, :error) "
                "ON CONFLICT (path) DO UPDATE SET stamp = :stamp, error = :error",
                {"path": path, **state._asdict()},
            )

    def add_term_counts(self, passages: Mapping[str, int], occurrences: Mapping[str, int]) -> None:
        self.connection.executemany(
            "INSERT INTO terms VALUES (?, ?, ?) ON CONFLICT (term) DO UPDATE "
            "SET passages = passages + excluded.passages, occurrences = occurrences + excluded.occurrences",
            ((term, passages[term], occurrences[term]) for term in sorted(passages)),
        )
        fallen = ((term,) for term, change in passages.items() if change <= 0)
        self.connection.executemany("DELETE FROM terms WHERE term = ? AND passages <= 0", fallen)

    def clear_derived(self) -> None:
        self._run("DELETE FROM terms")
        self._run("DELETE FROM state")
