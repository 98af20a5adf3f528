"""Which file claims each document id during one sync. It spills to disk, since ids can run to millions."""

import sqlite3
from collections.abc import Iterable, Iterator

from quoth.errors import InputError


class Ledger:
    def __init__(self) -> None:
        self._connection = sqlite3.connect("")  # a private temporary database
        self._connection.executescript(
            "CREATE TABLE claims (id TEXT PRIMARY KEY, source TEXT, line INTEGER) WITHOUT ROWID;"
            "CREATE TABLE stale (id TEXT)"
        )

    def claim(self, source: str, lines: Iterable[tuple[int, str]]) -> None:
        """Claim all of a file's ids, given with their line numbers, or none of them."""
        with self._connection as connection:
            for line, doc in lines:
                try:
                    connection.execute("INSERT INTO claims VALUES (?, ?, ?)", (doc, source, line))
                except sqlite3.IntegrityError:
                    query = "SELECT source, line FROM claims WHERE id = ?"
                    other, first = connection.execute(query, (doc,)).fetchone()
                    place = f"line {first}" if other == source else f"{other}, line {first}"
                    raise InputError(f"{source}: line {line}: the id {doc!r} is repeated from {place}") from None

    def unclaimed(self, docs: Iterable[str]) -> Iterator[str]:
        """Those of `docs` that no file claims. It reads them all first, so the caller may delete as it goes."""
        with self._connection as connection:
            connection.execute("DELETE FROM stale")
            connection.executemany(
                "INSERT INTO stale SELECT :id WHERE NOT EXISTS (SELECT 1 FROM claims WHERE id = :id)",
                ({"id": doc} for doc in docs),
            )
        return (doc for (doc,) in connection.execute("SELECT id FROM stale"))

    def close(self) -> None:
        self._connection.close()
