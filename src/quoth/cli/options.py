"""Options that several commands share, and the collection that they name."""

from collections.abc import Sequence

import click

import quoth
from quoth.cli.terminal import progress_bar, short_path, warn


def _parse_where(_context: click.Context, _option: click.Parameter, pairs: Sequence[str]) -> quoth.Where | None:
    where: dict[str, list[str]] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (key and equals and value):
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE")
        where.setdefault(key, []).append(value)
    return where or None


existing_file = click.Path(exists=True, dir_okay=False)
questions_argument = click.argument("questions", type=existing_file)
key_option = click.option("--key", type=existing_file, help="The answers, if QUESTIONS lacks them.")
paths_argument = click.argument("paths", nargs=-1, type=click.Path(readable=False))
index_option = click.option("--index", type=click.Path(readable=False), help="An index: a folder or an OpenSearch URL.")
system_option = click.option("--system", type=click.Choice(quoth.SYSTEM_NAMES), default="quoth", show_default=True)
effort_option = click.option(
    "--effort",
    type=click.Choice([effort.value for effort in quoth.Effort]),
    default="normal",
    show_default=True,
    help="How much to read for each question.",
)
where_option = click.option(
    "--where",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_parse_where,
    help="Use only the documents with this metadata, or path=PREFIX, after=DATE, before=DATE. Repeatable.",
)
language_option = click.option(
    "--language", type=click.Choice(quoth.LANGUAGES), help="The language, if it should not be detected."
)
reader_option = click.option("--reader", type=click.Path(), help="The folder of another reader model.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def open_collection(paths: Sequence[str], index: str | None, reader: str | None = None) -> quoth.Collection:
    """An existing index, or the cached one for `paths`, brought up to date."""
    if bool(paths) == (index is not None):
        raise click.UsageError("give either the PATHs of your documents or --index INDEX")
    if index is not None:
        return quoth.Collection(index, create=False, reader=reader)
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
