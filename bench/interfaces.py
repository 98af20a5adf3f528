"""Time every operation through every interface, and print Markdown tables of median milliseconds.

python -m bench.interfaces GUIDES [--repeat N]
"""

import argparse
import statistics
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
from bench.workloads import Workload, workloads

SYSTEMS = {"ask": quoth.SYSTEM_NAMES, "validate": ("quoth", "prodicos"), "choose": ("quoth", "multitext")}
EVERY = [(verb, system, effort.value) for verb in SYSTEMS for system in SYSTEMS[verb] for effort in quoth.Effort]
DEFAULTS = [(verb, "quoth", "normal") for verb in SYSTEMS]
SHARED = [*DEFAULTS, ("ask", "multitext", "normal")]  # a quick system shows best what an interface adds
API, ON_TEXTS, CLI, HTTP, MCP, HAYSTACK = "API", "API on passages", "CLI, cold", "HTTP", "MCP", "Haystack"
BASELINES = {CLI: API, HTTP: API, MCP: API, HAYSTACK: ON_TEXTS}
_ANNOTATED = 50_000  # characters at most
_GAPS_SHOWN = 2  # for each interface


class Row(NamedTuple):
    interface: str
    operation: str
    system: str = ""
    effort: str = ""


Timings = Iterator[tuple[Row, float]]
Figures = dict[Row, dict[str, float]]  # by workload


def median_ms(call: Caller, verb: str, calls: Iterable[dict]) -> float:
    return 1000 * statistics.median(seconds(partial(call, verb, **fields)) for fields in calls)


def time_calls(row: Row, call: Caller, calls: list[dict]) -> tuple[Row, float]:
    """The first call only warms up. Nothing warms a new process."""
    warming, *timed = calls
    if row.interface != CLI:
        call(row.operation, **warming)
    return row, median_ms(call, row.operation, timed)


def time_questions(interface: str, call: Caller, workload: Workload, count: int, settings: list) -> Timings:
    for verb, system, effort in settings:
        calls = [fields | {"system": system, "effort": effort} for fields in workload.calls(verb, count + 1)]
        yield time_calls(Row(interface, verb, system, effort), call, calls)


def time_sync(interface: str, call: Caller, workload: Workload, count: int) -> Timings:
    fields = {"folder": workload.folder}

    def after_each_edit() -> Iterator[dict]:
        for number in range(count):
            (workload.folder / "note.txt").write_text(f"{interface} {number}")
            yield fields

    yield Row(interface, "sync, no change"), median_ms(call, "sync", [fields] * count)
    yield Row(interface, "sync, one small file"), median_ms(call, "sync", after_each_edit())


def time_haystack(workload: Workload, texts: list[str], count: int) -> Timings:
    """Retrieval is Haystack's work, and is not timed."""
    retrieve = haystack_retriever(texts)
    for verb, system, effort in SHARED:
        if verb == "choose":
            continue
        calls = [
            fields | {"documents": retrieve(fields["question"]), "system": system, "effort": effort}
            for fields in workload.calls(verb, count + 1)
        ]
        median_ms(by_texts, verb, calls)  # or the second interface would find caches that the first had filled
        yield time_calls(Row(ON_TEXTS, verb, system, effort), by_texts, calls)
        yield time_calls(Row(HAYSTACK, verb, system, effort), by_haystack, calls)


def time_workload(workload: Workload, scratch: Path, repeat: int) -> Timings:
    """What takes long is repeated less: a new process, and above all indexing a large folder."""
    few = max(repeat // 3, 1)
    builds = few if workload.size == "small" else 1
    index, uploads = scratch / f"{API}-0", scratch / "uploads"

    def time_index(interface: str, call: Caller) -> tuple[Row, float]:
        calls = [{"folder": workload.folder, "index": scratch / f"{interface}-{n}"} for n in range(builds)]
        return Row(interface, "index"), median_ms(call, "index", calls)

    with by_api(None) as call:
        yield time_index(API, call)
    with quoth.Collection(index) as collection:
        texts = [collection.get(doc).text for doc in collection]
    annotations = [{"text": max(texts, key=len)[:_ANNOTATED]}] * (few + 1)

    with by_api(index) as call:
        # The shared settings go first, to meet caches as cold as the servers' are.
        yield from time_questions(API, call, workload, repeat, sorted(EVERY, key=lambda each: each not in SHARED))
        yield time_calls(Row(API, "annotate"), call, annotations)
        yield from time_sync(API, call, workload, repeat)
    with by_command(index) as call:
        yield from time_questions(CLI, call, workload, few, DEFAULTS)
        yield time_calls(Row(CLI, "annotate"), call, annotations)
        yield time_index(CLI, call)
        yield from time_sync(CLI, call, workload, few)
    with by_http(uploads) as call:
        yield time_index(HTTP, call)
        yield from time_questions(HTTP, call, workload, repeat, SHARED)
        yield time_calls(Row(HTTP, "annotate"), call, annotations)
    with by_mcp(index) as call:
        yield from time_questions(MCP, call, workload, repeat, SHARED)
    yield from time_haystack(workload, texts, repeat)


def table(title: str, header: list[str], rows: Iterable[list]) -> str:
    def cell(value: object) -> str:
        return f"{value:,.{0 if abs(value) >= 10 else 1}f}" if isinstance(value, float) else str(value)

    return "\n".join([f"### {title}", "", table_head(header), *(table_row(map(cell, row)) for row in rows), ""])


def systems_table(figures: Figures) -> str:
    rows = [[*setting, *figures[Row(API, *setting)].values()] for setting in EVERY]
    return table("Through the API (ms)", ["Operation", "System", "Effort", *figures[Row(API, "index")]], rows)


def interfaces_table(figures: Figures, size: str) -> str:
    interfaces = [API, CLI, HTTP, MCP, ON_TEXTS, HAYSTACK]
    operations = dict.fromkeys(row[1:] for row in figures if row.interface != API)
    rows = []
    for operation, code in product(operations, quoth.LANGUAGES):
        found = [figures.get(Row(interface, *operation)) for interface in interfaces]
        rows.append([_named(*operation), code, *(ms[f"{size} {code}"] if ms else "" for ms in found)])
    return table(f"Interfaces on the {size} input (ms)", ["Operation", "Language", *interfaces], rows)


def gaps_table(figures: Figures) -> str:
    gaps = defaultdict(list)
    for row, by_workload in figures.items():
        for workload, ms in by_workload.items() if row.interface in BASELINES else ():
            api = figures[row._replace(interface=BASELINES[row.interface])][workload]
            gaps[row.interface].append([row.interface, _named(*row[1:]), workload, api, ms, ms - api])
    worst = [gap for found in gaps.values() for gap in sorted(found, key=lambda gap: -gap[-1])[:_GAPS_SHOWN]]
    return table("The worst gaps (ms)", ["Interface", "Operation", "Input", "API", "This interface", "Added"], worst)


def _named(operation: str, system: str, effort: str) -> str:
    return f"{operation}, {system}" if system and (operation, system, effort) not in DEFAULTS else operation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("guides", type=Path, help="holds en/ and fr/, as the scripts in bench/guides/ fetch them")
    parser.add_argument("--repeat", type=int, default=7, help="questions for each figure; a third as many processes")
    args = parser.parse_args()
    if args.repeat < 1:
        parser.error("--repeat must be at least 1")

    quoth.warm_up()
    figures: Figures = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch:
        for workload in workloads(args.guides, Path(scratch)):
            for row, ms in time_workload(workload, Path(scratch, workload.name), args.repeat):
                figures[row][workload.name] = ms
    print(systems_table(figures))
    for size in ("small", "large"):
        print(interfaces_table(figures, size))
    print(gaps_table(figures))


if __name__ == "__main__":
    main()
