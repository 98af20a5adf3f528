"""Score the temporal tagger on TempEval-3 and WiNER-fr, and time it on Wikipedia.

    python -m bench.dates DATA [--split tune|test] [--misses]

Rules were tuned on the even documents of each set; the odd ones are the test half.
"""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench.data import rows
from quoth.annotators.time import find_times
from quoth.language import get_language
from quoth.language.tokens import plain
from quoth.results import SpanType
from quoth.spans import Span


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


def same_value(gold: Tag, ours: Tag) -> bool:
    return overlap(gold, ours) and _bare(gold.value) == _bare(ours.value)


def _bare(value: str) -> str:
    """TimeML pads what is not written: 1997-XX-XX is 1997, and T15:00 is T15."""
    return re.sub(r"(-XX|:00)+$", "", value)


def tagged(text: str, code: str, date: str | None) -> list[Span]:
    """The outermost spans, but a range as the two ends that both corpora mark."""
    spans: list[Span] = []
    for span in find_times(plain(text), get_language(code), date):
        if not isinstance(span.value, dict) and (not spans or span.start >= spans[-1].end):
            spans.append(span)
    return spans


def tempeval(documents: list[dict], show_misses: bool) -> list[Score]:
    calendar = Score("TempEval-3 value: calendar dates and times", same_value, show_misses)
    dated = Score("TempEval-3 value: all DATE and TIME", same_value)
    every = Score("TempEval-3 value: DATE, TIME, DURATION and SET", same_value)
    extent = Score("TempEval-3 overlap: DATE, TIME, DURATION and SET", overlap)
    for document in documents:
        text = document["text"]
        gold = {Tag(t["start"], t["end"], t["value"]): t["type"] for t in document["timexes"]}
        ours = {Tag(s.start, s.end, str(s.value)): s.types for s in tagged(text, "en", document["dct"][:10])}
        gold_dates = [tag for tag, kind in gold.items() if kind in ("DATE", "TIME")]
        our_dates = [tag for tag, types in ours.items() if SpanType.DURATION not in types]
        calendar.add(text, [tag for tag in gold_dates if not tag.value.endswith("_REF")], our_dates)
        dated.add(text, gold_dates, our_dates)
        every.add(text, list(gold), list(ours))
        extent.add(text, list(gold), list(ours))
    return [calendar, dated, every, extent]


def winer(documents: list[dict], show_misses: bool) -> list[Score]:
    """WiNER marks absolute dates only, with no leading article, and the hour apart from its date."""
    absolute = Score("WiNER-fr exact span: dates written with a digit", same_span, show_misses)
    every = Score("WiNER-fr exact span: all our dates", same_span)
    for document in documents:
        text = document["text"]
        gold = [Tag(e["start"], e["end"]) for e in document["entities"] if e["type"] == "Date"]
        ours = [_without_hour(text, s) for s in tagged(text, "fr", None) if SpanType.DATE in s.types]
        absolute.add(text, gold, [tag for tag in ours if re.search(r"\d", text[tag.start : tag.end]) and tag.value])
        every.add(text, gold, ours)
    return [absolute, every]


def _without_hour(text: str, span: Span) -> Tag:
    """A date-time cut down to the date that the tagger finds in it when the clock is blanked out."""
    value = str(span.value or "")
    if SpanType.TIME in span.types:
        blanked = re.sub(r"\d\d? ?[h:]", lambda hour: "_" * len(hour[0]), plain(text[span.start : span.end]))
        for date in find_times(blanked, get_language("fr")):
            return Tag(span.start + date.start, span.start + date.end, value)
    return Tag(span.start, span.end, value)


def speed(path: Path, code: str) -> str:
    paragraphs = [plain(line) for document in rows(path) for line in document["text"].split("\n") if line]
    language, started = get_language(code), time.process_time()
    for paragraph in paragraphs:
        find_times(paragraph, language)
    megabytes = sum(len(paragraph.encode()) for paragraph in paragraphs) / 1e6
    return f"{path.parent.name}: {(time.process_time() - started) / megabytes:.3f} s of CPU per MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["tune", "test"], default="test")
    parser.add_argument("--misses", action="store_true", help="list the disagreements")
    options = parser.parse_args()
    for code in ("en", "fr"):
        print(speed(options.data / f"wiki-{code}" / "docs.jsonl.gz", code))
    half = slice(options.split == "test", None, 2)
    for name, score in (("tempeval3-train", tempeval), ("winer-fr", winer)):
        print(*score(rows(options.data / "annotation" / f"{name}.jsonl.gz")[half], options.misses), sep="\n")


if __name__ == "__main__":
    main()
