"""Tables that are found by their ruled lines."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from quoth.formats.pdf.lines import Line, lines_of
from quoth.formats.pdf.pdfium import Box, Page, Word
from quoth.formats.pdf.tables import Cell, Row, Table

_NEAR = 3.0  # points: a path this thin is a rule, and rules this close are one
_MOST_RULES = 5000  # more make a drawing
_TALLEST_LONE_ROW = 70  # points
_BACKGROUND = 0.88  # of the page's width and height
_LONGEST_KEY = 3  # lines
_FEWEST_STACKED = 5  # lines


class _Rule(NamedTuple):
    start: float
    end: float
    position: float


class _Grid(NamedTuple):
    columns: list[float]  # the edges, from the left
    rows: list[float]  # the edges, from the bottom
    verticals: list[_Rule]
    horizontals: list[_Rule]


def lines_and_tables(page: Page, number: int, words: list[Word]) -> list[Line | Table]:
    """A page's lines, with each ruled table in the place of its words."""
    grids = list(_grids(box for box in page.drawings if not _is_background(box, page.box)))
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


def _is_background(box: Box, page: Box) -> bool:
    """Or a border around the page. Either would be the frame of one table that holds all the text."""
    is_wide = box.right - box.left > _BACKGROUND * (page.right - page.left)
    return is_wide and box.top - box.bottom > _BACKGROUND * (page.top - page.bottom)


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
    for number, (columns, rows, *_) in enumerate(grids):
        if rows[0] < word.middle < rows[-1] and columns[0] - _NEAR < word.left < columns[-1]:
            return number
    return None


def _ruled_table(page: Page, number: int, grid: _Grid, words: list[Word]) -> list[Line | Table]:
    bands: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        overflows = bisect(grid.columns, word.left + 1) != bisect(grid.columns, word.right - 1)
        bands[bisect(grid.rows, word.middle)] += _parted(page, word, grid) if overflows else [word]
    cells = {band: _cells(grid, band, bands[band]) for band in sorted(bands, reverse=True)}
    _spread_keys(grid, cells)
    rows = [Row(number, row) for band in cells.values() for row in _unruled_rows(band)]
    if sum(sum(map(bool, row.cells)) > 1 for row in rows) * 2 < len(rows) or len(rows) < 2:
        return [*lines_of(page, number, words)]  # boxes around text
    return [Table(rows, all(page.font(word.start).is_bold for word in bands[max(bands)]))]


def _unruled_rows(band: list[Cell]) -> list[list[Cell]]:
    """Many rows may stand between two rules. Then each cell has as many lines, and those of the first are keys."""
    filled = [cell for cell in band if cell]
    height = len(filled[0])
    is_stack = height >= _FEWEST_STACKED and len(filled) > 1 and all(len(cell) == height for cell in filled)
    if not is_stack or any(" " in key or key.endswith(",") for key in filled[0]):
        return [band]
    return [[cell[line : line + 1] for cell in band] for line in range(height)]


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
    columns = groupby(page.parts(word), key=lambda part: bisect(grid.columns, part.left + 1))
    groups = [list(parts) for _, parts in columns]
    return [parts[0]._replace(text="".join(part.text for part in parts)) for parts in groups]


def _cells(grid: _Grid, band: int, words: list[Word]) -> list[Cell]:
    """A row's cells. Where its rules are missing, a cell spans columns and counts as the first."""
    middle = (grid.rows[band - 1] + grid.rows[band]) / 2
    edges = sorted([grid.columns[0], *(r.position for r in grid.verticals if r.start < middle < r.end)])
    columns = [min(bisect(grid.columns, edge + _NEAR), len(grid.columns) - 1) - 1 for edge in edges]
    cells: list[Cell] = [[] for _ in grid.columns[1:]]
    floors: dict[int, float] = {}
    for word in words:
        column = columns[max(bisect(edges, word.left + 1) - 1, 0)]
        if column in floors and word.middle > floors[column]:
            cells[column][-1] += " " + word.text
        else:
            cells[column].append(word.text)
            floors[column] = word.bottom
    return cells
