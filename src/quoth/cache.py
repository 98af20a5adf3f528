"""The user's cache of indexes, one for each set of paths asked about. It holds copies of private text."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from quoth.errors import QuothError
from quoth.ingest.walk import resolve_root
from quoth.results import Record

_PATHS = "paths.json"
_INDEX = "index"


@dataclass(frozen=True)
class CacheEntry(Record):
    folder: str
    paths: list[str]
    size: int  # bytes


def cache_root() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("quoth") / "indexes"


def cache_folder_for(paths: Iterable[str | os.PathLike[str]]) -> Path:
    """Where the index of exactly these paths belongs. Only its owner can enter."""
    listing = json.dumps(sorted({resolve_root(path) for path in paths}))
    entry = cache_root() / hashlib.sha256(listing.encode()).hexdigest()[:16]
    try:
        for folder in (entry.parents[1], entry.parent, entry):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if folder.stat().st_mode & 0o077:
                folder.chmod(0o700)
        if not (entry / _PATHS).exists():
            (entry / _PATHS).write_text(listing)
    except OSError as error:
        raise QuothError(f"cannot write to the cache {cache_root()} ({error.strerror}): use --index") from error
    return entry / _INDEX


def cache_entries() -> list[CacheEntry]:
    return [
        CacheEntry(
            str(listing.parent),
            json.loads(listing.read_text() or "[]"),
            sum(file.stat().st_size for file in listing.parent.rglob("*") if file.is_file()),
        )
        for listing in sorted(cache_root().glob(f"*/{_PATHS}"))
    ]


def clear_cache() -> list[CacheEntry]:
    """Delete every cached index, and return what was deleted."""
    entries = cache_entries()
    for entry in entries:
        shutil.rmtree(entry.folder)
    return entries
