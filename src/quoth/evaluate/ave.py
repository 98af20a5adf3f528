"""The Answer Validation Exercise's files: XML of answers to judge, and runs that label each answer."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import fromstring

from quoth.errors import InputError
from quoth.evaluate.lines import finite, parse_lines, read_id, write_id
from quoth.formats import decode, parsing
from quoth.language import CODES

_PROLOG = re.compile(r"\A\s*(?:<\?xml[^<>]*>\s*)?(?:<!DOCTYPE[^<>\[]*>)?")
_GOLD = {"VALIDATED": True, "ACCEPTED": True, "SELECTED": True, "REJECTED": False, "UNKNOWN": None, "": None}


class Label(StrEnum):
    SELECTED = "SELECTED"
    VALIDATED = "VALIDATED"
    REJECTED = "REJECTED"


class AveAnswer(NamedTuple):
    """`correct` is the gold label: None where it is UNKNOWN or absent."""

    id: str
    text: str
    passage: str
    doc: str = ""
    correct: bool | None = None


class AveQuestion(NamedTuple):
    """`language` is the file's code in lower case, which may be empty or one that Quoth does not read."""

    id: str
    text: str
    language: str
    answers: list[AveAnswer]

    @property
    def known_language(self) -> str | None:
        """The language if Quoth reads it. None has it detected."""
        return self.language if self.language in CODES else None


class Decision(NamedTuple):
    """A line of a run, which `str` writes. `question` and `answer` are ids."""

    question: str
    answer: str
    label: Label
    confidence: float

    def __str__(self) -> str:
        return f"{write_id(self.question)} {write_id(self.answer)} {self.label} {self.confidence:.4f}"


def read_ave(path: str | Path) -> list[AveQuestion]:
    """The `<q>` elements of a file, under any root or none."""
    with parsing(Path(path)) as data:
        return parse_ave(decode(data))


def parse_ave(text: str) -> list[AveQuestion]:
    # Inside a root of ours, a file can declare no entity, and needs no root of its own.
    body = _PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), text)
    try:
        root = fromstring(f"<ave>{body}</ave>")
    except ParseError as error:
        raise InputError(f"line {error.position[0]}: not valid XML ({ErrorString(error.code)})") from None
    questions = [_question(element) for element in root.iter("q")]
    if not questions:
        raise InputError("not an AVE file: it has no <q>")
    _check_ids((question.id for question in questions), "<q>")
    return questions


def decide(question: AveQuestion, judged: Sequence[tuple[bool, float]]) -> list[Decision]:
    """Label the answers, given for each whether it is accepted and how surely. The surest accepted is SELECTED."""
    labels = [Label.VALIDATED if is_accepted else Label.REJECTED for is_accepted, _ in judged]
    if accepted := [position for position, label in enumerate(labels) if label is Label.VALIDATED]:
        labels[max(accepted, key=lambda position: judged[position][1])] = Label.SELECTED
    return [
        Decision(question.id, answer.id, label, confidence)
        for answer, label, (_, confidence) in zip(question.answers, labels, judged, strict=True)
    ]


def read_ave_run(path: str | Path) -> list[Decision]:
    with parsing(Path(path)) as data:
        return list(parse_lines(decode(data), "q_id a_id SELECTED|VALIDATED|REJECTED confidence", _decision))


def _decision(question: str, answer: str, label: str, confidence: str) -> Decision:
    if not 0 <= finite(confidence) <= 1:
        raise InputError(f"the confidence {confidence} is not between 0 and 1")
    label = label.upper().replace("ACCEPTED", Label.VALIDATED)
    return Decision(read_id(question), read_id(answer), Label(label), float(confidence))


def _question(element: Element) -> AveQuestion:
    identifier = element.get("id", "")
    text = _text(element, "q_str")
    if not text:
        raise InputError(f"question {identifier}: <q_str> is missing or empty")
    answers = [_answer(answer, identifier) for answer in element.iter("a")]
    _check_ids((answer.id for answer in answers), f"question {identifier}: <a>")
    return AveQuestion(identifier, text, element.get("lang", "").lower(), answers)


def _answer(element: Element, question: str) -> AveAnswer:
    value = element.get("value", "").strip().upper()
    if value not in _GOLD:
        raise InputError(f"question {question}: the value {value!r} is not VALIDATED, REJECTED or UNKNOWN")
    passage = element.find("t_str")
    doc = "" if passage is None else passage.get("doc", "")
    return AveAnswer(element.get("id", ""), _text(element, "a_str"), _text(element, "t_str"), doc, _GOLD[value])


def _text(element: Element, name: str) -> str:
    return "\n\n".join("".join(child.itertext()).strip() for child in element.findall(name))


def _check_ids(ids: Iterable[str], what: str) -> None:
    seen = set()
    for identifier in ids:
        if not identifier or identifier in seen:
            raise InputError(f"{what} repeats the id {identifier!r}" if identifier else f"{what} has no id")
        seen.add(identifier)
