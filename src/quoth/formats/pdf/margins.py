"""Notes set in the right margin. They are drawn between the lines of the text, or as the ends of those lines."""

from dataclasses import replace

from quoth.formats.pdf.lines import Line, Run
from quoth.formats.pdf.tables import Table
from quoth.formats.superscripts import SUPERSCRIPTS

_FULL_LINE = 50  # characters
_NOTE_SIZE = 0.8  # of the body's


def with_notes_last(elements: list[Line | Table], body_size: float) -> list[Line | Table]:
    """Move a page's margin notes to its foot, where they are read as footnotes."""
    lines = [element for element in elements if isinstance(element, Line)]
    ends = [line.runs[0].right for line in lines if line.size == body_size and len(line.runs[0].text) > _FULL_LINE]
    marks = [line.runs[-1].left for line in lines if line.runs[-1].text[0] in SUPERSCRIPTS]
    margin = min((left for left in marks if ends and left > max(ends)), default=None)
    if margin is None:
        return elements
    text: list[Line | Table] = []
    notes: list[Line | Table] = []
    for element in elements:
        if isinstance(element, Table) or element.runs[-1].left < margin - 1:
            text.append(element)
            continue
        notes.append(_part(element, [run for run in element.runs if run.left >= margin - 1], _NOTE_SIZE * body_size))
        if runs := [run for run in element.runs if run.left < margin - 1]:
            text.append(_part(element, runs, body_size))
    return text + notes


def _part(line: Line, runs: list[Run], size: float) -> Line:
    text = " ".join(run.text for run in runs)
    return replace(line, text=text, runs=runs, left=runs[0].left, right=runs[-1].right, size=size, is_monospaced=False)
