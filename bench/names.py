"""Score the name tagger on Universal NER and WiNER-fr, and time all the taggers on Wikipedia.

    python -m bench.names DATA [--split tune|test] [--misses]

Rules were tuned on the first half of each set; the second is the test half.
"""

from bench.data import rows
from bench.tagging import Score, Tag, parse_options, print_speed, same_span
from quoth.annotators import find_spans
from quoth.language import get_language
from quoth.results import SpanType

KINDS = (SpanType.PERSON, SpanType.PLACE, SpanType.ORG)
KIND_OF_LABEL = dict(zip(("PER", "LOC", "ORG", "Person", "Location", "Organization"), KINDS * 2, strict=True))


def gold_names(document: dict) -> list[Tag]:
    """The people, places and organisations that no other entity contains."""
    names, done = [], 0
    for entity in sorted(document["entities"], key=lambda entity: (entity["start"], -entity["end"])):
        if entity["start"] >= done:
            done = entity["end"]
            if entity["type"] in KIND_OF_LABEL:
                names.append(Tag(entity["start"], done, KIND_OF_LABEL[entity["type"]]))
    return names


def report(name: str, documents: list[dict], show_misses: bool) -> None:
    scores = {kind: Score(f"{name} exact span and type: {kind}", same_span) for kind in KINDS}
    every = Score(f"{name} exact span and type: all three", Tag.__eq__, show_misses)
    found = 0
    for document in documents:
        text, gold = document["text"], gold_names(document)
        spans = [span for span in find_spans(text, get_language(document["lang"])) if SpanType.NAME in span.types]
        ours = [Tag(span.start, span.end, kind) for span in spans for kind in KINDS if kind in span.types]
        every.add(text, gold, ours)
        for kind, score in scores.items():
            score.add(text, *([tag for tag in tags if tag.value == kind] for tags in (gold, ours)))
        found += len({tag[:2] for tag in gold} & {span[:2] for span in spans})
    print(*scores.values(), every, sep="\n")
    print(f"{name} exact span as a name of any type: R {found / every.gold:.1%}")


def main() -> None:
    options = parse_options(__doc__)
    print_speed(options.data, find_spans)
    for name, file in (("Universal NER", "uner-ewt-train"), ("WiNER-fr", "winer-fr")):
        documents = rows(options.data / "annotation" / f"{file}.jsonl.gz")
        middle = len(documents) // 2
        report(name, documents[:middle] if options.split == "tune" else documents[middle:], options.misses)


if __name__ == "__main__":
    main()
