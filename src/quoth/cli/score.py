"""`quoth score`: measure runs against a key."""

from pathlib import Path
from typing import Any

import click

import quoth
from quoth.cli import options
from quoth.cli.tables import show_table
from quoth.cli.terminal import print_json, safe, say


@click.command()
@click.argument("key", type=options.existing_file)
@click.argument("runs", nargs=-1, required=True, type=options.existing_file)
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "patterns", "answers", "judgments", "ave"]),
    help="KEY's format, if it should not be detected.",
)
@click.option("--answers", type=options.existing_file, help="TREC's answer key, which names supporting documents.")
@click.option("--judgments", type=options.existing_file, help="TREC's judgments, which overrule the patterns.")
@click.option("--bytes", "fragment_bytes", type=click.IntRange(min=1), help="Answers are fragments of up to this size.")
@click.option("--limit", type=click.IntRange(min=1), help="Score only the key's first questions.")
@click.option("--language", type=click.Choice(quoth.LANGUAGES), default="en", help="Whose articles to ignore.")
@options.json_option
def score(
    key: str,
    runs: tuple[str, ...],
    form: str | None,
    answers: str | None,
    judgments: str | None,
    limit: int | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Score runs against a key.

    KEY holds JSON Lines of questions with their answers; TREC patterns, answers or judgments; or AVE XML.
    """
    from quoth import evaluate

    if form is None and not Path(key).is_file():
        raise click.UsageError("KEY is a pipe, which can be read only once: give its --format")
    if (form or evaluate.key_format(key)) == "ave":
        for run in runs:
            _score_ave(key, run, limit, as_json)
        return
    questions = evaluate.read_key(key, form, answers=answers, judgments=judgments)[:limit]
    for run in runs:
        measures = evaluate.score(questions, evaluate.read_run(run), **how)
        if as_json:
            print_json({"run": run, **measures})
        else:
            _show(run, measures)


def _score_ave(key: str, run: str, limit: int | None, as_json: bool) -> None:
    from quoth import evaluate

    questions, decisions = evaluate.read_ave(key)[:limit], evaluate.read_ave_run(run)
    if all(answer.correct is None for question in questions for answer in question.answers):
        raise quoth.InputError(f"{key}: no answer has a gold value, VALIDATED or REJECTED")
    overall, kinds = evaluate.score_ave(questions, decisions), evaluate.score_ave_by_kind(questions, decisions)
    if as_json:
        print_json({"run": run, **overall, "by_kind": kinds})
    else:
        _show_columns(run, {"all": overall, **kinds})


def _show(run: str, measures: dict[str, Any]) -> None:
    _show_columns(run, {name: measures[name] for name in ("strict", "lenient") if measures[name]})
    say(
        "{n:,} questions: exact match {exact}% ({exact_surest_half}% on the surest half), F1 {f1}, "
        "calibration error {calibration_error}".format(**measures)
    )


def _show_columns(run: str, columns: dict[str, dict[str, float]]) -> None:
    names = next(iter(columns.values()))
    show_table([safe(run), *columns], [[name, *(column[name] for column in columns.values())] for name in names])
