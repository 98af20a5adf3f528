"""Fine-tune a reader on PAIRS, and write a folder for `--reader` to OUT.

PAIRS has one JSON object a line: "question", "context", "answer" (words of the context, or null if it does not
answer) and, optionally, "title".
"""

import json
from pathlib import Path

import click

from training import models, sets
from training.export import export
from training.fitting import Settings, fit

SHIPPED = Path(__file__).parents[1] / "src/quoth/reader/model"


def pair(line: bytes) -> sets.Row:
    record = json.loads(line)
    match record:
        case {"question": str(question), "context": str(context), "answer": str() | None as answer}:
            if not question.strip() or not context.strip():
                raise ValueError("the question or the context is empty")
            if answer and answer not in context:
                raise ValueError(f"the context does not contain {answer!r}")
            return sets.row(question, context, answer, str(record.get("title") or ""))
    raise ValueError('"question" and "context" must be text, and "answer" text or null')


def read_pairs(path: Path) -> list[sets.Row]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                rows.append(pair(line))
        except ValueError as error:
            raise click.ClickException(f"{path}, line {number}: {error}") from error
    if not any(row["answers"] for row in rows):
        raise click.ClickException(f"{path} has no question with an answer")
    return rows


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("pairs", type=sets.FILE)
@click.argument("out", type=Path)
@click.option("--source", type=models.FOLDER, default=SHIPPED, show_default="the shipped reader")
@click.option("--steps", type=click.IntRange(1), default=300)
@click.option("--rate", default=3e-5, help="Highest learning rate.")
@click.option("--rows", type=click.IntRange(1), default=8, help="Rows of 384 tokens in a batch.")
def main(pairs: Path, out: Path, source: Path, steps: int, rate: float, rows: int) -> None:
    if out.exists():
        raise click.ClickException(f"{out} exists already: name a new folder")
    data, start = sets.pack(read_pairs(pairs)), models.load(source)
    # The source still teaches the keep heads which tokens an answer draws on.
    tuned = fit(start, [{**data, "novel": True}], Settings(steps, rate, rows, imitation=0, head_boost=1))
    export(tuned, out, float(start.weights.get("default.keep", 1)), dither=True)


if __name__ == "__main__":
    main()
