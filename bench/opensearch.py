"""Compare OpenSearch with the embedded index: python -m bench.opensearch DATA http://127.0.0.1:9277/wiki-en

Loads a suite into both, then compares the passages that each retrieves, which is cheap, and each one's accuracy.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import mean

import quoth
from bench.data import rows
from bench.suites import LANGUAGES, suites
from quoth import evaluate
from quoth.index.filters import Filter
from quoth.retrieve.query import best_passages, build_query

DEPTH = 20


def load(location: str | None, documents: Path) -> quoth.Collection:
    collection, started = quoth.Collection(location), time.perf_counter()
    report = collection.sync(documents)
    print(f"{location or 'embedded'}: {report}, {len(collection):,} documents, {time.perf_counter() - started:.1f} s")
    return collection


def retrieve(collection: quoth.Collection, question: str) -> list[tuple[str, int]]:
    with collection._view(Filter()) as view:
        return [hit.passage.place for hit in best_passages(build_query(question, view), view, DEPTH)]


def compare_passages(collections: list[quoth.Collection], questions: list[dict]) -> dict[str, float]:
    pairs = [[retrieve(collection, question["question"]) for collection in collections] for question in questions]
    return {
        "n": len(pairs),
        "same_first": round(100 * mean(ours[:1] == theirs[:1] for ours, theirs in pairs), 1),
        f"same_{DEPTH}_in_order": round(100 * mean(ours == theirs for ours, theirs in pairs), 1),
        "shared": round(100 * mean(len({*ours} & {*theirs}) / len(ours) for ours, theirs in pairs if ours), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("url", help="of an index for this suite alone; it is created if need be, and kept")
    parser.add_argument("--suite", choices=LANGUAGES, default="wiki-en")
    parser.add_argument("--system", choices=quoth.SYSTEM_NAMES, action="append", help="repeatable")
    parser.add_argument("--retrieved", type=int, default=1000, help="questions whose passages are compared")
    parser.add_argument("--asked", type=int, help="questions that are answered; by default, all")
    args = parser.parse_args()

    suite = next(suite for suite in suites(args.data) if suite.name == args.suite)
    questions = rows(suite.questions)
    collections = [load(location, suite.documents) for location in (None, args.url)]
    print("passages", json.dumps(compare_passages(collections, questions[: args.retrieved])))
    key = questions[: args.asked]
    for system in args.system or ["quoth"]:
        for name, collection in zip(("embedded", "opensearch"), collections, strict=True):
            measures = evaluate.score(key, suite.run(collection, key, system=system), suite.language)
            print(system, name, json.dumps({each: measures[each] for each in ("n", "exact", "f1", "mrr", "mean_ms")}))


if __name__ == "__main__":
    main()
