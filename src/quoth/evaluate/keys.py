"""Keys: what a run is scored against. Whatever its format, a key is read as a record for each question.

A record has an "id" and any of: "answers", "patterns", "docs" (the supporting documents), and
"judgments", a list of `{"doc", "text", "judgment"}`.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from quoth.errors import InputError
from quoth.evaluate.lines import numbered_lines, parse_lines, read_id
from quoth.evaluate.questions import read_questions
from quoth.evaluate.records import Row, checked_rows, json_rows
from quoth.formats import decode, parsing

CORRECT, UNSUPPORTED, WRONG = 1, 2, -1

_HEADING = re.compile(r"Question\s+(\S+)")
_DOCNO = re.compile(r"[A-Z]{2,6}\d[\d.-]{4,}")  # LA072490-0034, FBIS3-21387
_JUDGMENT = re.compile(r"\S+\s+\S+\s+(?:-1|1|2)(?:\s|$)")
_SIGNS = {"jsonl": r"\{", "ave": "<", "answers": _HEADING.pattern}


def key_format(path: str | Path) -> str:
    """Tell "jsonl", "ave", "answers", "judgments" and "patterns" apart."""
    with parsing(Path(path)) as data:
        return _format_of(decode(data))


def read_key(
    path: str | Path,
    form: str | None = None,
    *,
    answers: str | Path | None = None,
    judgments: str | Path | None = None,
) -> list[Row]:
    """The questions of a key. TREC's `answers` and `judgments` files add what they know about those questions."""
    key = {str(row["id"]): row for row in _read(path, form)}
    for row in [*(_read(answers, "answers") if answers else []), *(_read(judgments, "judgments") if judgments else [])]:
        if known := key.get(row["id"]):
            known.update(
                {name: [*known.get(name, []), *row[name]] for name in row.keys() & {"answers", "docs", "judgments"}}
            )
    return list(key.values())


def read_known_questions(questions: str | Path, key: str | Path | None = None) -> list[Row]:
    """The key's record of each question that has one, with its "question". JSON Lines may be their own key."""
    asked = read_questions(questions)
    if key is None and key_format(questions) != "jsonl":
        raise InputError(f"{questions} holds no answers: give a key too")
    records = {str(row["id"]): row for row in read_key(key or questions)}
    return [records[str(one.id)] | {"question": one.text} for one in asked if str(one.id) in records]


def _read(path: str | Path, form: str | None) -> list[Row]:
    with parsing(Path(path)) as data:
        text = decode(data)
        form = form or _format_of(text)
        if form not in _PARSERS:
            raise InputError(f"a key for answers is in one of the formats {', '.join(_PARSERS)}, not {form}")
        return _PARSERS[form](text)


def _format_of(text: str) -> str:
    start = text.lstrip()
    if form := next((form for form, sign in _SIGNS.items() if re.match(sign, start)), None):
        return form
    return "judgments" if all(_JUDGMENT.match(line) for _, line in numbered_lines(text)) else "patterns"


def _json_key(text: str) -> list[Row]:
    return checked_rows(json_rows(text), _check_row)


def _check_row(row: Row) -> None:
    if not row.keys() & {"answers", "patterns"}:
        raise InputError('a key needs "answers" or "patterns"')
    for name in ("answers", "patterns"):
        values = row.get(name, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise InputError(f'"{name}" must be a list of strings')
    if not isinstance(row.get("docs", []), list):
        raise InputError('"docs" must be a list of ids')
    for pattern in row.get("patterns", []):
        _checked_pattern(pattern)


def _checked_pattern(pattern: str) -> str:
    try:
        return re.compile(pattern).pattern
    except re.error as error:
        raise InputError(f"{pattern!r} is not a regular expression ({error})") from None


def _patterns(text: str) -> list[Row]:
    patterns = defaultdict(list)
    for question, pattern in parse_lines(text, "qid regex", lambda qid, regex: (read_id(qid), _checked_pattern(regex))):
        patterns[question].append(pattern)
    return [{"id": question, "patterns": found} for question, found in patterns.items()]


def _judgments(text: str) -> list[Row]:
    rows: dict[str, Row] = {}
    for question, judged in parse_lines(text, "qid docno judgment answer", _judgment):
        row = rows.setdefault(question, {"id": question, "judgments": []})
        row["judgments"].append(judged)
        if judged["judgment"] == CORRECT:
            row.setdefault("docs", []).append(judged["doc"])
    return list(rows.values())


def _judgment(question: str, doc: str, judgment: str, text: str = "") -> tuple[str, dict[str, Any]]:
    if int(judgment) not in (CORRECT, UNSUPPORTED, WRONG):
        raise InputError(f"a judgment is 1 (correct), 2 (unsupported) or -1 (wrong), not {judgment}")
    return read_id(question), {"doc": read_id(doc), "text": text, "judgment": int(judgment)}


def _answers(text: str) -> list[Row]:
    blocks: list[tuple[int, str, list[str]]] = []
    for number, line in numbered_lines(text):
        if heading := _HEADING.fullmatch(line):
            blocks.append((number, heading[1], []))
        elif blocks:
            blocks[-1][2].append(line)
        else:
            raise InputError(f'line {number}: expected "Question" and a number')
    return checked_rows(((block[0], _answer_block(*block)) for block in blocks), _check_row)


def _answer_block(number: int, identifier: str, lines: list[str]) -> Row:
    """A question, a docno and an answer; then more answers, with or without a docno of their own."""
    if len(lines) < 3:
        raise InputError(f"line {number}: expected a question, a docno and an answer on the next lines")
    question, doc, *rest = lines
    answers = [line.removesuffix(" OR") for line in rest if not _DOCNO.fullmatch(line)]
    return {
        "id": identifier,
        "question": question,
        "answers": answers,
        "patterns": [rf"(?<!\w){re.escape(answer)}(?!\w)" for answer in answers],
        "docs": [doc, *filter(_DOCNO.fullmatch, rest)],
    }


_PARSERS: dict[str, Callable[[str], list[Row]]] = {
    "jsonl": _json_key,
    "patterns": _patterns,
    "answers": _answers,
    "judgments": _judgments,
}
