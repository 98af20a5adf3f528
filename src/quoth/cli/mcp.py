"""`quoth mcp`: tools for an agent."""

import click

import quoth
from quoth.cli import options
from quoth.cli.watch import watching


@click.command()
@options.paths_argument
@options.index_option
@options.reader_option
def mcp(paths: tuple[str, ...], index: str | None, reader: str | None) -> None:
    """Offer the documents under PATHS, or an index, to an MCP client over standard input and output."""
    from quoth.integrations.mcp import create_server

    with options.open_collection(paths, index, reader) as collection, watching(collection, paths):
        quoth.warm_up(reader)
        create_server(collection).run("stdio")
