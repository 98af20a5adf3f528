"""A table's rows, which are written "Header: cell; Header: cell" and have no verbs to go by."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from quoth.documents import BlockKind
from quoth.language.cues import Stretch, cue, overlap
from quoth.results import SpanType
from quoth.validation.matching import is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose

_CELL = re.compile(r"(?:^|(?<=; ))([^:;\n]{1,80}): ([^;\n]+)", re.MULTILINE)


class Cell(NamedTuple):
    header: Stretch
    content: Stretch


def cells(text: Prose) -> list[Cell]:
    """None, unless the passage is a row."""
    is_row = text.passage.kind is BlockKind.ROW
    return [Cell(found.span(1), found.span(2)) for found in _CELL.finditer(text.passage.text)] if is_row else []


def other_subject(name: Part, said: Prose, row: Prose) -> Part | None:
    """Whose row it is, if it has the name only in a later column, as someone's manager, say."""
    alike = [part for cell in cells(row) for part in row.within(cell.content) if part.type == name.type]
    is_later = [is_stated(name, said, row, part.stretch) for part in alike if name.type == SpanType.PERSON]
    return alike[0] if any(is_later) and not is_later[0] else None


def other_row(question: Prose, row: Prose, answer: Stretch) -> str | None:
    """A person in a later column must be asked about in that role, or for the row's own subject."""
    for name in question.parts:
        if (subject := other_subject(name, question, row)) and not overlap(subject.stretch, answer):
            headers = [cell.header for cell in cells(row) if is_stated(name, question, row, cell.content)]
            if not any(is_stated(part, question, row, header) for part in question.parts for header in headers):
                return f"the row is about “{subject.text}”"
    return None


def is_denied_by(row: Prose, parts: list[Part], question: Prose) -> bool:
    """Whether a cell that is asked about is a "no", or holds a negation."""
    return any(
        cue(row.language, "no").fullmatch(row.text[slice(*cell.content)].strip()) or row.negations_in(cell.content)
        for cell in cells(row)
        if any(is_stated(part, question, row, (cell.header[0], cell.content[1])) for part in parts)
    )


def other_content(part: Part, question: Prose, row: Prose, sources: Sequence[Prose]) -> Stretch | None:
    """What a row has in the column where other rows have the part."""
    headers = {
        other.text[slice(*cell.header)]
        for other in sources
        for cell in cells(other)
        if other.passage.origin == row.passage.origin and is_stated(part, question, other, cell.content)
    }
    return next((cell.content for cell in cells(row)[1:] if row.text[slice(*cell.header)] in headers), None)


def other_value(parts: list[Part], question: Prose, row: Prose) -> Stretch | None:
    """What a row has under a header that the question names, if the question puts something else of its kind there."""
    subject, *others = cells(row)
    facts = [part for part in parts if question.is_proper(part) and not is_stated(part, question, row, subject.content)]
    for cell in others:
        is_asked, is_same = (any(is_stated(part, question, row, side) for part in parts) for side in cell)
        if is_asked and not is_same and any(fact.kind == p.kind for fact in facts for p in row.within(cell.content)):
            return cell.content
    return None
