"""Runs: a line for each question, `{"id", "answers": [{"text", "doc", "confidence"}, ...], "seconds"}`.

TREC's format has a line for each answer instead: `qid Q0 docno rank score tag answer`.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from quoth.corpus import Corpus
from quoth.errors import InputError
from quoth.evaluate.lines import finite, parse_lines, read_id, write_id
from quoth.evaluate.questions import Question
from quoth.evaluate.records import Row, checked_rows, is_json, json_rows
from quoth.formats import decode, parsing

_SCORE_STEPS = 1_000_000
_BREAKS_A_LINE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def run_questions(corpus: Corpus, questions: Sequence[Question], **options: Any) -> Iterator[Row]:
    """Each question's line, in order. `seconds` is the wall time that it added. Options go to `ask_many`."""
    results = corpus.ask_many([question.text for question in questions], **options)
    previous = time.perf_counter()
    for question, result in zip(questions, results, strict=True):
        now = time.perf_counter()
        yield {
            "id": question.id,
            "answers": [
                {"text": candidate.text, "doc": candidate.evidence[0].doc, "confidence": candidate.confidence}
                for candidate in result.candidates
            ],
            "answered": result.answer is not None,
            "reason": result.reason,
            "seconds": round(now - previous, 6),
        }
        previous = now


def trec_lines(line: Row, tag: str) -> Iterator[str]:
    """The score is the confidence, lowered where need be: TREC's tools rank by score, and shuffle ties."""
    steps = _SCORE_STEPS + 1
    for rank, answer in enumerate(line["answers"], 1):
        steps = min(round(answer["confidence"] * _SCORE_STEPS), steps - 1)
        question, doc = write_id(str(line["id"])), write_id(answer["doc"])
        text = _BREAKS_A_LINE.sub(" ", answer["text"]).strip()
        yield f"{question} Q0 {doc} {rank} {steps / _SCORE_STEPS:.6f} {write_id(tag)} {text}"


def read_run(path: str | Path) -> list[Row]:
    """A run in either format."""
    with parsing(Path(path)) as data:
        text = decode(data)
        return checked_rows(json_rows(text), _check_line) if is_json(text) else _trec_run(text)


def _check_line(line: Row) -> None:
    answers = line.get("answers")
    if not isinstance(answers, list) or not all(map(_is_answer, answers)):
        raise InputError('"answers" must be a list of {"text", "doc", "confidence"}')
    if not isinstance(line.get("seconds", 0), int | float):
        raise InputError('"seconds" must be a number')


def _is_answer(answer: object) -> bool:
    return (
        isinstance(answer, dict)
        and isinstance(answer.get("text"), str)
        and isinstance(answer.get("confidence", 0), int | float)
    )


def _trec_run(text: str) -> list[Row]:
    answers = defaultdict(list)
    for question, answer in parse_lines(text, "qid Q0 docno rank score tag answer", _trec_answer):
        answers[question].append(answer)
    return [
        {"id": question, "answers": sorted(found, key=lambda answer: answer["rank"])}
        for question, found in answers.items()
    ]


def _trec_answer(question: str, _: str, doc: str, rank: str, score: str, _tag: str, text: str = "") -> tuple[str, Row]:
    if int(rank) < 1:
        raise InputError(f"ranks count from 1, not {rank}")
    return read_id(question), {"text": text, "doc": read_id(doc), "confidence": finite(score), "rank": int(rank)}
