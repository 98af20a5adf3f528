"""Grow a collection to any size: the documents themselves, then variants that are not copies of them.

python -m bench.generate DATA OUT.jsonl [--megabytes 1000]
"""

import argparse
import gzip
import json
import random
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?]) (?=[A-Z])")
_NAME_OR_FIGURE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{4,}\b|\b\d+\b")
_ENDINGS = ["a", "an", "berg", "by", "el", "ford", "ia", "ine", "is", "ley", "o", "ov", "sen", "ton", "us", "ville"]
_NAMES_VARIED = 0.5


def vary(record: dict, round_number: int) -> dict:
    """Reorder each paragraph's sentences, change the figures, and rename half the names throughout."""
    rng = random.Random(f"{record['id']} {round_number}")
    replacements: dict[str, str] = {}

    def replace(found: re.Match[str]) -> str:
        word = found[0]
        if word not in replacements:
            replacements[word] = _other_figure(word, rng) if word.isdigit() else _other_name(word, rng)
        return replacements[word]

    paragraphs = [_SENTENCE_END.split(paragraph) for paragraph in record["text"].split("\n\n")]
    text = "\n\n".join(" ".join(rng.sample(sentences, len(sentences))) for sentences in paragraphs)
    text = _NAME_OR_FIGURE.sub(replace, text)
    title = " ".join(replacements.get(word, word) for word in record["title"].split())
    return {"id": f"{record['id']}-{round_number}", "title": title, "text": text}


def _other_name(name: str, rng: random.Random) -> str:
    return name[:-2] + rng.choice(_ENDINGS) if rng.random() < _NAMES_VARIED else name


def _other_figure(figure: str, rng: random.Random) -> str:
    """As long as the figure, and near it: a year stays a year."""
    kept = max(len(figure) - 2, 0)
    low = 0 if kept else 10 ** (len(figure) - 1)
    return figure[:kept] + str(rng.randrange(low, 10 ** (len(figure) - kept))).zfill(len(figure) - kept)


def records(source: Path) -> Iterator[dict]:
    """Endless."""
    for round_number in count():
        with gzip.open(source, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                yield vary(record, round_number) if round_number else record


def generate(source: Path, target: Path, megabytes: float) -> None:
    """The file appears only once it is whole."""
    partial = target.with_suffix(".partial")
    with partial.open("wb") as out:
        for record in records(source):
            if out.tell() >= megabytes * 1e6:
                break
            out.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
    partial.replace(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--megabytes", type=float, default=1000)
    options = parser.parse_args()
    generate(options.data / "large" / "docs.jsonl.gz", options.out, options.megabytes)


if __name__ == "__main__":
    main()
