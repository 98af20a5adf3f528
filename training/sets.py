"""Reading sets on disk: JSON Lines rows, and the packed form that stores each paragraph once."""

import json
import lzma
import re
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
SENTENCE_END = re.compile(
    r"(?<=[\w\)\]\"”»%]{2}[.!?])(?<!\b(?:Mr|Dr|St|Ms|No|vs|av|Jr|Mt)\.)[\"”]?\s+(?=[A-ZÀ-Ý\"“«(])"
)
NAME = re.compile(r"(?<=[a-zà-ÿ,] )[A-ZÀ-Ý][a-zà-ÿ]{2,}(?: [A-ZÀ-Ý][a-zà-ÿ]{2,})*")


class Answer(TypedDict):
    text: str
    start: int


class Row(TypedDict):
    question: str
    title: str
    context: str
    answers: list[Answer]


class ReadingSet(TypedDict):
    paragraphs: list[tuple[str, str]]  # title, text
    questions: list[tuple[str, int, int, int]]  # text, paragraph, answer start or -1, answer length
    weight: float  # how often an epoch meets each question
    novel: NotRequired[bool]  # of a kind that a teacher has not met
    answers: NotRequired[list[list[str]]]  # every accepted answer, for scoring


def row(question: str, context: str, answer: str | None, title: str = "") -> Row:
    """A row whose answer is the first place where `context` says `answer`."""
    answers: list[Answer] = [{"text": answer, "start": context.index(answer)}] if answer else []
    return {"question": question, "title": title, "context": context, "answers": answers}


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def answer_place(answers: list[Answer]) -> tuple[int, int]:
    """Start and length of the first answer, without the spaces and stops that annotators leave on."""
    if not answers:
        return -1, 0
    raw = answers[0]["text"]
    text = raw.strip()
    if len(text) > 4 and text[-1] in ".,;" and "." not in text[-4:-1]:
        text = text[:-1]
    return answers[0]["start"] + len(raw) - len(raw.lstrip()), len(text)


def pack(rows: list[Row], weight: float = 1, titled: bool = True) -> ReadingSet:
    paragraphs: dict[tuple[str, str], int] = {}
    questions = []
    for one in rows:
        title = (one["title"] or "").replace("_", " ") if titled else ""
        number = paragraphs.setdefault((title, one["context"]), len(paragraphs))
        questions.append((one["question"].strip(), number, *answer_place(one["answers"])))
    return {"paragraphs": list(paragraphs), "questions": questions, "weight": weight}


def read_packed(path: Path) -> Any:
    return json.loads(lzma.decompress(path.read_bytes()))


def write_packed(path: Path, data: object) -> None:
    # A wide dictionary, because several sets share their paragraphs.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 27}]
    path.write_bytes(lzma.compress(json.dumps(data, ensure_ascii=False).encode(), filters=filters))
