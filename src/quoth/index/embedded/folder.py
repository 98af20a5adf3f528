"""An index's folder: recognise it, create it, lock it, and leave any other folder alone."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from quoth.errors import IndexBusyError, InputError, QuothError

FORMAT = 1
MARKER = "quoth-index.json"
DATABASE = "documents.db"
SEARCH_PREFIX = "search-"
_LOCK = "write.lock"
_GRACE_SECONDS = 0.5  # enough for another process to finish opening the index


def claim_folder(folder: Path, create: bool) -> None:
    """Check that `folder` is an index in a format that we know, or make it one if it is missing or empty."""
    try:
        # The marker is written first and read last, so an index that is being created never looks foreign.
        others = {entry.name for entry in folder.iterdir()} - {MARKER} if folder.exists() else set()
        marker = (folder / MARKER).read_bytes() if (folder / MARKER).exists() else b""
        if marker:
            _check_format(folder, marker)
            if any(name.startswith(SEARCH_PREFIX) for name in others) and not (folder / DATABASE).exists():
                raise QuothError(f"the index {folder} has lost its {DATABASE}: delete the folder and index again")
        elif others:
            raise InputError(f"{folder} is not a Quoth index and is not empty: choose another folder")
        elif create:
            _create(folder)
        else:
            raise InputError(f"there is no index at {folder}: make one with `quoth index`")
    except NotADirectoryError:
        raise InputError(f"{folder} is a file, or lies under one: an index needs a folder") from None
    except (PermissionError, FileExistsError, IsADirectoryError) as error:
        raise InputError(f"{folder} cannot hold an index: {error.strerror}") from None
    except OSError as error:
        raise QuothError(f"the index {folder}: {error.strerror}") from error


def is_read_only(folder: Path) -> bool:
    return not os.access(folder, os.W_OK)


@contextmanager
def write_lock(folder: Path, wait: bool) -> Iterator[None]:
    """SQLite's lock on an empty file: it works on every system, and a killed process lets go of it."""
    with closing(_open_lock(folder)) as lock:
        while not _acquire(lock, folder):
            if not wait:
                raise IndexBusyError(f"another process is writing to the index {folder}: try again when it ends")
        yield


def _open_lock(folder: Path) -> sqlite3.Connection:
    try:
        return sqlite3.connect(folder / _LOCK, _GRACE_SECONDS, isolation_level=None)
    except sqlite3.OperationalError as error:
        raise QuothError(f"cannot lock the index {folder}: {error}") from error


def _acquire(lock: sqlite3.Connection, folder: Path) -> bool:
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise QuothError(f"cannot lock the index {folder}: {error}") from error
    return lock.in_transaction


def _create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it will hold a copy of the documents
    (folder / MARKER).touch()
    with (folder / MARKER).open("r+") as marker:  # never truncated, since another process may have written it
        marker.write(json.dumps({"format": FORMAT}) + "\n")
        marker.flush()
        os.fsync(marker.fileno())


def _check_format(folder: Path, marker: bytes) -> None:
    try:
        is_newer = json.loads(marker)["format"] > FORMAT
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{folder} is not a Quoth index: its {MARKER} cannot be read") from None
    if is_newer:
        raise InputError(f"{folder} was written by a newer Quoth, in a format after {FORMAT}: upgrade Quoth")
