"""A reader that keeps its results on disk, so that fitting again costs only the windows that are new."""

import hashlib
import pickle
import sqlite3
import threading
from dataclasses import dataclass
from pathlib import Path

from quoth.reader import Reader, Reading, Skim


@dataclass(frozen=True)
class _RecordedSkim(Skim):
    arguments: tuple[list[int], str, str]


class RecordedReader(Reader):
    def __init__(self, folder: Path, scratch: Path) -> None:
        super().__init__(folder)
        model = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*.onnx")))).hexdigest()[:12]
        self._records = sqlite3.connect(scratch / f"{model}.db", 60, isolation_level=None, check_same_thread=False)
        self._records.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, result BLOB) WITHOUT ROWID"
        )
        self._lock = threading.Lock()

    def skim(self, prompt: list[int], title: str, text: str) -> Skim:
        arguments = prompt, title, text
        if (odds := self._recall("skim", arguments)) is not None:
            return _RecordedSkim(odds, None, [], arguments)
        skim = super().skim(*arguments)
        self._record("skim", arguments, skim.odds)
        return _RecordedSkim(**vars(skim), arguments=arguments)

    def read(self, skim: _RecordedSkim, keep: float | None = None) -> Reading:
        stage = f"read keeping {keep}" if keep else "read"
        if (reading := self._recall(stage, skim.arguments)) is None:
            reading = super().read(super().skim(*skim.arguments) if skim.hidden is None else skim, keep)
            self._record(stage, skim.arguments, reading)
        return reading

    def _recall(self, *call: object) -> object:
        with self._lock:
            row = self._records.execute("SELECT result FROM results WHERE key = ?", (_key(call),)).fetchone()
        return row and pickle.loads(row[0])

    def _record(self, stage: str, arguments: object, result: object) -> None:
        with self._lock:
            self._records.execute(
                "REPLACE INTO results VALUES (?, ?)", (_key((stage, arguments)), pickle.dumps(result))
            )


def _key(call: object) -> bytes:
    return hashlib.sha256(repr(call).encode()).digest()[:12]
