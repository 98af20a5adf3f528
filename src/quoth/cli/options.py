"""Options that several commands share."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TypeAlias

import click

import quoth
from quoth.api import SYSTEMS_FOR

Callback: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Callback], Callback]


def stacked(*decorators: Decorator) -> Decorator:
    """The decorators as one, as if each were written above the next."""
    return lambda command: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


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
_index = partial(
    click.option, "--index", type=click.Path(readable=False), metavar="INDEX", help="A folder or an OpenSearch URL."
)
required_index_option = _index(required=True)
paths_or_index = stacked(click.argument("paths", nargs=-1, type=click.Path(readable=False)), _index())
_effort_option = click.option(
    "--effort",
    type=click.Choice([effort.value for effort in quoth.Effort]),
    default="normal",
    show_default=True,
    help="How much to read for each question.",
)
_where_option = click.option(
    "--where",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_parse_where,
    help="Use only the documents with this metadata, or path=PREFIX, after=DATE, before=DATE. Repeatable.",
)
language_option = click.option(
    "--language", type=click.Choice(quoth.LANGUAGES), help="The language, if it should not be detected."
)
reader_option = click.option("--reader", type=click.Path(), metavar="FOLDER", help="Another reader model.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
asking_options = stacked(paths_or_index, _effort_option, _where_option, language_option, reader_option)


def system_option(job: str) -> Decorator:
    """`--system`, among the systems that can do a command's job."""
    names = click.Choice(SYSTEMS_FOR[job])
    return click.option("--system", type=names, default="quoth", show_default=True, help="The method to use.")
