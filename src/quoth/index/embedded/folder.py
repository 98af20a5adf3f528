"""An index's folder: recognise it, create it, and leave any other folder alone."""

import json
from pathlib import Path

from quoth.errors import InputError

FORMAT = 1
MARKER = "quoth-index.json"


def claim_folder(folder: Path, create: bool) -> None:
    """Check that `folder` is an index in a format that we know, or make it one if it is missing or empty."""
    marker = folder / MARKER
    if marker.is_file() and (written := marker.read_bytes()):
        _check_format(folder, written)
        return
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a Quoth index")
    # An empty marker, alone, is a creation that was cut short.
    if folder.exists() and any(entry != marker for entry in folder.iterdir()):
        raise InputError(f"{folder} is not a Quoth index and is not empty: choose another folder")
    if not create:
        raise InputError(f"there is no index at {folder}: make one with `quoth index`")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it will hold a copy of the documents
    marker.write_text(json.dumps({"format": FORMAT}) + "\n")


def _check_format(folder: Path, marker: bytes) -> None:
    try:
        is_newer = json.loads(marker)["format"] > FORMAT
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{folder} is not a Quoth index: its {MARKER} cannot be read") from None
    if is_newer:
        raise InputError(f"{folder} was written by a newer Quoth, in a format after {FORMAT}: upgrade Quoth")
