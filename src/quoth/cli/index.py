"""`quoth index`, `quoth remove` and `quoth cache`: look after indexes."""

from pathlib import Path

import click

import quoth
from quoth.cli import options
from quoth.cli.sources import sync
from quoth.cli.terminal import print_json, safe, say, short_path


@click.command("index")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, readable=False))
@options.required_index_option
@options.language_option
@options.json_option
def index_paths(paths: tuple[str, ...], index: str, language: str | None, as_json: bool) -> None:
    """Create an index of files and folders, or bring it up to date."""
    with quoth.Collection(index) as collection:
        report = sync(collection, paths, language)
        if as_json:
            print_json({**report.to_dict(), "documents": len(collection)})
        else:
            say(f"Files: {report}. Documents in the index: {len(collection):,}.")


@click.command()
@click.argument("ids", nargs=-1, required=True)
@options.required_index_option
def remove(ids: tuple[str, ...], index: str) -> None:
    """Remove documents from an index, by id or by path."""
    with quoth.Collection(index, create=False) as collection:
        collection.remove(*(Path(doc) if doc not in collection and Path(doc) in collection else doc for doc in ids))


@click.command()
@click.argument("action", type=click.Choice(["list", "clear"]), default="list")
def cache(action: str) -> None:
    """List or clear the cached indexes.

    `quoth ask QUESTION PATH` keeps one for each set of paths. They hold copies of your documents.
    """
    entries = quoth.clear_cache() if action == "clear" else quoth.cache_entries()
    for entry in entries:
        paths = ", ".join(map(short_path, entry.paths))
        say(safe(f"{'Cleared ' * (action == 'clear')}{entry.size / 1e6:.1f} MB for {paths} in {entry.folder}"))
    if not entries:
        say("The cache is empty.")
