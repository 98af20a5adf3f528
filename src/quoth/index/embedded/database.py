"""Connections to the SQLite database, lent to one thread at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from quoth.errors import QuothError
from quoth.index.embedded.store import SCHEMA, Store

_BUSY_SECONDS = 30
_LAYOUT = """
PRAGMA page_size = 16384; -- passages fill large pages with less waste
PRAGMA auto_vacuum = FULL; -- the file shrinks when documents go
PRAGMA journal_mode = WAL;
"""
_FOR_WRITING = """
PRAGMA secure_delete = ON; -- a removed document's text must not linger
PRAGMA cache_size = -16000;
"""


class Database:
    """On disk, readers keep their snapshot while a writer works. In memory, all take turns."""

    def __init__(self, path: Path | None, read_only: bool = False) -> None:
        self._path, self._read_only = path, read_only
        self._idle = [] if path else [self._connect()]
        self._turn: AbstractContextManager[object] = nullcontext() if path else threading.RLock()

    def create(self) -> None:
        """Make the tables that are missing. The caller holds the write lock."""
        with self._lent() as connection:
            connection.executescript(f"{_LAYOUT} BEGIN; {SCHEMA} COMMIT;")

    @contextmanager
    def reading(self) -> Iterator[Store]:
        """A consistent snapshot."""
        with self._lent() as connection, _transaction(connection) as store:
            yield store

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """An open transaction. What is not committed inside it is rolled back."""
        if self._path is None:
            with self.reading() as store:
                yield store
            return
        with self._explained(), closing(self._connect()) as connection:
            connection.executescript(_FOR_WRITING)
            with _transaction(connection) as store:
                yield store
            # Empty the log, unless that means waiting for a reader.
            connection.executescript("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._turn:
            while self._idle:
                self._idle.pop().close()

    @contextmanager
    def _lent(self) -> Iterator[sqlite3.Connection]:
        with self._turn, self._explained():
            connection = self._take()
            try:
                yield connection
            finally:
                if self._read_only:
                    connection.close()  # it would never notice what someone else writes later
                elif self._path:
                    self._idle.append(connection)

    def _take(self) -> sqlite3.Connection:
        try:
            return self._idle.pop() if self._path else self._idle[0]
        except IndexError:
            if self._path is None:
                raise QuothError("the collection is closed") from None
            return self._connect()

    def _connect(self) -> sqlite3.Connection:
        uri = self._path.as_uri() if self._path else ":memory:"
        if self._read_only:  # where no log exists SQLite would create one, unless told that nothing changes
            uri += "?mode=ro" if Path(f"{self._path}-wal").exists() else "?immutable=1"
        return sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise QuothError(f"the index {self._path.parent if self._path else 'in memory'}: {error}") from error


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[Store]:
    if connection.in_transaction:  # in memory, a read from within a write
        yield Store(connection)
        return
    connection.execute("BEGIN")
    try:
        yield Store(connection)
    finally:
        connection.rollback()
