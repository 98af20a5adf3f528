"""Find the files under the paths given."""

import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from quoth.errors import InputError
from quoth.formats import is_supported
from quoth.index.embedded import MARKER
from quoth.ingest.report import FileOutcome, Outcome

_HIDDEN = (".", "~$")  # Office's lock files start with the second


class File(NamedTuple):
    path: str
    size: int
    device: str
    version: str  # changes when the file does


@dataclass
class Walk:
    roots: list[str]
    files: dict[str, File] = field(default_factory=dict)
    passed_over: dict[str, FileOutcome] = field(default_factory=dict)

    def covers(self, path: str) -> bool:
        return any(Path(path).is_relative_to(root) for root in self.roots)

    def pass_over(self, path: str, outcome: Outcome, cause: str) -> None:
        path = path.encode(errors="replace").decode()
        self.passed_over[path] = FileOutcome(path, outcome, f"{path}: {cause}")


def resolve_root(path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"expected the path of a file or folder, not {path!r}")
    try:
        resolved = Path(os.path.realpath(os.path.expanduser(path), strict=True))  # noqa: PTH111 - Path's can raise
        str(resolved).encode()
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and Path(path).is_fifo():  # /dev/stdin leads to no path
            raise InputError(f"{path}: a pipe cannot be indexed: save it to a file") from None
        raise InputError(f"{path}: {getattr(error, 'strerror', 'not a valid UTF-8 path')}") from None
    if not (resolved.is_dir() or resolved.is_file()):
        raise InputError(f"{path}: neither a folder nor a regular file")
    return str(resolved)


def walk(roots: list[str]) -> Walk:
    found = Walk(roots)
    folders = [root for root in roots if Path(root).is_dir()]
    for root in set(roots).difference(folders):
        _note_file(found, root)
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError as error:
            found.pass_over(folder, Outcome.FAILED, error.strerror or "cannot be listed")
            continue
        if not any(entry.name == MARKER for entry in entries):
            folders += [entry.path for entry in entries if _visit(found, entry)]
    return found


def _visit(found: Walk, entry: os.DirEntry[str]) -> bool:
    """Note an entry of a folder, and say whether to look inside it."""
    if entry.name.startswith(_HIDDEN):
        return False
    if entry.is_symlink():  # what it leads to is walked anyway, or must not be
        if not found.covers(os.path.realpath(entry.path)):
            found.pass_over(entry.path, Outcome.SKIPPED, "a link that leads outside the given folders")
    elif entry.is_file():
        if is_supported(entry.name):
            _note_file(found, entry.path)
        else:
            suffix = Path(entry.name).suffix or "no suffix"
            found.pass_over(entry.path, Outcome.SKIPPED, f"unsupported format ({suffix})")
    return entry.is_dir(follow_symlinks=False)


def _note_file(found: Walk, path: str) -> None:
    try:
        path.encode()
        status = os.stat(path)  # noqa: PTH116 - building a Path would double the cost of a sync with no changes
    except OSError as error:
        found.pass_over(path, Outcome.FAILED, error.strerror or "cannot be read")
    except UnicodeEncodeError:
        found.pass_over(path, Outcome.FAILED, "its name is not UTF-8: rename it")
    else:
        found.files[path] = File(path, status.st_size, str(status.st_dev), _version(status))


def _version(status: os.stat_result) -> str:
    version = f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    # A file written within the clock's last tick can change again and keep its times, so it gets a version
    # that no later look will match. Whole seconds mean a file system whose tick may be two.
    tick = 20_000_000 if status.st_ctime_ns % 10**9 else 2 * 10**9
    now = time.time_ns()
    return f"{version}:{now}" if min(abs(now - status.st_mtime_ns), abs(now - status.st_ctime_ns)) < tick else version
