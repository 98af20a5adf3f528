"""Which file claims each document id during one sync. Claims spill to disk, since ids can run to millions."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from quoth.errors import InputError
from quoth.formats import numbered_documents
from quoth.index.protocol import Writer
from quoth.index.workers import batches


def taken(doc: str, source: str) -> str:
    return f"the id {doc!r} is taken by {source or 'a document that was added directly'}"


class Claims:
    """Collections are read through before anything changes, so that a bad line or id costs nothing.

    An id may move between files, but only from one of the `releasing` files: those that changed or went.
    `reserved` are the ids of ordinary files.
    """

    def __init__(self, writer: Writer, releasing: Collection[str], reserved: Collection[str]) -> None:
        self._writer, self._releasing, self._reserved = writer, releasing, reserved
        self._moves: dict[tuple[str, str], str] = {}  # from a file to a file, and what to say if it cannot be
        self.refused: dict[str, str] = {}
        self._connection = sqlite3.connect("")  # a private temporary database
        self._connection.executescript(
            "CREATE TABLE claims (id TEXT PRIMARY KEY, source TEXT, line INTEGER) WITHOUT ROWID;"
            "CREATE TABLE stale (id TEXT)"
        )

    def check(self, source: str, on_read: Callable[[int], None]) -> None:
        """Claim a collection's ids, or refuse it. `on_read` hears of the characters read."""
        try:
            for lines in batches(numbered_documents(Path(source)), lambda line: len(line[1].text)):
                held = self._writer.held([document.id for _, document in lines])
                for line, document in lines:
                    self._claim(source, line, document.id, held[document.id].source if document.id in held else source)
                on_read(sum(len(document.text) for _, document in lines))
        except InputError as error:
            self._refuse(source, str(error))

    def settle(self) -> None:
        """A refused collection keeps its documents, so those that would take any of them are refused too."""
        while blocked := [move for move in self._moves if move[0] in self.refused and move[1] not in self.refused]:
            self._refuse(blocked[0][1], self._moves[blocked[0]])

    def is_released_by(self, source: str) -> bool:
        return source in self._releasing and source not in self.refused

    def unclaimed(self, docs: Iterable[str]) -> Iterator[str]:
        """Those of `docs` that no file claims. It reads them all first, so the caller may delete as it goes."""
        self._connection.execute("DELETE FROM stale")
        self._connection.executemany(
            "INSERT INTO stale SELECT :id WHERE NOT EXISTS (SELECT 1 FROM claims WHERE id = :id)",
            ({"id": doc} for doc in docs),
        )
        return (doc for (doc,) in self._connection.execute("SELECT id FROM stale"))

    def close(self) -> None:
        self._connection.close()

    def _claim(self, source: str, line: int, doc: str, holder: str) -> None:
        if doc in self._reserved:
            raise InputError(f"{source}: line {line}: {taken(doc, doc)}")
        if holder != source:
            message = f"{source}: line {line}: {taken(doc, holder)}"
            if holder not in self._releasing:
                raise InputError(message)
            self._moves.setdefault((holder, source), message)
        try:
            self._connection.execute("INSERT INTO claims VALUES (?, ?, ?)", (doc, source, line))
        except sqlite3.IntegrityError:
            other, first = self._connection.execute("SELECT source, line FROM claims WHERE id = ?", (doc,)).fetchone()
            place = f"line {first}" if other == source else f"{other}, line {first}"
            raise InputError(f"{source}: line {line}: the id {doc!r} is repeated from {place}") from None

    def _refuse(self, source: str, message: str) -> None:
        self.refused[source] = message
        self._connection.execute("DELETE FROM claims WHERE source = ?", (source,))
