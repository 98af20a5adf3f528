"""`quoth ask`: the main job."""

from typing import Any

import click

import quoth
from quoth.cli import options
from quoth.cli.prompt import prompt
from quoth.cli.sources import exists, open_collection
from quoth.cli.system_options import system_options
from quoth.cli.terminal import dim, print_json, safe, say, short_path, show_evidence
from quoth.cli.text_command import TextCommand

_SOURCES_SHOWN = 2
_WORTH_SHOWING = 0.1  # the confidence of a runner-up
_REASONS = {
    quoth.Reason.EMPTY_COLLECTION: "there are no documents to read",
    quoth.Reason.NO_PASSAGE: "no passage matches the question",
    quoth.Reason.NOT_STATED: "the documents do not state it",
    quoth.Reason.YES_NO: "a yes/no question cannot be answered by a quotation",
    quoth.Reason.ARITHMETIC: "the question needs arithmetic",
}


@click.command(cls=TextCommand)
@click.argument("question", required=False)
@options.asking_options
@system_options
@click.option("--explain", is_flag=True, help="Show each stage's work.")
@options.json_option
def ask(
    question: str | None,
    paths: tuple[str, ...],
    index: str | None,
    reader: str | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Answer a question by quoting your documents.

    They are the files and folders of PATHS, or an index. With no QUESTION, open a prompt that keeps the model warm.
    """
    if question and index is None and _are_paths(question, paths):
        paths = (question, *paths)
        question = None
    elif question and paths and len(question.split()) == 1 and not exists(paths[0]):
        raise click.UsageError(f"{paths[0]}: no such file or folder. The question comes first, in quotes")
    with open_collection(paths, index, reader) as collection:

        def reply(asked: str) -> None:
            result = collection.ask(asked, **how)
            if as_json:
                print_json(result.to_dict())
            else:
                _show_result(result, is_filtered=how["where"] is not None)

        if question is None:
            prompt(reply)
        else:
            reply(question)


def _show_result(result: quoth.Result, is_filtered: bool) -> None:
    for step in result.steps:
        _show_step(step)
    if result.read_as:
        say(dim(f"Read as: {safe(result.read_as)}"))
    if result.answer:
        _show_answer(result.answer)
    elif result.reason:
        scope = " among the documents that --where leaves" if is_filtered and result.reason == "no_passage" else ""
        say(f"{click.style('No answer', bold=True)}: {_REASONS[result.reason]}{scope}.")
    if result.closest:
        say(dim("  The closest passage:"))
        show_evidence(result.closest, highlight=False)
    others = result.candidates
    if result.answer:
        others = [candidate for candidate in others[1:] if candidate.confidence >= _WORTH_SHOWING]
    if others:
        listed = "; ".join(f"{safe(candidate.text)} ({candidate.confidence:.0%})" for candidate in others)
        say(dim(f"  {'Other' if result.answer else 'Rejected'} candidates: {listed}"))


def _show_answer(answer: quoth.Candidate) -> None:
    items = f", a list of {len(answer.items)}" if answer.items else ""
    say(f"{click.style(safe(answer.text), bold=True)}  {dim(f'(confidence {answer.confidence:.0%}{items})')}")
    for evidence in answer.evidence[:_SOURCES_SHOWN]:
        show_evidence(evidence)
    if more := dict.fromkeys(short_path(evidence.doc) for evidence in answer.evidence[_SOURCES_SHOWN:]):
        say(dim(f"  Also in {safe(', '.join(more))}"))


def _show_step(step: quoth.Step) -> None:
    say(click.style(step.stage, bold=True))
    for row in step.rows:
        cells = (f"{dim(f'{name}=')}{_cell(value)}" for name, value in row.items() if value not in (None, []))
        say(f"  {'  '.join(cells)}")
    say()


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_cell, value))}]"
    return f"{value:.4g}" if isinstance(value, float) else safe(str(value))


def _are_paths(first: str, others: tuple[str, ...]) -> bool:
    """Whether the first argument is a path too. A one-word question may happen to name a folder."""
    return exists(first) and (not others or not first.isalnum())
