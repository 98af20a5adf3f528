"""What the benchmarks of dates, names and acronyms share: their options, their score and their timing."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench.data import rows
from quoth.language import CODES, Language, get_language


class Tag(NamedTuple):
    start: int
    end: int
    value: str = ""


class Score:
    """Pairs each gold tag with at most one of ours."""

    def __init__(self, name: str, agree: Callable[[Tag, Tag], bool], show_misses: bool = False) -> None:
        self.name, self.agree, self.show_misses = name, agree, show_misses
        self.right = self.gold = self.ours = 0

    def add(self, text: str, gold: list[Tag], ours: list[Tag]) -> None:
        spare, missed = list(ours), []
        for tag in gold:
            if partner := next((other for other in spare if self.agree(tag, other)), None):
                spare.remove(partner)
            else:
                missed.append(tag)
        self.right += len(gold) - len(missed)
        self.gold += len(gold)
        self.ours += len(ours)
        if self.show_misses:
            for (start, end, value), side in sorted([*((t, "gold") for t in missed), *((t, "ours") for t in spare)]):
                context = f"{text[max(start - 30, 0) : start]}[{text[start:end]}]{text[end : end + 15]}"
                print(side, value, " ".join(context.split()))

    def __str__(self) -> str:
        precision, recall = self.right / self.ours, self.right / self.gold
        f1 = 2 * self.right / (self.ours + self.gold)
        return f"{self.name:52} P {precision:.1%}  R {recall:.1%}  F1 {f1:.1%}  ({self.gold} gold)"


def overlap(gold: Tag, ours: Tag) -> bool:
    return gold.start < ours.end and ours.start < gold.end


def same_span(gold: Tag, ours: Tag) -> bool:
    return gold[:2] == ours[:2]


def parse_options(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["tune", "test"], default="test")
    parser.add_argument("--misses", action="store_true", help="list the disagreements")
    return parser.parse_args()


def print_speed(data: Path, tagger: Callable[[str, Language], object], prepare: Callable[[str], str] = str) -> None:
    """Time a tagger on each language's Wikipedia paragraphs. `prepare` makes its input, and is not timed."""
    for code in CODES:
        documents = rows(data / f"wiki-{code}" / "docs.jsonl.gz")
        paragraphs = [prepare(line) for document in documents for line in document["text"].split("\n") if line]
        language, started = get_language(code), time.process_time()
        for paragraph in paragraphs:
            tagger(paragraph, language)
        seconds = time.process_time() - started
        megabytes = sum(len(paragraph.encode()) for paragraph in paragraphs) / 1e6
        print(f"wiki-{code}: {seconds / megabytes:.3f} s of CPU per MB")
