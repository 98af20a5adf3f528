"""`quoth run`: answer a file of questions."""

from typing import Any

import click

from quoth.cli import options
from quoth.cli.sources import open_collection
from quoth.cli.system_options import system_name, system_options
from quoth.cli.terminal import print_json, say


@click.command()
@options.questions_argument
@options.asking_options
@system_options
@click.option("--format", "form", type=click.Choice(["jsonl", "trec"]), default="jsonl", show_default=True)
@click.option(
    "--bytes", "fragment_bytes", type=click.IntRange(min=4), help="Answer in fragments of this size: TREC's 50 or 250."
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Questions asked at once.  [default: by the number of cores]")
def run(questions: str, paths: tuple[str, ...], index: str | None, reader: str | None, form: str, **how: Any) -> None:
    """Answer a file of questions, a line for each.

    QUESTIONS holds JSON Lines of {"id", "question"}, TREC topics, or a question on each line.
    """
    from quoth import evaluate

    asked, tag = evaluate.read_questions(questions), system_name(how["system"])
    with open_collection(paths, index, reader) as collection:
        for line in evaluate.run_questions(collection, asked, **how):
            if form == "jsonl":
                print_json(line)
            elif line["answers"]:
                say("\n".join(evaluate.trec_lines(line, tag)))
