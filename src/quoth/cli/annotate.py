"""`quoth annotate` and `quoth analyze`: what Quoth sees in a text and in a question."""

import json
import sys
from collections.abc import Iterator

import click

import quoth
from quoth.cli import options
from quoth.cli.terminal import dim, print_json, safe, say
from quoth.cli.text_command import TextCommand
from quoth.formats import decode


@click.command(cls=TextCommand)
@click.argument("text")
@click.option("--date", metavar="DATE", help="The text's own date, against which relative and yearless dates resolve.")
@options.language_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "xml"]),
    default="text",
    show_default=True,
    help="xml marks dates and times only.",
)
@options.json_option
def annotate(text: str, date: str | None, language: str | None, form: str, as_json: bool) -> None:
    """Mark the dates, quantities, names and acronyms in a text.

    If TEXT is -, it is read from standard input.
    """
    if as_json and form == "xml":
        raise click.UsageError("give either --json or --format xml")
    if text == "-":
        text = decode(sys.stdin.buffer.read())
    if form == "xml":
        say(quoth.annotate_xml(text, date, language=language))
        return
    annotations = quoth.annotate(text, date, language=language)
    if as_json or form == "json":
        print_json([annotation.to_dict() for annotation in annotations])
        return
    say("".join(_highlighted(text, annotations)).rstrip("\n"))
    for short, expansion in quoth.acronyms(text, language=language).items():
        say(dim(safe(f"{short} = {expansion}")))


@click.command(cls=TextCommand)
@click.argument("question")
@options.language_option
@options.json_option
def analyze(question: str, language: str | None, as_json: bool) -> None:
    """Show what a question asks for.

    That is its type, answer type, focus, entities, dates, strategy and queries.
    """
    fields = quoth.analyze(question, language=language).to_dict()
    if as_json:
        print_json(fields)
        return
    fields |= {f"{system} query": query for system, query in fields.pop("queries").items()}
    shown = {name.replace("_", " "): value for name, value in fields.items() if value and name != "question"}
    for name, value in shown.items():
        say(f"{dim(name.ljust(max(map(len, shown))))}  {_written(value)}")


def _highlighted(text: str, annotations: list[quoth.Annotation]) -> Iterator[str]:
    """Brackets and labels, so that the spans stand out without colour too."""
    position = 0
    for annotation in annotations:
        yield _safe_lines(text[position : annotation.start])
        yield click.style(f"[{_safe_lines(text[annotation.start : annotation.end])}]", fg="green", bold=True)
        yield dim(f"({annotation.type} {_written(annotation.value)})" if annotation.value else f"({annotation.type})")
        position = annotation.end
    yield _safe_lines(text[position:])


def _safe_lines(text: str) -> str:
    return "\n".join(map(safe, text.split("\n")))


def _written(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    if isinstance(value, dict):
        amount = "..".join(str(value[name]) for name in ("number", "low", "high") if name in value)
        return safe(f"{amount} {value.get('unit') or ''}".rstrip())
    return safe(value if isinstance(value, str) else json.dumps(value))
