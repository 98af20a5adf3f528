"""A questions file: JSON Lines of `{"id", "question"}`, TREC topics, or a question on each line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from quoth.errors import InputError
from quoth.evaluate.lines import numbered_lines
from quoth.evaluate.records import Row, checked_rows, is_json, json_rows
from quoth.formats import decode, parsing
from quoth.question.checks import check_question

_TOP = re.compile("<top>", re.IGNORECASE)
_NUMBER = re.compile(r"<num>\s*(?:Number:\s*)?([^\s<]*)", re.IGNORECASE)
_DESCRIPTION = re.compile(r"<desc>\s*(?:Description:)?(.*?)(?:</?(?:top|desc|narr)>|\Z)", re.IGNORECASE | re.DOTALL)


class Question(NamedTuple):
    id: str | int
    text: str


def read_questions(path: str | Path) -> list[Question]:
    """Every question, checked. A plain line's id is its line number."""
    with parsing(Path(path)) as data:
        rows = checked_rows(_rows(decode(data), Path(path)), _check)
        if not rows:
            raise InputError("there are no questions")
    return [Question(row["id"], row["question"]) for row in rows]


def _check(row: Row) -> None:
    if "question" not in row:
        raise InputError('"question" is missing')
    check_question(row["question"])


def _rows(text: str, path: Path) -> Iterable[tuple[int, Row]]:
    if is_json(text) or ".jsonl" in path.suffixes:
        return json_rows(text)
    if _TOP.match(text.lstrip()):
        return _topics(text)
    return ((number, {"id": str(number), "question": line}) for number, line in numbered_lines(text))


def _topics(text: str) -> Iterator[tuple[int, Row]]:
    before, *topics = _TOP.split(text)
    line = 1 + before.count("\n")
    for topic in topics:
        number, description = _NUMBER.search(topic), _DESCRIPTION.search(topic)
        if not (number and number[1] and description):
            raise InputError(f"line {line}: a topic needs <num> and <desc>")
        yield line, {"id": number[1], "question": " ".join(description[1].split())}
        line += topic.count("\n")
