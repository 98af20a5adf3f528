"""The three classic systems on the four suites, and the fitting of their AnSel and confidence weights."""

import argparse
import time
from itertools import chain
from pathlib import Path

import quoth
from bench.suites import Suite, suites
from bench.tables import table_head, table_row
from quoth.evaluate import is_right, score
from quoth.evaluate.training import fit_ansel, labelled_spans
from quoth.select.logistic import Options, fit_choices
from quoth.systems.classic import Signs

SYSTEMS = {
    "multitext": quoth.MultiText(),
    "predictive": quoth.Predictive(),
    "werlect": quoth.Predictive(selector="werlect"),
    "prodicos": quoth.Prodicos(),
}
SHORT_RUN = 50  # bytes
FITTED_ON = 300  # tuning questions from each suite, so that none outweighs the others

Opened = list[tuple[Suite, quoth.Collection]]


def measure(suite: Suite, collection: quoth.Collection, name: str, size: int | None) -> dict:
    questions, run = suite.reported(), []
    for question in questions:
        started = time.process_time()
        result = collection.ask(question["question"], system=SYSTEMS[name], fragment_bytes=size)
        answers = [{"text": each.text, "confidence": each.confidence} for each in result.candidates]
        run.append({"id": question["id"], "answers": answers, "seconds": time.process_time() - started})
    return score(questions, run, suite.language, size)


def report(opened: Opened) -> None:
    print(
        table_head(["Suite", "System", "MRR, 50 bytes", "MRR, exact", "Exact %", "F1", "Calibration error", "CPU ms"])
    )
    for suite, collection in opened:
        for name in SYSTEMS:
            short, exact = (measure(suite, collection, name, size) for size in (SHORT_RUN, None))
            cells = [short["mrr"], *(exact[key] for key in ("mrr", "exact", "f1", "calibration_error"))]
            print(table_row([suite.name, name, *cells, max(short["mean_ms"], exact["mean_ms"])]), flush=True)


def report_ansel(opened: Opened) -> None:
    spans = (labelled_spans(collection, suite.tuning()[:FITTED_ON]) for suite, collection in opened)
    print(fit_ansel(chain.from_iterable(spans)))


def outcomes(suite: Suite, collection: quoth.Collection, name: str) -> list[Options]:
    """Each candidate's signs, as a choice between right and wrong. Every other question gets fragments."""
    choices: list[Options] = []
    for number, question in enumerate(suite.tuning()[:FITTED_ON]):
        size = SHORT_RUN if number % 2 else None
        result = collection.ask(question["question"], system=SYSTEMS[name], fragment_bytes=size, explain=True)
        for row in (row for step in result.steps if step.stage == "select" for row in step.rows):
            right, signs = is_right(question, row["text"], suite.language, size), [row[s] for s in Signs._fields]
            choices.append([(signs, right), ([0] * len(signs), not right)])
    return choices


def report_confidence(opened: Opened) -> None:
    for name in SYSTEMS:
        weights = fit_choices([choice for pair in opened for choice in outcomes(*pair, name)])
        print(name, Signs(*(round(weight, 2) for weight in weights)), flush=True)


def main() -> None:
    jobs = {"scores": report, "ansel": report_ansel, "confidence": report_confidence}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--indexes", type=Path, required=True, help="the folder that keeps the suites' indexes")
    parser.add_argument("--report", choices=jobs, default="scores", help="the scores, or freshly fitted weights")
    arguments = parser.parse_args()
    jobs[arguments.report]([(suite, suite.collection(arguments.indexes)) for suite in suites(arguments.data)])


if __name__ == "__main__":
    main()
