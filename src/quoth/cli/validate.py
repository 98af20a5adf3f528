"""`quoth validate`: check one answer, a JSON Lines batch, or an AVE file."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

import quoth
from quoth.cli import options
from quoth.cli.sources import open_collection
from quoth.cli.terminal import dim, print_json, safe, say, show_evidence
from quoth.cli.text_command import TextCommand
from quoth.errors import errors_at
from quoth.formats import json_lines

_COLOURS = {quoth.Verdict.SUPPORTED: "green", quoth.Verdict.CONTRADICTED: "red", quoth.Verdict.UNSUPPORTED: "yellow"}
_SOURCES_SHOWN = 2
Check = Callable[..., quoth.Validation]


@click.command(cls=TextCommand)
@click.argument("question", required=False)
@click.argument("answer", required=False)
@click.option("--text", "texts", multiple=True, metavar="PASSAGE", help="A passage to check against. Repeatable.")
@click.option("--date", metavar="DATE", help="The date of the --text passages, in ISO 8601.")
@click.option("--batch", type=click.Path(path_type=Path), help="Check each line of a JSON Lines file, and print JSON.")
@click.option("--ave", type=click.Path(path_type=Path), help="Check a whole AVE file, and print an AVE run.")
@options.asking_options
@options.system_option("validate")
@click.option("--every-strategy", is_flag=True, help="With prodicos, accept the best answer of any strategy.")
@options.json_option
def validate(
    question: str | None,
    answer: str | None,
    paths: tuple[str, ...],
    index: str | None,
    texts: tuple[str, ...],
    date: str | None,
    batch: Path | None,
    ave: Path | None,
    reader: str | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Say whether your documents support an answer.

    They are the files and folders of PATHS, an index, or --text passages.
    """
    on_texts: Check = partial(quoth.validate, reader=reader, **how)
    if date and not texts:
        raise click.UsageError("--date is the date of --text passages")
    if ave:
        if question or index or texts or batch or as_json:
            raise click.UsageError("--ave holds its own questions, answers and passages, and prints an AVE run")
        _check_ave(ave, on_texts, how["language"])
    elif batch:
        if question or texts:
            raise click.UsageError("--batch holds its own questions and answers: add only --index")
        with ExitStack() as stack:
            collection = None if index is None else stack.enter_context(open_collection((), index, reader))
            _check_batch(batch, on_texts, None if collection is None else partial(collection.validate, **how))
    elif question is None or answer is None:
        raise click.UsageError("give a QUESTION and an ANSWER, or --batch FILE, or --ave FILE")
    elif bool(texts) == bool(paths or index is not None):
        raise click.UsageError("give one of: the PATHs of your documents, --index INDEX, --text PASSAGE")
    elif texts:
        _show(on_texts(question, answer, _records(list(texts), date)), as_json)
    else:
        with open_collection(paths, index, reader) as collection:
            _show(collection.validate(question, answer, **how), as_json)


def _show(validation: quoth.Validation, as_json: bool) -> None:
    if as_json:
        print_json(validation.to_dict())
        return
    verdict = click.style(validation.verdict.capitalize(), fg=_COLOURS[validation.verdict], bold=True)
    chance = dim(f"(your answer is {validation.confidence:.0%} likely to be right)")
    say(f"{verdict}: {safe(validation.reason)}  {chance}")
    for evidence in validation.evidence[:_SOURCES_SHOWN]:
        show_evidence(evidence)
    if validation.correction and validation.verdict != quoth.Verdict.CONTRADICTED:
        say(f"  The documents' own answer: {click.style(safe(validation.correction.text), bold=True)}")


def _records(passages: object, date: object) -> list[Any]:
    if not isinstance(passages, list):
        raise quoth.InputError('"passages" must be a list')
    return [{"date": date} | (each if isinstance(each, dict) else {"text": each}) for each in passages]


def _check_batch(path: Path, on_texts: Check, on_index: Check | None) -> None:
    for number, row in json_lines(path):
        with errors_at(f"{path}: line {number}"):
            question, answer = row.get("question"), row.get("answer")
            if "passage" in row or "passages" in row:
                passages = [row["passage"]] if "passage" in row else row["passages"]
                validation = on_texts(question, answer, _records(passages, row.get("date")))
            elif on_index:
                validation = on_index(question, answer)
            else:
                raise quoth.InputError('it has no "passage" or "passages", and no --index was given')
        print_json({"id": row.get("id", number), **validation.to_dict()})


def _check_ave(path: Path, on_texts: Check, language: str | None) -> None:
    from quoth.evaluate import decide, read_ave

    for question in read_ave(path):
        code = language or question.known_language
        judged = []
        for answer in question.answers:
            if not answer.text:  # a system that gave no answer
                judged.append((False, 0.0))
                continue
            with errors_at(f"{path}: question {question.id}, answer {answer.id}"):
                validation = on_texts(question.text, answer.text, [answer.passage], language=code)
            judged.append((validation.verdict == quoth.Verdict.SUPPORTED, validation.confidence))
        for decision in decide(question, judged):
            say(safe(str(decision)))
