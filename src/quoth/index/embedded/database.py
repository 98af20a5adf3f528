"""Connections to the SQLite database, lent to one thread at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from quoth.errors import QuothError
from quoth.index.embedded.store import SCHEMA, Store

_BUSY_SECONDS = 30


class Database:
    """On disk, readers keep their snapshot while a writer works. In memory, they take turns with it."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._idle: list[Store] = []
        self._turn: AbstractContextManager[object] = nullcontext() if path else threading.RLock()
        with self._explained():
            self._idle.append(self._connect())
            self._idle[0].connection.executescript(SCHEMA)

    @contextmanager
    def transaction(self) -> Iterator[Store]:
        """A consistent snapshot. What is not committed inside it is rolled back."""
        with self._turn, self._explained():
            store = self._take()
            is_nested = store.connection.in_transaction
            try:
                if not is_nested:
                    store.connection.execute("BEGIN")
                yield store
            finally:
                if not is_nested:
                    store.connection.rollback()
                if self._path:
                    self._idle.append(store)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().connection.close()

    def _take(self) -> Store:
        try:
            return self._idle.pop() if self._path else self._idle[0]
        except IndexError:
            if self._path is None:
                raise QuothError("the collection is closed") from None
            return self._connect()

    def _connect(self) -> Store:
        connection = sqlite3.connect(
            self._path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA page_size = 16384")  # passages fill large pages with less waste
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA journal_size_limit = 0")
        connection.execute("PRAGMA secure_delete = ON")  # a removed document's text must not linger
        return Store(connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise QuothError(f"the index {self._path.parent if self._path else 'in memory'}: {error}") from error
