"""Connections to the SQLite database, lent to one thread at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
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


class FileDatabase:
    """Readers keep their snapshot while a writer works."""

    def __init__(self, path: Path, read_only: bool) -> None:
        self._path, self._read_only = path, read_only
        self._idle: list[tuple[int, sqlite3.Connection]] = []  # each with the inode of the file that it has open

    def create(self) -> None:
        """Make the tables that are missing. The caller holds the write lock."""
        with _explained(self._path.parent), closing(self._connect("mode=rwc")) as connection:
            connection.executescript(f"{_LAYOUT} BEGIN; {SCHEMA} COMMIT;")

    def exists(self) -> bool:
        return self._path.exists()

    @contextmanager
    def reading(self) -> Iterator[Store]:
        """A consistent snapshot."""
        with _explained(self._path.parent):
            inode, connection = self._take()
            try:
                with _transaction(connection) as store:
                    yield store
            finally:
                if self._read_only:
                    connection.close()  # it would never notice what someone else writes later
                else:
                    self._idle.append((inode, connection))

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """An open transaction. What is not committed inside it is rolled back."""
        with _explained(self._path.parent), closing(self._connect("mode=rw")) as connection:
            connection.executescript(_FOR_WRITING)
            with _transaction(connection) as store:
                yield store
            # Empty the log, unless that means waiting for a reader.
            connection.executescript("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop()[1].close()

    def _take(self) -> tuple[int, sqlite3.Connection]:
        """An idle connection, unless the index was deleted or replaced since: it would go on reading the old file."""
        try:
            inode = self._path.stat().st_ino
        except OSError as error:
            raise QuothError(f"the index {self._path.parent} can no longer be opened: {error.strerror}") from None
        with suppress(IndexError):
            while (idle := self._idle.pop())[0] != inode:
                idle[1].close()
            return idle
        if not self._read_only:
            return inode, self._connect("mode=rw")
        # Where no log exists SQLite would create one, unless told that nothing changes.
        return inode, self._connect("mode=ro" if Path(f"{self._path}-wal").exists() else "immutable=1")

    def _connect(self, options: str) -> sqlite3.Connection:
        return _connect(f"{self._path.as_uri()}?{options}")


class MemoryDatabase:
    """Readers and writers take turns on its one connection."""

    def __init__(self) -> None:
        self._connection = _connect(":memory:")
        self._turn = threading.RLock()
        self._is_closed = False

    def create(self) -> None:
        with self._turn:
            self._connection.executescript(SCHEMA)

    def exists(self) -> bool:
        return True

    @contextmanager
    def reading(self) -> Iterator[Store]:
        with self._turn, _explained("in memory"):
            if self._is_closed:
                raise QuothError("the collection is closed")
            if self._connection.in_transaction:  # a read from within a write
                yield Store(self._connection)
                return
            with _transaction(self._connection) as store:
                yield store

    writing = reading

    def close(self) -> None:
        with self._turn:
            self._connection.close()
            self._is_closed = True


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[Store]:
    try:
        connection.execute("BEGIN")
        yield Store(connection)
    finally:
        connection.rollback()


@contextmanager
def _explained(place: object) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise QuothError(f"the index {place}: {error}") from error
