"""Teach the model in SOURCE to read working documents, and write a checkpoint to OUT.

It learns from the passages in training/passages/, and rehearses a sample of MIX so as not to forget prose.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from training import models, sets
from training.fitting import Settings, fit
from training.sets import ReadingSet, Row

PASSAGES = Path(__file__).parent / "passages"
REHEARSED = {"squad": 500, "squad2-none": 100, "nq": 250, "tydiqa": 100, "piaf": 350}  # questions


def written_rows(path: Path) -> Iterator[Row]:
    """An answer stands where it first occurs as whole words: "-n" is not in "--dry-now"."""
    for line in path.read_bytes().splitlines():
        passage = json.loads(line)
        for question, answer in passage["questions"]:
            row = sets.row(question, passage["context"], answer, passage["title"])
            if answer and (whole := re.search(rf"(?<![\w-]){re.escape(answer)}(?!\w)", passage["context"])):
                row["answers"][0]["start"] = whole.start()
            yield row


def sample(data: ReadingSet, count: int) -> ReadingSet:
    questions = data["questions"]
    return {**data, "questions": Random(0).sample(questions, min(count, len(questions))), "weight": 1}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("source", type=models.FOLDER)
@click.argument("mix", type=sets.FILE)
@click.argument("out", type=Path)
@click.option("--steps", type=click.IntRange(1), required=True)
@click.option("--rate", default=6e-5, help="Highest learning rate.")
@click.option("--rows", type=click.IntRange(1), default=8, help="Rows of 384 tokens in a batch.")
def main(source: Path, mix: Path, out: Path, steps: int, rate: float, rows: int) -> None:
    public = sets.read_packed(mix)["train"]
    data = [sample(public[name], count) for name, count in REHEARSED.items() if name in public]
    data += [{**sets.pack(list(written_rows(path))), "novel": True} for path in sorted(PASSAGES.glob("*.jsonl"))]
    settings = Settings(steps, rate, rows, dropout=0, imitation=0.5, head_boost=2, look_alikes=1)
    fit(models.load(source), data, settings).save(out)


if __name__ == "__main__":
    main()
