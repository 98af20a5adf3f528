"""One Haystack pipeline (BM25 over paragraphs, then a reader), with Haystack's reader and with Quoth's.

python -m bench.haystack_reader DATA PEER_PYTHON [--limit N] [--peer-limit N]

PEER_PYTHON is an interpreter with torch, haystack-ai and transformers-haystack. It runs this same file, so
imports that only one side has are made where they are used.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from bench import peer
from bench.data import rows


def make_reader(name: str, model: str):
    if name == "quoth":
        from quoth.integrations.haystack import QuothReader

        return QuothReader(top_k=5, no_answer=False)
    return peer.make_reader(model)


def make_pipeline(documents: list[dict], reader):
    from haystack import Pipeline

    pipeline = Pipeline()
    pipeline.add_component("retriever", peer.make_retriever(documents))
    pipeline.add_component("reader", reader)
    pipeline.connect("retriever.documents", "reader.documents")
    return pipeline


def time_runs(reader) -> list[float]:
    """A list that gains the duration of each of the reader's runs."""
    run, durations = reader.run, []

    def timed(**inputs):
        began = time.perf_counter()
        outputs = run(**inputs)
        durations.append(time.perf_counter() - began)
        return outputs

    reader.run = timed
    return durations


def run_lines(folder: Path, reader, limit: int) -> Iterator[dict]:
    """A run, in which "seconds" is the reader's step alone. One question goes first untimed, to warm up."""
    pipeline = make_pipeline(rows(folder / "docs.jsonl.gz"), reader)
    durations = time_runs(reader)
    questions = rows(folder / "questions.jsonl")
    pipeline.run({"query": questions[-1]["question"]})
    for question in questions[:limit]:
        found = pipeline.run({"query": question["question"]})["reader"]["answers"]
        yield peer.run_line(question, found, durations[-1])


def compare(args: argparse.Namespace) -> None:
    """Run each side in a process of its own, one after the other, and score them."""
    from bench.suites import LANGUAGES
    from quoth.evaluate import score

    def run(python: str, side: str, limit: int) -> list[dict]:
        command = [python, "-m", __spec__.name, *sys.argv[1:], "--side", side, "--limit", str(limit)]
        return list(map(json.loads, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()))

    questions = rows(args.data / args.suite / "questions.jsonl")
    ours = run(sys.executable, "quoth", args.limit)
    theirs = run(args.peer_python, "peer", min(args.peer_limit or args.limit, args.limit))
    for name, lines in [("quoth", ours), ("haystack", theirs)]:
        print(json.dumps({"reader": name, **score(questions[: len(lines)], lines, LANGUAGES[args.suite])}))
    ratio = sum(line["seconds"] for line in theirs) / sum(line["seconds"] for line in ours[: len(theirs)])
    print(json.dumps({"questions": len(theirs), "reader_step_times_faster": round(ratio, 1)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("peer_python")
    parser.add_argument("--suite", default="wiki-en")
    parser.add_argument("--limit", type=int, default=400)
    parser.add_argument("--peer-limit", type=int, help="fewer questions for the peer, which takes seconds for each")
    parser.add_argument("--model", default=peer.USUAL_MODEL, help="the peer's")
    parser.add_argument("--side", choices=["quoth", "peer"], help="print only this reader's run")
    args = parser.parse_args()
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    if args.side is None:
        compare(args)
        return
    for line in run_lines(args.data / args.suite, make_reader(args.side, args.model), args.limit):
        print(json.dumps(line))


if __name__ == "__main__":
    main()
