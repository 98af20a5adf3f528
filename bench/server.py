"""What HTTP costs: added time, throughput under 32 clients, and memory. Linux only.

python -m bench.server DATA INDEXES [--questions N] [--requests N]
"""

import argparse
import json
import re
import statistics
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import quoth
from bench.footprint import seconds
from bench.serving import Client, serving
from bench.suites import suites

CLIENTS = 32


def ask_together(url: str, questions: list[str]) -> list[dict]:
    with ThreadPoolExecutor(CLIENTS) as clients:
        return list(clients.map(Client(url).ask, questions))


def overhead(collection: quoth.Collection, url: str, questions: list[str]) -> dict:
    """Each question goes both ways in turn, so that a drift in the machine's speed cancels out."""
    client = Client(url)
    pairs = [(seconds(collection.ask, question), seconds(client.ask, question)) for question in questions]
    return {
        "api_median_ms": round(1000 * statistics.median(api for api, _ in pairs), 2),
        "http_adds_median_ms": round(1000 * statistics.median(http - api for api, http in pairs), 2),
    }


def throughput(collection: quoth.Collection, url: str, questions: list[str]) -> dict:
    ways = {
        "api_one_by_one": lambda: list(map(collection.ask, questions)),
        "api_ask_many": lambda: list(collection.ask_many(questions)),
        f"http_{CLIENTS}_clients": lambda: ask_together(url, questions),
    }
    return {f"{name}_per_s": round(len(questions) / seconds(way), 1) for name, way in ways.items()}


def memory(url: str, pid: int, questions: list[str], requests: int) -> dict:
    """The server's resident memory after each tenth of the requests."""
    endless, sizes = cycle(questions), []
    for _ in range(10):
        ask_together(url, list(islice(endless, requests // 10)))
        kilobytes = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
        sizes.append(int(kilobytes) // 1024)
    return {"requests": requests, "resident_mb": sizes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path, help="a folder in which the suite's index is kept")
    parser.add_argument("--suite", default="wiki-en")
    parser.add_argument("--questions", type=int, default=400)
    parser.add_argument("--requests", type=int, default=10_000)
    args = parser.parse_args()

    suite = next(suite for suite in suites(args.data) if suite.name == args.suite)
    everything = [row["question"] for row in suite.reported() + suite.tuning()]
    questions = everything[: args.questions]
    with suite.collection(args.indexes) as collection, serving("--index", args.indexes / suite.name) as server:
        serial = [collection.ask(question).to_dict() for question in questions]  # this warms both sides too
        same = sum(a == b for a, b in zip(serial, ask_together(server.url, questions), strict=True))
        print(json.dumps({"questions": len(questions), "same_answers": same}))
        print(json.dumps(overhead(collection, server.url, questions)))
        print(json.dumps(throughput(collection, server.url, questions)))
        print(json.dumps(memory(server.url, server.process.pid, everything, args.requests)))


if __name__ == "__main__":
    main()
