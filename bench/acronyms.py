"""Score the acronym finder on Ab3P.

    python -m bench.acronyms DATA [--split tune|test] [--misses]

Rules were tuned on the even abstracts; the odd ones are the test half.
"""

from bench.data import rows
from bench.tagging import Score, Tag, parse_options
from quoth.annotators import find_acronyms
from quoth.language import get_language


def as_tags(text: str, pairs: set[tuple[str, str]]) -> list[Tag]:
    """Ab3P gives each distinct pair as text, so the offsets only serve to show a miss."""
    return [Tag(text.find(long), text.find(long) + len(long), f"{short} = {long}".lower()) for short, long in pairs]


def main() -> None:
    options = parse_options(__doc__)
    score = Score("Ab3P exact pair", lambda gold, ours: gold.value == ours.value, options.misses)
    for abstract in rows(options.data / "annotation" / "ab3p.jsonl.gz")[options.split == "test" :: 2]:
        text = abstract["text"]
        gold = {(pair["short"], pair["long"]) for pair in abstract["pairs"]}
        ours = {
            (text[found.short_start : found.short_end], text[found.long_start : found.long_end])
            for found in find_acronyms(text, get_language("en"))
        }
        score.add(text, as_tags(text, gold), as_tags(text, ours))
    print(score)


if __name__ == "__main__":
    main()
