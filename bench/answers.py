"""The headline: accuracy on four suites at each effort, and speed beside Haystack in the same run.

python -m bench.answers DATA INDEXES [--peer PEER_PYTHON] [--peer-limit N] [--plot FILE]

Both sides answer one question at a time, with no cache of answers. The peer takes seconds a question, so it is
timed on the first N of wiki-en. Its accuracy with its usual settings comes from the full runs stored with the data.
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import NamedTuple

import quoth
from bench import peer
from bench.data import rows
from bench.suites import REPORTED, Suite, suites
from bench.tables import table_head, table_row
from quoth.evaluate import score

_USUAL = "Haystack, usual"


class Row(NamedTuple):
    name: str
    measures: dict[str, dict]  # by suite

    @property
    def milliseconds(self) -> float:
        return self.measures["wiki-en"]["mean_ms"]


def run_quoth(suite: Suite, indexes: Path, effort: str, reader: Path | None) -> dict:
    with suite.collection(indexes, reader) as collection:
        collection.ask(suite.tuning()[0]["question"], effort=effort)  # untimed, to warm up
        return score(suite.reported(), suite.run(collection, suite.reported(), effort=effort), suite.language)


def run_peer(python: str, suite: Suite, limit: int, model: str, passages: int) -> dict:
    options = ["--limit", str(limit), "--model", model, "--passages", str(passages)]
    command = [python, "-m", peer.__name__, suite.documents, suite.questions, *options]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return score(suite.reported()[:limit], map(json.loads, lines))


def peer_rows(python: str, every_suite: list[Suite], limit: int, quick_limit: int) -> list[Row]:
    stored = {suite: suite.questions.with_name("haystack.jsonl") for suite in every_suite}
    usual = {suite.name: score(suite.reported(), rows(run)) for suite, run in stored.items() if run.exists()}
    timed = run_peer(python, every_suite[0], limit, peer.USUAL_MODEL, peer.USUAL_PASSAGES)
    for measures in usual.values():
        del measures["mean_ms"]  # the stored runs were timed elsewhere
    usual["wiki-en"].update(mean_ms=timed["mean_ms"], p95_ms=timed["p95_ms"])
    quick = run_peer(python, every_suite[0], quick_limit, "deepset/tinyroberta-squad2", 3)
    return [Row(_USUAL, usual), Row("Haystack, quickest", {"wiki-en": quick})]


def print_tables(table: list[Row], names: list[str]) -> None:
    usual = next((row.milliseconds for row in table if row.name == _USUAL), None)
    print(table_head(["Exact %", *names, "Mean ms", "95th percentile", "Speed"]))
    for row in table:
        times = f"{row.milliseconds:,.1f}", f"{row.measures['wiki-en']['p95_ms']:,.0f}"
        speed = f"{usual / row.milliseconds:.0f}×" if usual else ""
        print(table_row([row.name, *_cells(row, names, "exact"), *times, speed]))
    for measure in ("f1", "mrr", "calibration_error", "mean_ms"):
        print(f"\n{table_head([measure, *names])}")
        for row in table:
            print(table_row([row.name, *_cells(row, names, measure)]))


def _cells(row: Row, names: list[str], measure: str) -> list[object]:
    return [row.measures.get(name, {}).get(measure, "") for name in names]


def plot(table: list[Row], file: Path) -> None:
    from matplotlib.figure import Figure

    axes = Figure((7, 3.4), layout="constrained").subplots()
    for side, colour in (("Quoth", "tab:green"), ("Haystack", "tab:gray")):
        points = {row.name: (row.milliseconds, row.measures["wiki-en"]["exact"]) for row in table if side in row.name}
        axes.plot(*zip(*points.values(), strict=True), marker="o", color=colour)
        for name, point in points.items():
            axes.annotate(name, point, (0, 8), textcoords="offset points", ha="center", fontsize=9)
    axes.set(xscale="log", xlabel="Milliseconds a question, on two CPU cores", ylabel="Exact answers on wiki-en, %")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.12, 0.2)
    axes.spines[["top", "right"]].set_visible(False)
    axes.figure.savefig(file, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path, help="a folder in which the suites' indexes are kept")
    parser.add_argument("--peer", help="an interpreter with torch, haystack-ai and transformers-haystack")
    parser.add_argument("--peer-limit", type=int, default=40)
    parser.add_argument("--quick-peer-limit", type=int, default=REPORTED)
    parser.add_argument("--efforts", nargs="+", choices=list(quoth.Effort), default=list(quoth.Effort))
    parser.add_argument("--reader", type=Path)
    parser.add_argument("--plot", type=Path)
    args = parser.parse_args()
    every_suite = suites(args.data)
    table = [
        Row(f"Quoth, {effort}", {s.name: run_quoth(s, args.indexes, effort, args.reader) for s in every_suite})
        for effort in args.efforts
    ]
    table += peer_rows(args.peer, every_suite, args.peer_limit, args.quick_peer_limit) if args.peer else []
    print_tables(table, [suite.name for suite in every_suite])
    if args.plot:
        plot(table, args.plot)


if __name__ == "__main__":
    main()
