"""`quoth index`, `quoth remove` and `quoth cache`: look after indexes."""

from pathlib import Path

import click

import quoth
from quoth.cli import options
from quoth.cli.terminal import print_json, safe, say, short_path

_index_option = click.option(
    "--index",
    "location",
    required=True,
    type=click.Path(readable=False),
    help="A folder or an OpenSearch URL.",
)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, readable=False))
@_index_option
@options.language_option
@options.json_option
def index(paths: tuple[str, ...], location: str, language: str | None, as_json: bool) -> None:
    """Create an index of the documents under PATHS, or bring it up to date."""
    with quoth.Collection(location) as collection:
        report = options.sync(collection, paths, language)
        if as_json:
            print_json({**report.to_dict(), "documents": len(collection)})
        else:
            say(f"Files: {report}. Documents in the index: {len(collection):,}.")


@click.command()
@click.argument("ids", nargs=-1, required=True)
@_index_option
def remove(ids: tuple[str, ...], location: str) -> None:
    """Remove documents from an index, by id or by path."""
    with quoth.Collection(location, create=False) as collection:
        paths = {doc: str(Path(doc).resolve()) for doc in ids if doc not in collection}
        collection.remove(*(paths.get(doc, doc) for doc in ids))


@click.command()
@click.argument("action", type=click.Choice(["list", "clear"]), default="list")
def cache(action: str) -> None:
    """List or clear the indexes that `quoth ask QUESTION PATH` keeps. They hold copies of your documents."""
    entries = quoth.clear_cache() if action == "clear" else quoth.cache_entries()
    for entry in entries:
        paths = ", ".join(map(short_path, entry.paths))
        say(safe(f"{'Cleared ' * (action == 'clear')}{entry.size / 1e6:.1f} MB for {paths} in {entry.folder}"))
    if not entries:
        say("The cache is empty.")
