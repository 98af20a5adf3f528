"""`quoth train-ansel`: learn the weights of predictive annotation's selector."""

import json
from pathlib import Path

import click

from quoth.cli import options
from quoth.cli.sources import open_collection
from quoth.cli.terminal import print_json


@click.command("train-ansel")
@options.questions_argument
@options.paths_or_index
@options.key_option
@click.option("--output", type=click.Path(dir_okay=False), help="Write the weights to this file as well.")
@options.language_option
def train_ansel(
    questions: str, paths: tuple[str, ...], index: str | None, key: str | None, output: str | None, language: str | None
) -> None:
    """Learn AnSel's weights from questions and their answers.

    They are printed as `--weights` reads them.
    """
    from quoth import evaluate

    known = evaluate.read_known_questions(questions, key)
    with open_collection(paths, index) as collection:
        weights = evaluate.train_ansel(collection, known, language)
    print_json(weights)
    if output:
        Path(output).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
