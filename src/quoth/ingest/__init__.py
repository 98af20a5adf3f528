"""Bring an index up to date with files and folders."""

from quoth.ingest.report import FileOutcome, Outcome, SyncError, SyncReport
from quoth.ingest.sync import Progress, sync

__all__ = ["FileOutcome", "Outcome", "Progress", "SyncError", "SyncReport", "sync"]
