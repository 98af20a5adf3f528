"""`quoth serve`: the web page and the HTTP API."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

import quoth
from quoth.cli import options
from quoth.cli.sources import open_collection, sync
from quoth.cli.terminal import say
from quoth.cli.watch import watching


@click.command(context_settings={"show_default": True})
@options.paths_or_index
@click.option("--host", default="127.0.0.1", help="The address to listen on. Any but loopback needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option("--write", is_flag=True, help="Let clients add and remove documents. Needs --index.")
@click.option("--token-file", type=click.File("rb"), help="A file that holds the token. Or set QUOTH_TOKEN.")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="Answer to this name too. Repeatable.")
@click.option("--workers", type=click.IntRange(1), show_default="cores + 1", help="Requests worked on at once.")
@click.option("--queue", type=click.IntRange(0), default=64, help="Requests that may wait; more get a 503.")
@click.option("--max-upload", type=click.IntRange(1), default=32, metavar="MB", help="The largest upload.")
@options.reader_option
def serve(
    paths: tuple[str, ...],
    index: str | None,
    host: str,
    port: int,
    write: bool,
    token_file: BinaryIO | None,
    hosts: tuple[str, ...],
    workers: int | None,
    queue: int,
    max_upload: int,
    reader: str | None,
) -> None:
    """Serve a web page and an HTTP API for your documents.

    They are the files and folders of PATHS, which it follows as they change, or an index. Given both, it keeps the
    index in step with PATHS.
    """
    from quoth import server

    settings = server.Settings(
        writable=write,
        token=token_file.read().decode("latin-1").strip() if token_file else os.environ.get("QUOTH_TOKEN") or None,
        hosts=(host, *hosts),
        watched=tuple(str(Path(path).expanduser().resolve()) for path in paths),
        workers=workers,
        queue=queue,
        max_upload=max_upload * server.MEGABYTE,
    )
    address = server.Address.resolve(host, port)
    if not address.is_loopback and settings.token is None:
        raise click.UsageError(f"other machines can reach {host}, so it needs a token: set QUOTH_TOKEN or --token-file")
    if write and index is None:
        raise click.UsageError("--write needs --index INDEX, a folder in which uploads will be kept")
    with address.listen() as listener, _open(paths, index, write, reader) as collection:
        app = server.create_app(collection, settings)
        quoth.warm_up(reader)
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        with watching(collection, paths):
            say(f"Serving at {url} ({'writable' if write else 'read-only'}). Press Ctrl-C to stop.", err=True)
            server.serve(app, listener)


def _open(paths: Sequence[str], index: str | None, write: bool, reader: str | None) -> quoth.Collection:
    """An index is created only if there is a way to fill it."""
    if index is None or not (paths or write):
        return open_collection(paths, index, reader)
    collection = quoth.Collection(index, reader=reader)
    if paths:
        sync(collection, paths)
    return collection
