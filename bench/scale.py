"""How indexing and answering grow: wiki-en alone, then with more and more Wikipedia around it.

python -m bench.scale DATA WORK [--stages index ask shapes sync plot] [--added 0 100 1000] [--manuals FOLDER]

Each stage adds its figures to WORK/scale.json. Only `index` builds the main indexes afresh; `ask` reuses them.
"""

import argparse
import json
import shutil
import statistics
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import quoth
from bench.footprint import megabytes_in, run_quoth
from bench.generate import generate, records
from bench.suites import Suite, suites
from quoth.evaluate import score
from quoth.formats import json_lines

_COLD_STARTS = 5
_SMALL_FILES = 10_000
_NEEDLE = "The lighthouse of Quillhaven was built in 1874"
_NEEDLE_QUESTION = "When was the lighthouse of Quillhaven built?"


class Scale:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.work = options, options.work
        self.suite = next(suite for suite in suites(options.data) if suite.name == "wiki-en")
        self.large = options.data / "large" / "docs.jsonl.gz"
        self.file = self.work / "scale.json"
        self.figures = json.loads(self.file.read_text()) if self.file.exists() else {}

    def index(self) -> None:
        for added in self.options.added:
            sources = self._sources(added)
            text = sum(len(record["text"].encode()) for source in sources for _, record in json_lines(source))
            self._record("index", added, _index_afresh(sources, self.work / f"index-{added}", text))

    def ask(self) -> None:
        key = self.suite.reported()[: self.options.questions]
        for added in self.options.added:
            folder = self.work / f"index-{added}"
            with quoth.Collection(folder) as docs:
                docs.sync(*self._sources(added))
                figures = {system: _answer(docs, key, system) for system in self.options.systems}
            starts = [run_quoth("ask", row["question"], "--index", folder) for row in key[:_COLD_STARTS]]
            cold = {name: statistics.median(start[name] for start in starts) for name in starts[0]}
            self._record("ask", added, {"systems": figures, "cold_start": cold})

    def shapes(self) -> None:
        """Each shape at a fifth of its size and whole: in linear time, the second is no slower a megabyte."""
        for shape, size in ((_one_document, 50_000_000), (_one_line, 5_000_000), (_one_line_records, 1_000_000)):
            for share in (0.2, 1):
                amount = round(size * share * self.options.shrink)
                source, text = shape(self.work, self._prose(), amount)
                figures = _index_afresh([source], self.work / "index-shape", text)
                answering = run_quoth("ask", _NEEDLE_QUESTION, "--index", self.work / "index-shape")
                self._record("shapes", f"{shape.__name__.strip('_')} {amount}", {**figures, "cold_start": answering})

    def sync(self) -> None:
        folder = self.work / "small-files"
        for number, paragraph in enumerate(islice(self._prose(), _SMALL_FILES)):
            (folder / str(number % 100)).mkdir(parents=True, exist_ok=True)
            (folder / str(number % 100) / f"{number}.txt").write_text(paragraph)
        index = self.work / "index-files"
        self._record("sync", "small files", _index_afresh([folder], index, megabytes_in(folder) * 1e6))
        self._record("sync", "small files, unchanged", run_quoth("index", folder, "--index", index))
        if manuals := self.options.manuals:
            self._record("sync", "manuals", _index_afresh([manuals], index, megabytes_in(manuals) * 1e6))

    def plot(self) -> None:
        from matplotlib.figure import Figure

        runs = [self.figures["ask"][str(added)]["systems"] for added in self.options.added]
        sizes = [self.figures["index"][str(added)]["text_mb"] for added in self.options.added]
        figure = Figure((9, 3.5), layout="constrained")
        labels = {"ms": "Milliseconds a question", "exact": "Exact answers, %"}
        for axes, (measure, label) in zip(figure.subplots(1, 2), labels.items(), strict=True):
            for system in self.options.systems:
                axes.plot(sizes, [run[system][measure] for run in runs], marker="o", label=system)
            axes.set(xscale="log", xlabel="Text in the collection, MB", ylabel=label, ylim=(0, None))
            axes.set_xticks(sizes, [f"{size:,.0f}" for size in sizes])
            axes.minorticks_off()
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
        figure.savefig(self.work / "growth.svg")

    def _sources(self, added: int) -> list[Path]:
        more = self.work / f"added-{added}.jsonl"
        if added and not more.exists():
            generate(self.large, more, added)
        return [self.suite.documents, more] if added else [self.suite.documents]

    def _prose(self) -> Iterator[str]:
        return (part for record in records(self.large) for part in record["text"].split("\n\n") if part.strip())

    def _record(self, stage: str, name: object, figures: dict) -> None:
        print(stage, name, json.dumps(figures), flush=True)
        self.figures.setdefault(stage, {})[str(name)] = figures
        self.file.write_text(json.dumps(self.figures, indent=2) + "\n")


def _index_afresh(sources: list[Path], folder: Path, text_bytes: float) -> dict[str, float]:
    shutil.rmtree(folder, ignore_errors=True)
    figures, text = run_quoth("index", *sources, "--index", folder), text_bytes / 1e6
    return {
        **figures,
        "text_mb": round(text, 1),
        "mb_a_second": round(text / figures["seconds"], 2),
        "cpu_seconds_an_mb": round(figures["cpu_seconds"] / text, 3),
        "size_over_text": round(megabytes_in(folder) / text, 2),
    }


def _answer(docs: quoth.Collection, key: list[dict], system: str) -> dict[str, float]:
    """One question at a time, once the system is loaded."""
    docs.ask(_NEEDLE_QUESTION, system=system)
    started, cpu_started = time.perf_counter(), time.process_time()
    run = Suite.run(docs, key, system=system)
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    measures = score(key, run)
    return {
        "ms": round(1000 * seconds / len(run), 1),
        "cpu_ms": round(1000 * cpu_seconds / len(run), 1),
        **{name: measures[name] for name in ("exact", "f1", "mrr")},
    }


def _text_of(prose: Iterator[str], size: int) -> str:
    parts, length = [], 0
    while length < size:
        parts.append(next(prose))
        length += len(parts[-1])
    parts.insert(len(parts) // 2, f"{_NEEDLE}.")
    return "\n\n".join(parts)


def _one_document(work: Path, prose: Iterator[str], size: int) -> tuple[Path, int]:
    return work / "shape.txt", (work / "shape.txt").write_bytes(_text_of(prose, size).encode())


def _one_line(work: Path, prose: Iterator[str], size: int) -> tuple[Path, int]:
    line = _text_of(prose, size).translate(str.maketrans("\n", " ", ".!?…;,"))
    return work / "shape.txt", (work / "shape.txt").write_bytes(line.encode())


def _one_line_records(work: Path, prose: Iterator[str], count: int) -> tuple[Path, int]:
    sentences = (" ".join(sentence.split()) for paragraph in prose for sentence in paragraph.split(". "))
    size = 0
    with (work / "shape.jsonl").open("w") as out:
        for number, sentence in enumerate(islice(sentences, count)):
            text = f"{_NEEDLE if number == count // 2 else sentence}."
            size += len(text.encode())
            print(json.dumps({"id": f"record-{number}", "text": text}), file=out)
    return work / "shape.jsonl", size


def main() -> None:
    stages = ["index", "ask", "shapes", "sync", "plot"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="a folder for the generated text, the indexes and the results")
    parser.add_argument("--stages", nargs="+", choices=stages, default=stages)
    parser.add_argument("--added", nargs="+", type=int, default=[0, 100, 1000], help="megabytes added to wiki-en")
    parser.add_argument("--systems", nargs="+", choices=quoth.SYSTEM_NAMES, default=quoth.SYSTEM_NAMES)
    parser.add_argument("--questions", type=int, default=400)
    parser.add_argument("--shrink", type=float, default=1, help="a factor on the sizes of the awkward shapes")
    parser.add_argument("--manuals", type=Path, help="a folder of manuals to index in the sync stage")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    scale = Scale(options)
    for stage in options.stages:
        getattr(scale, stage)()


if __name__ == "__main__":
    main()
