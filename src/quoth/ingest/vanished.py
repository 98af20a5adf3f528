"""Which of the files synced before are gone. Their documents will be deleted, so only proof counts."""

import errno
import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from quoth.errors import InputError
from quoth.ingest.walk import Walk


def vanished(found: Walk, devices: Mapping[str, str]) -> list[str]:
    """`devices` has the drive that each file was on, or "". If files went with their drive, that is an error."""
    unseen = devices.keys() - found.files.keys()
    if not unseen:
        return []
    by_spelling = {_spelling(path): path for path in found.files}
    gone = sorted(path for path in unseen if _is_gone(path, by_spelling.get(_spelling(path))))
    still_there = {devices[path] for path in devices.keys() - unseen if devices[path]}
    one_of_each = {(devices[path], Path(path).parent): path for path in gone if devices[path]}
    for (device, folder), path in one_of_each.items():
        above = next(parent for parent in (folder, *folder.parents) if parent.is_dir())
        # Devices get new numbers at times, so it takes a second sign: a bare mount point, or files on another drive.
        is_elsewhere = device not in still_there and device != str(above.stat().st_dev)
        if is_elsewhere and (still_there or not any(above.iterdir())):
            raise InputError(f"{path} was on a drive that is no longer at {above}: nothing was changed")
    return gone


def _spelling(path: str) -> str:
    return unicodedata.normalize("NFC", path.casefold())


def _is_gone(path: str, namesake: str | None) -> bool:
    """A file that was merely not seen may be hidden, or in a folder that is unreadable.

    Where names ignore case, one that was renamed from "a.txt" to its `namesake`, "A.txt", still opens as before.
    """
    try:
        if os.path.realpath(path, strict=True) != path or not Path(path).is_file():
            return True
        return namesake is not None and Path(path).samefile(namesake)
    except OSError as error:
        return error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)
