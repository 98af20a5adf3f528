"""Lines gathered into paragraphs, items, code and footnotes, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, Self

from quoth.formats.pdf.hyphens import SOFT_HYPHEN
from quoth.formats.pdf.lines import Line
from quoth.formats.pdf.pdfium import HYPHEN
from quoth.formats.pdf.tables import Table
from quoth.formats.plain import LABEL, RECORD, SENTENCE_ENDS
from quoth.formats.superscripts import SUPERSCRIPTS, raised

# Symbol fonts put their bullets among the private or control characters.
BULLET = re.compile(r"[-*•◦▪▫‣⁃●○■□·–—∗➢✓\x7f\x88\uf000-\uf8ff]\s+(?=\S)")
_NOTE_MARK = re.compile(rf"[{SUPERSCRIPTS}]+|\d{{1,3}}(?=\.? ?[^\W\d])|[*∗†‡]")
_CALL = re.compile(f" ?([{SUPERSCRIPTS}]+)(?: (?=[,.)]))?")


class Body(NamedTuple):
    """How the main text is set."""

    size: float
    leading: float  # from one baseline to the next, in font sizes

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        size = max(sizes, key=sizes.__getitem__, default=10.0)
        steps = Counter(
            round((a.y - b.y) / size, 2)
            for a, b in pairwise(lines)
            if a.size == b.size == size and size <= a.y - b.y < 3 * size and not a.text.endswith(SENTENCE_ENDS)
        )
        return cls(size, max(steps, key=steps.__getitem__, default=1.2))


@dataclass
class Paragraph:
    lines: list[Line]
    right: float
    is_code: bool = False
    is_definition: bool = False  # set beside its term
    notes: list["Paragraph"] = field(default_factory=list)

    def is_beside(self, line: Line) -> bool:
        """Whether these few words stand to the left of a line that is drawn after them, as a term does."""
        first = self.lines[0]
        is_level = first.page == line.page and -0.5 < (line.y - first.y) / line.size < 3
        return is_level and len(self.lines) <= 3 and self.right < line.left and first.size == line.size


def paragraphs(pages: Iterable[list[Line | Table]], body: Body) -> list[Paragraph | Table]:
    flow: list[Paragraph | Table] = []
    for elements in pages:
        start, first = _footnotes_start(elements, body), max(len(flow) - 1, 0)
        for element in elements[:start]:
            _append(flow, element, body)
        notes = _footnotes([line for line in elements[start:] if isinstance(line, Line)])
        flow += _attach(notes, flow[first:])
    return flow


def _append(flow: list[Paragraph | Table], element: Line | Table, body: Body) -> None:
    last = flow[-1] if flow else None
    if isinstance(element, Table):
        flow.append(element)
    elif isinstance(last, Paragraph) and element.text[0].isupper() and last.is_beside(element):
        while len(flow) > 1 and isinstance(term := flow[-2], Paragraph) and term.is_beside(element):  # it wrapped
            last = Paragraph(term.lines + last.lines, max(term.right, last.right), notes=term.notes + last.notes)
            flow[-2:] = [last]
        flow.append(Paragraph([element], element.right, is_definition=True))
    elif isinstance(last, Paragraph) and _continues(last, element, body):
        above = last.lines[-1]
        if above.ends_within_code and element.opens_with_code and not last.is_code:
            above.text += SOFT_HYPHEN
        last.lines.append(element)
        last.right = max(last.right, element.right)
    else:
        flow.append(Paragraph([element], element.right, element.is_monospaced and not element.is_bold))


def _continues(paragraph: Paragraph, line: Line, body: Body) -> bool:
    above = paragraph.lines[-1]
    step = (above.y - line.y) / line.size
    is_below = above.page == line.page and step > 0.5
    if paragraph.is_code:
        return line.is_monospaced and step < 3 * body.leading and is_below
    if abs(above.size - line.size) > 0.11 * line.size:
        return False
    if is_below and step > body.leading * (1.3 if line.size > 1.1 * body.size else 1.12):
        return False
    if paragraph.is_definition and is_below and abs(line.left - above.left) < 2:
        return True
    if above.text.endswith(HYPHEN) or (above.ends_within_code and _is_full(paragraph, line, is_below)):
        return True
    is_open = not above.text.rstrip(SUPERSCRIPTS).endswith(SENTENCE_ENDS)
    is_full = _is_full(paragraph, line, is_below)
    if BULLET.match(line.text) or LABEL.match(line.text):
        is_listed = BULLET.match(paragraph.lines[0].text) or LABEL.match(paragraph.lines[0].text)
        is_in_line = line.left <= above.left + 1 or _opens_with_term(above)  # a definition hangs
        return is_open and is_full and not is_listed and line.text[0] in "0123456789-–—(" and is_in_line
    if above.is_bold != line.is_bold and not (is_full and is_open and is_below):
        return False
    if line.is_monospaced and not (is_full and is_open):
        return False
    if RECORD.match(line.text) and RECORD.match(above.text) and len(paragraph.lines) == 1:
        return False
    if len(paragraph.lines) == 1 and not is_open and _opens_with_term(above) and _opens_with_term(line):
        return False
    if is_open:
        return is_full or (line.text[0].islower() and not line.bold_length and line.left > above.left - line.size)
    is_aligned = abs(line.left - above.left) < 2 or (len(paragraph.lines) == 1 and is_below)
    return is_full and is_aligned and is_below


def _opens_with_term(line: Line) -> bool:
    return 0 < line.bold_length < len(line.text)


def _is_full(paragraph: Paragraph, line: Line, is_below: bool) -> bool:
    """Whether the line above ended for want of room for the next word."""
    above = paragraph.lines[-1]
    edge = max(paragraph.right, line.right if is_below else above.left + line.right - line.left)
    next_word = (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.size
    return above.right + next_word > edge and edge - above.left > 15 * line.size


def _footnotes_start(elements: list[Line | Table], body: Body) -> int:
    """Footnotes are the small lines that end a page, from the first that opens with a mark."""
    start = len(elements)
    for place in range(len(elements) - 1, 0, -1):
        line = elements[place]
        if isinstance(line, Table) or line.size > 0.93 * body.size:
            break
        if _NOTE_MARK.match(line.text) and not line.is_monospaced:
            start = place
    return start


def _footnotes(lines: list[Line]) -> list[Paragraph]:
    notes: list[Paragraph] = []
    for line in lines:
        if not notes or (_NOTE_MARK.match(line.text) and _follows(notes[-1].lines[0].text, line.text)):
            notes.append(Paragraph([], line.right))
        notes[-1].lines.append(line)
    return notes


def _follows(note: str, line: str) -> bool:
    """Whether a line opens the next note, rather than going on with "30 days"."""
    marks = [match[0] for text in (note, line) if (match := _NOTE_MARK.match(text))]
    return not all(mark.isdecimal() for mark in marks) or int(marks[-1]) == int(marks[0]) + 1


def _without_call(text: str, call: str) -> str:
    return _CALL.sub(lambda match: "" if match[1] == call else match[0], text)


def _attach(notes: list[Paragraph], candidates: list[Paragraph | Table]) -> Iterator[Paragraph]:
    """Give each note to the paragraph that calls it, and drop both marks. Yields the notes left over."""
    texts = [paragraph for paragraph in candidates if isinstance(paragraph, Paragraph)]
    calls = {call: (p, line) for p in texts if notes for line in p.lines for call in _CALL.findall(line.text)}
    for note in notes:
        opening = note.lines[0]
        mark = match[0] if (match := _NOTE_MARK.match(opening.text)) else ""
        call = raised(mark)
        if call in calls:
            paragraph, line = calls[call]
            line.text = _without_call(line.text, call) or line.text
            note.lines[0] = replace(opening, text=opening.text.removeprefix(mark).lstrip(". ") or mark)
            paragraph.notes.append(note)
        elif texts:
            texts[-1].notes.append(note)
        else:
            yield note
