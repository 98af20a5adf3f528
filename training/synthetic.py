"""Made-up questions of kinds that the public sets lack: on table rows, and on acronyms."""

import re
import string
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from training.sets import NAME, ReadingSet, Row, pack, row

Patterns = dict[str, Any]
ACRONYM = re.compile(r" \(([A-Z]{2,6})\)")
MOST_TABLES = 1500


class Cells:
    """Random cell contents by kind, with names and words taken from real paragraphs."""

    def __init__(self, texts: list[str], rng: Random) -> None:
        self.rng = rng
        self.names = sorted({name for text in texts for name in NAME.findall(text)})
        self.words = sorted({word for text in texts for word in re.findall(r"\b[a-zà-ÿ]{5,12}\b", text)})
        self.phrases = [found for text in texts for found in re.findall(r"(?<=, )[\w ]{15,50}(?=[,.])", text)]

    def __getitem__(self, kind: str) -> str:
        rng = self.rng
        drawn: dict[str, str] = {
            "small": str(rng.randint(1, rng.choice([30, 999]))),
            "large": format(rng.randint(10, 9999) * rng.choice([1, 10, 100]), rng.choice(["", ","])),
            "decimal": f"{rng.uniform(0, 99):.{rng.randint(1, 2)}f}",
            "year": str(rng.randint(1850, 2030)),
            "date": f"{rng.randint(1990, 2030)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            "code": f"{''.join(rng.choices(string.ascii_uppercase, k=2))}-{rng.randint(1, 999)}",
            "name": rng.choice(self.names),
            "word": rng.choice(self.words),
            "phrase": rng.choice(self.phrases),
        }
        return drawn[kind]


def table_questions(patterns: Patterns, cells: Cells, rng: Random) -> Iterator[Row]:
    """One table, cut into paragraphs of a few rows "Header: cell; Header: cell", and a question on most rows."""
    key_header, title = rng.choice(patterns["keys"]), cells["name"]
    columns = rng.sample(patterns["columns"], rng.randint(2, 5))
    columns += [[cells["word"].capitalize(), rng.choice(columns)[1]] for _ in range(rng.randint(0, 2))]
    rng.shuffle(columns)
    # Keys that share a word make other rows hard to tell from the right one.
    key_form = rng.choice(["{name}", "{name}", "{word}", "{code}", f"{title} {{small}}", f"{title} {{word}}"])
    keys = list(dict.fromkeys(key_form.format_map(cells) for _ in range(8)))
    size, stop = rng.choice([1, 1, 2, 3, 4]), rng.choice(["\n", ".\n"])
    for at in range(0, len(keys), size):
        table = {key: [form.format_map(cells) for _, form, *_ in columns] for key in keys[at : at + size]}
        lines = {
            key: "; ".join([f"{key_header}: {key}", *(f"{c[0]}: {v}" for c, v in zip(columns, values, strict=True))])
            for key, values in table.items()
        }
        text = stop.join(lines.values())
        for key, values in table.items():
            (header, _, *own), value = rng.choice(list(zip(columns, values, strict=True)))
            if rng.random() < 0.15:
                asked = rng.choice(patterns["reverse"]).format(header.lower(), value, key_header.lower())
                header, value = key_header, key
            else:
                asked = rng.choice(patterns["any_column"] + 3 * own).format(header.lower(), key)
            start = text.index(f"{header}: {value}", text.index(lines[key])) + len(f"{header}: ")
            yield {"question": asked, "title": title, "context": text, "answers": [{"text": value, "start": start}]}


def long_form(acronym: str, before: str) -> str | None:
    """The words that end `before`, if their initials, small words aside, spell `acronym`."""
    small = r"(?:[a-zà]{1,3}[ '’]){0,2}"
    spelt = rf"[ -]{small}".join(rf"(?i:{letter})\w{{2,}}" for letter in acronym)
    found = re.search(rf"\b{spelt}$", before[-120:])
    return found[0] if found else None


def acronym_questions(patterns: Patterns, paragraphs: list[tuple[str, str]], rng: Random) -> Iterator[Row]:
    """Questions on each "long form (ACRONYM)", which is sometimes turned round into "ACRONYM (long form)"."""
    for title, text in paragraphs:
        for found in ACRONYM.finditer(text):
            short = found[1]
            if not (full := long_form(short, text[: found.start()])):
                continue
            turned = text.replace(f"{full} ({short})", f"{short} ({full})")
            for context in (text, turned):
                yield row(rng.choice(patterns["acronym"]).format(short), context, full, title)
            yield row(rng.choice(patterns["long_form"]).format(full), rng.choice([text, turned]), short, title)


def made_from(english: ReadingSet, french: ReadingSet, seed: int = 0) -> Iterator[ReadingSet]:
    """A set on tables and a set on acronyms for each language, out of the words of real sets."""
    languages = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    rng = Random(seed)
    for patterns, source in ((languages["en"], english), (languages["fr"], french)):
        paragraphs = source["paragraphs"]
        cells = Cells([text for _, text in paragraphs], rng)
        count = min(len(paragraphs) // 3, MOST_TABLES)
        tables = [one for _ in range(count) for one in table_questions(patterns, cells, rng)]
        acronyms = list(acronym_questions(patterns, paragraphs, rng))
        for rows, weight in ((tables, 0.4), (acronyms, 0.7)):
            if rows:
                yield {**pack(rows, weight), "novel": True}
