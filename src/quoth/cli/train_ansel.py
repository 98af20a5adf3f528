"""`quoth train-ansel`: learn the weights of predictive annotation's selector."""

import json
from pathlib import Path

import click

from quoth.cli import options
from quoth.cli.terminal import print_json


@click.command("train-ansel")
@options.questions_argument
@options.paths_argument
@options.index_option
@options.key_option
@click.option("--output", type=click.Path(dir_okay=False), help="Write the weights to this file as well.")
@options.language_option
def train_ansel(
    questions: str, paths: tuple[str, ...], index: str | None, key: str | None, output: str | None, language: str | None
) -> None:
    """Learn AnSel's weights from QUESTIONS and their answers, and print them as `--weights` reads them."""
    from quoth import evaluate

    texts = {str(question.id): question.text for question in evaluate.read_questions(questions)}
    records = evaluate.read_key(key) if key else evaluate.read_key(questions, "jsonl")
    known = [{**record, "question": texts[str(record["id"])]} for record in records if str(record["id"]) in texts]
    with options.open_collection(paths, index) as collection:
        weights = evaluate.train_ansel(collection, known, language)
    print_json(weights)
    if output:
        Path(output).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
