"""When Quoth answers and when it does not: on wiki-en with and without the article, on manuals and office papers.

python -m bench.abstention DATA INDEXES [--manuals FOLDER] [--guides FOLDER] [--effort EFFORT] [--plot FILE]
"""

import argparse
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from bench.suites import Suite, guide_suites, manuals_suite, office_suites, suites, without_own_article
from bench.tables import table_head, table_row


class Outcome(NamedTuple):
    confidence: float
    is_answerable: bool
    is_answered: bool
    is_right: bool  # the best candidate, whether or not it was given


def outcomes_of(suite: Suite, indexes: Path, effort: str) -> list[Outcome]:
    questions = suite.reported()
    with suite.collection(indexes) as collection:
        results = list(collection.ask_many((question["question"] for question in questions), effort=effort))
    return [
        Outcome(
            result.candidates[0].confidence if result.candidates else 0,
            bool(question["docs"]),
            result.answer is not None,
            bool(result.candidates) and suite.is_right(question, result.candidates[0].text),
        )
        for question, result in zip(questions, results, strict=True)
    ]


def percent(flags: list[bool]) -> str:
    return f"{100 * sum(flags) / len(flags):.1f}" if flags else ""


def plot(outcomes: dict[str, list[Outcome]], file: Path) -> None:
    from matplotlib.figure import Figure

    axes = Figure((7, 3.6), layout="constrained").subplots()
    for name, found in outcomes.items():
        right = accumulate(outcome.is_right for outcome in sorted(found, reverse=True, key=lambda o: o.confidence))
        points = [(100 * count / len(found), 100 * hits / count) for count, hits in enumerate(right, 1)]
        (line,) = axes.plot(*zip(*points[len(found) // 10 :], strict=True), label=name)
        given = [outcome.is_right for outcome in found if outcome.is_answered]
        axes.plot(100 * len(given) / len(found), float(percent(given)), "o", color=line.get_color())
    axes.set(xlabel="Questions answered, surest first, % (a dot marks the default)", ylabel="Exactly right, %")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    axes.figure.savefig(file, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path)
    parser.add_argument("--manuals", type=Path)
    parser.add_argument("--guides", type=Path)
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--plot", type=Path)
    args = parser.parse_args()
    public = suites(args.data)
    files = [manuals_suite(args.data, args.manuals)] if args.manuals else []
    files += guide_suites(args.guides) if args.guides else []
    files += office_suites()
    outcomes = {suite.name: outcomes_of(suite, args.indexes, args.effort) for suite in public + files}

    heads = ["Answered, if answerable", "Right, if answered", "Silent, if unanswerable", "Right or rightly silent"]
    print(table_head(["%", *heads]))
    for name, found in outcomes.items():
        columns = (
            [o.is_answered for o in found if o.is_answerable],
            [o.is_right for o in found if o.is_answered],
            [not o.is_answered for o in found if not o.is_answerable],
            [o.is_right if o.is_answered else not o.is_answerable for o in found],
        )
        print(table_row([name, *map(percent, columns)]), flush=True)
    lacking = without_own_article(public[0], public[0].reported())
    silent = [collection.ask(q["question"], effort=args.effort).answer is None for collection, q in lacking]
    print(table_row(["wiki-en without the question's article", "", "", percent(silent), ""]))
    if args.plot:
        plot({suite.name: outcomes[suite.name] for suite in public}, args.plot)


if __name__ == "__main__":
    main()
