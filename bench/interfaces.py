"""Time every operation, system and effort through every interface, and print Markdown tables of milliseconds.

python -m bench.interfaces GUIDES [--repeat N]

An empty cell is a job that the interface does not offer. MCP only reads; Haystack only asks and validates.
"""

import argparse
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import quoth
from bench.callers import Caller, by_api, by_command, by_haystack, by_http, by_mcp, by_texts, haystack_retriever
from bench.footprint import seconds
from bench.tables import table_head, table_row
from bench.workloads import SIZES, Workload, workloads
from quoth.api import SYSTEMS_FOR

SETTINGS = [(verb, *how) for verb, systems in SYSTEMS_FOR.items() for how in product(systems, map(str, quoth.Effort))]
INTERFACES = API, CLI, HTTP, MCP, ON_TEXTS, HAYSTACK = "API", "Cold command", "HTTP", "MCP", "API on texts", "Haystack"
BASELINES = {CLI: API, HTTP: API, MCP: API, HAYSTACK: ON_TEXTS}
_ANNOTATED = 50_000  # characters at most
_GAPS_SHOWN = 2  # for each interface


class Cell(NamedTuple):
    size: str
    operation: str
    interface: str
    language: str


Timings = Iterator[tuple[str, float]]  # an operation, and its milliseconds


def median_ms(call: Caller, verb: str, calls: Iterable[dict]) -> float:
    return 1000 * statistics.median(seconds(partial(call, verb, **fields)) for fields in calls)


def warm_median_ms(call: Caller, verb: str, calls: list[dict]) -> float:
    call(verb, **calls[-1])
    return median_ms(call, verb, calls[:-1])


class Timer:
    """Times one workload. What takes long is repeated less, and indexing is done once."""

    def __init__(self, workload: Workload, repeat: int) -> None:
        self._workload, self._repeat = workload, repeat
        self._few = (repeat + 1) // 2
        self._index = workload.folder.with_name("index")
        self._texts: list[str] = []

    def api(self) -> Timings:
        """This goes first: it makes the index that the others ask."""
        with by_api(self._index) as call:
            yield "index", median_ms(call, "sync", [{"folder": self._workload.folder}])
            with quoth.Collection(self._index) as collection:
                self._texts = [collection.get(doc).text for doc in collection]
            yield from self._questions(call)
            yield from self._annotate(call)
            yield from self._resync(call)
            yield from self._edit(call)
            for label, verb, fields in self._workload.extreme_calls(max(self._texts, key=len)):
                yield f"{verb}, {label}", median_ms(call, verb, [fields])

    def command(self) -> Timings:
        with by_command(self._index.with_name("by-command")) as call:
            yield "index", median_ms(call, "sync", [{"folder": self._workload.folder}])
            for verb, system, effort in SETTINGS:
                count = self._few if (system, effort) == ("quoth", "normal") else 1
                yield _named(verb, system, effort), median_ms(call, verb, self._calls(verb, system, effort, count))
            yield from self._annotate(call)
            yield from self._resync(call)
            yield from self._edit(call)

    def http(self) -> Timings:
        with by_http(self._index.with_name("by-http")) as call:
            yield "index", median_ms(call, "sync", [{"folder": self._workload.folder}])
            yield from self._questions(call)
            yield from self._annotate(call)
            yield from self._edit(call)

    def mcp(self) -> Timings:
        with by_mcp(self._index) as call:
            yield from self._questions(call)

    def on_texts(self) -> Timings:
        yield from self._on_passages(by_texts)
        (fields,) = self._workload.calls("ask", 1)
        yield "ask, all the text with no index", 1000 * seconds(quoth.ask, fields["question"], self._texts)

    def haystack(self) -> Timings:
        yield from self._on_passages(by_haystack)

    def _calls(self, verb: str, system: str, effort: str, count: int) -> list[dict]:
        return [fields | {"system": system, "effort": effort} for fields in self._workload.calls(verb, count)]

    def _questions(self, call: Caller) -> Timings:
        for setting in SETTINGS:
            yield _named(*setting), warm_median_ms(call, setting[0], self._calls(*setting, self._repeat + 1))

    def _on_passages(self, call: Caller) -> Timings:
        """The passages are those that Haystack retrieves. That is its own work, and is not timed."""
        retrieve = haystack_retriever(tuple(self._texts))
        for verb, system, effort in SETTINGS:
            if verb != "choose":
                calls = self._calls(verb, system, effort, self._few + 1)
                calls = [fields | {"documents": retrieve(fields["question"])} for fields in calls]
                yield _named(verb, system, effort), warm_median_ms(call, verb, calls)

    def _annotate(self, call: Caller) -> Timings:
        calls = [{"text": max(self._texts, key=len)[:_ANNOTATED]}] * (self._few + 1)
        yield "annotate", warm_median_ms(call, "annotate", calls)

    def _resync(self, call: Caller) -> Timings:
        yield "sync, no change", median_ms(call, "sync", [{"folder": self._workload.folder}] * self._few)

    def _edit(self, call: Caller) -> Timings:
        note = self._workload.folder / "note.txt"

        def after_each_edit() -> Iterator[dict]:
            for number in range(self._few):
                note.write_text(f"Version {number}.")
                yield {"folder": note.parent, "changed": [note]}

        yield "sync, one small file", median_ms(call, "sync", after_each_edit())
        note.unlink()


def _named(verb: str, system: str, effort: str) -> str:
    return f"{verb}, {system}, {effort}"


def measure(guides: Path, scratch: Path, repeat: int) -> Iterator[tuple[Cell, float]]:
    quoth.warm_up()
    for workload in workloads(guides, scratch):
        timer = Timer(workload, repeat)
        ways = timer.api, timer.command, timer.http, timer.mcp, timer.on_texts, timer.haystack
        for interface, way in zip(INTERFACES, ways, strict=True):
            print(f"{workload.size} {workload.language}: {interface}", file=sys.stderr)
            for operation, ms in way():
                yield Cell(workload.size, operation, interface, workload.language), ms


def size_table(figures: dict[Cell, float], size: str) -> str:
    rows: dict[str, dict[str, list[str]]] = defaultdict(lambda: {interface: [] for interface in INTERFACES})
    for cell, ms in figures.items():
        if cell.size == size:
            rows[cell.operation][cell.interface].append(_written(ms))
    title = f"The {size} input: median ms, {' / '.join(quoth.LANGUAGES)}"
    return _table(title, ["Operation", *INTERFACES], ([name, *map(" / ".join, rows[name].values())] for name in rows))


def gaps_table(figures: dict[Cell, float]) -> str:
    def baseline(cell: Cell) -> float:
        return figures[cell._replace(interface=BASELINES[cell.interface])]

    rows = []
    for interface in BASELINES:
        cells = [cell for cell in figures if cell.interface == interface]
        for cell in sorted(cells, key=lambda cell: baseline(cell) - figures[cell])[:_GAPS_SHOWN]:
            times = map(_written, (baseline(cell), figures[cell]))
            rows.append([interface, cell.operation, f"{cell.size} {cell.language}", *times])
    return _table("The worst gaps, in ms", ["Interface", "Operation", "Input", "API", "This interface"], rows)


def _table(title: str, header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join([f"### {title}", "", table_head(header), *map(table_row, rows), ""])


def _written(ms: float) -> str:
    return f"{ms:,.{0 if ms >= 10 else 1}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("guides", type=Path, help="holds en/ and fr/, as bench/guides/fetch.sh fetches them")
    parser.add_argument("--repeat", type=int, default=5, help="questions for each figure; fewer for the slow ones")
    args = parser.parse_args()
    if args.repeat < 1:
        parser.error("--repeat must be at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        figures = dict(measure(args.guides, Path(scratch), args.repeat))
    for size in SIZES:
        print(size_table(figures, size))
    print(gaps_table(figures))


if __name__ == "__main__":
    main()
