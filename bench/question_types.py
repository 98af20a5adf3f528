"""Measure question analysis: answer types, and the questions that Quoth declines as unquotable.

    python -m bench.question_types DATA [--half tuning]

The rules were tuned on the even-numbered questions of each set. The odd-numbered ones are reported.
"""

import argparse
import time
from pathlib import Path

from bench.data import rows
from bench.suites import LANGUAGES
from quoth.language import get_language
from quoth.question import Analysis, analyze_question
from quoth.results import Reason

KINDS = ("person", "place", "date", "number")


def kind_found(analysis: Analysis) -> str:
    """The answer's category, as coarse as the data sets' labels."""
    return "number" if analysis.category in ("measure", "money") else analysis.category


def kind_labelled(row: dict) -> str:
    """What a Li and Roth question asks for. Groups, titles and descriptions of people are no persons."""
    if row["coarse"] == "NUM":
        return "date" if row["fine"] == "date" else "number"
    if row["coarse"] == "LOC":
        return "place"
    return "person" if (row["coarse"], row["fine"]) == ("HUM", "ind") else "any"


def show(name: str, outcomes: list[bool]) -> None:
    print(f"| {name} | {len(outcomes):,} | {100 * sum(outcomes) / len(outcomes):.1f} |")


def li_and_roth(questions: list[dict]) -> None:
    english = get_language("en")
    pairs = [(kind_labelled(row), kind_found(analyze_question(row["question"], english))) for row in questions]
    for kind in KINDS:
        show(f"Li and Roth, {kind}: right", [found == label for label, found in pairs if label == kind])
    show("Li and Roth, all four: right", [found == label for label, found in pairs if label in KINDS])
    show("Li and Roth, others: given one of the four", [found in KINDS for label, found in pairs if label == "any"])


def bilingual(name: str, questions: list[dict]) -> None:
    """Mintaka and QALD label dates, numbers and yes/no questions, each asked in both languages."""
    labels = [{"numerical": "number"}.get(row["type"], row["type"]) for row in questions]
    for code, field in ("fr", "question"), ("en", "question_en"):
        analyses = [analyze_question(row[field], get_language(code)) for row in questions]
        pairs = list(zip(labels, analyses, strict=True))
        typed = [kind_found(found) == label for label, found in pairs if label in KINDS]
        show(f"{name} {code}, date or number: right", typed)
        for group, is_boolean in ("yes/no", True), ("others", False):
            flags = [found.unquotable == Reason.YES_NO for label, found in pairs if (label == "boolean") == is_boolean]
            show(f"{name} {code}, {group}: flagged yes/no", flags)


def suite(name: str, questions: list[dict]) -> float:
    """These questions all have quotable answers. Returns the seconds that one takes."""
    language, started = get_language(LANGUAGES[name]), time.process_time()
    flags = [analyze_question(row["question"], language).unquotable is not None for row in questions]
    seconds = time.process_time() - started
    show(f"{name}: flagged unquotable", flags)
    return seconds / len(questions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["tuning", "report"], default="report")
    arguments = parser.parse_args()

    def half(name: str) -> list[dict]:
        return rows(arguments.data / name)[arguments.half == "report" :: 2]

    print("| Questions | How many | % |\n|---|--:|--:|")
    li_and_roth(half("annotation/classes-train.jsonl.gz"))
    bilingual("Mintaka", half("annotation/mintaka-fr-dev.jsonl.gz"))
    bilingual("QALD-9", half("annotation/qald9-fr.jsonl.gz"))
    seconds = {name: suite(name, half(f"{name}/questions.jsonl")) for name in LANGUAGES}
    print("\nms a question:", ", ".join(f"{name} {1000 * each:.3f}" for name, each in seconds.items()))


if __name__ == "__main__":
    main()
