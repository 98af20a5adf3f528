"""Multiple choice: python -m bench.choice DATA [--system multitext] [--trivia INDEX]

SciQ is asked of all its support paragraphs as one collection. The trivia set needs an index of DATA/large.
"""

import argparse
import time
from pathlib import Path

import quoth
from bench.data import rows
from quoth.evaluate.measures import calibration_error


def sciq(data: Path) -> tuple[quoth.Collection, list[dict]]:
    """The collection, and the questions that have a paragraph in it."""
    questions = [row for row in rows(data / "choice" / "sciq.jsonl") if row["support"]]
    collection = quoth.Collection()
    collection.add({"id": row["id"], "text": row["support"]} for row in questions)
    return collection, questions


def report(name: str, collection: quoth.Collection, questions: list[dict], system: str) -> None:
    started = time.perf_counter()
    choices = [collection.choose(row["question"], row["choices"], system=system) for row in questions]
    milliseconds = 1000 * (time.perf_counter() - started) / len(questions)
    answered = [
        (choice.confidences[choice.option], row["choices"][choice.option] == row["choices"][row["answer"]])
        for choice, row in zip(choices, questions, strict=True)
        if choice.option is not None
    ]
    right = sum(is_right for _, is_right in answered)
    print(
        f"{name}: {len(questions)} questions, {right / len(questions):.1%} right; answered "
        f"{len(answered) / len(questions):.1%}, and {right / max(len(answered), 1):.1%} of those right; "
        f"calibration error {calibration_error(answered):.2f}; {milliseconds:.0f} ms each"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--system", default="quoth", choices=["quoth", "multitext"])
    parser.add_argument("--trivia", metavar="INDEX", help="ask the trivia set of this index, in place of SciQ")
    parser.add_argument("--questions", type=int, default=300, help="of the trivia set")
    arguments = parser.parse_args()
    if arguments.trivia:
        questions = rows(arguments.data / "choice" / "trivia.jsonl")[: arguments.questions]
        report("trivia", quoth.Collection(arguments.trivia, create=False), questions, arguments.system)
    else:
        report("SciQ", *sciq(arguments.data), arguments.system)


if __name__ == "__main__":
    main()
