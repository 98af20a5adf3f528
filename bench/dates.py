"""Score the temporal tagger on TempEval-3 and WiNER-fr, and time it on Wikipedia.

    python -m bench.dates DATA [--split tune|test] [--misses]

Rules were tuned on the even documents of each set; the odd ones are the test half.
"""

import re

from bench.data import rows
from bench.tagging import Score, Tag, overlap, parse_options, print_speed, same_span
from quoth.annotators.time import find_times
from quoth.language import get_language
from quoth.language.tokens import plain
from quoth.results import SpanType
from quoth.spans import Span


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


def main() -> None:
    options = parse_options(__doc__)
    print_speed(options.data, find_times, plain)
    half = slice(options.split == "test", None, 2)
    for name, score in (("tempeval3-train", tempeval), ("winer-fr", winer)):
        print(*score(rows(options.data / "annotation" / f"{name}.jsonl.gz")[half], options.misses), sep="\n")


if __name__ == "__main__":
    main()
