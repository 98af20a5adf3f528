"""Fit validation.json for a reader: python -m training.validation.fit DATA [--reader FOLDER]

It uses no question that the benchmarks report on.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from bench.data import rows
from bench.suites import suites
from bench.validation import REPORTED, SETS
from quoth.choice.weighing import supports_of
from quoth.corpus import documents_from
from quoth.index.texts import TextsView
from quoth.reader import MODEL
from quoth.select.logistic import fit_choices
from quoth.systems.pipeline import make_request
from quoth.validation.judge import hear
from quoth.validation.scoring import WEIGHTS_FILE

Options = list[tuple[dict[str, float], bool]]
_OPTIONS = 4


def balanced_rows(path: Path, count: int) -> list[dict]:
    """As many right answers as wrong ones, so that no set's own odds become the model's."""
    everything = rows(path)
    reported = {row["question"] for row in everything[:REPORTED]}
    free = [row for row in everything[REPORTED:] if row["question"] not in reported]
    random.Random(0).shuffle(free)
    right, wrong = ([row for row in free if row["label"] == label][: count // 2] for label in (True, False))
    return [row for pair in zip(right, wrong, strict=False) for row in pair]


def validations(data: Path, count: int, reader: Path) -> Iterator[Options]:
    """Only the answers that pass the checks are ever weighed, so only those are fitted."""
    for name in SETS:
        for row in balanced_rows(data / "validation" / f"{name}.jsonl.gz", count):
            request = make_request(row["question"], view_of(row["passage"]))
            if not request.question.unquotable and (hearing := hear(request, row["answer"], reader)).fault is None:
                yield [(hearing.signs, row["label"]), ({}, not row["label"])]


def choices(data: Path, count: int, reader: Path) -> Iterator[Options]:
    """Wikipedia questions made multiple-choice: the wrong options answer other questions about the same article."""
    for suite in (suite for suite in suites(data) if suite.name.startswith("wiki")):
        by_article = defaultdict(list)
        for question in suite.tuning():
            by_article[question["docs"][0]].append(question)
        articles = [article for article, questions in by_article.items() if len(questions) >= _OPTIONS]
        texts = {row["id"]: row["text"] for row in rows(suite.documents)}
        shuffler = random.Random(0)
        for article in islice(cycle(articles), count):
            questions = shuffler.sample(by_article[article], _OPTIONS)
            options = list(dict.fromkeys(question["answers"][0] for question in questions))
            supports = supports_of(make_request(questions[0]["question"], view_of(texts[article])), options, reader)
            if any(support.is_backed for support in supports):
                yield [(support.signs, number == 0) for number, support in enumerate(supports)]


def view_of(text: str) -> TextsView:
    return TextsView(documents_from([{"id": "0", "text": text}]))


def fit(examples: list[Options]) -> dict[str, float]:
    names = list(examples[0][0][0])
    table = [[([signs.get(name, 0.0) for name in names], right) for signs, right in options] for options in examples]
    return {name: round(weight, 4) for name, weight in zip(names, fit_choices(table), strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reader", type=Path, default=MODEL)
    parser.add_argument("--rows", type=int, default=800, help="of each validation set")
    parser.add_argument("--questions", type=int, default=150, help="of each language, for multiple choice")
    arguments = parser.parse_args()
    weights = {
        "validate": fit(list(validations(arguments.data, arguments.rows, arguments.reader))),
        "choose": fit(list(choices(arguments.data, arguments.questions, arguments.reader))),
    }
    text = json.dumps(weights, indent=2) + "\n"
    (arguments.reader / WEIGHTS_FILE).write_text(text, encoding="utf-8")
    print(text, end="")


if __name__ == "__main__":
    main()
