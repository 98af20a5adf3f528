"""Open the documents that a command names, and tell the user of any file that was left out."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

import quoth
from quoth.cli.terminal import progress_bar, short_path, warn
from quoth.index.embedded.folder import MARKER


def exists(path: str | Path) -> bool:
    """Unlike `Path.exists`, this does not raise on a name that is too long, as a question may be."""
    return os.path.exists(path)  # noqa: PTH110


def open_collection(paths: Sequence[str], index: str | None, reader: str | None = None) -> quoth.Collection:
    """An existing index, or the cached one for `paths`, brought up to date."""
    if bool(paths) == (index is not None):
        raise click.UsageError(f"give the PATHs of your documents or --index INDEX{', not both' if paths else ''}")
    if index is not None:
        return quoth.Collection(index, create=False, reader=reader)
    for path in paths:
        if exists(Path(path, MARKER)):
            raise click.UsageError(f"{path} is an index: give it as --index {path}")
    collection = quoth.Collection.cached(*paths, reader=reader)
    sync(collection, paths, count_skips=True)
    return collection


def sync(
    collection: quoth.Collection,
    paths: Sequence[str],
    language: str | None = None,
    count_skips: bool = False,
) -> quoth.SyncReport:
    """Sync with a progress bar, and name each file that was left out. With `count_skips`, skips share a line."""
    try:
        with progress_bar() as progress:
            report = collection.sync(*paths, language=language, progress=progress)
    except quoth.SyncError as error:
        _name_problems([file for file in error.report if file.message != str(error)], count_skips)
        raise
    _name_problems(report.files, count_skips)
    return report


def _name_problems(files: list[quoth.FileOutcome], count_skips: bool) -> None:
    counted = []
    for file in files:
        if count_skips and file.outcome is quoth.Outcome.SKIPPED:
            counted.append(file)
        elif file.message:
            warn(_short_message(file))
    if counted:
        how_many = f"{len(counted):,} files, such as " if len(counted) > 1 else ""
        warn(f"skipped {how_many}{_short_message(counted[0])}")


def _short_message(file: quoth.FileOutcome) -> str:
    return file.message.replace(file.path, short_path(file.path), 1)
