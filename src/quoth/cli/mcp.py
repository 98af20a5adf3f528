"""`quoth mcp`: tools for an agent."""

import click

import quoth
from quoth.cli import options
from quoth.cli.sources import open_collection
from quoth.cli.watch import watching


@click.command()
@options.paths_or_index
@options.reader_option
def mcp(paths: tuple[str, ...], index: str | None, reader: str | None) -> None:
    """Offer your documents to an agent, over MCP.

    They are the files and folders of PATHS, or an index. It speaks on standard input and output.
    """
    from quoth.integrations.mcp import create_server

    with open_collection(paths, index, reader) as collection, watching(collection, paths):
        quoth.warm_up(reader)
        try:
            create_server(collection).run("stdio")
        except* BrokenPipeError:
            pass  # the client has gone
