"""Tables, found by their ruled lines or, failing those, by the gaps between their columns."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from quoth.formats.pdf.lines import Line, lines_of
from quoth.formats.pdf.pdfium import Box, Page, Word

_NEAR = 3.0  # points: a path this thin is a rule, and rules this close are one
_MOST_RULES = 5000  # more make a drawing
_TALLEST_LONE_ROW = 70  # points
_LONGEST_KEY = 3  # lines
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


class _Rule(NamedTuple):
    start: float
    end: float
    position: float


class _Grid(NamedTuple):
    columns: list[float]  # the edges, from the left
    rows: list[float]  # the edges, from the bottom
    verticals: list[_Rule]
    horizontals: list[_Rule]


def lines_and_tables(page: Page, number: int) -> list[Line | Table]:
    """A page's lines, with each ruled table in the place of its words."""
    words = page.words()
    grids = list(_grids(page.drawings()))
    if not grids:
        return [*lines_of(page, number, words)]
    places = [_grid_around(word, grids) for word in words]
    inside = defaultdict(list)
    for place, word in zip(places, words, strict=True):
        inside[place].append(word)
    elements: list[Line | Table] = []
    for place, group in groupby(zip(places, words, strict=True), key=lambda pair: pair[0]):
        if place is None:
            elements += lines_of(page, number, [word for _, word in group])
        elif place in inside:
            elements += _ruled_table(page, number, grids[place], inside.pop(place))
    return elements


def _rules(drawings: Iterable[Box]) -> tuple[list[_Rule], list[_Rule]]:
    """Horizontal and vertical rules. A box counts as its four sides."""
    horizontals, verticals = [], []
    for left, bottom, right, top in drawings:
        if right - left > _NEAR:
            horizontals += [_Rule(left, right, y) for y in _distinct([bottom, top])]
        if top - bottom > _NEAR:
            verticals += [_Rule(bottom, top, x) for x in _distinct([left, right])]
    return horizontals, verticals


def _grids(drawings: Iterable[Box]) -> Iterator[_Grid]:
    horizontals, verticals = _rules(drawings)
    if len(horizontals) + len(verticals) > _MOST_RULES:
        return
    for bottom, top, stack in _stacks(verticals):
        across = [rule for rule in horizontals if bottom - _NEAR <= rule.position <= top + _NEAR]
        rows = _distinct([bottom, top, *(rule.position for rule in across)])
        if len(rows) < 3 or (len(rows) == 3 and rows[1] - rows[0] > _TALLEST_LONE_ROW):
            continue  # a frame, or a table without rules between its rows
        sides = [min(rule.start for rule in across), max(rule.end for rule in across)]
        columns = _distinct([*sides, *(rule.position for rule in stack)])
        if len(columns) > 2:
            yield _Grid(columns, rows, stack, across)


def _stacks(verticals: list[_Rule]) -> list[tuple[float, float, list[_Rule]]]:
    """Vertical rules, grouped by the unbroken height that they cover."""
    stacks: list[tuple[float, float, list[_Rule]]] = []
    for rule in sorted(verticals):
        if stacks and rule.start <= stacks[-1][1] + _NEAR:
            bottom, top, rules = stacks[-1]
            rules.append(rule)
            stacks[-1] = bottom, max(top, rule.end), rules
        else:
            stacks.append((rule.start, rule.end, [rule]))
    return stacks


def _distinct(positions: list[float]) -> list[float]:
    positions.sort()
    return positions[:1] + [b for a, b in pairwise(positions) if b - a > _NEAR]


def _grid_around(word: Word, grids: list[_Grid]) -> int | None:
    y = (word[1] + word[3]) / 2
    for number, (columns, rows, *_) in enumerate(grids):
        if rows[0] < y < rows[-1] and columns[0] - _NEAR < word[0] < columns[-1]:
            return number
    return None


def _ruled_table(page: Page, number: int, grid: _Grid, words: list[Word]) -> list[Line | Table]:
    bands: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        overflows = bisect(grid.columns, word[0] + 1) != bisect(grid.columns, word[2] - 1)
        bands[bisect(grid.rows, (word[1] + word[3]) / 2)] += _parted(page, word, grid) if overflows else [word]
    cells = {band: _cells(grid, band, bands[band]) for band in sorted(bands, reverse=True)}
    _spread_keys(grid, cells)
    rows = [Row(number, row) for row in cells.values()]
    if sum(sum(map(bool, row.cells)) > 1 for row in rows) * 2 < len(rows) or len(rows) < 2:
        return [*lines_of(page, number, words)]  # boxes around text
    return [Table(rows, all(page.font(word[5]).is_bold for word in bands[max(bands)]))]


def _spread_keys(grid: _Grid, cells: dict[int, list[Cell]]) -> None:
    """Rows that no rule parts in the first column share its cell."""
    column = min((place for row in cells.values() for place, cell in enumerate(row) if cell), default=0)
    middle = (grid.columns[column] + grid.columns[column + 1]) / 2
    rules = sorted(rule.position for rule in grid.horizontals if rule.start < middle < rule.end)
    for _, group in groupby(cells, key=lambda band: bisect(rules, (grid.rows[band - 1] + grid.rows[band]) / 2)):
        rows = [cells[band] for band in group]
        key = [line for row in rows for line in row[column]]
        if len(key) <= _LONGEST_KEY:
            for row in rows:
                row[column] = key


def _parted(page: Page, word: Word, grid: _Grid) -> list[Word]:
    """One word for each column in which a part of this one starts."""
    columns = groupby(page.parts(word), key=lambda part: bisect(grid.columns, part[0] + 1))
    groups = [list(parts) for _, parts in columns]
    return [(*parts[0][:4], "".join(part[4] for part in parts), parts[0][5]) for parts in groups]


def _cells(grid: _Grid, band: int, words: list[Word]) -> list[Cell]:
    """A row's cells. Where its rules are missing, a cell spans columns and counts as the first."""
    middle = (grid.rows[band - 1] + grid.rows[band]) / 2
    edges = sorted([grid.columns[0], *(r.position for r in grid.verticals if r.start < middle < r.end)])
    columns = [min(bisect(grid.columns, edge + _NEAR), len(grid.columns) - 1) - 1 for edge in edges]
    cells: list[Cell] = [[] for _ in grid.columns[1:]]
    floors: dict[int, float] = {}
    for left, bottom, _, top, text, _ in words:
        column = columns[max(bisect(edges, left + 1) - 1, 0)]
        if column in floors and (bottom + top) / 2 > floors[column]:
            cells[column][-1] += " " + text
        else:
            cells[column].append(text)
            floors[column] = bottom
    return cells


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
        if columns[0] == 0:  # otherwise the row's cells run on, above or below its first
            rows.append(Row(line.page, [[] for _ in header.runs]))
        for column, run in zip(columns, line.runs, strict=True):
            rows[-1].cells[column].append(run.text)
        above, end = line, end + 1
    return (Table(rows, header.is_bold) if len(rows) > 2 else None), end - start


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
