"""Tables, and those that are found by the gaps between their columns. `grids.py` finds the ruled ones."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from quoth.formats.headers import is_figure
from quoth.formats.pdf.lines import Line

_MARK = re.compile(r"\W|\(?\w{1,3}[.)]|\d+:|\w{1,2}(?:\.\d+)+\.?")

Cell = list[str]  # its lines


class Row(NamedTuple):
    page: int
    cells: list[Cell]


@dataclass
class Table:
    rows: list[Row]
    has_bold_header: bool
    caption: str = ""


def with_aligned_tables(elements: list[Line | Table]) -> list[Line | Table]:
    """Three or more lines whose runs stand in the same columns are a table too."""
    result: list[Line | Table] = []
    start = 0
    while start < len(elements):
        table, length = _aligned_table(elements, start)
        result.append(table or elements[start])
        start += length if table else 1
    return result


def _aligned_table(elements: list[Line | Table], start: int) -> tuple[Table | None, int]:
    header = above = elements[start]
    if isinstance(header, Table) or len(header.runs) < 2 or header.is_monospaced or _is_marked(header):
        return None, 0
    rows, end = [Row(header.page, [[run.text] for run in header.runs])], start + 1
    while end < len(elements) and isinstance(line := elements[end], Line) and isinstance(above, Line):
        columns = _columns(line, header)
        if columns is None or abs(above.y - line.y) > 3.5 * line.size or _is_marked(line):
            break
        if columns[0] == 0 or _has_next_figure(line, rows[-1].cells[columns[-1]]):  # otherwise the row's cells run on
            rows.append(Row(line.page, [[] for _ in header.runs]))
        for column, run in zip(columns, line.runs, strict=True):
            rows[-1].cells[column].append(run.text)
        above, end = line, end + 1
    return (Table(rows, header.is_bold) if len(rows) > 2 else None), end - start


def _has_next_figure(line: Line, above: Cell) -> bool:
    """Figures do not wrap, so one under another is in a new row, as an invoice's total is."""
    return len(line.runs) > 1 and is_figure(line.runs[-1].text) and is_figure(" ".join(above))


def _is_marked(line: Line) -> bool:
    """Whether the line's first gap only follows a bullet or a number."""
    return _MARK.fullmatch(line.runs[0].text) is not None


def _columns(line: Line, header: Line) -> list[int] | None:
    """The column of each run, or None if the line does not keep to the header's columns."""
    columns = []
    for left, right, _ in line.runs:
        overlaps = [min(right, name.right) - max(left, name.left) for name in header.runs]
        if sum(overlap > 0 for overlap in overlaps) > 1:
            return None
        columns.append(overlaps.index(max(overlaps)))
    return None if columns[-1] == 0 else columns
