"""What a sync did with each file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from quoth.errors import InputError
from quoth.results import Record


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REMOVED = "removed"
    SKIPPED = "skipped"
    FAILED = "failed"  # whatever the index held from this file stays


@dataclass(frozen=True)
class FileOutcome(Record):
    """`message` names the file and the cause of a failure, a skip or a warning."""

    path: str
    outcome: Outcome
    message: str = ""


@dataclass(frozen=True)
class SyncReport(Record):
    files: list[FileOutcome]

    def __iter__(self) -> Iterator[FileOutcome]:
        return iter(self.files)

    def __str__(self) -> str:
        counts = Counter(file.outcome for file in self.files)
        return ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in Outcome if counts[outcome]) or "no files"

    @property
    def failed(self) -> list[FileOutcome]:
        return [file for file in self.files if file.outcome is Outcome.FAILED]


class SyncError(InputError):
    """A file that was named directly, or a collection, failed. The other files were synced."""

    def __init__(self, message: str, report: SyncReport) -> None:
        super().__init__(message, report)
        self.report = report

    def __str__(self) -> str:
        return str(self.args[0])
