"""`quoth choose`: multiple choice."""

from collections.abc import Sequence
from typing import Any

import click

import quoth
from quoth.cli import options
from quoth.cli.sources import open_collection
from quoth.cli.terminal import dim, print_json, safe, say, show_evidence
from quoth.cli.text_command import TextCommand


@click.command(cls=TextCommand)
@click.argument("question")
@click.option("--option", "offered", multiple=True, required=True, help="A possible answer. Give two or more.")
@options.asking_options
@options.system_option("choose")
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
    """Answer a multiple-choice question from your documents.

    They are the files and folders of PATHS, or an index.
    """
    with open_collection(paths, index, reader) as collection:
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
