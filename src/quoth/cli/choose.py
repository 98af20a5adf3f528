"""`quoth choose`: multiple choice."""

from collections.abc import Sequence
from typing import Any

import click

import quoth
from quoth.cli import options
from quoth.cli.terminal import dim, print_json, safe, say, show_evidence


@click.command()
@click.argument("question")
@options.paths_argument
@click.option("--option", "offered", multiple=True, required=True, help="A possible answer. Give two or more.")
@options.index_option
@options.system_option
@options.effort_option
@options.where_option
@options.language_option
@options.reader_option
@options.json_option
def choose(
    question: str,
    paths: tuple[str, ...],
    offered: tuple[str, ...],
    index: str | None,
    reader: str | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Pick the option that the documents under PATHS, or an index, give as the answer to QUESTION."""
    with options.open_collection(paths, index, reader) as collection:
        choice = collection.choose(question, offered, **how)
    if as_json:
        print_json(choice.to_dict())
    else:
        _show(choice, offered)


def _show(choice: quoth.Choice, offered: Sequence[str]) -> None:
    if choice.option is None:
        say(f"{click.style('No answer', bold=True)}: the documents do not say.")
        return
    for number, (option, confidence) in enumerate(zip(offered, choice.confidences, strict=True)):
        is_chosen = number == choice.option
        say(f"{'>' if is_chosen else ' '} {click.style(safe(option), bold=is_chosen)}  {dim(f'({confidence:.0%})')}")
    for evidence in dict.fromkeys(choice.evidence):
        show_evidence(evidence)
